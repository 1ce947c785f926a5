//! Removal effects against solving once for each state, and chains without some states.

use chutes::ndarray::{Array2, array};
use chutes::{Cause, MarkovChain};
use proptest::prelude::*;

use super::rewards::matrices;
use crate::common::{assert_close, seeded};

/// From state 0, the chance of the last state.
fn chance(matrix: &Array2<f64>) -> f64 {
    let chain = MarkovChain::from_dense(matrix.view()).unwrap();
    chain.until(&[chain.states() - 1]).unwrap().times().unwrap().probability[0]
}

#[test]
fn a_tiny_way_round_keeps_its_digits() {
    let matrix = array![[0.0, 1.0, 1e-30], [0.5, 0.0, 0.5], [0.0, 0.0, 1.0]];
    let chain = MarkovChain::from_dense(matrix.view()).unwrap();
    assert_close(
        chain.until(&[2]).unwrap().removal(0).unwrap().probabilities_without()[1],
        1e-30,
        1e-14,
    );
}

/// The chance of 1e-400 is beyond `f64`, and half of it passes each of states 1 and 2.
#[test]
fn effects_survive_a_chance_that_underflows() {
    let mut matrix = Array2::zeros((5, 5));
    for (from, to) in [(0, 1), (0, 2), (1, 4), (2, 4)] {
        (matrix[(from, to)], matrix[(from, 3)]) = (1e-200, 1.0);
    }
    let chain = MarkovChain::from_dense(matrix.view()).unwrap();
    assert_close(chain.until(&[4]).unwrap().removal(0).unwrap().effects()[1], 0.5, 1e-14);
}

#[test]
fn dropping_a_state_scales_the_rows() {
    let matrix = array![[0.6, 0.2, 0.2], [0.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    let chain = MarkovChain::from_dense(matrix.view()).unwrap();
    let kept = chain.without(&[2]).unwrap();
    assert_close(kept.matrix().to_dense()[(0, 1)], 0.25, 1e-15);
    assert_eq!(chain.without(&[0]).unwrap().state_names().collect::<Vec<_>>(), ["1", "2"]);
    assert_eq!(chain.without(&[1]).unwrap_err().state(), Some("2"));
    assert_eq!(chain.without(&[0, 1, 2]).unwrap_err().cause(), Cause::InvalidValue);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn removing_a_state_is_making_it_absorbing(matrix in matrices(7)) {
        let (chain, whole) = (MarkovChain::from_dense(matrix.view())?, chance(&matrix));
        let passage = chain.until(&[6])?;
        prop_assert_eq!(passage.removal(0).is_ok(), whole > 0.0);
        for state in (0..6).filter(|_| whole > 0.0) {
            let (removal, mut failing) = (passage.removal(0)?, matrix.clone());
            failing.row_mut(state).fill(0.0);
            assert_close(removal.probabilities_without()[state], chance(&failing), 1e-11);
            prop_assert!((removal.effects()[state] - 1.0 + chance(&failing) / whole).abs() < 1e-13);
        }
    }
}
