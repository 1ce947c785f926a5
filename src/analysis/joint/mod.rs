//! Games in which tokens affect each other, solved on the chain of all their positions together.
//!
//! | step | where |
//! |---|---|
//! | where one token can be, and the limit on size | [`places`] |
//! | the positions and their steps | [`game`] |
//! | which are reached, and whether the game surely ends | [`fates`], [`endless`] |
//! | playing rounds without a matrix | [`stepped`], on [`flow`] and [`moves`] |
//! | when to stop, and the error bound | [`curve`] |
//! | small games that are too slow for that | [`stored`] |
//! | visits, rolls and jumps | [`totals`] |

mod curve;
mod endless;
mod fates;
mod flow;
mod game;
mod moves;
mod places;
mod stepped;
mod stored;
mod sums;
#[cfg(test)]
mod tests;
mod totals;

use crate::analysis::{Request, Solution};
use crate::board::Board;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::markov::walk::MAX_WORK;
use crate::race::{Outcome, Rounds};
use fates::Fates;
use game::Game;
use places::DEFAULT_MOST_POSITIONS;
use stepped::Effort;
use sums::sum_of;

/// A game with a wider bound is solved again from a stored chain, where that fits.
const GOOD_BOUND: f64 = 1e-9;
/// No answer is given with a wider bound.
const WORST_BOUND: f64 = 1e-5;
/// What playing rounds may take before a stored chain is tried.
const FIRST_EFFORT: Effort = Effort { rounds: 3_000, work: 1e10 };

/// What a route is asked for beyond the odds and the mean length.
#[derive(Clone, Copy)]
struct Question<'a> {
    /// As [`Request::landmarks`].
    shares: Option<&'a [f64]>,
    counts: bool,
}

struct JointSolution {
    outcome: Outcome,
    /// The mean number of steps from each position in one game. Empty unless asked for.
    counts: Vec<f64>,
}

pub(crate) fn play(board: &Board, wanted: Request) -> Result<Solution> {
    play_by(board, wanted, best_route)
}

/// At most `most` rounds, one by one.
pub(crate) fn rounds(board: &Board, most: usize, by_player: bool) -> Result<Rounds> {
    let game = Game::new(board)?;
    let fates = Fates::of(&game)?;
    let mut rounds = stepped::rounds(&game, &fates, most, by_player, full_effort(board))?;
    rounds.notes = endless::explain(&game, &fates);
    rounds.notes.extend(by_player.then(|| {
        "finish_probability and cumulative are left empty: where tokens affect each other, no player has a finishing time of their own".into()
    }));
    Ok(rounds)
}

/// The mean number of times in one game that a token jumps from each square, start to goal.
pub(crate) fn jump_landings(board: &Board) -> Result<Vec<f64>> {
    let game = Game::new(board)?;
    let fates = Fates::of(&game)?;
    let solution = best_route(&game, &fates, Question { shares: None, counts: true })?;
    Ok(totals::jump_landings(&game, &checked(solution, &fates)?.counts))
}

type Route = fn(&Game, &Fates, Question) -> Result<JointSolution>;

fn play_by(board: &Board, wanted: Request, route: Route) -> Result<Solution> {
    let game = Game::new(board)?;
    let fates = Fates::of(&game)?;
    let counts_rolls = wanted.rolls && !board.turns_are_rolls();
    let question = Question { shares: wanted.landmarks, counts: wanted.visits || counts_rolls };
    let JointSolution { outcome, counts } = checked(route(&game, &fates, question)?, &fates)?;
    Ok(Solution {
        outcome,
        shortest: wanted.landmarks.and_then(|_| fates.shortest(&game)),
        visits: if wanted.visits { totals::visits(&game, &counts) } else { Vec::new() },
        mean_rolls: counts_rolls.then(|| totals::rolls(&game, &counts)),
        notes: endless::explain(&game, &fates),
    })
}

fn best_route(game: &Game, fates: &Fates, question: Question) -> Result<JointSolution> {
    let play_out = |effort| stepped::solve(game, fates, question, effort);
    if !stored::fits(game, fates) {
        return play_out(full_effort(game.board));
    }
    let bound = |solution: &JointSolution| solution.outcome.error_bound;
    match play_out(FIRST_EFFORT) {
        Ok(first) if bound(&first) <= GOOD_BOUND => Ok(first),
        Ok(first) => {
            let second = stored::solve(game, fates, question).ok();
            Ok(second.filter(|second| bound(second) < bound(&first)).unwrap_or(first))
        }
        Err(_) => stored::solve(game, fates, question).or_else(|error| match error.kind() {
            ErrorKind::Limit => play_out(full_effort(game.board)),
            _ => Err(error),
        }),
    }
}

/// A limit on positions above the default allows as much more work.
fn full_effort(board: &Board) -> Effort {
    let raised = board.max_states.unwrap_or(0) as f64 / DEFAULT_MOST_POSITIONS as f64;
    Effort { rounds: 1_000_000, work: 2.0 * MAX_WORK * raised.max(1.0) }
}

/// Refuses an inaccurate solution, and adds what only the graph knows.
fn checked(mut solution: JointSolution, fates: &Fates) -> Result<JointSolution> {
    let outcome = &mut solution.outcome;
    if fates.can_end() && sum_of(&outcome.wins) < 1e-250 {
        return Err(Error::new(
            Cause::OutOfRange,
            "someone can win this game, but the chance is beyond the range of f64",
        ));
    }
    if outcome.error_bound.is_nan() || outcome.error_bound > WORST_BOUND {
        return Err(Error::new(Cause::OutOfRange,
            "this game is too long to follow accurately round by round, and has too many positions to solve in any other way",
        )
        .fix("use fewer players, or let the tokens share squares"));
    }
    outcome.surely_ends = fates.surely_ends();
    if !solution.counts.is_empty() {
        fates.endless().for_each(|position| solution.counts[position] = f64::INFINITY);
    }
    Ok(solution)
}
