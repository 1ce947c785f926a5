//! The fundamental matrix `N = (I - Q)^-1`, whose entry `(i, j)` is the expected number of steps
//! taken from state `j` by a chain that begins in state `i`.

use ndarray::Array2;

use super::chain::{Chain, members};
use super::elimination::{Budget, Factors};
use super::ordering::{Profile, factor};
use super::scalar::Scalar;
use crate::error::{Cause, Error, Result};
use crate::text::grouped;

/// The most states of a matrix that is written out in full: 25 million cells.
pub(crate) const MAX_DENSE_STATES: usize = 5_000;

/// `N` in full, over the inner states.
pub(crate) struct Fundamental<T = f64> {
    /// The chain's state for each row and column.
    pub states: Vec<usize>,
    pub matrix: Array2<T>,
    /// Bounds the relative error of every entry.
    pub error_bound: f64,
}

/// One row of `N` and what follows from it. Both vectors are 0 outside the inner states.
pub(crate) struct Visits {
    pub expected: Vec<f64>,
    /// The probability of ever being in each state, `N[i][j] / N[j][j]`.
    pub probability: Vec<f64>,
}

impl<T: Scalar> Chain<T> {
    /// Forms `N` by one elimination and a solve for each row. Every `inner` state must be transient.
    pub fn fundamental(&self, inner: &[bool]) -> Result<Fundamental<T>> {
        let states: Vec<usize> = members(inner).collect();
        check_dense_size(states.len(), "the fundamental matrix")?;
        let factors = self.factors(inner)?;
        if factors.solve_cost().saturating_mul(states.len() as u64) > 3 * Budget::FULL.work {
            return Err(Error::limit("forming this fundamental matrix is past the limit on work")
                .fix("use decimals and fewer states, or ask for the means alone"));
        }
        let mut matrix = Array2::from_elem((states.len(), states.len()), T::zero());
        for (mut row, &from) in matrix.rows_mut().into_iter().zip(&states) {
            let visits = visits_from(&factors, self.states(), from)?;
            row.iter_mut().zip(&states).for_each(|(entry, &to)| *entry = visits[to].clone());
        }
        Ok(Fundamental { states, matrix, error_bound: factors.error_bound })
    }

    pub(super) fn factors(&self, inner: &[bool]) -> Result<Factors<T>> {
        factor(self, inner, &Profile::of(self, inner))
    }
}

impl Chain {
    /// The visits from `from`, without forming `N`. Every `inner` state must be transient.
    /// `None` where the chain is large and its factors would fill in.
    pub fn visits(&self, inner: &[bool], from: usize) -> Result<Option<Visits>> {
        let profile = Profile::of(self, inner);
        if self.states() > 30_000 && !profile.suits_elimination() {
            return Ok(None);
        }
        let Ok(factors) = factor(self, inner, &profile) else { return Ok(None) };
        let expected = visits_from(&factors, self.states(), from)?;
        let share = |(visits, returns): (&f64, f64)| {
            if *visits > 0.0 { (visits / returns).min(1.0) } else { 0.0 }
        };
        let mut probability: Vec<f64> =
            expected.iter().zip(factors.diagonal()).map(share).collect();
        probability[from] = f64::from(inner[from]);
        Ok(Some(Visits { expected, probability }))
    }

    /// One row of `N`, and a bound on the relative error of its entries.
    pub fn visits_row(&self, inner: &[bool], from: usize) -> Result<(Vec<f64>, f64)> {
        let factors = self.factors(inner)?;
        Ok((visits_from(&factors, self.states(), from)?, factors.error_bound))
    }
}

fn visits_from<T: Scalar>(factors: &Factors<T>, states: usize, from: usize) -> Result<Vec<T>> {
    let mut start = vec![T::zero(); states];
    start[from] = T::one();
    let visits = factors.solve_left(&start)?;
    if T::ROUNDOFF > 0.0 && !visits.iter().all(|count| count.to_f64() < 1e305) {
        return Err(Error::new(Cause::OutOfRange, "some expected visits are finite, but at or beyond the edge of the range of f64 (1.8e308)")
            .fix("exact fractions can give such a matrix"));
    }
    Ok(visits)
}

/// Refuses a square result of more than [`MAX_DENSE_STATES`] before any work is done.
pub(crate) fn check_dense_size(states: usize, what: &str) -> Result<()> {
    if states <= MAX_DENSE_STATES {
        return Ok(());
    }
    Err(Error::limit(format!(
        "{what} has {} states, past the limit of {} for a matrix written in full",
        grouped(states as u64),
        grouped(MAX_DENSE_STATES as u64)
    ))
    .fix("the means need no such matrix: ask for those, or save the transitions as a sparse matrix (.mtx)"))
}
