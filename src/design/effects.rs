//! What each jump does to the length of the game.

use super::removal::Removals;
use super::uses::jump_uses;
use super::variants::jumps_on;
use crate::board::Board;
use crate::error::Result;
use crate::note::Note;

/// One jump's part in the game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JumpEffect {
    /// The square on which the jump begins.
    pub from: u32,
    /// The square on which it ends.
    pub to: u32,
    /// How often it is taken in one game, by all players together.
    pub uses: f64,
    /// The mean rounds with the jump less those without it. `None` where both are infinite, where
    /// the board is not valid without it, and where it was not asked for.
    pub rounds: Option<f64>,
    /// Bounds the absolute error of `rounds`.
    pub error_bound: f64,
}

impl JumpEffect {
    pub(crate) fn is_ladder(&self) -> bool {
        self.to > self.from
    }

    /// Whether this is a ladder that lengthens the game or a chute that shortens it, by more than
    /// the error bound.
    pub fn is_contrary(&self) -> bool {
        let against = |rounds: f64| if self.is_ladder() { rounds } else { -rounds };
        self.rounds.is_some_and(|rounds| against(rounds) > self.error_bound)
    }
}

/// The result of [`jump_effects`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JumpEffects {
    /// Every jump, ascending.
    pub jumps: Vec<JumpEffect>,
    /// The game's mean length with every jump.
    pub mean_rounds: f64,
    /// Bounds the relative error of each mean.
    pub error_bound: f64,
    /// Why a figure is infinite or missing.
    pub notes: Vec<Note>,
    pub(crate) board: Board,
}

/// How often each jump is taken, and what it does to the mean length. The game is solved once
/// more for each jump.
///
/// # Errors
/// The game cannot be solved, or all those solves would take minutes. [`jump_effects_of`] can
/// then give some of the effects.
pub fn jump_effects(board: &Board) -> Result<JumpEffects> {
    jump_effects_of(board, &board.jumps.iter().map(|jump| jump.0).collect::<Vec<_>>())
}

/// Every jump's uses, and the effects of only those that begin on `squares`.
///
/// # Errors
/// No jump begins on one of the squares, or as for [`jump_effects`].
pub fn jump_effects_of(board: &Board, squares: &[u32]) -> Result<JumpEffects> {
    let chosen = jumps_on(board, squares)?;
    let starts: Vec<u32> = chosen.iter().map(|&index| board.jumps[index].0).collect();
    let Removals { mean_rounds, error_bound, effects, notes } =
        Removals::solve(board, "jump", &starts, |part| board.edit().without([starts[part]]))?;
    let jump = |(&(from, to), uses)| JumpEffect { from, to, uses, rounds: None, error_bound: 0.0 };
    let mut jumps: Vec<_> = board.jumps.iter().zip(jump_uses(board)?).map(jump).collect();
    for (index, effect) in chosen.into_iter().zip(effects) {
        (jumps[index].rounds, jumps[index].error_bound) = effect;
    }
    Ok(JumpEffects { jumps, mean_rounds, error_bound, notes, board: board.clone() })
}
