//! What a race comes to.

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
    /// The probability that the rounds after these would add. By player, the largest for any.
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

/// One point of the curve of a game's length. Among late rounds a point may come twice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub round: f64,
    /// How many rounds this one stands for in a sum.
    pub weight: f64,
    /// The probability that the game ends in this round.
    pub probability: f64,
    pub cumulative: f64,
}

/// The mean and standard deviation of a number of rounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub mean: f64,
    pub sd: f64,
}

impl Spread {
    /// Of the games that end, centred first so that nothing cancels. `None` if none ends.
    pub fn of(samples: &[Sample]) -> Option<Self> {
        let masses =
            || samples.iter().map(|sample| (sample.round, sample.weight * sample.probability));
        let total: f64 = masses().map(|(_, mass)| mass).sum();
        if total <= 0.0 {
            return None;
        }
        let offset_from = |centre: f64| {
            masses().map(|(round, mass)| (round - centre) * mass).sum::<f64>() / total
        };
        let rough = offset_from(0.0);
        let mean = rough + offset_from(rough);
        // Each term is scaled before it is squared, since a variance can overflow.
        let deviations =
            || masses().map(|(round, mass)| (round - mean).abs() * (mass.max(0.0) / total).sqrt());
        let scale = deviations().fold(f64::MIN_POSITIVE, f64::max);
        let sd =
            scale * deviations().map(|deviation| (deviation / scale).powi(2)).sum::<f64>().sqrt();
        Some(Self { mean, sd })
    }
}
