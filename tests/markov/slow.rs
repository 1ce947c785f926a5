//! Games and chains too slow to step through, against closed forms.

use chutes::sprs::TriMat;
use chutes::{Board, ErrorKind, Finish, MarkovChain};

use crate::common::assert_close;

pub fn chain(states: usize, steps: impl IntoIterator<Item = (usize, usize, f64)>) -> MarkovChain {
    let mut matrix = TriMat::new((states, states));
    steps.into_iter().for_each(|(from, to, probability)| matrix.add_triplet(from, to, probability));
    MarkovChain::from_sparse(matrix.to_csr::<usize>().view()).unwrap()
}

/// Only a run of `sixes` sixes gets past the chutes.
fn gauntlet(sixes: u32, players: usize) -> Board {
    let chutes = (1..=6 * sixes).filter(|square| square % 6 != 0).map(|square| (square, 0));
    Board::builder()
        .goal(6 * sixes + 4)
        .finish(Finish::Pass)
        .jumps(chutes)
        .players(players)
        .build()
        .unwrap()
}

/// The mean wait for the run, and then 343/216 turns for the last four squares.
fn gauntlet_mean(sixes: u32) -> f64 {
    (6f64.powi(sixes as i32 + 1) - 6.0) / 5.0 + 343.0 / 216.0
}

#[test]
fn a_mean_of_three_trillion_turns() {
    let moments = gauntlet(16, 1).moments().unwrap();
    assert_close(moments.mean_rounds, 731_231_688_012_679.0 / 216.0, moments.error_bound);
    assert!(moments.error_bound < 1e-11);
    gauntlet(16, 2).odds().unwrap().win.iter().for_each(|&win| assert_close(win, 0.5, 1e-12));
}

#[test]
fn very_slow_games_are_exponential() {
    // The wait for a rare run is geometric, but for a few dozen rounds that no digit here can see.
    for (sixes, players) in [(20, 1), (32, 2), (32, 5), (150, 3), (380, 2)] {
        let (board, mean) = (gauntlet(sixes, players), gauntlet_mean(sixes) / players as f64);
        let length = board.length().unwrap();
        assert_close(length.moments.mean_rounds, mean, 2e-12f64.min(length.moments.error_bound));
        assert_close(length.moments.sd_rounds, mean, 2e-12);
        for (quantile, left) in
            [(length.median_rounds, 0.5), (length.p90_rounds, 0.1), (length.p99_rounds, 0.01f64)]
        {
            assert_close(quantile, -mean * left.ln(), 2e-12);
        }
        assert_eq!(length.shortest_rounds, Some(f64::from(sixes + 1)));
        let visits = board.squares().unwrap().squares;
        assert_close(
            visits.iter().map(|square| square.expected_visits).sum(),
            gauntlet_mean(sixes),
            2e-12,
        );
    }
}

#[test]
fn a_mean_beyond_f64_is_not_called_infinite() {
    // 6^501 / 5 is 1.43e389.
    for error in [gauntlet(500, 1).moments().unwrap_err(), gauntlet(500, 2).odds().unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::Numerical);
        assert!(error.to_string().contains("about 1.43e389 steps is finite"), "{error}");
    }
}

#[test]
fn a_slow_chain_with_a_period() {
    let (period, leak) = (7, 1e-18);
    let ring =
        (0..period).map(|state| (state, (state + 1) % period, 1.0)).chain([(2, period, leak)]);
    let chain = chain(period + 1, ring);
    let absorbed = chain.until_absorbed().unwrap();
    assert_close(absorbed.times().unwrap().mean[0], 7.0 / leak, 1e-14);
    assert_close(absorbed.quantile(0, 0.9).unwrap(), 7.0 / leak * 10f64.ln(), 1e-12);
    absorbed
        .race(&[0, 3, 5])
        .unwrap()
        .win
        .iter()
        .for_each(|&win| assert_close(win, 1.0 / 3.0, 1e-12));
}

#[test]
fn quantiles_of_a_slow_periodic_chain_are_exact_to_the_step() {
    let leak = 1e-6;
    let chain = chain(3, [(0, 1, 1.0), (1, 0, 1.0 - leak), (1, 2, leak)]);
    let laps = (0.5f64.ln() / (-leak).ln_1p()).ceil();
    assert_eq!(chain.until_absorbed().unwrap().quantile(0, 0.5).unwrap(), 2.0 * laps);
}

#[test]
fn two_slow_classes_keep_their_own_rates() {
    let (fast, slow) = (1e-15, 1e-25);
    let chain = chain(
        4,
        [(0, 1, 0.6), (0, 2, 0.4), (1, 1, 1.0 - fast), (1, 3, fast), (2, 2, 1.0), (2, 3, slow)],
    );
    let absorbed = chain.until_absorbed().unwrap();
    assert_close(absorbed.quantile(0, 0.9).unwrap(), 4f64.ln() / slow, 1e-12);
    assert_close(absorbed.race(&[2, 1]).unwrap().win[0], slow / (slow + fast), 1e-12);
}

#[test]
fn a_quantile_on_a_plateau_is_not_passed_off_as_known() {
    // Half of the runs end within millions of steps, and the rest after about 1e25.
    let steps =
        [(0, 1, 0.5), (0, 2, 0.5), (1, 1, 0.999_999), (1, 3, 1e-6), (2, 2, 1.0), (2, 3, 1e-25)];
    let error = chain(4, steps).until_absorbed().unwrap().quantile(0, 0.5).unwrap_err();
    assert!(error.to_string().contains("50% is uncertain"), "{error}");
}

#[test]
fn the_spread_of_a_state_that_rarely_enters_a_stiff_part() {
    // State 0 ends at once, but for a chance of 1e-89 of a wait that is exponential to 40 digits.
    let stiff = [
        (1, 2, 0.1),
        (1, 3, 0.9),
        (2, 3, 0.2),
        (2, 4, 0.8),
        (3, 4, 0.2),
        (3, 1, 0.8),
        (4, 1, 0.6),
        (4, 2, 0.4),
    ];
    let chain = chain(6, stiff.into_iter().chain([(4, 5, 1e-40), (0, 1, 1e-89), (0, 5, 1.0)]));
    let times = chain.until_absorbed().unwrap().times().unwrap();
    assert_close(times.sd[0], 2e-89f64.sqrt() * times.mean[1], 1e-7);
}

#[test]
fn a_race_between_slow_stages() {
    // Each stage is an exponential wait. One player needs three and the other one: 1/2^3.
    let stages = (0..3).flat_map(|stage| [(stage, stage, 1.0), (stage, stage + 1, 1e-20)]);
    let odds = chain(4, stages).until_absorbed().unwrap().race(&[0, 2]).unwrap();
    assert_close(odds.win[0], 0.125, 1e-12);
}

#[test]
fn a_slow_game_whose_early_chances_underflow() {
    // Each player needs two exponential waits of 1e200 turns. The sooner of two takes 5/4 of one.
    let board = Board::builder().goal(2).dice("0:1,1:1e-200").build().unwrap();
    assert_close(board.moments().unwrap().mean_rounds, 1.25e200, 1e-12);
    let longer = board.edit().goal(12).build().unwrap().odds().unwrap();
    assert_close(longer.win[0], 0.5, 1e-12);
}

#[test]
fn the_mode_of_a_slow_game() {
    // Two steps, each taken with probability p: P(T = k) is (k - 1) p^2 (1 - p)^(k - 2), which
    // grows until k passes 1/p.
    let board = Board::builder().goal(2).dice("0:100000.5,1:1").players(1).build().unwrap();
    assert_eq!(board.length().unwrap().mode_rounds, Some(100_002.0));
}

#[test]
fn a_rare_trap_still_counts_in_the_mean() {
    // A token leaves square 0 for the goal, or with probability 1e-12 for square 1, and waits 1e12
    // turns there. Two must both be trapped to prolong the game, so only the spread shows it.
    let board = Board::builder()
        .goal(3)
        .dice("3:1,1:1e-12,2:1e-30")
        .jumps([(2, 3)])
        .players(2)
        .build()
        .unwrap();
    let moments = board.moments().unwrap();
    assert_close(moments.mean_rounds, 1.0 + 1e-24 * 0.5e12, 1e-15);
    assert_close(moments.sd_rounds, (1e-24f64 * 2.0 * 0.25e24).sqrt(), 1e-10);
}

#[test]
fn the_haddad_monmege_chain() {
    // Haddad and Monmege (2018), as in the Quantitative Verification Benchmark Set with N = 100.
    let arms = (1..100).flat_map(|step| {
        [(step, step - 1), (step, 100), (200 - step, 201 - step), (200 - step, 100)]
    });
    let chain =
        chain(201, arms.map(|(from, to)| (from, to, 0.5)).chain([(100, 99, 0.7), (100, 101, 0.3)]));
    let (mean, absorbed) = (1.901_475_900_342_344e30, chain.until_absorbed().unwrap());
    assert_close(absorbed.times().unwrap().mean[100], mean, 1e-14);
    assert_close(chain.absorption_probabilities().unwrap()[(100, 0)], 0.7, 1e-14);
    assert_close(absorbed.quantile(100, 0.5).unwrap(), mean * 2f64.ln(), 1e-12);
    assert_close(chain.until(&[0]).unwrap().quantile(100, 0.35).unwrap(), mean * 2f64.ln(), 1e-12);
}
