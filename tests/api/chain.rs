//! Chains with names, from a matrix, a file and a step function.

use chutes::ndarray::array;
use chutes::{Cell, MarkovChain, Model};

use crate::common::assert_close;

/// Tosses a coin until it shows this many heads in a row.
struct Run(u32);

impl Model for Run {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    fn step(&self, &heads: &u32) -> Vec<(u32, f64)> {
        if heads == self.0 { Vec::new() } else { vec![(heads + 1, 0.5), (0, 0.5)] }
    }
}

#[test]
fn a_step_function_becomes_a_chain() {
    let (chain, states) = MarkovChain::explore(&Run(5), 100).unwrap();
    assert_eq!(states, [0, 1, 2, 3, 4, 5]);
    // A run of n heads takes 2^(n + 1) - 2 tosses.
    assert_close(chain.until_absorbed().unwrap().times().unwrap().mean[0], 62.0, 1e-14);
    assert_eq!(chain.matrix().get(4, 5), Some(&0.5));
    assert!(MarkovChain::explore(&Run(5), 3).is_err());
}

#[test]
fn names_reach_the_tables_unchanged() {
    let matrix = array![[0.5, 0.25, 0.25], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let chain = MarkovChain::from_dense(matrix.view()).unwrap();
    let chain = chain.with_names(["lost_at_sea", "search and rescue", "home"]).unwrap();
    let passage = chain.until(&chain.states_named("search and rescue").unwrap()).unwrap();
    let times = passage.times().unwrap();
    let table = times.table(&passage);
    assert!(table.to_string().contains("until search and rescue\n"), "{table}");
    assert_eq!(
        table.rows().next().unwrap()[..2],
        [Cell::from("lost_at_sea"), Cell::Probability(0.5)]
    );
    assert!(chain.table().unwrap().to_string().contains("lost_at_sea  search and rescue"));
    assert!(
        chain.clone().with_names(["a", "b"]).is_err()
            && chain.clone().with_names(["a", "b", "a"]).is_err()
    );
}

#[test]
fn a_file_gives_named_states() {
    let tennis =
        MarkovChain::read(concat!(env!("CARGO_MANIFEST_DIR"), "/data/chains/tennis.csv")).unwrap();
    let [deuce, won] = ["deuce", "won"].map(|name| tennis.states_named(name).unwrap()[0]);
    // Two points in a row: 0.36 against 0.16.
    let chance = tennis.until(&[won]).unwrap().times().unwrap().probability[deuce];
    assert_close(chance, 0.36 / 0.52, 1e-14);
}
