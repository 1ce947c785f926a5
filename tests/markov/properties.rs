//! Random chains, stiff ones included, against exact fractions. The error bounds must hold.

use chutes::MarkovChain;
use chutes::ndarray::{Array2, array};
use dashu_ratio::RBig;
use proptest::collection::vec;
use proptest::prelude::*;

use super::exact::{self, Matrix, float};
use crate::common::assert_close;

/// Rows of weights over `states` states and then a trap and the target, which are absorbing.
fn weights(states: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Vec<f64>>> {
    weights_down_to(states, 24)
}

/// As [`weights`], with steps as small as `10^-places`.
fn weights_down_to(
    states: std::ops::Range<usize>,
    places: i32,
) -> impl Strategy<Value = Vec<Vec<f64>>> {
    let tiny = (1..10, 3..=places)
        .prop_map(|(digit, places): (i32, i32)| f64::from(digit) * 10f64.powi(-places));
    let inner = prop_oneof![4 => Just(0.0), 3 => (1..10).prop_map(f64::from), 2 => tiny.clone()];
    let trap = prop_oneof![8 => Just(0.0), 1 => tiny.clone()];
    let target = prop_oneof![2 => Just(0.0), 1 => Just(1.0), 4 => tiny];
    states.prop_flat_map(move |count| {
        let row = (vec(inner.clone(), count), trap.clone(), target.clone()).prop_map(
            |(mut row, trap, target)| {
                row.extend([trap, target]);
                row[0] += f64::from(row.iter().all(|&weight| weight == 0.0));
                row
            },
        );
        vec(row, count)
    })
}

fn chain_of(exact: &Matrix) -> MarkovChain {
    let size = exact.len() + 2;
    let entry = |(from, to): (usize, usize)| exact.get(from).map_or(0.0, |row| float(&row[to]));
    MarkovChain::from_dense(Array2::from_shape_fn((size, size), entry).view()).unwrap()
}

#[track_caller]
fn assert_within(actual: f64, exact: &RBig, bound: f64) {
    let error = RBig::try_from(actual).unwrap() - exact;
    let relative = if exact.is_zero() { float(&error) } else { float(&(error / exact)) };
    assert!(
        relative.abs() <= bound,
        "{actual:e} is off by {relative:e}, and the bound is {bound:e}"
    );
}

fn sd(first: &RBig, second: &RBig) -> f64 {
    float(&(second - first * first)).sqrt()
}

proptest! {
    #![proptest_config(crate::common::seeded(300))]

    #[test]
    fn means_are_within_their_bound(weights in weights(1..7)) {
        let p = exact::normalised(&weights);
        let (count, target) = (p.len(), p.len() + 1);
        let finish: Vec<RBig> = p.iter().map(|row| row[target].clone()).collect();
        let [probability, first, second] = exact::moments(&p, &finish);
        let times = chain_of(&p).until(&[target]).unwrap().times().unwrap();
        prop_assert!(times.error_bound < 1e-11);
        for state in 0..count {
            assert_within(times.probability[state], &probability[state], times.error_bound);
            prop_assert_eq!(times.mean[state].is_finite(), probability[state].is_one());
            prop_assert_eq!(times.mean_if_reached[state].is_some(), !probability[state].is_zero());
            if let Some(mean) = times.mean_if_reached[state] {
                assert_within(mean, &(&first[state] / &probability[state]), times.error_bound);
            }
            if probability[state].is_one() {
                assert_close(times.sd[state], sd(&first[state], &second[state]), 1e-9);
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::common::seeded(150))]

    /// The oracle solves the chain of pairs of states, in which a step is a round.
    #[test]
    fn two_player_odds_are_within_their_bound(weights in weights(1..4), second in 0..3usize) {
        let mut p = exact::normalised(&weights);
        let chain = chain_of(&p);
        let (count, target) = (p.len() + 1, p.len() + 1);
        let second = second % p.len();
        p.push((0..=count).map(|to| RBig::from(u8::from(to + 1 == count))).collect());
        let pairs = || (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
        let round: Matrix = pairs().map(|(a, b)| pairs().map(|(c, d)| &p[a][c] * &p[b][d]).collect()).collect();
        let wins_now = [
            pairs().map(|(a, _)| p[a][target].clone()).collect::<Vec<_>>(),
            pairs().map(|(a, b)| (RBig::ONE - &p[a][target]) * &p[b][target]).collect(),
        ];
        let odds = chain.until(&[target]).unwrap().race(&[0, second]).unwrap();
        prop_assert!(odds.error_bound < 1e-8, "{odds:?}");
        let mut nobody = RBig::ONE;
        for (actual, now) in odds.win.iter().zip(&wins_now) {
            let exact = &exact::solve(&round, now)[second];
            prop_assert!((actual - float(exact)).abs() <= odds.error_bound);
            assert_within(*actual, exact, 1e-11);
            nobody -= exact;
        }
        assert_within(odds.nobody, &nobody, 1e-11);
    }
}

proptest! {
    #![proptest_config(crate::common::seeded(200))]

    #[test]
    fn steps_of_1e_300_keep_the_visits_and_means_within_their_bounds(
        weights in weights_down_to(1..5, 300)
    ) {
        let p = exact::normalised(&weights);
        let (chain, target) = (chain_of(&p), p.len() + 1);
        let stopped = chain.until(&[target]).unwrap();
        let in_range = |value: &RBig| value.is_zero() || float(value) > 1e-305;
        let finish: Vec<RBig> = p.iter().map(|row| row[target].clone()).collect();
        let probability = exact::solve(&p, &finish);
        let first = exact::solve(&p, &probability);
        match stopped.times() {
            Ok(times) => for state in (0..p.len()).filter(|&state| in_range(&probability[state])) {
                assert_within(times.probability[state], &probability[state], times.error_bound);
                if let Some(mean) = times.mean_if_reached[state] {
                    assert_within(mean, &(&first[state] / &probability[state]), times.error_bound);
                }
            },
            Err(error) => prop_assert_eq!(error.cause(), chutes::Cause::OutOfRange),
        }
        let open = chain.classes().into_iter().filter(|class| !class.closed);
        let mut transient: Vec<usize> = open.flat_map(|class| class.states).collect();
        transient.sort_unstable();
        let unit = |to: usize| (0..p.len()).map(|state| RBig::from(u8::from(state == to))).collect();
        let columns: Matrix = transient.iter().map(|&to| unit(to)).collect();
        let columns: Matrix = columns.iter().map(|unit| exact::solve(&p, unit)).collect();
        match stopped.fundamental() {
            Ok((_, n)) => for ((row, column), &actual) in n.indexed_iter() {
                let exact = &columns[column][transient[row]];
                if in_range(exact) {
                    assert_within(actual, exact, 1e-12);
                }
            },
            Err(_) => prop_assert!(columns.iter().flatten().any(|visits| float(visits) > 1e304)),
        }
    }
}

#[test]
fn a_long_stay_makes_up_for_a_path_too_unlikely_for_f64() {
    let chain = array![
        [0.0, 1e-200, 0.0, 1.0],
        [0.0, 0.0, 1e-150, 1.0],
        [0.0, 0.0, 1.0, 1e-300],
        [0.0, 0.0, 0.0, 1.0]
    ];
    let chain = MarkovChain::from_dense(chain.view()).unwrap();
    let (_, n) = chain.until_absorbed().unwrap().fundamental().unwrap();
    // 1e-200 * 1e-150 / 1e-300.
    assert!((n[(0, 2)] / 1e-50 - 1.0).abs() < 1e-14, "{n}");
}

#[test]
fn only_what_will_arrive_is_still_to_come() {
    // A tenth arrives in the end, and half of all that remains leaves on each step.
    let chain = b"from,to,probability\na,a,0.5\na,hit,0.05\na,miss,0.45\n";
    let args = "chain - --from a --target hit --by-step --max-steps 1 --format csv";
    let args: Vec<&str> = args.split(' ').collect();
    crate::common::run_with(std::path::Path::new("."), &args, chain).said(&[" 5.00% "]);
}

/// Grinstead and Snell, Introduction to Probability, section 11.2.
fn drunkards_walk() -> Array2<f64> {
    Array2::from_shape_fn((5, 5), |(from, to)| {
        if (1..4).contains(&from) && from.abs_diff(to) == 1 { 0.5 } else { 0.0 }
    })
}

#[test]
fn the_textbook_walk_from_dense_and_sparse_matrices() {
    let dense = drunkards_walk();
    let by_columns = chutes::sprs::CsMat::csc_from_dense(dense.view(), 0.0);
    for chain in [
        MarkovChain::from_dense(dense.view()).unwrap(),
        MarkovChain::from_sparse(by_columns.view()).unwrap(),
    ] {
        let classes: Vec<_> =
            chain.classes().into_iter().map(|class| (class.states, class.closed)).collect();
        assert_eq!(classes, [(vec![0], true), (vec![1, 2, 3], false), (vec![4], true)]);
        let absorbed = chain.until_absorbed().unwrap();
        let (times, (states, n)) = (absorbed.times().unwrap(), absorbed.fundamental().unwrap());
        assert_eq!(states, [1, 2, 3]);
        let first_end = chain.absorption_probabilities().unwrap().column(0).to_vec();
        let actual = n
            .iter()
            .chain(&times.mean)
            .chain(&first_end)
            .copied()
            .chain(times.sd.iter().map(|sd| sd * sd));
        let expected = [
            &[1.5, 1.0, 0.5, 1.0, 2.0, 1.0, 0.5, 1.0, 1.5][..],
            &[0.0, 3.0, 4.0, 3.0, 0.0],
            &[1.0, 0.75, 0.5, 0.25, 0.0],
            &[0.0, 8.0, 8.0, 8.0, 0.0],
        ];
        actual
            .zip(expected.concat())
            .for_each(|(actual, expected)| assert_close(actual, expected, 1e-14));
        assert_eq!(absorbed.distribution(2, 4).unwrap(), [0.0, 0.5, 0.0, 0.25]);
        assert_eq!(absorbed.quantile(2, 0.5).unwrap(), 2.0);
        // Half of all walks from the middle end at 0, but no number of steps sees all of those.
        assert_eq!(chain.until(&[0]).unwrap().quantile(2, 0.5).unwrap(), f64::INFINITY);
    }
}

#[test]
fn bad_matrices_are_refused_by_name() {
    for (matrix, words) in [
        (array![[0.5, 0.4], [0.0, 1.0]], "state 0 sums to 0.9"),
        (array![[1.5, -0.5], [0.0, 1.0]], "probability -0.5"),
        (array![[f64::NAN, 1.0], [0.0, 1.0]], "NaN"),
        (array![[0.5, 0.5]], "1 by 2"),
    ] {
        let message = MarkovChain::from_dense(matrix.view()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let chain = MarkovChain::from_dense(drunkards_walk().view()).unwrap();
    assert!(chain.until(&[5]).is_err() && chain.until(&[]).is_err());
    assert!(
        chain.until_absorbed().unwrap().race(&[2, 0]).unwrap_err().to_string().contains("already")
    );
}
