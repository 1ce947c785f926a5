//! Chains in the formats of other tools.

use std::fs;

use chutes::ndarray::array;
use chutes::{Cause, ChainFormat, MarkovChain, SaveOptions};

use super::*;

#[test]
fn storm_gets_its_own_form_of_both_files() {
    let folder = tempfile::tempdir().unwrap();
    let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let coin = MarkovChain::from_dense(array![[0.5, 0.5], [0.0, 1.0]].view()).unwrap();
    coin.save_with(folder.path().join("p.tra"), ChainFormat::Storm, &SaveOptions::new()).unwrap();
    assert_eq!(text("p.tra"), "dtmc\n0 0 0.5\n0 1 0.5\n1 1 1\n");
    assert_eq!(text("p.lab"), "#DECLARATION\ninit deadlock\n#END\n0 init\n");
    assert_eq!(
        run_in(folder.path(), "chain p.tra --format csv").csv().number("0", "mean_steps"),
        2.0
    );
}

#[test]
fn only_our_own_labels_are_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [tra, lab] = ["p.tra", "p.lab"].map(|name| folder.path().join(name));
    let die = MarkovChain::read("data/chains/coin-die.tra").unwrap();
    let save = |format| die.save_with(&tra, format, &SaveOptions::new());
    for format in [ChainFormat::Prism, ChainFormat::Prism, ChainFormat::Storm, ChainFormat::Prism] {
        save(format).unwrap();
        assert_eq!(MarkovChain::read(&tra).unwrap().states_named("six").unwrap(), [12]);
    }
    let edited = fs::read_to_string(&lab).unwrap().replace("0: 0\n", "0: 0\n1: 3\n");
    for theirs in [edited.as_str(), "my lab notes"] {
        fs::write(&lab, theirs).unwrap();
        assert_eq!(save(ChainFormat::Prism).unwrap_err().cause(), Cause::WouldOverwrite);
        assert_eq!(fs::read_to_string(&lab).unwrap(), theirs);
    }
}
