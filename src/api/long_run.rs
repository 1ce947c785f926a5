//! What a [`MarkovChain`] does over time, without being stopped.

use std::ops::RangeInclusive;

use crate::analysis::{Forecast, LongRun, StateMatrix};
use crate::error::Result;
use crate::markov::mix::Mix;
use crate::markov::named::MarkovChain;

impl MarkovChain {
    /// The stationary distribution of each closed class, with return times and periods.
    ///
    /// # Errors
    /// The chain is past a limit on size, or is both too entangled to eliminate and too slow to
    /// iterate.
    pub fn long_run(&self) -> Result<LongRun<'_>> {
        LongRun::of(self, None)
    }

    /// As [`long_run`](Self::long_run), with each closed class weighed by the probability of
    /// ending in it from `start`. The shares then sum to 1.
    ///
    /// # Errors
    /// As for [`long_run`](Self::long_run), or `start` has a state that the chain lacks.
    pub fn long_run_from(&self, start: &Mix) -> Result<LongRun<'_>> {
        LongRun::of(self, Some(start))
    }

    /// The amount in each state after each number of `steps` from `start`.
    ///
    /// # Errors
    /// `start` has a state that the chain lacks, the range is empty, or the table or the work is
    /// past a limit.
    pub fn after(&self, start: &Mix, steps: RangeInclusive<u64>) -> Result<Forecast<'_>> {
        Forecast::of(self, start, steps)
    }

    /// The transition matrix of `steps` steps. The cost grows with the logarithm of `steps`.
    ///
    /// # Errors
    /// There are more than 5,000 states, or the work is past a limit.
    pub fn power(&self, steps: u64) -> Result<StateMatrix<'_>> {
        StateMatrix::power(self, steps)
    }

    /// The mean steps from each state to each other, which are infinite where the second can be
    /// missed. The diagonal is the mean time to return.
    ///
    /// # Errors
    /// There are more than 5,000 states, the work is past a limit, or a mean is beyond the range
    /// of `f64`.
    pub fn mean_passage(&self) -> Result<StateMatrix<'_>> {
        StateMatrix::mean_passage(self)
    }
}
