//! What a report shows of a chain that is not stopped: a cohort step by step, and the long run.

use ndarray::{ArrayView1, s};

use super::forecast::Forecast;
use super::long_run::LongRun;
use crate::error::{Error, Result};
use crate::markov::mix::Mix;
use crate::markov::named::MarkovChain;
use crate::text::grouped;

/// Beside a report's other parts, a larger chain is not worth the time or the space.
const MAX_STATES: usize = 2_000;
const MIN_STEPS: usize = 10;
const MAX_STEPS: usize = 400;
/// The cohort has settled once less than this share of it is out of place.
const SETTLED: f64 = 0.03;

/// A part that is refused leaves the rest standing.
pub(crate) struct OverTime<'a> {
    pub chain: &'a MarkovChain,
    pub start: Mix,
    pub long_run: Result<LongRun<'a>>,
    /// From step 0 until little changes.
    pub cohort: Result<Forecast<'a>>,
}

impl<'a> OverTime<'a> {
    /// For a report whose subject is the long run.
    pub fn of(chain: &'a MarkovChain, start: Mix) -> Result<Self> {
        Ok(Self::with(chain, Ok(LongRun::solved(chain, &chain.chain, Some(&start))?), start))
    }

    /// For a report whose subject is the time until the chain stops.
    pub fn if_small(chain: &'a MarkovChain, start: Mix) -> Self {
        let solve = |()| LongRun::solved(chain, &chain.chain, Some(&start));
        Self::with(chain, check_size(chain).and_then(solve), start)
    }

    fn with(chain: &'a MarkovChain, long_run: Result<LongRun<'a>>, start: Mix) -> Self {
        let period = long_run.as_ref().map_or(1, LongRun::longest_period) as usize;
        let cohort = check_size(chain).and_then(|()| until_settled(chain, &start, period));
        Self { chain, start, long_run, cohort }
    }
}

fn check_size(chain: &MarkovChain) -> Result<()> {
    let message = || format!("a report has it for up to {} states", grouped(MAX_STATES as u64));
    if chain.states() <= MAX_STATES { Ok(()) } else { Err(Error::limit(message())) }
}

/// Ends where the cohort is nearly as it is at the same phase of the last period.
fn until_settled<'a>(chain: &'a MarkovChain, start: &Mix, period: usize) -> Result<Forecast<'a>> {
    let mut cohort = Forecast::in_decimals(chain, start, 0..=MAX_STEPS as u64)?;
    let row = |step: usize| cohort.amounts.row(step);
    let moved = |a: ArrayView1<f64>, b: ArrayView1<f64>| (&a - &b).abs().sum() / 2.0;
    let has_settled = |&step: &usize| {
        moved(row(step), row(MAX_STEPS - (MAX_STEPS - step) % period)) < SETTLED * start.total()
    };
    let last = (MIN_STEPS.max(3 * period)..MAX_STEPS).find(has_settled).unwrap_or(MAX_STEPS);
    cohort.amounts.slice_collapse(s![..=last, ..]);
    Ok(cohort)
}
