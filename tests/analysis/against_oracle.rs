//! Random small boards under random rules, against the oracle.

use chutes::{Finish, Penalty};
use proptest::collection::{btree_map, btree_set, vec};
use proptest::option;
use proptest::prelude::*;

use crate::common::assert_close;
use crate::common::oracle::Game;

const ROUNDS: usize = 1_500;

fn game() -> impl Strategy<Value = Game> {
    (5..14).prop_flat_map(|goal: i32| {
        let faces = btree_set(prop_oneof![5 => 1..6, 1 => -2..1], 2..5).prop_map(Vec::from_iter);
        let finish = prop::sample::select(vec![Finish::Exact, Finish::Pass, Finish::Bounce]);
        let penalty =
            prop::sample::select(vec![Penalty::Forfeit, Penalty::Cancel, Penalty::Restart]);
        let rules = (
            option::weighted(0.2, 1..4),
            option::of((0..goal, 1..3u32)),
            option::of(1..5),
            option::of((1..4u32, penalty)),
        );
        (finish, btree_map(0..goal, 0..=goal, 0..4), rules, vec((0..goal, faces), 1..4)).prop_map(
            move |(finish, jumps, (enter, skip, roll_again, limit), players)| Game {
                goal,
                finish,
                jumps,
                enter,
                skip,
                roll_again,
                limit,
                players,
            },
        )
    })
}

proptest! {
    #![proptest_config(crate::common::seeded(250))]

    #[test]
    fn every_figure_matches_the_oracle(game in game(), probe in 0..5) {
        let Ok(board) = game.board() else { return Err(TestCaseError::reject("a ring of jumps")) };
        let expected = game.play(ROUNDS);
        prop_assume!(expected.curve[ROUNDS - 50..].iter().sum::<f64>() < 1e-22, "too slow for the oracle");
        let (odds, length, squares) = (board.odds().unwrap(), board.length().unwrap(), board.squares().unwrap().squares);
        let moments = &length.moments;

        assert_close(odds.win.iter().sum::<f64>() + odds.nobody, 1.0, 1e-13);
        for (actual, wanted) in odds.win.iter().zip(&expected.wins) {
            assert_close(*actual, *wanted, 1e-11);
        }
        let finished: f64 = expected.curve.iter().sum();
        let power_mean = |power: i32, centre: f64| {
            expected.curve.iter().zip(1..).map(|(p, round)| p * (f64::from(round) - centre).powi(power)).sum::<f64>() / finished
        };
        let mean = power_mean(1, 0.0);
        prop_assert_eq!(moments.mean_rounds_if_finished.is_some(), finished > 0.0);
        if let Some(actual) = moments.mean_rounds_if_finished {
            assert_close(actual, mean, 1e-12);
        }
        let round_where = |test: &mut dyn FnMut(f64) -> bool| expected.curve.iter().position(|&p| test(p)).map(|index| index as f64 + 1.0);
        prop_assert_eq!(length.shortest_rounds, round_where(&mut |p| p > 0.0));
        let highest = expected.curve.iter().copied().fold(0.0, f64::max);
        prop_assert_eq!(length.mode_rounds, round_where(&mut |p| p > 0.0 && p > highest * (1.0 - 1e-13)));
        let mut so_far = 0.0;
        let p90 = round_where(&mut |p| { so_far += p; so_far >= 0.9 - 1e-14 });
        prop_assert_eq!(length.p90_rounds, p90.unwrap_or(f64::INFINITY));

        if odds.may_never_end {
            assert_close(odds.nobody, expected.unfinished, 1e-11);
            prop_assert_eq!(moments.mean_rounds, f64::INFINITY);
        } else {
            prop_assert!((moments.sd_rounds - power_mean(2, mean).sqrt()).abs() < 1e-11 * mean);
            assert_close(moments.mean_rolls, expected.rolls, 1e-12);
            assert_close(moments.mean_turns, expected.visits.values().sum(), 1e-12);
            assert_close(squares.iter().map(|square| square.expected_visits).sum(), moments.mean_turns, 1e-12);
        }
        for square in squares.iter().filter(|square| square.expected_visits.is_finite()) {
            let wanted = expected.visits.get(&(square.square as i32)).copied().unwrap_or(0.0);
            prop_assert!((square.expected_visits - wanted).abs() < 1e-10 * (1.0 + wanted), "{square:?}, not {wanted}");
        }
        let (sooner, wanted) = (game.visit_probability(probe, ROUNDS / 2), game.visit_probability(probe, ROUNDS));
        if wanted - sooner < 1e-14 {
            assert_close(squares[probe as usize].solo_visit_probability.unwrap(), wanted, 1e-11);
        }
    }
}

#[test]
fn a_thousand_players_match_the_oracle() {
    let players = (0..1000).map(|seat| (seat % 3, vec![1, 2, 3])).collect();
    let jumps = [(7, 2)].into();
    let game = Game {
        goal: 20,
        finish: Finish::Exact,
        jumps,
        enter: None,
        skip: None,
        roll_again: None,
        limit: None,
        players,
    };
    let expected = game.play(12);
    let odds = game.board().unwrap().odds().unwrap();
    for (actual, wanted) in odds.win.iter().zip(expected.wins) {
        assert_close(*actual, wanted, 1e-10);
    }
}
