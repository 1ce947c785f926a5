//! The long-run shares of a loop.

use crate::common::{assert_close, board_of, csv, run};

#[test]
fn monopoly_has_the_published_shares() {
    let table = csv("squares monopoly");
    assert_eq!(table.header, ["square", "share_of_rolls", "share_of_turns"]);
    // Truman Collins, "Probabilities in the Game of Monopoly", for a short stay in jail.
    for (square, per_cent) in [("10", 3.9499 + 2.2695), ("24", 3.1858), ("0", 3.0961), ("30", 0.0)]
    {
        assert!((100.0 * table.number(square, "share_of_rolls") - per_cent).abs() < 1.5e-4);
    }
    // Project Euler, problem 84.
    let shares = board_of("monopoly --dice 2d4").unwrap().shares(0).unwrap().of_rolls;
    let mut squares: Vec<usize> = (0..40).collect();
    squares.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
    assert_eq!(squares[..3], [10, 15, 24]);
}

#[test]
fn shares_of_turns_are_the_limit_of_stepping() {
    let board = board_of("monopoly").unwrap();
    let after = board.squares_after(0, 500).unwrap().probabilities;
    for (share, limit) in board.shares(0).unwrap().of_turns.into_iter().zip(after) {
        assert_close(share, limit, 1e-11);
    }
}

#[test]
fn a_missed_turn_is_a_turn_and_no_roll() {
    // A lap is three rolls and five turns, of which three end on square 1.
    let table = csv("squares --loop yes --track-end 2 --dice 1:1 --skip 1:2 --fractions");
    assert_eq!(table.rows, [["0", "1/3", "1/5"], ["1", "1/3", "3/5"], ["2", "1/3", "1/5"]]);
}

#[test]
fn each_trap_is_weighted_by_its_chance_and_not_by_its_steps() {
    // The first roll decides: square 1 holds the token, and from 2 it is passed between 2 and 5.
    let board =
        "--loop yes --track-end 9 --dice 1:1,2:3 --hold 1 --jumps 3:5,4:5,6:2,7:2 --skip 5:2";
    let found = run(&format!("squares {board} --fractions --format csv"));
    found.said(&["several parts", "held for good on square 1"]);
    let rows = found.csv().rows;
    assert_eq!(rows[1], ["1", "1/4", "1/4"]);
    assert_eq!([&rows[2], &rows[5]], [&["2", "3/8", "3/16"], &["5", "3/8", "9/16"]]);
}

#[test]
fn a_board_with_a_goal_has_no_shares() {
    assert!(board_of("classic").unwrap().shares(0).is_err());
    run("squares classic --fractions").refused(&["--after"]);
}
