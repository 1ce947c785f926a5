//! How long a game lasts.

use super::{Odds, Request, Solution, endless};
use crate::board::Board;
use crate::board::turns;
use crate::board::turns::{Chance, RollChain};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::markov::passage::{Passage, Question};
use crate::markov::{Scalar, complement};
use crate::race::Sample;

/// The means of a game's length. They are infinite where the game may never end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moments {
    /// The probability that someone wins.
    pub finish_probability: f64,
    /// The mean number of rounds, counting the one in which someone wins.
    pub mean_rounds: f64,
    /// The standard deviation of the number of rounds.
    pub sd_rounds: f64,
    /// The mean over the games that end. `None` if none does.
    pub mean_rounds_if_finished: Option<f64>,
    /// The mean number of turns of all players together, missed ones included.
    pub mean_turns: f64,
    /// The mean number of times that the dice are thrown.
    pub mean_rolls: f64,
    /// Bounds the relative error of the means.
    pub error_bound: f64,
    /// Why the game may never end, or a figure is uncertain, where that is so.
    pub notes: Vec<String>,
}

/// A game's length in rounds. Rounds are `f64` because slow games pass `u64`. A quantile is the
/// first round by which that share of all games is over, and is infinite if there is none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Length {
    /// The means and the standard deviation.
    pub moments: Moments,
    /// The fewest rounds in which the game can end. `None` if it cannot.
    pub shortest_rounds: Option<f64>,
    /// The likeliest round for the game to end in: the first, where several tie.
    pub mode_rounds: Option<f64>,
    /// The quantile at 50%.
    pub median_rounds: f64,
    /// The quantile at 90%.
    pub p90_rounds: f64,
    /// The quantile at 99%.
    pub p99_rounds: f64,
    /// Whether other rounds are as likely as the mode, as far as `f64` can tell.
    pub(crate) mode_is_tied: bool,
    /// The curve, for charts: every early round, and later ones ever further apart.
    pub(crate) samples: Vec<Sample>,
}

/// One player's [`Moments`] as fractions. `None` stands for infinity, or as in [`Moments`].
pub(crate) struct ExactMoments {
    pub finish_probability: Fraction,
    pub mean_rounds: Option<Fraction>,
    pub variance: Option<Fraction>,
    pub sd_rounds: f64,
    pub mean_rounds_if_finished: Option<Fraction>,
    pub mean_rolls: Option<Fraction>,
    pub notes: Vec<String>,
}

impl Length {
    /// The shares of the quantiles.
    pub(crate) const SHARES: [f64; 3] = [0.5, 0.9, 0.99];
}

/// The mean and spread of the game's length. For one player this needs no rounds to be
/// played, and is fast on millions of squares.
pub(crate) fn moments(board: &Board) -> Result<Moments> {
    if board.players() == 1 {
        return solo_moments(board);
    }
    Ok(super::solve(board, Request { rolls: true, ..Request::default() })?.moments())
}

/// The [`moments`], with the shortest game, the mode and quantiles.
pub(crate) fn length(board: &Board) -> Result<Length> {
    let wanted =
        Request { landmarks: Some(&Length::SHARES), rolls: board.players() > 1, visits: false };
    super::length_of(board, &super::solve(board, wanted)?)
}

/// From a game that was played with the landmarks at [`Length::SHARES`], and with rolls.
pub(crate) fn length_of(board: &Board, played: &Solution) -> Result<Length> {
    let outcome = &played.outcome;
    // The fundamental matrix gives one player's means with a tighter bound.
    let mut moments = if board.players() == 1 { solo_moments(board)? } else { played.moments() };
    moments.notes.extend(outcome.quantile_warning());
    Ok(Length {
        moments,
        shortest_rounds: played.shortest.map(f64::from),
        mode_rounds: outcome.mode,
        median_rounds: outcome.quantiles[0],
        p90_rounds: outcome.quantiles[1],
        p99_rounds: outcome.quantiles[2],
        mode_is_tied: outcome.mode_is_tied,
        samples: outcome.samples.clone(),
    })
}

pub(crate) fn exact_moments(board: &Board) -> Result<ExactMoments> {
    if board.players() > 1 {
        return Err(Error::input(format!(
            "--fractions is for one player, and this game has {}",
            board.players()
        ))
        .fix("add --players 1, or leave out --fractions"));
    }
    let solo = Solo::<Fraction>::new(board)?;
    let turns = solo.rolls.steps.chain.passage(solo.counting_turns())?;
    let mean_rolls = match solo.rolls_until_stopped() {
        Some(stopped) => {
            solo.rolls.steps.chain.passage(solo.counting_rolls(&stopped))?.mean(solo.start).cloned()
        }
        None => turns.mean(solo.start).cloned(),
    };
    Ok(ExactMoments {
        finish_probability: turns.probability(solo.start),
        mean_rounds: turns.mean(solo.start).cloned(),
        variance: turns.variance(solo.start).cloned(),
        sd_rounds: turns.sd(solo.start)?,
        mean_rounds_if_finished: turns.mean_if_reached(solo.start).cloned(),
        mean_rolls,
        notes: solo.notes(&turns),
    })
}

fn solo_moments(board: &Board) -> Result<Moments> {
    let solo = Solo::<f64>::new(board)?;
    let (chain, start) = (&solo.rolls.steps.chain, solo.start);
    let turns = chain.passage(solo.counting_turns())?;
    let rolls = solo
        .rolls_until_stopped()
        .map(|stopped| chain.passage(solo.counting_rolls(&stopped)))
        .transpose()?;
    let rolls = rolls.as_ref().unwrap_or(&turns);
    Ok(Moments {
        finish_probability: turns.probability(start),
        mean_rounds: turns.mean_or_infinity(start),
        sd_rounds: turns.sd(start),
        mean_rounds_if_finished: turns.mean_if_reached(start).copied(),
        mean_turns: turns.mean_or_infinity(start),
        mean_rolls: rolls.mean_or_infinity(start),
        error_bound: turns.error_bound.max(rolls.error_bound),
        notes: solo.notes(&turns),
    })
}

pub(super) fn solo_odds(board: &Board) -> Result<Odds> {
    let solo = Solo::<f64>::new(board)?;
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

impl Solution {
    pub fn moments(&self) -> Moments {
        let outcome = &self.outcome;
        let rounds = outcome.rounds.filter(|_| outcome.surely_ends);
        let mean_rounds = rounds.map_or(f64::INFINITY, |rounds| rounds.mean);
        let in_last_round: f64 =
            outcome.wins.iter().zip(1..).map(|(win, turns)| win * f64::from(turns)).sum();
        let mean_turns = outcome.wins.len() as f64 * (mean_rounds - 1.0) + in_last_round;
        Moments {
            finish_probability: outcome.finish_probability(),
            mean_rounds,
            sd_rounds: rounds.map_or(f64::INFINITY, |rounds| rounds.sd),
            mean_rounds_if_finished: outcome.rounds.map(|rounds| rounds.mean),
            mean_turns,
            mean_rolls: self.mean_rolls.unwrap_or(mean_turns),
            error_bound: outcome.error_bound,
            notes: self.notes.clone(),
        }
    }
}

/// The first seat alone, roll by roll. That chain stays sparse whatever the house rules.
struct Solo<'a, T> {
    board: &'a Board,
    rolls: RollChain<T>,
    start: usize,
}

impl<'a, T: Chance> Solo<'a, T> {
    fn new(board: &'a Board) -> Result<Self> {
        let square = board.seats[0].square;
        let rolls = turns::roll_chain(board, 0, [square])?;
        Ok(Self { board, start: rolls.steps.seed(square), rolls })
    }

    fn counting_turns(&self) -> Question<'_> {
        Question { timed: Some(&self.rolls.begins_turn), ..Question::until(&self.rolls.steps.goal) }
    }

    fn counting_rolls<'q>(&'q self, stopped: &'q [bool]) -> Question<'q> {
        Question { timed: Some(&self.rolls.rolls), ..Question::until(stopped).without_spread() }
    }

    /// The states after which the dice are never thrown again: the goal, and being held. `None`
    /// where rolls need no count of their own.
    fn rolls_until_stopped(&self) -> Option<Vec<bool>> {
        (!self.board.turns_are_rolls())
            .then(|| complement(&self.rolls.steps.chain.reach(&self.rolls.rolls).possible))
    }

    fn notes<U: Scalar>(&self, passage: &Passage<U>) -> Vec<String> {
        if passage.reach.certain[self.start] {
            return Vec::new();
        }
        let mut notes = vec![endless::explain(self.board, &[(0, &self.rolls.steps)])];
        if passage.reach.possible[self.start] && passage.probability(self.start).underflows() {
            notes.push(
                "the chance of finishing is above 0, but below the range of f64 (2.2e-308)".into(),
            );
        }
        notes
    }
}
