//! Two `best` players, by the ranked method where it applies.

use super::ranked::{Plan, Ranked};
use crate::board::Board;
use crate::board::fastest::Worth;
use crate::board::position::GamePosition;
use crate::board::size::too_many_positions;
use crate::error::Result;

/// The most positions, unless the board says otherwise.
const DEFAULT_MAX_POSITIONS: u64 = 10_000_000;

/// A solved game that surely ends.
pub(crate) struct Duel(Ranked);

impl Duel {
    /// `None` where the game is for the general solver.
    pub fn of(board: &Board) -> Result<Option<Self>> {
        let Some(plan) = (board.best_players() == 2).then(|| Plan::of(board)).flatten() else {
            return Ok(None);
        };
        let limit = board.max_states.unwrap_or(DEFAULT_MAX_POSITIONS) as f64;
        if plan.positions() <= limit {
            return Ok(plan.solve()?.map(Self));
        }
        // A game near its end may be small enough to store.
        if board.check_positions().is_ok() {
            return Ok(None);
        }
        let fits = |&tokens: &usize| {
            let smaller = board.edit().tokens(tokens as u32).build().ok();
            smaller.as_ref().and_then(Plan::of).is_some_and(|plan| plan.positions() <= limit)
        };
        let most = if plan.bytes() < 1e12 { f64::MAX } else { limit };
        Err(too_many_positions(
            [plan.positions(), limit, most],
            plan.bytes(),
            (1..board.tokens).rev().find(fits),
        ))
    }

    /// The chance that `seat` wins, in a position before a roll or at the end.
    pub fn prospect(&self, position: &GamePosition, seat: usize) -> Worth {
        let mover = position.mover;
        let value =
            self.0.value(position.squares(mover), position.squares(1 - mover)).unwrap_or(f64::NAN);
        Worth::among_others(
            if seat == mover { value } else { 1.0 - value },
            self.0.error_bound() + f64::EPSILON,
        )
    }
}
