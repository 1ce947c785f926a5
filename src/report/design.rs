//! The results of the design tools as charts.

use super::board::curves::{TimeCurve, passage_chart};
use super::board::heat_map::board_subtitle;
use super::chart::{Bar, Bars, Chart, Dot, Dots, Lines, Marker, Series, Unit};
use crate::board::Board;
use crate::design::{
    ComparedGame, Comparison, EventEffects, JumpEffects, Sweep, SweepPoint, Swept,
};
use crate::text::counted;

/// The chart keeps the strongest jumps of a board that has more.
const MAX_BARS: usize = 40;
/// More curves than this cannot be told apart.
const MAX_CURVES: usize = 6;

impl JumpEffects {
    /// A bar for each jump, from the one that shortens the game most. `None` if no effect is known.
    pub fn chart(&self) -> Option<Chart> {
        let bars = self.measured().map(|(jump, rounds)| {
            (format!("{} → {}", jump.from, jump.to), rounds, usize::from(!jump.is_ladder()))
        });
        effects_chart(&self.board, "jump", bars.collect(), &["Ladder", "Chute"])
    }
}

impl EventEffects {
    /// A bar for each event, from the one that shortens the game most. `None` if no effect is known.
    pub fn chart(&self) -> Option<Chart> {
        let bars = self.events.iter().filter_map(|event| {
            Some((format!("{}: {}", event.square, event.action), event.rounds?, 0))
        });
        effects_chart(&self.board, "event", bars.collect(), &[])
    }
}

/// Each of `shown` is a label, an effect in rounds, and an index into `groups`.
fn effects_chart(
    board: &Board,
    noun: &str,
    mut shown: Vec<(String, f64, usize)>,
    groups: &[&str],
) -> Option<Chart> {
    let all = shown.len();
    shown.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    shown.truncate(MAX_BARS);
    shown.sort_by(|a, b| a.1.total_cmp(&b.1));
    let bar = |(label, rounds, group): (String, _, _)| Bar::new(label, rounds).in_group(group);
    let bars = Bars {
        title: match all {
            ..=MAX_BARS => format!("What each {noun} does to the game's length"),
            _ => format!("The {MAX_BARS} strongest of {}", counted(all, noun)),
        },
        subtitle: board_subtitle(board),
        value_label: format!("Mean rounds with the {noun}, less those without it"),
        bars: shown.into_iter().map(bar).collect(),
        groups: groups.iter().map(|&group| group.into()).collect(),
        horizontal: true,
        ..Bars::default()
    };
    (all > 0).then(|| Chart::new(&bars))
}

impl Sweep {
    /// The game's length against the value, and below it the first of several players' odds.
    pub fn chart(&self) -> Chart {
        let (best, subtitle) = match self.swept {
            Swept::Players => {
                ("fewest rounds at", format!("{}: to square {}", self.board.name, self.board.goal))
            }
            _ => ("shortest at", board_subtitle(&self.board)),
        };
        let length = Lines {
            title: format!("The game's length by the {}", self.swept.noun()),
            subtitle,
            x_label: format!("The {}", self.swept.noun()),
            y_label: "Rounds".into(),
            series: vec![
                self.series("Mean", |point| point.mean_rounds),
                self.series("Standard deviation", |point| point.sd_rounds),
            ],
            markers: Vec::from_iter(
                self.fewest_rounds.first().map(|&at| Marker::new(best, at.into())),
            ),
            dots: true,
            ..Lines::default()
        };
        if self.solved().all(|(_, point)| point.equal_share.is_none()) {
            return Chart::new(&length);
        }
        let odds = Lines {
            title: "The advantage of going first".into(),
            x_label: length.x_label.clone(),
            y_label: "Chance of winning".into(),
            y_unit: Unit::Percent,
            series: vec![
                self.series("Player 1", |point| point.first_player_wins),
                self.series("An equal share", |point| {
                    point.equal_share.unwrap_or(point.first_player_wins)
                }),
            ],
            tight_y: true,
            dots: true,
            ..Lines::default()
        };
        Chart::stacked(&[&length, &odds])
    }

    fn series(&self, name: &str, figure: fn(&SweepPoint) -> f64) -> Series {
        let point = |(value, point): &(u32, Option<SweepPoint>)| {
            (f64::from(*value), point.as_ref().map_or(f64::NAN, figure))
        };
        Series::new(name, self.points.iter().map(point))
    }
}

impl Comparison {
    /// Every game's first-passage curve or, for more than six games, a sorted dot plot of lengths.
    pub fn chart(&self) -> Chart {
        let mut subtitle = counted(self.games.len(), "game");
        if let [first, rest @ ..] = &self.games[..]
            && rest.iter().all(|game| game.board.players() == first.board.players())
        {
            subtitle += &format!(", each with {}", counted(first.board.players(), "player"));
        }
        if self.games.len() > MAX_CURVES {
            return Chart::new(&Dots {
                title: "How long each game lasts".into(),
                subtitle,
                value_label: "Rounds".into(),
                dots: self.games.iter().map(dot).collect(),
                dot_name: "Mean".into(),
                range_name: "Median to 90%".into(),
                ..Dots::default()
            });
        }
        let curves: Vec<TimeCurve> = (self.games.iter())
            .map(|game| TimeCurve { name: game.board.name.clone(), samples: &game.length.samples })
            .collect();
        passage_chart(&subtitle, &curves, &[], "the game", "round")
    }
}

fn dot(ComparedGame { board, length, .. }: &ComparedGame) -> Dot {
    let dot = Dot::new(&board.name, length.moments.mean_rounds);
    match length.moments.mean_rounds.is_finite() {
        true => dot.with_range(length.median_rounds, length.p90_rounds),
        false => dot.with_text("may never end"),
    }
}
