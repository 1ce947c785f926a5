//! The order of elimination, which decides how much the factors fill in.

use super::chain::{Chain, members};
use super::elimination::{Budget, Factors};
use super::graph::{Grouped, renumbered};
use super::scalar::Scalar;
use crate::error::{Error, Result};
use crate::text::grouped;

/// How far back the chain's steps reach.
///
/// When states are eliminated from the highest down, a row of `U` can only hold the lower states
/// that it or a higher one steps to. Their number is the row's *width*.
pub(super) struct Profile {
    states: usize,
    mean_width: f64,
    widest: u32,
}

impl Profile {
    pub fn of<T: Scalar>(chain: &Chain<T>, inner: &[bool]) -> Self {
        let mut awaited = vec![false; chain.states()];
        let (mut states, mut width, mut total, mut widest) = (0, 0u32, 0u64, 0);
        for state in members(inner).rev() {
            width -= u32::from(awaited[state]);
            for lower in chain
                .successors(state)
                .iter()
                .map(|&next| next as usize)
                .take_while(|&next| next < state)
            {
                width += u32::from(inner[lower] && !std::mem::replace(&mut awaited[lower], true));
            }
            states += 1;
            total += u64::from(width);
            widest = widest.max(width);
        }
        Self { states, mean_width: total as f64 / states.max(1) as f64, widest }
    }

    fn is_narrow(&self) -> bool {
        self.mean_width <= 24.0 || self.states <= 200
    }

    /// Whether elimination promises to be quick: few states, or cuts no wider than a grid's.
    pub fn suits_elimination(&self) -> bool {
        self.is_narrow()
            || self.states <= 3_000
            || f64::from(self.widest) <= 2.0 * (self.states as f64).sqrt()
    }
}

/// Factors `I - Q` from the highest state down if the profile is narrow, and otherwise by
/// approximate minimum degree (Amestoy, Davis and Duff, 1996).
pub(super) fn factor<T: Scalar>(
    chain: &Chain<T>,
    inner: &[bool],
    profile: &Profile,
) -> Result<Factors<T>> {
    chain.check_memory_to_solve()?;
    let descending = || members(inner).rev().map(|state| state as u32).collect();
    // Long forward steps can fill `L` even where `U` stays narrow.
    let modest = Budget {
        entries: (8 * chain.entries() + 100_000).min(Budget::FULL.entries),
        ..Budget::FULL
    };
    let in_order = profile.is_narrow().then(|| Factors::new(chain, descending(), modest)).flatten();
    let by_degree = || Factors::new(chain, minimum_degree(chain, inner)?, Budget::FULL);
    in_order.or_else(by_degree).ok_or_else(|| {
        Error::limit(format!(
            "eliminating these {} states is past the limit of {} operations or {} stored numbers, or of the available memory",
            grouped(profile.states as u64),
            grouped(Budget::FULL.work),
            grouped(Budget::FULL.entries as u64),
        ))
    })
}

/// `None` where the predicted work is far past the budget.
fn minimum_degree<T: Scalar>(chain: &Chain<T>, inner: &[bool]) -> Option<Vec<u32>> {
    let states: Vec<usize> = members(inner).collect();
    let numbers = renumbered(chain.states(), states.iter().copied());
    // The ordering routine expects every diagonal entry.
    let pattern = Grouped::new(states.len(), || {
        states.iter().flat_map(|&state| {
            let others = chain
                .row(state)
                .map(|entry| entry.0)
                .filter(move |&next| inner[next] && next != state);
            let numbers = &numbers;
            others.chain([state]).map(move |next| (numbers[next], numbers[state]))
        })
    });
    let count = states.len() as u32;
    let (order, _, predicted) =
        amd::order(count, &pattern.starts, &pattern.values, &amd::Control::default()).ok()?;
    // The prediction takes every step as two-way, which overstates the work on a board.
    let hopeless = predicted.n_mult_subs_lu as f64 > 100.0 * Budget::FULL.work as f64;
    (!hopeless).then(|| order.iter().map(|&number| states[number as usize] as u32).collect())
}
