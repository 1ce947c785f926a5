//! Answers with a number for each pair of states: powers and passage times.

use ndarray::{Array2, ArrayView2};

use super::forecast::MAX_USEFUL_BOUND;
use crate::error::Result;
use crate::fraction::{Fraction, to_float};
use crate::markov::fundamental::check_dense_size;
use crate::markov::named::MarkovChain;
use crate::markov::steps::Stepping;
use crate::markov::{Chain, Scalar};
use crate::memory;

/// A number for each pair of a chain's states: from the row's state, to the column's.
#[derive(Clone, Debug)]
pub struct StateMatrix<'a> {
    pub(crate) chain: &'a MarkovChain,
    pub(crate) entries: MatrixKind,
    matrix: Array2<f64>,
    /// `None` is an infinite entry.
    pub(crate) exact: Option<Array2<Option<Fraction>>>,
    error_bound: Option<f64>,
}

/// What the numbers are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MatrixKind {
    /// The probabilities of this many steps.
    Power(u64),
    MeanPassage,
}

impl<'a> StateMatrix<'a> {
    pub(crate) fn power(chain: &'a MarkovChain, steps: u64) -> Result<Self> {
        let (matrix, exact, bound) = match &chain.exact {
            Some(exact) => {
                power(exact, steps).map(|(p, e)| (p.map(to_float), Some(p.mapv(Some)), e))?
            }
            None => power(&chain.chain, steps).map(|(p, e)| (p, None, e))?,
        };
        let error_bound = Some(bound).filter(|&bound| bound <= MAX_USEFUL_BOUND);
        Ok(Self { chain, entries: MatrixKind::Power(steps), matrix, exact, error_bound })
    }

    pub(crate) fn mean_passage(chain: &'a MarkovChain) -> Result<Self> {
        let (matrix, exact, bound) = match &chain.exact {
            Some(exact) => exact.mean_passage().map(|p| (floats(&p.means), Some(p.means), 0.0))?,
            None => chain.chain.mean_passage().map(|p| (floats(&p.means), None, p.error_bound))?,
        };
        Ok(Self {
            chain,
            entries: MatrixKind::MeanPassage,
            matrix,
            exact,
            error_bound: Some(bound),
        })
    }

    /// The numbers.
    pub fn matrix(&self) -> ArrayView2<'_, f64> {
        self.matrix.view()
    }

    /// Bounds the relative error of every entry within the range of `f64`. `None` for a power so
    /// high that no bound under 1e-6 is proved.
    pub fn error_bound(&self) -> Option<f64> {
        self.error_bound
    }
}

fn power<T: Scalar>(chain: &Chain<T>, steps: u64) -> Result<(Array2<T>, f64)> {
    let (states, what) = (chain.states(), "the matrix of several steps");
    check_dense_size(states, what).map_err(|error| {
        error.fix("ask for the distribution from one start").suggest("after", steps)
    })?;
    memory::check_available((5 * states * states * size_of::<T>()) as f64, what)?;
    let identity = Array2::from_shape_fn((states, states), |(i, j)| T::from_f64((i == j).into()));
    let mut stepping = Stepping::new(chain)?;
    Ok((stepping.leap(identity, steps)?, stepping.error_bound(steps)))
}

fn floats<T: Scalar>(means: &Array2<Option<T>>) -> Array2<f64> {
    means.map(|mean| mean.as_ref().map_or(f64::INFINITY, T::to_f64))
}
