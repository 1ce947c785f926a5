//! The odds by seat, as bars.

use super::heat_map::board_subtitle;
use super::words::decimals_between;
use crate::analysis::Odds;
use crate::board::Board;
use crate::formats::number::percent;
use crate::report::chart::{Bar, Bars, Chart, Unit};

impl Chart {
    /// Each seat's chance of winning on `board`, against a fair share.
    pub fn odds(board: &Board, odds: &Odds) -> Self {
        let (wins, fair) = (&odds.win, odds.win.iter().sum::<f64>() / odds.win.len() as f64);
        let best = wins.iter().copied().fold(0.0, f64::max);
        let places = Some(decimals_between(best, fair)).filter(|&places| places < 6).unwrap_or(1);
        let by_name = wins.len() <= board.players().min(12);
        let bar = |(seat, &win): (usize, &f64)| {
            let label = if by_name { board.player_name(seat) } else { (seat + 1).to_string() };
            Bar::new(label, win).with_text(percent(win, places))
        };
        let nobody =
            (odds.may_never_end && by_name).then(|| Bar::new("Nobody", odds.nobody).in_group(6));
        let is_race = board.players() > 1 && fair > 0.0;
        let bars = Bars {
            title: "Chance of winning, by seat".into(),
            subtitle: board_subtitle(board),
            category_label: if by_name { "" } else { "Seat" }.into(),
            unit: Unit::Percent,
            bars: wins.iter().enumerate().map(bar).chain(nobody).collect(),
            reference: is_race.then(|| (format!("Fair share, {}", percent(fair, places)), fair)),
            horizontal: board.players() == 1,
            ..Bars::default()
        };
        Self::new(&bars)
    }
}
