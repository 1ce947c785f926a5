//! How long a game lasts.

use super::lone_token::LoneToken;
use super::solution::{Request, Solution};
use super::solve::solve;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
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

/// One player's [`Moments`] as exact fractions. Read them through the table.
#[derive(Clone, Debug, PartialEq)]
pub struct ExactMoments {
    // `None` stands for infinity, or is as in `Moments`.
    pub(crate) finish_probability: Fraction,
    pub(crate) mean_rounds: Option<Fraction>,
    pub(crate) variance: Option<Fraction>,
    pub(crate) sd_rounds: f64,
    pub(crate) mean_rounds_if_finished: Option<Fraction>,
    pub(crate) mean_rolls: Option<Fraction>,
    pub(crate) notes: Vec<String>,
}

impl Length {
    /// The shares of the quantiles.
    pub(crate) const SHARES: [f64; 3] = [0.5, 0.9, 0.99];

    pub(crate) fn of(solution: &Solution, mut moments: Moments) -> Self {
        let outcome = &solution.outcome;
        moments.notes.extend(outcome.quantile_warning());
        Self {
            moments,
            shortest_rounds: solution.shortest.map(f64::from),
            mode_rounds: outcome.mode,
            median_rounds: outcome.quantiles[0],
            p90_rounds: outcome.quantiles[1],
            p99_rounds: outcome.quantiles[2],
            mode_is_tied: outcome.mode_is_tied,
            samples: outcome.samples.clone(),
        }
    }
}

/// The mean and spread of the game's length. For one player this needs no rounds to be
/// played, and is fast on millions of squares.
pub(crate) fn moments(board: &Board) -> Result<Moments> {
    if board.players() == 1 {
        return solo_moments(board);
    }
    Ok(solve(board, Request { rolls: true, ..Request::default() })?.moments())
}

/// The [`moments`], with the shortest game, the mode and quantiles.
pub(crate) fn length(board: &Board) -> Result<Length> {
    let request =
        Request { quantiles: Some(&Length::SHARES), rolls: board.players() > 1, visits: false };
    length_of(board, &solve(board, request)?)
}

/// From a game that was solved with the quantiles at [`Length::SHARES`], and with rolls.
pub(crate) fn length_of(board: &Board, solution: &Solution) -> Result<Length> {
    // The fundamental matrix gives one player's means with a tighter bound.
    let moments = if board.players() == 1 { solo_moments(board)? } else { solution.moments() };
    Ok(Length::of(solution, moments))
}

pub(crate) fn exact_moments(board: &Board) -> Result<ExactMoments> {
    if board.players() > 1 {
        return Err(Error::input(format!(
            "exact fractions are for one player, and this game has {}",
            board.players()
        ))
        .fix("ask about one player, or for decimals")
        .suggest("players", 1));
    }
    let solo = LoneToken::<Fraction>::new(board)?;
    let (turns, throws) = (solo.turns()?, solo.throws()?);
    let mean_rolls = throws.as_ref().unwrap_or(&turns).mean(solo.start).cloned();
    Ok(ExactMoments {
        finish_probability: turns.probability(solo.start),
        mean_rounds: turns.mean(solo.start).cloned(),
        variance: turns.variance(solo.start).cloned(),
        sd_rounds: turns.checked_sd(solo.start)?,
        mean_rounds_if_finished: turns.mean_if_reached(solo.start).cloned(),
        mean_rolls,
        notes: solo.notes(&turns),
    })
}

fn solo_moments(board: &Board) -> Result<Moments> {
    let solo = LoneToken::<f64>::new(board)?;
    let (start, turns, throws) = (solo.start, solo.turns()?, solo.throws()?);
    let rolls = throws.as_ref().unwrap_or(&turns);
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
