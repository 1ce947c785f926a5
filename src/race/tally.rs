//! The running sums of a race.

use super::field::RaceState;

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

pub(super) struct Tally {
    pub wins: Vec<f64>,
    /// The sum of each round times its probability.
    pub weighed_rounds: f64,
    pub samples: Vec<Sample>,
    /// By track and state. Empty unless asked for.
    pub visits: Vec<Vec<f64>>,
    /// How far the sums over blocks may have moved all the wins together, and `weighed_rounds`.
    pub wins_doubt: f64,
    pub rounds_doubt: f64,
}

impl Tally {
    pub fn new(field: &RaceState, with_visits: bool) -> Self {
        let courses = field.courses.iter().filter(|_| with_visits);
        Self {
            wins: vec![0.0; field.seats.len()],
            weighed_rounds: 0.0,
            samples: Vec::with_capacity(256),
            visits: courses.map(|course| vec![0.0; course.chain.states()]).collect(),
            wins_doubt: 0.0,
            rounds_doubt: 0.0,
        }
    }

    /// Counts the latest round `weight` times.
    #[inline]
    pub fn add(&mut self, field: &RaceState, weight: f64) {
        self.add_wins(field, weight);
        let sample = field.sample(weight);
        self.weighed_rounds += sample.round * (weight * sample.probability);
        self.samples.push(sample);
        if !self.visits.is_empty() {
            let mut turns = vec![0.0; field.walks.len()];
            field.seats.iter().for_each(|seat| turns[seat.walk] += weight * seat.gets_turn);
            for ((runner, walk), turns) in field.walks.iter().zip(turns) {
                walk.add_origins(turns, &mut self.visits[runner.track]);
            }
        }
    }

    #[inline]
    pub fn add_wins(&mut self, field: &RaceState, weight: f64) {
        self.wins
            .iter_mut()
            .zip(&field.seats)
            .for_each(|(total, seat)| *total += weight * seat.win);
    }

    /// The weighed rounds, and then each player's wins.
    pub fn sums(&self) -> impl Iterator<Item = f64> {
        std::iter::once(self.weighed_rounds).chain(self.wins.iter().copied())
    }

    /// The relative error of the sums over blocks.
    pub fn block_error(&self) -> f64 {
        let share = |doubt: f64, sum: f64| if doubt > 0.0 { doubt / sum } else { 0.0 };
        share(self.wins_doubt, self.wins.iter().sum())
            + share(self.rounds_doubt, self.weighed_rounds)
    }

    /// Adds a later stretch of the same race.
    pub fn merge(&mut self, later: Self) {
        let totals = std::iter::once(&mut self.wins).chain(&mut self.visits).flatten();
        let parts = std::iter::once(&later.wins).chain(&later.visits).flatten();
        totals.zip(parts).for_each(|(total, part)| *total += part);
        self.weighed_rounds += later.weighed_rounds;
        self.samples.extend(later.samples);
    }
}
