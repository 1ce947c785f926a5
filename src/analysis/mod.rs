//! The questions that people ask of a board, answered by its chains and their race.

#[cfg(feature = "report")]
pub(crate) mod conditioned;
pub(crate) mod cost;
pub(crate) mod endless;
#[cfg(feature = "report")]
pub(crate) mod hazard;
mod independent;
pub(crate) mod joint;
mod length;
mod matrices;
pub(crate) mod reachability;
pub(crate) mod simulation;
#[cfg(feature = "report")]
pub(crate) mod solo;
pub(crate) mod solution;
mod squares;
pub(crate) mod study;
mod user_chain;

pub(crate) use independent::Independent;
pub(crate) use length::{ExactMoments, exact_moments, length, length_of, moments};
pub use length::{Length, Moments};
pub(crate) use matrices::{Transitions, lone_token_notes, transitions};
pub(crate) use solution::{Request, Solution};
pub use squares::{Square, Squares};
pub(crate) use squares::{squares, squares_after, squares_of};
pub use user_chain::{FirstPassage, Times};

use crate::board::Board;
use crate::error::Result;
use crate::race::{MAX_QUICK_STATES, Outcome, Rounds};

/// Who wins.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Each player's probability of winning, in seat order.
    pub win: Vec<f64>,
    /// The probability that the game never ends.
    pub nobody: f64,
    /// Whether the game can go on for ever, even if `nobody` is too small for `f64`.
    pub may_never_end: bool,
    /// No probability is further than this from the truth.
    pub error_bound: f64,
    /// Why the game may never end, where that is so.
    pub notes: Vec<String>,
}

impl Odds {
    pub(crate) fn of(outcome: &Outcome, notes: Vec<String>) -> Self {
        let Outcome { nobody, error_bound, surely_ends, .. } = *outcome;
        Self { win: outcome.wins.clone(), nobody, may_never_end: !surely_ends, error_bound, notes }
    }
}

impl Solution {
    pub fn odds(&self) -> Odds {
        Odds::of(&self.outcome, self.notes.clone())
    }
}

/// Each player's chance of winning.
pub(crate) fn odds(board: &Board) -> Result<Odds> {
    if board.players() == 1 {
        return length::solo_odds(board);
    }
    if board.tokens_interact() {
        return Ok(solve(board, Request::default())?.odds());
    }
    let players = Independent::new(board)?;
    let race = players.race();
    let outcome = race.quick_odds()?.map_or_else(|| race.odds(), Ok)?;
    Ok(Odds::of(&outcome, players.notes(outcome.surely_ends)))
}

/// The odds of a game that was played already, to the last digit as [`odds`] gives
/// them. Small games have a quicker route there, which rounds differently.
pub(crate) fn odds_of(board: &Board, played: &Solution) -> Result<Odds> {
    let is_small = !board.tokens_interact() && board.square_count() <= 2 * MAX_QUICK_STATES;
    if is_small { odds(board) } else { Ok(played.odds()) }
}

/// Solves the game, as independent players or by their joint chain.
pub(crate) fn solve(board: &Board, wanted: Request) -> Result<Solution> {
    if board.tokens_interact() {
        joint::play(board, wanted)
    } else {
        Independent::new(board)?.play(wanted)
    }
}

/// At most `most` rounds, one by one. See [`Race::rounds`](crate::race::Race::rounds).
pub(crate) fn rounds(board: &Board, most: usize, by_player: bool) -> Result<Rounds> {
    if board.tokens_interact() {
        return joint::rounds(board, most, by_player);
    }
    let players = Independent::new(board)?;
    let race = players.race();
    Ok(Rounds { notes: players.notes(race.surely_ends()), ..race.rounds(most, by_player)? })
}
