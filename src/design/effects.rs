//! What each jump does to the length of the game.

use super::uses::jump_uses;
use super::variants::{jumps_on, length_and_first_odds, solve_each};
use crate::analysis::{Moments, cost};
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::note::Note;
use crate::text::{counted, squares_listed};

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
    let cost = cost::of_solve(board);
    check_cost(chosen.len(), cost)?;
    let (with, _) = length_and_first_odds(board)?;
    let jump = |(&(from, to), uses)| JumpEffect { from, to, uses, rounds: None, error_bound: 0.0 };
    let mut effects = JumpEffects {
        jumps: board.jumps.iter().zip(jump_uses(board)?).map(jump).collect(),
        mean_rounds: with.mean_rounds,
        error_bound: with.error_bound,
        notes: with.notes.into_iter().map(Note::from).collect(),
        board: board.clone(),
    };
    let without = solve_each("removing each jump", &chosen, cost, |&index| {
        let variant = board.edit().without([board.jumps[index].0]).build();
        match variant.and_then(|variant| length_and_first_odds(&variant)) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            solved => solved.map(|(moments, _)| Some(moments)),
        }
    })?;
    effects.record(chosen.into_iter().zip(without));
    Ok(effects)
}

fn check_cost(jumps: usize, cost_of_each: f64) -> Result<()> {
    // Whether even one solve is too much is for the solver to say.
    let most = ((cost::A_MINUTE_OR_TWO / cost_of_each) as usize).max(1);
    if jumps <= most {
        return Ok(());
    }
    Err(Error::limit(format!(
        "the effects of {} need as many solves of this game, past the limit on work",
        counted(jumps, "jump")
    ))
    .fix(format!(
        "count only the uses, or ask for the effects of {} at a time",
        counted(most, "jump")
    ))
    .suggest("uses-only", "")
    .suggest("only", "SQUARES"))
}

impl JumpEffects {
    /// Takes each jump's index with the game without it, if that is a valid game.
    fn record(&mut self, variants: impl Iterator<Item = (usize, Option<Moments>)>) {
        let (with, with_bound) = (self.mean_rounds, self.error_bound);
        let (mut invalid, mut endless, mut lost) = (Vec::new(), Vec::new(), Vec::new());
        for (index, without) in variants {
            let jump = &mut self.jumps[index];
            let Some(Moments { mean_rounds: without, error_bound, .. }) = without else {
                invalid.push(jump.from);
                continue;
            };
            self.error_bound = self.error_bound.max(error_bound);
            match with - without {
                rounds if rounds.is_nan() => endless.push(jump.from),
                rounds if rounds.is_infinite() => jump.rounds = Some(rounds),
                rounds => {
                    jump.error_bound = with * with_bound + without * error_bound;
                    jump.rounds = Some(rounds);
                    lost.extend(
                        (rounds.abs() < jump.error_bound && jump.error_bound > 1e-6)
                            .then_some(jump.from),
                    );
                }
            }
        }
        let remarkable = [
            (invalid, "is left empty", "a turn could go on for ever without the jump"),
            (endless, "is left empty", "the mean is infinite with the jump and without it"),
            (lost, "is within rounding of 0", "the game is too long for the difference to show"),
        ];
        for (squares, what, why) in remarkable.iter().filter(|(squares, ..)| !squares.is_empty()) {
            self.notes
                .push(format!("the effect {what} for {}: {why}", squares_listed(squares)).into());
        }
    }
}
