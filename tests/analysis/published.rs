//! Answers from the literature, and from closed forms.

use crate::common::{assert_close, board_of};

#[test]
fn solo_means() {
    for (options, mean, tolerance) in [
        // Althoen, King and Schilling (1993).
        ("classic", 39.225122308235, 1e-13),
        ("classic --jumps 79:81", 41.9487422094873, 1e-13),
        // Cheteyan, Hengeveld and Jones (2011).
        ("classic --dice d15", 25.81, 2e-4),
        // IBM Ponder This, February 2020.
        ("--jumps 35:15,67:61,99:9", 66.978705, 1e-8),
        // Rusin's and Scheffer's analyses of Candy Land.
        ("candy-land", 39.2, 1.3e-3),
        // Fifty waits for a step whose chance is 299/1000.
        ("--goal 50 --dice 0:701,1:299", 50.0 / 0.299, 1e-13),
    ] {
        let board = board_of(&format!("{options} --players 1")).unwrap();
        assert_close(board.moments().unwrap().mean_rounds, mean, tolerance);
        // Stepping the matrix of whole turns is a second route to the same number.
        let squares = board.squares().unwrap().squares;
        assert_close(squares.iter().map(|square| square.expected_visits).sum(), mean, tolerance);
    }
}

#[test]
fn the_classic_solo_game() {
    let length = board_of("classic --players 1").unwrap().length().unwrap();
    // VanderPlas (2017).
    assert_eq!((length.shortest_rounds, length.mode_rounds), (Some(7.0), Some(22.0)));
    assert_eq!((length.median_rounds, length.p90_rounds), (32.0, 72.0));
}

#[test]
fn two_dice_can_leave_a_token_stuck() {
    let solo = board_of("classic --dice 2d6 --players 1").unwrap();
    let length = solo.length().unwrap();
    let moments = &length.moments;
    assert_eq!([moments.mean_rounds, moments.sd_rounds, length.p90_rounds], [f64::INFINITY; 3]);
    assert!(moments.notes[0].ends_with("square 99"), "{:?}", moments.notes);
    let stuck = solo.squares().unwrap().squares[99];
    assert_eq!(
        (stuck.expected_visits, stuck.solo_turns_left),
        (f64::INFINITY, Some(f64::INFINITY))
    );
    assert_close(stuck.solo_visit_probability.unwrap(), 1.0 - moments.finish_probability, 1e-12);
}

#[test]
fn a_wall_of_chutes_is_named() {
    for players in [1, 3] {
        let options = format!("--jumps 50:0,51:0,52:0,53:0,54:0,55:0 --players {players}");
        let walled = board_of(&options).unwrap();
        let odds = walled.odds().unwrap();
        assert_eq!((odds.win, odds.nobody), (vec![0.0; players], 1.0));
        assert!(odds.notes[0].contains("squares 50 to 55 form a wall"), "{:?}", odds.notes);
        let length = walled.length().unwrap();
        assert_eq!(
            (length.moments.mean_rounds_if_finished, length.shortest_rounds, length.mode_rounds),
            (None, None, None)
        );
        assert_eq!(walled.squares().unwrap().squares[10].expected_visits, f64::INFINITY);
    }
}
