//! Who wins.

use super::choice::duel::Duel;
use super::independent::Independent;
use super::lone_token::LoneToken;
use super::solution::{Request, Solution};
use super::solve::solve;
use crate::board::Board;
use crate::error::Result;
use crate::markov::complement;
use crate::markov::passage::Question;
use crate::race::{MAX_QUICK_STATES, Outcome};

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
    board.check_has_goal()?;
    if board.players() == 1 {
        return solo_odds(board);
    }
    if let Some(duel) = Duel::of(board)? {
        return Ok(duel_odds(board, &duel));
    }
    if board.tokens_interact() {
        return Ok(solve(board, Request::default())?.odds());
    }
    let players = Independent::for_whole_game(board)?;
    let race = players.race();
    let outcome = race.quick_odds()?.map_or_else(|| race.odds(), Ok)?;
    Ok(Odds::of(&outcome, players.notes(outcome.surely_ends)))
}

/// The odds of a game that is solved already, to the last digit as [`odds`] gives
/// them. Small games have a quicker route there, which rounds differently.
pub(crate) fn odds_of(board: &Board, solution: &Solution) -> Result<Odds> {
    if let Some(duel) = Duel::of(board)? {
        return Ok(duel_odds(board, &duel));
    }
    let is_small = !board.tokens_interact() && board.square_count() <= 2 * MAX_QUICK_STATES;
    if is_small { odds(board) } else { Ok(solution.odds()) }
}

fn duel_odds(board: &Board, duel: &Duel) -> Odds {
    let [first, second] = [0, 1].map(|seat| duel.prospect(&board.first_position(), seat));
    let (win, error_bound) = (vec![first.finishing, second.finishing], first.error_bound);
    Odds { win, nobody: 0.0, may_never_end: false, error_bound, notes: Vec::new() }
}

fn solo_odds(board: &Board) -> Result<Odds> {
    let solo = LoneToken::<f64>::new(board)?;
    let steps = &solo.rolls.steps;
    let reach = steps.chain.reach(&steps.goal);
    if reach.certain[solo.start] {
        return Ok(Odds {
            win: vec![1.0],
            nobody: 0.0,
            may_never_end: false,
            error_bound: 0.0,
            notes: Vec::new(),
        });
    }
    // Each side is solved for, since `1 - x` would lose a small one.
    let won = steps.chain.passage(Question::until(&steps.goal).without_spread())?;
    let stuck =
        steps.chain.passage(Question::until(&complement(&reach.possible)).without_spread())?;
    Ok(Odds {
        win: vec![won.probability(solo.start)],
        nobody: stuck.probability(solo.start),
        may_never_end: true,
        error_bound: won.error_bound.max(stuck.error_bound),
        notes: solo.notes(&won),
    })
}
