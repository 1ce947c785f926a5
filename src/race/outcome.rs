//! What a race comes to, and how far that can be trusted.

use super::MAX_QUICK_ROUNDS;
use super::field::{RaceState, TOLERANCE};
use super::landmarks::QuantileSearch;
use super::tally::{Sample, Spread, Tally};
use crate::error::{Cause, Error, Result};
use crate::markov::ROUNDOFF;
use crate::text::listed;

/// How a race ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub wins: Vec<f64>,
    pub nobody: f64,
    /// Whether someone wins with probability 1, as the graph shows. `nobody` may underflow.
    pub surely_ends: bool,
    /// The rounds of the games that end. `None` if none does.
    pub rounds: Option<Spread>,
    /// The first of the likeliest rounds.
    pub mode: Option<f64>,
    /// Whether other rounds are as likely as `mode`, as far as `f64` can tell.
    pub mode_is_tied: bool,
    /// For each share that was asked for, the first round by which that share of all games is over.
    pub quantiles: Vec<f64>,
    /// The shares at which the curve is too flat for `f64` to place the quantile.
    pub uncertain_shares: Vec<f64>,
    /// The curve: every early round, and later ones ever further apart.
    pub samples: Vec<Sample>,
    /// Bounds the relative error of the mean, and the absolute error of each probability.
    pub error_bound: f64,
}

impl Outcome {
    /// Says which quantiles cannot be trusted, if any.
    pub fn quantile_warning(&self) -> Option<String> {
        let shares =
            listed(self.uncertain_shares.iter().map(|share| format!("{}%", 100.0 * share)));
        (!shares.is_empty()).then(|| format!("the quantile at {shares} is uncertain: the cumulative probability stays within rounding of that share for a long stretch"))
    }

    /// The probability that someone wins.
    pub fn finish_probability(&self) -> f64 {
        if self.surely_ends { 1.0 } else { self.wins.iter().sum::<f64>().min(1.0) }
    }
}

/// The first rounds, one by one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rounds {
    /// The game, from round 1.
    pub game: Vec<Sample>,
    /// By round and then by player. Empty unless asked for.
    pub players: Vec<Vec<PlayerRound>>,
    /// Bounds the probability that the rounds after these would add.
    pub left: f64,
    pub error_bound: f64,
    /// For the caller to fill.
    pub notes: Vec<String>,
}

/// One player in one round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerRound {
    /// The chance of finishing on this turn, and by this turn, if playing alone.
    pub alone: Option<(f64, f64)>,
    pub win: f64,
}

/// [`Rounds`] go on until less than this is left.
pub(crate) const LEFT_AFTER_ROUNDS: f64 = 1e-12;

/// The results of a race that is decided, and its visits.
pub(super) fn conclude(
    field: &RaceState,
    tally: Tally,
    landmarks: Option<QuantileSearch>,
) -> Result<(Outcome, Vec<Vec<f64>>)> {
    let surely_ends = field.surely_ends();
    let nobody = if surely_ends { 0.0 } else { field.all_lost() };
    let won: f64 = tally.wins.iter().sum();
    // The parts add up to 1 by no construction, so this checks the whole computation.
    let shortfall = (won + nobody - 1.0).abs();
    if shortfall.is_nan() || shortfall > 1e-6 || (won < 1e-290 && field.can_end()) {
        return Err(Error::new(
            Cause::OutOfRange,
            "this game's probabilities or length are beyond the range of f64",
        )
        .fix("`length --moments --players 1 --fractions` gives one player's figures exactly"));
    }
    let rounds = Spread::of(&tally.samples);
    let typical = rounds
        .map_or(field.round, |rounds| 2.0 * rounds.mean + rounds.sd * (rounds.sd / rounds.mean));
    let dropped = rounds.map_or(0.0, |rounds| {
        field.dropped() * (field.round + field.horizon()) / (won * rounds.mean)
    });
    let summing =
        2.0 * field.round.min(MAX_QUICK_ROUNDS).max(tally.samples.len() as f64) * ROUNDOFF;
    let error_bound = field.rounding_error(typical)
        + summing
        + 2.0 * (tally.block_error() + shortfall)
        + dropped
        + 4.0 * TOLERANCE;
    let total = won + nobody;
    let mut outcome = Outcome {
        wins: tally.wins.iter().map(|win| win / total).collect(),
        nobody: nobody / total,
        surely_ends,
        rounds,
        samples: tally.samples,
        error_bound,
        ..Outcome::default()
    };
    landmarks.map(|landmarks| landmarks.finish(&mut outcome)).transpose()?;
    Ok((outcome, tally.visits))
}
