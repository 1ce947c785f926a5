//! The mode and the quantiles, found to the round even where the race leaps.

use super::field::Field;
use super::tally::Sample;
use crate::error::Result;

/// A cumulative probability this close to a share has reached it, rounding aside.
const REACHED: f64 = 4e-15;
/// Rounds whose probabilities are this close count as equally likely.
const TIED: f64 = 1e-13;

/// A leap that is known to hold a landmark.
#[derive(Clone)]
struct Stretch<'a> {
    start: Field<'a>,
    period: usize,
    level: usize,
}

#[derive(Clone)]
enum Place<'a> {
    Round { round: f64, is_last: bool },
    Within(Stretch<'a>),
}

#[derive(Clone)]
pub(super) struct Landmarks<'a> {
    shares: Vec<f64>,
    /// For the first few shares.
    quantiles: Vec<Place<'a>>,
    mode: Option<Place<'a>>,
    likeliest: f64,
    latest_leap: Option<Stretch<'a>>,
}

/// Whether `cumulative` has reached `share`, rounding aside.
pub(crate) fn reaches(cumulative: f64, share: f64) -> bool {
    cumulative >= share * (1.0 - REACHED)
}

impl<'a> Landmarks<'a> {
    pub fn new(shares: &[f64]) -> Self {
        Self {
            shares: shares.to_vec(),
            quantiles: Vec::new(),
            mode: None,
            likeliest: 0.0,
            latest_leap: None,
        }
    }

    pub fn see_round(&mut self, field: &Field) {
        let here = || Place::Round { round: field.round, is_last: field.left() == 0.0 };
        self.note_quantiles(field.cumulative(), here);
        if self.is_likeliest(field.probability()) {
            self.mode = Some(Place::Round { round: field.round, is_last: false });
        }
    }

    /// `likeliest` is the highest probability among the period of rounds that follows `before`.
    pub fn see_leap(
        &mut self,
        before: Field<'a>,
        likeliest: f64,
        after: &Field,
        period: usize,
        level: usize,
    ) {
        let stretch = Stretch { start: before, period, level };
        self.note_quantiles(after.cumulative(), || Place::Within(stretch.clone()));
        if self.is_likeliest(likeliest) {
            // The peak is between the point before this one and the point after it.
            let earlier = self.latest_leap.take().unwrap_or_else(|| stretch.clone());
            self.mode = Some(Place::Within(Stretch { level: earlier.level.max(level), ..earlier }));
        }
        self.latest_leap = Some(stretch);
    }

    fn note_quantiles(&mut self, cumulative: f64, place: impl Fn() -> Place<'a>) {
        while self.shares.get(self.quantiles.len()).is_some_and(|&share| reaches(cumulative, share))
        {
            self.quantiles.push(place());
        }
    }

    fn is_likeliest(&mut self, probability: f64) -> bool {
        let better = probability > self.likeliest * (1.0 + TIED);
        if better {
            self.likeliest = probability;
        }
        better
    }

    /// The mode, whether other rounds tie with it, and the quantiles.
    pub fn finish(
        self,
        finish_probability: f64,
        samples: &[Sample],
    ) -> Result<(Option<f64>, bool, Vec<f64>)> {
        let mut quantiles = vec![f64::INFINITY; self.shares.len()];
        for ((quantile, &share), place) in
            quantiles.iter_mut().zip(&self.shares).zip(self.quantiles)
        {
            // A share that equals the chance of finishing is only approached, unless the curve ends.
            let only_approached =
                finish_probability < 1.0 && finish_probability <= share * (1.0 + 1e-13);
            match place {
                Place::Round { round, is_last } if is_last || !only_approached => *quantile = round,
                Place::Within(stretch) if !only_approached => {
                    *quantile = stretch.first_reaching(share)?
                }
                _ => {}
            }
        }
        let (mode, is_tied) = match self.mode {
            None => return Ok((None, false, quantiles)),
            Some(Place::Within(stretch)) => stretch.peak()?,
            Some(Place::Round { round, .. }) => (round, is_tied(samples, round, self.likeliest)),
        };
        Ok((Some(mode), is_tied, quantiles))
    }
}

fn is_tied(samples: &[Sample], round: f64, probability: f64) -> bool {
    samples
        .iter()
        .any(|other| other.round != round && other.probability >= probability * (1.0 - TIED))
}

impl Stretch<'_> {
    /// Bisection, by leaps of half the length each time.
    fn first_reaching(self, share: f64) -> Result<f64> {
        let mut field = self.start;
        for level in (0..self.level).rev() {
            let mut ahead = field.clone();
            ahead.leap(self.period, level)?;
            if !reaches(ahead.cumulative(), share) {
                field = ahead;
            }
        }
        for _ in 0..self.period {
            field.play_round();
            if reaches(field.cumulative(), share) {
                break;
            }
        }
        Ok(field.round)
    }

    /// The likeliest round within two leaps, by halving the span round the best point so far.
    fn peak(self) -> Result<(f64, bool)> {
        let mut field = self.start;
        for level in (0..self.level).rev() {
            let mut points = vec![field];
            for index in 0..3 {
                let mut next = points[index].clone();
                next.leap(self.period, level)?;
                points.push(next);
            }
            let heights: Vec<Sample> = points[1..]
                .iter()
                .map(|point| likeliest(&next_rounds(point, self.period)).1)
                .collect();
            field = points.swap_remove(likeliest(&heights).0);
        }
        let rounds = next_rounds(&field, 3 * self.period);
        let (_, best) = likeliest(&rounds);
        Ok((best.round, best.round > 1e15 || is_tied(&rounds, best.round, best.probability)))
    }
}

fn next_rounds(field: &Field, count: usize) -> Vec<Sample> {
    let mut field = field.clone();
    let play = |_| {
        field.play_round();
        field.sample(1.0)
    };
    (0..count).map(play).collect()
}

/// The first of the likeliest of at least one sample, and its index.
fn likeliest(samples: &[Sample]) -> (usize, Sample) {
    let better = |best: usize, index: usize| {
        if samples[index].probability > samples[best].probability { index } else { best }
    };
    let best = (1..samples.len()).fold(0, better);
    (best, samples[best])
}
