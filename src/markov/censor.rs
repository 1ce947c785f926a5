//! A chain watched only while it is in some of its states.

use super::elimination::{Budget, Reducer};

use super::chain::{Chain, ChainBuilder, members};
use super::scalar::{Scalar, Tracked};

/// Stepping through more entries than these would take too long for the result to be of use.
const BUDGET: Budget = Budget { work: 8_000_000_000, entries: 60_000_000 };

/// The steps between the states that are kept, which are renumbered in order.
pub(crate) struct Censored<T> {
    pub chain: Chain<T>,
    /// For each kept state, the mean number of counted hidden steps before the next kept state.
    pub hidden_steps: Vec<T>,
}

/// `P_kk + P_kh (I - P_hh)^-1 P_hk` by elimination, and a bound on each entry's relative error.
fn censor<T: Scalar>(
    chain: &Chain<T>,
    hidden: &[bool],
    counted: &[bool],
) -> Option<(Censored<T>, f64)> {
    let kept = (0..chain.states()).filter(|&state| !hidden[state]);
    let order: Vec<u32> = members(hidden).rev().chain(kept).map(|state| state as u32).collect();
    let hidden_count = members(hidden).count();
    let mut reducer = Reducer::new(chain, &order);
    let mut censored = ChainBuilder::with_capacity(order.len() - hidden_count, 0);
    let mut steps_from: Vec<T> = Vec::with_capacity(order.len());
    for (place, &state) in order.iter().enumerate() {
        let mut steps = T::zero();
        reducer.reduce(state as usize, |through, weight| {
            steps.add_product(&weight, &steps_from[through as usize])
        });
        if place < hidden_count {
            if counted[state as usize] {
                steps.add(&T::one());
            }
            steps = steps.over(&reducer.eliminate());
        } else {
            censored.push_row(
                &mut reducer
                    .remainder()
                    .map(|(place, p)| (place - hidden_count as u32, p))
                    .collect(),
            );
        }
        steps_from.push(steps);
        if !reducer.within(BUDGET, censored.entries()) {
            return None;
        }
    }
    let bound =
        reducer.roundings * T::ROUNDOFF + 2.0 * (hidden_count + 1) as f64 * chain.entry_error;
    let hidden_steps = steps_from.split_off(hidden_count);
    Some((Censored { chain: censored.finish(), hidden_steps }, bound))
}

impl<T: Scalar> Chain<T> {
    /// Hides the states in `hidden`, each of which must lead out of that set in the end. In `f64`,
    /// entries below its range are lost. `None` if the result is too large.
    pub fn censored(&self, hidden: &[bool], counted: &[bool]) -> Option<Censored<T>> {
        let Some(floats) = self.as_floats() else {
            return censor(self, hidden, counted).map(|(censored, _)| censored);
        };
        // A running bound on each entry is usually far tighter than the count of all roundings.
        let tracked = floats.map(|&value| Tracked { value, error: self.entry_error });
        let (Censored { chain, hidden_steps }, bound) = censor(&tracked, hidden, counted)?;
        let running_bound = chain.matrix().data().iter().map(|p| p.error).fold(0.0, f64::max);
        let untracked = |number: &Tracked| T::from_f64(number.value);
        Some(Censored {
            chain: chain.map(untracked).with_entry_error(running_bound.min(bound)),
            hidden_steps: hidden_steps.iter().map(untracked).collect(),
        })
    }
}
