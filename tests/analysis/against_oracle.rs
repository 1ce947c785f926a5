//! Boards under every rule, against the slow oracle.

use chutes::Board;
use proptest::prelude::*;

use crate::common::oracle::{self, Game, Totals};
use crate::common::random_boards::{game, game_with_events, option_of};
use crate::common::{assert_close, board_of, seeded};

const ROUNDS: usize = 1_500;

/// Asserts the odds, the length and the visits.
#[track_caller]
fn assert_matches(board: &Board, expected: &Totals) {
    let (odds, length) = (board.odds().unwrap(), board.length().unwrap());
    let (moments, squares) = (&length.moments, board.squares().unwrap().squares);
    assert_close(odds.win.iter().sum::<f64>() + odds.nobody, 1.0, 1e-12);
    for (actual, wanted) in odds.win.iter().zip(&expected.wins) {
        assert!((actual - wanted).abs() <= 1e-11 * wanted + 1e-15, "{actual} is not {wanted}");
    }
    let can_end = expected.finish_probability() > 0.0;
    assert_eq!(moments.mean_rounds_if_finished.is_some(), can_end);
    if let Some(actual) = moments.mean_rounds_if_finished {
        assert_close(actual, expected.mean_rounds(), 1e-11);
    }
    assert_eq!(
        (length.shortest_rounds, length.mode_rounds),
        (expected.shortest(), expected.mode())
    );
    assert_eq!(length.p90_rounds, expected.quantile(0.9));
    if odds.may_never_end {
        assert!((odds.nobody - expected.unfinished).abs() <= 1e-11 * expected.unfinished + 1e-15);
        assert_eq!(moments.mean_rounds, f64::INFINITY);
    } else {
        assert!((moments.sd_rounds - expected.sd_rounds()).abs() < 1e-10 * moments.mean_rounds);
        assert_close(moments.mean_rolls, expected.rolls, 1e-11);
        assert_close(moments.mean_turns, expected.mean_turns(), 1e-11);
    }
    for square in squares.iter().filter(|square| square.expected_visits.is_finite()) {
        let wanted = expected.visits.get(&(square.square as i32)).copied().unwrap_or(0.0);
        let is_close = (square.expected_visits - wanted).abs() < 1e-10 * (1.0 + wanted);
        assert!(is_close, "{square:?}, not {wanted}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_figure_matches_the_oracle(options in game(), probe in 0..5) {
        let Ok(board) = board_of(&options) else { return Err(TestCaseError::reject("an endless move")) };
        prop_assume!(!board.odds().is_err_and(|error| error.cause() == chutes::Cause::EndlessMove));
        let game = Game::of(&options);
        let expected = game.play(ROUNDS);
        prop_assume!(expected.is_complete, "too slow for the oracle");
        assert_matches(&board, &expected);

        let [sooner, wanted] = [ROUNDS / 2, ROUNDS].map(|turns| game.visit_probability(probe, turns));
        if wanted - sooner < 1e-14 {
            let square = board.squares().unwrap().squares[probe as usize];
            assert_close(square.solo_visit_probability.unwrap(), wanted, 1e-11);
        }
    }

    #[test]
    fn events_cards_and_tracks_match_the_oracle(options in game_with_events()) {
        let Ok(board) = board_of(&options) else { return Err(TestCaseError::reject("an endless move")) };
        prop_assume!(!board.odds().is_err_and(|error| error.cause() == chutes::Cause::EndlessMove));
        let expected = Game::of(&options).play(ROUNDS);
        prop_assume!(expected.is_complete, "too slow for the oracle");
        assert_matches(&board, &expected);
    }
}

#[test]
fn the_built_in_boards_match_the_oracle_under_house_rules() {
    let three_sixes = "classic --players 1 --roll-again 6 --max-rolls 3 --penalty";
    for options in [
        "classic --players 1",
        "classic --players 2",
        "classic --players 4",
        "classic --players 4 --finish pass",
        "classic --players 1 --finish bounce",
        "classic --dice d6 --dice d8",
        "classic --players 1 --enter 6",
        "classic --players 1 --skip 19:1,50:2",
        "classic --players 1 --roll-again 6",
        &format!("{three_sixes} forfeit"),
        &format!("{three_sixes} cancel"),
        &format!("{three_sixes} restart"),
        "classic --players 1 --dice 2d6 --roll-again doubles --finish bounce",
        "classic --players 1 --dice 2d6",
        "classic --players 2 --dice 2d6",
        "classic-48 --players 1",
        "empty --players 4",
        "empty --players 1 --start 1",
        "empty --players 1 --jumps 3:20,20:41,50:10",
        "empty --players 1 --jumps 3:20,20:41,50:10 --chained no",
        "cherry-o --players 1",
        "goose --players 2",
        "candy-land --players 2",
        "picnic --players 3 --starts 0,1,2,3",
        "picnic --players 2 --occupied block",
        "--goal 68 --track-end 72 --jumps 10:23,54:68,55:2,72:51 --players 1",
        "--goal 44 --enter 6 --enter-on 1 --roll-again 6 --players 1",
    ] {
        println!("{options}");
        assert_matches(&board_of(options).unwrap(), &oracle::solve(options));
    }
}

#[test]
fn a_thousand_players_match_the_oracle() {
    let squares = option_of("at", (0..1000).map(|seat| seat % 3));
    let options = format!("--goal 20 --dice d3 --jumps 7:2{squares}");
    let odds = board_of(&options).unwrap().odds().unwrap();
    for (actual, wanted) in odds.win.iter().zip(Game::of(&options).play(12).wins) {
        assert_close(*actual, wanted, 1e-10);
    }
}
