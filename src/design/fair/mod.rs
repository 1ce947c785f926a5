//! The starting squares that best cancel the advantage of going first.
//!
//! Independent players need one first-passage curve for each square; any seating's odds are then a
//! short sum ([`curves`]). Other games are solved afresh for each seating. Either way every seating
//! is tried where that is affordable ([`seatings`]), and the ordinary solver gives the final odds.

mod curves;
mod seatings;

use super::variants::{minutes, without_meetings};
use crate::analysis::{self, Odds, Request, cost};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::note::{Note, NoteKind};
use crate::text::squares_listed;
use curves::Curves;
use seatings::{FairestSeating, Seating, SeatingOdds, gap};

/// The most seatings that are solved with tokens that meet, where not all can be.
const MAX_CORRECTIONS: usize = 8;

/// The result of [`fair`]. Each pair is the figure before and after the players are moved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FairStart {
    /// The board with each player on the chosen square. It keeps its name and description.
    pub board: Board,
    /// The chosen squares, in seat order.
    pub squares: Vec<u32>,
    /// The odds from those squares.
    pub odds: Odds,
    /// The best odds less the worst.
    pub gap: (f64, f64),
    /// The mean number of rounds.
    pub mean_rounds: (f64, f64),
    /// The mean length in minutes, if the board has a pace.
    pub mean_minutes: Option<(f64, f64)>,
    /// Whether every seating was tried, so that none has a smaller gap.
    pub exhaustive: bool,
    /// What the search left out.
    pub notes: Vec<Note>,
    /// The squares among which it chose.
    pub(crate) candidates: Vec<u32>,
}

/// Chooses each player's starting square so that the gap between the best and the worst odds is
/// least. The squares are at most `within` past the start, and no jump begins on them.
///
/// # Errors
/// There is only one player or no such square, or the search is past the limit on work.
pub fn fair(board: &Board, within: u32) -> Result<FairStart> {
    board.check_no_choices("a search for fair starts")?;
    board.check_has_goal()?;
    let candidates = candidate_squares(board, within)?;
    let before = analysis::solve(board, Request::default())?;
    let mut solver = SeatingSolver { board, squares: &candidates };
    let FairestSeating { seating, exhaustive } = solver.fairest()?;
    let mut seated = solver.seated(&seating)?;
    seated.notes.clone_from(&board.notes);
    let after = analysis::solve(&seated, Request::default())?;
    let (old, new) = (before.moments(), after.moments());
    Ok(FairStart {
        squares: seated.seats.iter().map(|seat| seat.square).collect(),
        odds: analysis::odds_of(&seated, &after)?,
        board: seated,
        gap: (gap(&before.outcome.wins), gap(&after.outcome.wins)),
        mean_rounds: (old.mean_rounds, new.mean_rounds),
        mean_minutes: minutes(board, old.mean_turns).zip(minutes(board, new.mean_turns)),
        exhaustive,
        notes: Vec::from_iter((!exhaustive).then(|| not_exhaustive(&candidates))),
        candidates,
    })
}

fn candidate_squares(board: &Board, within: u32) -> Result<Vec<u32>> {
    if board.players() == 1 {
        return Err(Error::input("a lone player has no advantage to cancel")
            .fix("give the number of players")
            .suggest("players", 4));
    }
    let last = board.start.saturating_add(within).min(board.goal - 1);
    let squares: Vec<u32> =
        (board.start..=last).filter(|&square| board.jump_from(square).is_none()).collect();
    if squares.is_empty() {
        return Err(Error::input(format!("a jump begins on every square up to {last}"))
            .fix("allow squares further from the start")
            .suggest("within", "SQUARES"));
    }
    Ok(squares)
}

fn not_exhaustive(candidates: &[u32]) -> Note {
    let text = format!(
        "there are too many ways to seat the players on {} to try them all, so a smaller gap may \
         exist; these odds are exact all the same",
        squares_listed(candidates)
    );
    Note::new(NoteKind::Incomplete, text)
}

/// Finds a seating's odds by solving its game.
struct SeatingSolver<'a> {
    board: &'a Board,
    squares: &'a [u32],
}

impl SeatingSolver<'_> {
    fn seated(&self, seating: &[usize]) -> Result<Board> {
        self.board.edit().at(seating.iter().map(|&choice| self.squares[choice])).build()
    }

    fn fairest(&mut self) -> Result<FairestSeating> {
        let (choices, players) = (self.squares.len(), self.board.players());
        let interact = self.board.tokens_interact();
        if choices == 1
            || self.board.needs_positions()
            || (interact && seatings::can_try_all(self, choices, players))
        {
            return seatings::fairest(self, choices, players);
        }
        match Curves::new(&without_meetings(self.board)?, self.squares)? {
            Some(curves) if interact => self.by_corrected_curves(curves),
            Some(mut curves) => seatings::fairest(&mut curves, choices, players),
            None => seatings::fairest(self, choices, players),
        }
    }

    /// Meetings shift each seat's odds by much the same amount in any seating. So the curves,
    /// corrected by the shifts in the latest seating that was solved, propose the next.
    fn by_corrected_curves(&mut self, mut curves: Curves) -> Result<FairestSeating> {
        let players = self.board.players();
        let most = ((cost::A_MINUTE_OR_TWO / self.work()) as usize).clamp(2, MAX_CORRECTIONS);
        let mut tried: Vec<(Seating, f64)> = Vec::new();
        let (mut seating, mut wins) = (vec![0; players], vec![0.0; players]);
        while tried.iter().all(|(known, _)| *known != seating) && tried.len() < most {
            self.odds(&seating, f64::INFINITY, &mut wins)?;
            curves.correct(&seating, &wins);
            let next = seatings::fairest(&mut curves, self.squares.len(), players)?.seating;
            tried.push((std::mem::replace(&mut seating, next), gap(&wins)));
        }
        let fairest = tried.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
        Ok(FairestSeating {
            seating: fairest.map_or(seating, |(seating, _)| seating),
            exhaustive: false,
        })
    }
}

impl SeatingOdds for SeatingSolver<'_> {
    const BUDGET: f64 = cost::A_MINUTE_OR_TWO / 4.0;

    fn work(&self) -> f64 {
        // Independent players come here only if their game is too slow for curves.
        cost::of_solve(self.board) * if self.board.tokens_interact() { 1.0 } else { 30.0 }
    }

    fn odds(&mut self, seating: &[usize], _: f64, wins: &mut [f64]) -> Result<()> {
        wins.copy_from_slice(&analysis::odds(&self.seated(seating)?)?.win);
        Ok(())
    }
}
