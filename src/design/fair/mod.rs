//! The starting squares that best cancel the advantage of going first.
//!
//! Independent players need one first-passage curve for each square; any seating's odds are then a
//! short sum ([`curves`]). Other games are solved afresh for each seating. Either way every seating
//! is tried where that is affordable ([`seatings`]), and the ordinary solver gives the final odds.

mod curves;
mod seatings;

use super::work::MAX_WORK;
use crate::analysis;
use crate::analysis::{Odds, Request, Solution};
use crate::board::Board;
use crate::error::{Error, Result};
use curves::Curves;
use seatings::{Found, Judge, Seating};

/// The most seatings that are solved with tokens that meet, where not all can be.
const MAX_CORRECTIONS: usize = 8;

pub(crate) struct Fair {
    /// With each player on the chosen square.
    pub board: Board,
    /// On `board`.
    pub odds: Odds,
    pub before: Solution,
    pub after: Solution,
    /// The squares that were on offer.
    pub squares: Vec<u32>,
    /// Whether every seating was tried, so that none has a smaller gap.
    pub exhaustive: bool,
}

/// The best odds less the worst.
pub(crate) fn gap(wins: &[f64]) -> f64 {
    let (worst, best) = (wins.iter())
        .fold((f64::INFINITY, 0.0_f64), |(worst, best), &win| (worst.min(win), best.max(win)));
    best - worst
}

impl Board {
    /// Chooses among the squares up to `within` past the start on which no jump begins.
    pub(crate) fn fair(&self, within: u32) -> Result<Fair> {
        if self.players() == 1 {
            return Err(Error::input("a lone player has no advantage to cancel")
                .fix("give the number of players, as in --players 4"));
        }
        let last = self.start.saturating_add(within).min(self.goal - 1);
        let squares: Vec<u32> =
            (self.start..=last).filter(|&square| self.jump_from(square).is_none()).collect();
        if squares.is_empty() {
            return Err(Error::input(format!("a jump begins on every square up to {last}"))
                .fix("raise --within"));
        }
        let before = analysis::solve(self, Request::default())?;
        let mut solver = Solver { board: self, squares: &squares };
        let found = solver.fairest()?;
        let mut board = solver.seated(&found.seating)?;
        board.notes.clone_from(&self.notes);
        let after = analysis::solve(&board, Request::default())?;
        let odds = analysis::odds_of(&board, &after)?;
        Ok(Fair { board, odds, before, after, squares, exhaustive: found.exhaustive })
    }
}

/// Judges a seating by solving its game.
struct Solver<'a> {
    board: &'a Board,
    squares: &'a [u32],
}

impl Solver<'_> {
    fn seated(&self, seating: &[usize]) -> Result<Board> {
        self.board.edit().at(seating.iter().map(|&choice| self.squares[choice])).build()
    }

    fn fairest(&mut self) -> Result<Found> {
        let (choices, players) = (self.squares.len(), self.board.players());
        let interact = self.board.tokens_interact();
        if choices == 1 || (interact && seatings::can_try_all(self, choices, players)) {
            return seatings::fairest(self, choices, players);
        }
        match Curves::new(&self.board.ignoring_meetings(), self.squares)? {
            Some(curves) if interact => self.by_corrected_curves(curves),
            Some(mut curves) => seatings::fairest(&mut curves, choices, players),
            None => seatings::fairest(self, choices, players),
        }
    }

    /// Meetings shift each seat's odds by much the same amount in any seating. So the curves,
    /// corrected by the shifts in the latest seating that was solved, propose the next.
    fn by_corrected_curves(&mut self, mut curves: Curves) -> Result<Found> {
        let players = self.board.players();
        let most = ((MAX_WORK / self.work()) as usize).clamp(2, MAX_CORRECTIONS);
        let mut tried: Vec<(Seating, f64)> = Vec::new();
        let (mut seating, mut wins) = (vec![0; players], vec![0.0; players]);
        while tried.iter().all(|(known, _)| *known != seating) && tried.len() < most {
            self.odds(&seating, f64::INFINITY, &mut wins)?;
            curves.correct(&seating, &wins);
            let next = seatings::fairest(&mut curves, self.squares.len(), players)?.seating;
            tried.push((std::mem::replace(&mut seating, next), gap(&wins)));
        }
        let fairest = tried.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
        Ok(Found { seating: fairest.map_or(seating, |(seating, _)| seating), exhaustive: false })
    }
}

impl Judge for Solver<'_> {
    const BUDGET: f64 = MAX_WORK / 4.0;

    fn work(&self) -> f64 {
        // Independent players come here only if their game is too slow for curves.
        self.board.solve_work() * if self.board.tokens_interact() { 1.0 } else { 30.0 }
    }

    fn odds(&mut self, seating: &[usize], _: f64, wins: &mut [f64]) -> Result<()> {
        wins.copy_from_slice(&analysis::odds(&self.seated(seating)?)?.win);
        Ok(())
    }
}
