//! A process of the caller's own.

use std::fmt::Debug;
use std::hash::Hash;

use super::explorer::explore;
use super::numbering::HashNumbering;
use crate::error::{Cause, Error, Result};
use crate::markov::Chain;
use crate::text::grouped;

/// How far a step's probabilities may sum from 1 by floating-point error.
const SUM_TOLERANCE: f64 = 1e-9;

/// A random process, given by its first state and by what one step can do.
///
/// ```
/// use chutes::Model;
///
/// /// A gambler with 3 coins bets one at a time, and stops at 0 or 10.
/// struct Gambler;
///
/// impl Model for Gambler {
///     type State = u32;
///
///     fn start(&self) -> u32 {
///         3
///     }
///
///     fn step(&self, &coins: &u32) -> Vec<(u32, f64)> {
///         match coins {
///             0 | 10 => Vec::new(),
///             _ => vec![(coins + 1, 0.5), (coins - 1, 0.5)],
///         }
///     }
/// }
/// ```
pub trait Model {
    /// All that decides the future. Equal values are one state, whose name is its `Debug` text.
    type State: Clone + Eq + Hash + Debug;

    /// The state before the first step.
    fn start(&self) -> Self::State;

    /// The states that one step from `state` can lead to, with probabilities that sum to 1.
    ///
    /// A state may be listed several times, and its probabilities are then added. One with
    /// probability 0 is ignored. An empty list makes `state` absorbing.
    fn step(&self, state: &Self::State) -> Vec<(Self::State, f64)>;
}

/// The chain of `model`, and its states by number: the start first, and then breadth first.
pub(crate) fn explore_model<M: Model + ?Sized>(
    model: &M,
    max_states: usize,
) -> Result<(Chain, Vec<M::State>)> {
    let mut numbering = HashNumbering::new([model.start()]);
    let chain = explore(&mut numbering, 0, |state, outcomes| {
        let step = model.step(&state);
        let sum =
            checked_sum(&state, &step).map_err(|error| error.in_state(format!("{state:?}")))?;
        for (next, probability) in step.into_iter().filter(|outcome| outcome.1 > 0.0) {
            outcomes.add(next, probability / sum);
        }
        if outcomes.states_found() <= max_states { Ok(()) } else { Err(too_many(max_states)) }
    })?;
    Ok((chain, numbering.into_states()))
}

pub(super) fn checked_sum<S: Debug>(state: &S, step: &[(S, f64)]) -> Result<f64> {
    if let Some((next, value)) = step.iter().find(|(_, p)| !(p.is_finite() && *p >= 0.0)) {
        let message = format!("the step from {state:?} to {next:?} has the probability {value}");
        return Err(Error::input(message).fix("use numbers from 0 to 1"));
    }
    let sum: f64 = step.iter().map(|outcome| outcome.1).sum();
    if !step.is_empty() && (sum - 1.0).abs() > SUM_TOLERANCE {
        let message = format!("the probabilities of the step from {state:?} sum to {sum}, not 1");
        return Err(Error::new(Cause::RowSum, message)
            .fix("list every outcome, staying put included, or none for an absorbing state"));
    }
    Ok(sum)
}

fn too_many(max_states: usize) -> Error {
    Error::limit(format!(
        "this model has more than the limit of {} states",
        grouped(max_states as u64)
    ))
    .fix("keep in a state only what decides the future, cap any count in it, or raise the limit")
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Steps(fn(i32) -> Vec<(i32, f64)>);

    impl Model for Steps {
        type State = i32;

        fn start(&self) -> i32 {
            0
        }

        fn step(&self, state: &i32) -> Vec<(i32, f64)> {
            self.0(*state)
        }
    }

    #[test]
    fn repeats_are_added_and_impossible_outcomes_are_not_followed() {
        let model = Steps(|state| match state {
            0 => vec![(7, 0.25), (9, 0.0), (0, 0.5), (7, 0.25)],
            _ => Vec::new(),
        });
        let (chain, states) = explore_model(&model, 2).unwrap();
        assert_eq!(states, [0, 7]);
        assert_eq!(chain.matrix().to_dense(), ndarray::array![[0.5, 0.5], [0.0, 1.0]]);
    }

    #[test]
    fn bad_steps_and_endless_models_are_refused_by_cause() {
        for (model, cause, state) in [
            (Steps(|n| vec![(n + 1, if n < 3 { 1.0 } else { 0.9 })]), Cause::RowSum, Some("3")),
            (Steps(|_| vec![(1, 0.0)]), Cause::RowSum, Some("0")),
            (Steps(|_| vec![(1, 1.5), (2, -0.5)]), Cause::InvalidValue, Some("0")),
            (Steps(|_| vec![(1, f64::NAN)]), Cause::InvalidValue, Some("0")),
            (Steps(|n| vec![(n + 1, 1.0)]), Cause::TooLarge, None),
        ] {
            let error = explore_model(&model, 100).unwrap_err();
            assert_eq!((error.cause(), error.state()), (cause, state), "{error}");
        }
    }
}
