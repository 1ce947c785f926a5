//! Finding the states that a process can reach: with their chain, or only as a set.

use super::numbering::Numbering;
use crate::error::{Error, Result};
use crate::markov::{Chain, ChainBuilder, Scalar};
use crate::memory;
use crate::text::grouped;

/// A matrix's indices are `u32`.
const MAX_ENTRIES: usize = 4_000_000_000;

/// Takes the outcomes of one state's step.
pub(crate) struct StepOutcomes<'a, N, T> {
    numbering: &'a mut N,
    row: Vec<(u32, T)>,
}

impl<N: Numbering, T> StepOutcomes<'_, N, T> {
    /// The same state may come several times.
    #[inline(always)]
    pub fn add(&mut self, next: N::State, probability: T) {
        self.row.push((self.numbering.number(next), probability));
    }

    /// How many states have been found so far.
    pub fn states_found(&self) -> usize {
        self.numbering.count()
    }
}

/// The chain of the states in `numbering` and all that they lead to, in one pass over the steps.
///
/// `step` is called once for each state, in the order of their numbers. It adds outcomes whose
/// probabilities sum to 1, or none for an absorbing state. Room for `expected_entries` is
/// reserved at once.
#[inline]
pub(crate) fn explore<N: Numbering, T: Scalar>(
    numbering: &mut N,
    expected_entries: usize,
    mut step: impl FnMut(N::State, &mut StepOutcomes<N, T>) -> Result<()>,
) -> Result<Chain<T>> {
    check_room::<N, T>(0, expected_entries)?;
    let mut chain = ChainBuilder::with_capacity(numbering.count(), expected_entries);
    let mut outcomes = StepOutcomes { numbering, row: Vec::new() };
    let mut checked_entries = expected_entries;
    while let Some(state) = outcomes.numbering.state(chain.states()) {
        step(state, &mut outcomes)?;
        let entries = chain.entries() + outcomes.row.len();
        if entries > checked_entries {
            checked_entries = 2 * entries;
            check_room::<N, T>(2 * outcomes.states_found(), checked_entries)?;
        }
        chain.push_row(&mut outcomes.row);
    }
    Ok(chain.finish())
}

fn check_room<N: Numbering, T>(states: usize, entries: usize) -> Result<()> {
    if entries > MAX_ENTRIES {
        let limit = grouped(MAX_ENTRIES as u64 / 2);
        return Err(Error::limit(format!("this chain is past the limit of {limit} transitions")));
    }
    let bytes = states as f64 * (size_of::<N::State>() + 16) as f64
        + entries as f64 * (size_of::<T>() + size_of::<u32>()) as f64;
    memory::check_available(bytes, "this chain's transition matrix")
}

/// Visits the `pending` states and all that they lead to, depth first and without a matrix.
///
/// `expand` is given a state and pushes those of its successors that it has not met before. It
/// may stop the search with an error.
#[inline(always)]
pub(crate) fn search<S, E>(
    pending: &mut Vec<S>,
    mut expand: impl FnMut(S, &mut Vec<S>) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    while let Some(state) = pending.pop() {
        expand(state, pending)?;
    }
    Ok(())
}
