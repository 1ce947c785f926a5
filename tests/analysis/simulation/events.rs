//! Events, cards, tracks and loops.

use chutes::{Board, Estimate, ExactValues, SimulationOptions};
use proptest::prelude::*;

use super::{assert_near, simulate};
use crate::common::oracle::{self, Game};
use crate::common::random_boards::game_with_events;
use crate::common::{board_of, csv, run, seeded};

fn options(games: u64) -> SimulationOptions {
    let mut options = SimulationOptions::default();
    (options.games, options.exact, options.threads) = (games, ExactValues::Never, Some(1));
    options
}

fn dealt(games: u64) -> SimulationOptions {
    let mut options = options(games);
    options.real_decks = true;
    options
}

/// Within five standard errors, and `slack` for what is too rare to have come up.
#[track_caller]
fn assert_within(found: Estimate, expected: f64, slack: f64) {
    let allowed = 5.0 * found.std_error.unwrap() + slack;
    assert!((found.mean - expected).abs() <= allowed, "{found:?} is not {expected}");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn mixed_rules_match_the_oracle(rules in game_with_events()) {
        let Some(board) = board_of(&rules).ok().filter(|board| board.odds().is_ok()) else {
            return Err(TestCaseError::reject("no valid game"));
        };
        let expected = Game::of(&rules).play(1_500);
        prop_assume!(expected.is_complete, "too slow for the oracle");
        let found = board.simulate(&options(4_000)).unwrap();
        for (&share, &chance) in found.win.iter().zip(&expected.wins) {
            assert_within(share, chance, 2e-3);
        }
        assert_within(found.nobody, expected.unfinished, 2e-3);
        if expected.finish_probability() > 0.2 {
            assert_within(found.mean_rounds_if_finished.unwrap(), expected.mean_rounds(), 0.01);
        }
    }
}

#[test]
fn turns_of_one_step_are_played_in_lanes() {
    for rules in [
        "candy-land --players 1",
        "--goal 30 --events '7:back 2,12:forward 5,20:miss 1' --players 1",
        "--goal 28 --track-end 32 --jumps 10:23,24:28,32:11 --events '7:go to 2' --players 1",
    ] {
        let board = board_of(rules).unwrap();
        let [vector, table] = [false, true].map(|portable| {
            let mut options = options(20_000);
            options.portable = portable;
            board.simulate(&options).unwrap()
        });
        assert!(vector.speed().contains("lanes"), "{rules}");
        assert_eq!(vector.mean_rounds_if_finished, table.mean_rounds_if_finished);
        let mean = oracle::solve(rules).mean_rounds();
        assert_within(vector.mean_rounds_if_finished.unwrap(), mean, 0.0);
    }
}

#[test]
fn squares_past_the_goal_are_counted() {
    let rules = "--goal 8 --track-end 11 --finish bounce --jumps 11:2 --players 1";
    let table = simulate(&format!("{rules} --squares --games 100000"));
    assert!(table.rows.len() == 11 && table.rows.iter().all(|row| row[0] != "8"));
    assert_near(&table, "10", oracle::solve(rules).visits[&10], rules);
}

#[test]
fn a_game_that_only_a_card_or_a_penalty_can_end_is_played_out() {
    let walled = || Board::builder().goal(9).dice("1:49,2:1").jumps([(4, 1), (5, 1)]).players(1);
    let by_card =
        walled().events([(2, "draw luck")]).deck("luck", [("nothing", 99), ("go to 8", 1)]);
    let by_penalty = walled().roll_again([2]).max_rolls_then(2, "go to 8");
    for board in [by_card, by_penalty] {
        assert_eq!(board.build().unwrap().simulate(&options(200)).unwrap().endless_games, 0);
    }
}

#[test]
fn events_that_earn_rolls_for_ever_are_proved_endless() {
    let rules = "--goal 9 --dice 1:1 --events '1:roll again' --jumps 2:1";
    for limit in ["", "--roll-again 6 --max-rolls 2"] {
        let board = board_of(&format!("{rules} {limit}")).unwrap();
        assert_eq!(board.simulate(&options(3)).unwrap().endless_games, 3);
    }
}

#[test]
fn real_decks_deal_each_card_once_and_none_for_a_missed_turn() {
    // Any four cards in a row from the top hold one step, which comes 2.5th on average. So three
    // steps take 4 + 4 + 2.5 cards, and each of the first two steps costs a turn.
    let board = Board::builder().goal(3).skip([(1, 1), (2, 1)]).players(1).draw("pile");
    let board = board.deck("pile", [("forward 1", 1), ("nothing", 3)]).build().unwrap();
    let found = board.simulate(&dealt(20_000)).unwrap();
    assert_eq!((found.shortest_rounds, found.longest_rounds), (Some(11), Some(14)));
    assert_within(found.mean_rounds_if_finished.unwrap(), 12.5, 0.0);
}

#[test]
fn players_share_the_decks_that_squares_draw_from() {
    // Whoever draws the one good card of two wins, so no game has a second round.
    let board = Board::builder().goal(5).dice("1:1").events([(1, "draw luck")]);
    let board = board.deck("luck", [("go to 5", 1), ("back 1", 1)]).build().unwrap();
    let found = board.simulate(&dealt(2_000)).unwrap();
    assert_eq!(found.longest_rounds, Some(1));
    assert_within(found.win[0], 0.5, 0.0);
}

#[test]
fn real_decks_shorten_candy_land_alike_on_any_threads() {
    let [one, many] = [1, 4].map(|threads| {
        run(&format!(
            "simulate candy-land --real-decks --games 20000 --threads {threads} --format csv"
        ))
    });
    assert_eq!(one.output(), many.output());
    one.said(&["exact values are for the full deck"]);
    let [dealt, error, full] =
        ["simulated", "std_error", "exact"].map(|column| one.csv().number("mean_turns", column));
    assert!(full - dealt > 6.0 * error, "{dealt} against {full}");
}

#[test]
fn a_loop_has_the_exact_shares_within_honest_errors() {
    // On the second loop, a token is on much the same square for hundreds of turns.
    for rules in ["monopoly", "--loop yes --track-end 39 --dice 0:98,1:1,-1:1"] {
        let table = csv(&format!("simulate {rules} --games 1000000"));
        let [found, errors, exact] =
            ["simulated", "std_error", "exact"].map(|name| table.column(name));
        assert!((found.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        let scores = (0..40).filter(|&square| exact[square] > 0.0);
        let scores: Vec<f64> =
            scores.map(|square| (found[square] - exact[square]) / errors[square]).collect();
        let mean_square =
            scores.iter().map(|score| score * score).sum::<f64>() / scores.len() as f64;
        assert!((0.1..4.0).contains(&mean_square), "{rules}: {mean_square}");
    }
    run("simulate monopoly --moves").refused(&["loop"]);
}

#[test]
fn events_and_cards_are_narrated() {
    let board = Board::builder().goal(9).dice("2:1").players(1).paths([(0, [3])]);
    let board = board
        .events([(4, "draw luck"), (6, "forward 1")])
        .deck("luck", [("forward 2 and roll again", 1)]);
    let replay = board.build().unwrap().replay(1).unwrap();
    let mut text = Vec::new();
    replay.table().write(chutes::Format::Csv, &mut text).unwrap();
    let rows: Vec<&str> = std::str::from_utf8(&text).unwrap().lines().skip(1).collect();
    let card = "1,1,,4,7,luck card: forward 2 and roll again; event on 6: forward 1; moves to 7; rolls again";
    assert_eq!(rows, ["1,1,2,0,4,event on 4: draw luck", card, "1,1,2,7,9,wins"]);
}
