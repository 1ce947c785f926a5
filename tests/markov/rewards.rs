//! Totals of rewards against a textbook, closed forms and a plain sum over the steps.

use chutes::ndarray::{Array1, Array2, array};
use chutes::sprs::TriMat;
use chutes::{Cause, MarkovChain, Mix, RewardCount, RewardOptions, Rewards};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::{assert_close, csv, seeded};

const INF: Option<f64> = Some(f64::INFINITY);

fn totals(chain: &MarkovChain, amounts: &[f64], options: RewardOptions) -> Vec<Option<f64>> {
    let rewards = Rewards::new().on_states("r", amounts.iter().copied().enumerate()).unwrap();
    let totals = chain.rewards(&rewards, &options).unwrap();
    (0..chain.states()).map(|state| totals.get(state, "r")).collect()
}

fn dense(matrix: Array2<f64>) -> MarkovChain {
    MarkovChain::from_dense(matrix.view()).unwrap()
}

/// Each state goes to those of `next` with equal chances.
fn sparse(states: usize, next: impl Fn(usize) -> Vec<usize>) -> MarkovChain {
    let mut matrix = TriMat::new((states, states));
    for from in 0..states {
        let next = next(from);
        next.iter().for_each(|&to| matrix.add_triplet(from, to, 1.0 / next.len() as f64));
    }
    MarkovChain::from_sparse(matrix.to_csr().view()).unwrap()
}

/// Briggs, Claxton and Sculpher (2006), who count at the end of each year.
#[test]
fn the_hiv_model() {
    let (end, start) = ([44663.4535636967, 7.99120664584088], [49592.3760527967, 8.95944308959317]);
    let half = [0, 1].map(|at| (start[at] + end[at]) / 2.0);
    for (count, [cost, years]) in [("end", end), ("start", start), ("half", half)] {
        let table = csv(&format!(
            "chain data/chains/hiv.csv --normalize --rewards data/chains/hiv-rewards.csv \
             --discount cost=0.06,years=0 --steps 20 --count {count} --mix A=1000"
        ));
        assert_eq!(table.header, ["state", "cost", "years"]);
        assert_close(table.number("mix", "cost"), 1000.0 * cost, 1e-13);
        assert_close(table.number("mix", "years"), 1000.0 * years, 1e-13);
    }
}

#[test]
fn closed_classes_decide_whether_there_is_a_limit() {
    let for_ever = RewardOptions::new;
    let fork = |p: f64| dense(array![[0.0, p, 1.0 - p], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    assert_eq!(totals(&fork(0.5), &[3.0, 0.0, 0.0], for_ever()), [Some(3.0), Some(0.0), Some(0.0)]);
    assert_eq!(totals(&fork(1e-300), &[-3.0, 1.0, 0.0], for_ever()), [INF, INF, Some(0.0)]);
    let falls = Some(f64::NEG_INFINITY);
    assert_eq!(totals(&fork(0.5), &[0.0, 1.0, -1.0], for_ever()), [None, INF, falls]);
    assert_eq!(totals(&fork(0.25), &[0.0, 2.0, -1.0], for_ever()), [falls, INF, falls]);

    // The shares are 3/4 and 1/4, and the rewards are an eigenvector for 0.6.
    let weather = dense(array![[0.9, 0.1, 0.0], [0.3, 0.7, 0.0], [0.0, 1.0, 0.0]]);
    for (total, exact) in
        totals(&weather, &[1.0, -3.0, 2.0], for_ever()).iter().zip([2.5, -7.5, -5.5])
    {
        assert_close(total.unwrap(), exact, 1e-13);
    }
    assert_eq!(totals(&weather, &[1.0, -2.999999, 0.0], for_ever()), [INF; 3]);

    let swap = dense(array![[0.0, 1.0], [1.0, 0.0]]);
    assert_eq!(totals(&swap, &[1.0, -1.0], for_ever()), [None; 2]);
    assert_eq!(totals(&swap, &[1.0, -1.0], for_ever().count(RewardCount::Half)), [Some(0.0); 2]);
    // The period is 2, and each phase has the mean 0.
    let star = dense(array![[0.0, 0.5, 0.5], [1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]);
    assert_eq!(totals(&star, &[0.0, 1.0, -1.0], for_ever()), [Some(0.0), Some(1.0), Some(-1.0)]);
}

#[test]
fn huge_horizons_have_their_closed_forms() {
    let over = |steps: u64| RewardOptions::new().steps(steps);
    let first =
        |chain: &MarkovChain, amounts: &[f64], options| totals(chain, amounts, options)[0].unwrap();
    let n = 1_000_000_000_000;
    let cycle = sparse(3, |state| vec![(state + 1) % 3]);
    assert_close(first(&cycle, &[1.0, 0.0, 0.0], over(3 * n + 1)), n as f64 + 1.0, 1e-14);
    let leak = dense(array![[1.0 - 1e-12, 1e-12], [0.0, 1.0]]);
    assert_close(first(&leak, &[1.0, 0.0], over(n)), -1e12 * (-1.0f64).exp_m1(), 1e-11);
    assert_close(
        first(&leak, &[1.0, 0.0], over(n).discount(1e-12)),
        -5e11 * (-2.0f64).exp_m1(),
        1e-11,
    );
    let weather = dense(array![[0.9, 0.1], [0.3, 0.7]]);
    assert_close(first(&weather, &[4.0, 0.0], over(n)), 3e12 + 2.5, 1e-12);
    assert_eq!(first(&weather, &[4.0, 0.0], over(0)), 0.0);

    // A walk from 0 that is reflected there takes k (k + 1) steps to reach k.
    let last = 2_500;
    let walk =
        sparse(
            last + 1,
            |at| if at == last { vec![at] } else { vec![at.saturating_sub(1), at + 1] },
        );
    assert_close(first(&walk, &vec![1.0; last], over(n)), (last * (last + 1)) as f64, 1e-10);
}

/// With `b = x - vPx`, the discounted total is `x`.
#[test]
fn a_large_entangled_chain_is_within_its_bound() {
    let states = 4_001;
    let next = |at: usize| vec![(at + 1) % states, (7 * at + 3) % states, at * at % states];
    let x = |at: usize| 100.0 + (at % 17) as f64;
    let b = |at: usize| (at, x(at) - next(at).into_iter().map(x).sum::<f64>() / 3.0 / 1.05);
    let (chain, rewards) =
        (sparse(states, next), Rewards::new().on_states("r", (0..states).map(b)).unwrap());
    let totals = chain.rewards(&rewards, &RewardOptions::new().discount(0.05)).unwrap();
    let bound = totals.error_bound();
    assert!(bound < 1e-9);
    (0..states).for_each(|at| assert_close(totals.get(at, "r").unwrap(), x(at), bound));
}

#[test]
fn bad_rewards_and_rates_are_refused() {
    let chain = dense(array![[0.5, 0.5], [0.0, 1.0]]);
    let one = |state: usize| Rewards::new().on_states("r", [(state, 1.0)]).unwrap();
    let cause = |rewards, options| chain.rewards(&rewards, &options).err().unwrap().cause();
    assert_eq!(cause(one(2), RewardOptions::new()), Cause::UnknownName);
    assert_eq!(cause(one(0), RewardOptions::new().discount_of("s", 0.1)), Cause::UnknownName);
    assert_eq!(cause(one(0), RewardOptions::new().discount(-0.1)), Cause::InvalidValue);
    assert_eq!(cause(one(0), RewardOptions::new().discount(f64::NAN)), Cause::InvalidValue);
    assert_eq!(cause(Rewards::new(), RewardOptions::new()), Cause::InvalidValue);
    assert_eq!(one(0).on_states("r", [(0, 2.0)]).unwrap_err().cause(), Cause::Conflict);
    assert!(one(0).on_moves("r", [(0, 1, f64::INFINITY)]).is_err());
    assert!(chain.rewards(&one(0), &RewardOptions::new()).unwrap().of_mix(&Mix::at(2)).is_err());
}

/// Small whole weights with many zeros, so that all kinds of class come up.
pub(super) fn matrices(states: usize) -> impl Strategy<Value = Array2<f64>> {
    vec(-5..3i8, states * states).prop_map(move |weights| {
        let mut matrix = Array2::from_shape_fn((states, states), |(i, j)| {
            f64::from(weights[i * states + j].max(0))
        });
        for (state, mut row) in matrix.rows_mut().into_iter().enumerate() {
            row[state] += f64::from(row.sum() == 0.0);
            row /= row.sum();
        }
        matrix
    })
}

/// The totals from state 0 after each step, by the definition.
fn running_totals(
    matrix: &Array2<f64>,
    on_states: &Array1<f64>,
    on_moves: &Array2<f64>,
    rate: f64,
    at_start: f64,
) -> Vec<f64> {
    let mut now = Array1::from_shape_fn(on_states.len(), |state| f64::from(state == 0));
    let (mut totals, of_move) = (vec![0.0], (matrix * on_moves).sum_axis(chutes::ndarray::Axis(1)));
    for k in 0..600 {
        let (next, worth) = (now.dot(matrix), (1.0 + rate).powi(-k));
        let at_end = (1.0 - at_start) * next.dot(on_states) + now.dot(&of_move);
        totals.push(
            totals[k as usize] + worth * (at_start * now.dot(on_states) + at_end / (1.0 + rate)),
        );
        now = next;
    }
    totals
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn totals_are_the_plain_sums(
        matrix in matrices(4),
        (on_states, on_moves) in (vec(-1..=1i8, 4), vec(-7..=7i8, 16)),
        (rate, count, steps) in (prop_oneof![Just(0.0), Just(0.1)], 0..3usize, 0..600u64),
    ) {
        let on_states: Array1<f64> = on_states.into_iter().map(f64::from).collect();
        let on_moves = Array2::from_shape_fn((4, 4), |(i, j)| f64::from(on_moves[4 * i + j] / 7));
        let rewards = Rewards::new().on_states("r", on_states.iter().copied().enumerate())?;
        let rewards = rewards.on_moves("r", on_moves.indexed_iter().map(|((i, j), &r)| (i, j, r)))?;
        let (count, at_start) = [(RewardCount::Start, 1.0), (RewardCount::End, 0.0), (RewardCount::Half, 0.5)][count];
        let plain = running_totals(&matrix, &on_states, &on_moves, rate, at_start);
        let (chain, options) = (dense(matrix), RewardOptions::new().discount(rate).count(count));
        let total = |steps| chain.rewards(&rewards, &options.clone().steps(steps)).unwrap().get(0, "r");
        prop_assert!((total(Some(steps)).unwrap() - plain[steps as usize]).abs() < 1e-9);
        // Every period of four states divides 12.
        let (drift, far) = ((plain[600] - plain[588]) / 12.0, total(Some(600 + 12_000_000_000)).unwrap());
        prop_assert!((far - plain[600] - 12e9 * drift).abs() < 1.0 + 1e-9 * far.abs(), "{far}");
        match total(None) {
            Some(limit) if limit.is_infinite() => prop_assert!(limit * drift > 0.0 && drift.abs() > 1e-6),
            Some(limit) => prop_assert!(plain[588..].iter().all(|sum| (sum - limit).abs() < 1e-9)),
            None => prop_assert!(rate == 0.0 && drift.abs() < 1e-9),
        }
    }
}
