//! The canonical form of an absorbing chain, as textbooks work it.

use ndarray::{Array1, Array2};

use super::Scalar;
use super::fundamental::Fundamental;
use super::stopped::StoppedChain;
use crate::error::{Error, Result};

/// The working is for reading, and wider matrices cannot be read.
const MAX_STATES: usize = 120;

/// `P = [Q R; 0 I]`, with each closed class as one end, and what follows from `N = (I - Q)^-1`.
pub(crate) struct Canonical<T> {
    /// The first state of each closed class.
    pub ends: Vec<usize>,
    pub q: Array2<T>,
    pub r: Array2<T>,
    pub n: Fundamental<T>,
    /// `t = N 1`, the mean steps until an end.
    pub t: Array1<T>,
    /// `B = N R`, the probability of each end.
    pub b: Array2<T>,
}

impl<T: Scalar> Canonical<T> {
    /// Cubic in the transient states. Nothing is subtracted, so `t` and `B` are as accurate as `N`.
    pub fn of(stopped: &StoppedChain<T>) -> Result<Self> {
        let (chain, ends) = (&stopped.chain, &stopped.classes);
        let count = stopped.transient_states().count().max(ends.len());
        if count > MAX_STATES {
            return Err(Error::limit(format!(
                "the working is for small chains, and {count} states are past its limit of {MAX_STATES}"
            ))
            .fix("ask for the fundamental matrix alone")
            .suggest("fundamental", ""));
        }
        let n = chain.fundamental(&stopped.transient)?;
        let (states, size) = (&n.states, n.states.len());
        let q =
            Array2::from_shape_fn((size, size), |(i, j)| chain.probability(states[i], states[j]));
        let r = Array2::from_shape_fn((size, ends.len()), |(i, end)| {
            let into_end =
                chain.row(states[i]).filter(|(to, _)| ends[end].binary_search(to).is_ok());
            T::sum(into_end.map(|(_, probability)| probability))
        });
        let t = Array1::from_shape_fn(size, |i| T::sum(n.matrix.row(i)));
        let b = Array2::from_shape_fn(r.dim(), |(i, end)| {
            let mut sum = T::zero();
            for (visits, step) in n.matrix.row(i).iter().zip(r.column(end)) {
                sum.add_product(visits, step);
            }
            sum
        });
        Ok(Self { ends: ends.iter().map(|end| end[0]).collect(), q, r, n, t, b })
    }
}
