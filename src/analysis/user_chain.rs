//! A chain of the caller's own, from an `ndarray` or `sprs` matrix.

use ndarray::{Array1, Array2};

use super::Odds;
use super::study::{ChainRace, Study};
use crate::error::{Cause, Error, Result};
use crate::markov::named::MarkovChain;
use crate::markov::passage::Question;

/// A [`MarkovChain`] that is stopped when it first reaches a target.
pub struct FirstPassage<'a>(Study<'a>);

/// The steps until the target, from each state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Times {
    /// The probability of ever reaching the target.
    pub probability: Array1<f64>,
    /// Infinite where the target can be missed.
    pub mean: Array1<f64>,
    /// The standard deviation. Infinite where the mean is.
    pub sd: Array1<f64>,
    /// The mean given that the target is reached. `None` where it cannot be.
    pub mean_if_reached: Array1<Option<f64>>,
    /// Bounds the relative error of every probability and mean.
    pub error_bound: f64,
}

impl MarkovChain {
    /// The probability of ending in each closed class: a row for each state, and a column for each
    /// closed class in the order of [`classes`](Self::classes).
    ///
    /// # Errors
    /// No state is transient, or the chain is past a limit on size.
    pub fn absorption_probabilities(&self) -> Result<Array2<f64>> {
        let study = Study::new(&self.chain, None)?;
        let by_class = self.chain.passage(study.question()?.without_spread())?.outcomes;
        Ok(Array2::from_shape_fn((self.states(), by_class.len()), |(state, class)| {
            by_class[class][state]
        }))
    }

    /// Stops the chain when it enters any closed class.
    ///
    /// # Errors
    /// No state is transient.
    pub fn until_absorbed(&self) -> Result<FirstPassage<'_>> {
        Study::new(&self.chain, None).map(FirstPassage)
    }

    /// Stops the chain when it reaches any of the `target` states.
    ///
    /// # Errors
    /// The target is empty or names a state that the chain lacks.
    pub fn until(&self, target: &[usize]) -> Result<FirstPassage<'_>> {
        check_states(target, self.states())?;
        Study::new(&self.chain, Some(target)).map(FirstPassage)
    }
}

impl FirstPassage<'_> {
    /// The probability, mean and standard deviation from every state.
    ///
    /// # Errors
    /// The chain is past a limit on size, or a mean is beyond the range of `f64`.
    pub fn times(&self) -> Result<Times> {
        let passage = self.0.chain.passage(Question::until(&self.0.target))?;
        let states = || 0..self.0.chain.states();
        Ok(Times {
            probability: states().map(|state| passage.probability(state)).collect(),
            mean: states().map(|state| passage.mean_or_infinity(state)).collect(),
            sd: states().map(|state| passage.sd(state)).collect(),
            mean_if_reached: states()
                .map(|state| passage.mean_if_reached(state).copied())
                .collect(),
            error_bound: passage.error_bound,
        })
    }

    /// The transient states of the stopped chain, and the fundamental matrix `(I - Q)^-1` over them.
    ///
    /// # Errors
    /// More than 5,000 states are transient, or an entry is beyond the range of `f64`.
    pub fn fundamental(&self) -> Result<(Vec<usize>, Array2<f64>)> {
        self.0
            .chain
            .fundamental(&self.0.transient)
            .map(|fundamental| (fundamental.states, fundamental.matrix))
    }

    /// The probability of first reaching the target on step 1, 2, and so on, until under 1e-12 is
    /// left or up to `most_steps`.
    ///
    /// # Errors
    /// `from` is on the target or is no state, or the work is past a limit.
    pub fn distribution(&self, from: usize, most_steps: usize) -> Result<Vec<f64>> {
        Ok(self
            .race_from(&[from])?
            .rounds(most_steps)?
            .game
            .iter()
            .map(|sample| sample.probability)
            .collect())
    }

    /// The first step by which the target is reached with probability `share`, or infinity.
    ///
    /// # Errors
    /// As for [`distribution`](Self::distribution), or `share` is not strictly between 0 and 1, or
    /// the curve is too flat there for `f64` to place the step.
    pub fn quantile(&self, from: usize, share: f64) -> Result<f64> {
        if !(share > 0.0 && share <= 1.0 - 1e-9) {
            return Err(Error::input(format!(
                "a quantile needs a share above 0 and at most 1 - 1e-9, not {share}"
            )));
        }
        let outcome = self.race_from(&[from])?.outcome(&[share])?;
        outcome
            .quantile_warning()
            .map_or(Ok(outcome.quantiles[0]), |why| Err(Error::new(Cause::OutOfRange, why)))
    }

    /// The odds of tokens that start on `starts`, step in turn and race to the target.
    ///
    /// # Errors
    /// As for [`distribution`](Self::distribution).
    pub fn race(&self, starts: &[usize]) -> Result<Odds> {
        Ok(Odds::of(&self.race_from(starts)?.outcome(&[])?, Vec::new()))
    }

    fn race_from(&self, starts: &[usize]) -> Result<ChainRace> {
        check_states(starts, self.0.chain.states())?;
        self.0.race(starts, |state| state.to_string())
    }
}

fn check_states(states: &[usize], count: usize) -> Result<()> {
    match states.iter().max() {
        None => Err(Error::input("no state was given")),
        Some(&state) if state >= count => {
            Err(Error::input(format!("there is no state {state}: they go from 0 to {}", count - 1)))
        }
        Some(_) => Ok(()),
    }
}
