//! What a [`MarkovChain`] can be asked.

use ndarray::Array2;
use sprs::CsMatViewI;

use crate::analysis::FirstPassage;
use crate::error::Result;
use crate::markov::named::{MarkovChain, Names};
use crate::model::{self, Model};

impl MarkovChain {
    /// The chain of every state that `model` can reach, and those states in the chain's order. The
    /// start is state 0, and each state is named as it prints with `{:?}`.
    ///
    /// # Errors
    /// A step's probabilities are not a distribution, or there are more than `max_states` states.
    pub fn explore<M: Model>(model: &M, max_states: usize) -> Result<(Self, Vec<M::State>)> {
        let (chain, states) = model::explore_model(model, max_states)?;
        let names = states.iter().map(|state| format!("{state:?}")).collect();
        Ok((Self::new(chain, Names::Listed(names)), states))
    }

    /// The transition matrix by rows, without a copy.
    pub fn matrix(&self) -> CsMatViewI<'_, f64, u32> {
        self.chain.matrix()
    }

    /// The probability of ending in each closed class: a row for each state, and a column for each
    /// closed class in the order of [`classes`](Self::classes).
    ///
    /// # Errors
    /// No state is transient, or the chain is past a limit on size.
    pub fn absorption_probabilities(&self) -> Result<Array2<f64>> {
        self.until_absorbed()?.class_probabilities()
    }

    /// Stops the chain when it enters any closed class.
    ///
    /// # Errors
    /// No state is transient.
    pub fn until_absorbed(&self) -> Result<FirstPassage<'_>> {
        FirstPassage::new(self, None)
    }

    /// Stops the chain when it reaches any of the `target` states.
    ///
    /// # Errors
    /// The target is empty or names a state that the chain lacks.
    pub fn until(&self, target: &[usize]) -> Result<FirstPassage<'_>> {
        FirstPassage::new(self, Some(target))
    }
}
