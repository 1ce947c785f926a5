//! Known answers. Those without a source come from a separate implementation of the rules.

use chutes::{Board, BoardBuilder, Finish, Penalty};

use crate::common::assert_close;

pub fn board(name: &str) -> BoardBuilder {
    Board::builtin(name).unwrap().edit()
}

/// Asserts agreement in all of the 12 decimals that the references give.
#[track_caller]
pub fn assert_digits(actual: f64, expected: f64) {
    assert!(
        (actual - expected).abs() <= 6e-13 + 2e-14 * expected.abs(),
        "{actual} is not {expected}"
    );
}

#[track_caller]
fn assert_solo_mean(board: BoardBuilder, expected: f64) {
    let board = board.players(1).build().unwrap();
    assert_digits(board.moments().unwrap().mean_rounds, expected);
    // Stepping the matrix of whole turns is a second route to the same number.
    let turns_begun: f64 =
        board.squares().unwrap().squares.iter().map(|square| square.expected_visits).sum();
    assert_digits(turns_begun, expected);
}

#[test]
fn solo_means() {
    // Althoen, King and Schilling (1993).
    assert_solo_mean(board("classic"), 39.225122308235);
    assert_solo_mean(board("classic").jumps([(79, 81)]), 41.9487422094873);
    // Cheteyan, Hengeveld and Jones (2011), as 25.81.
    assert_solo_mean(board("classic").dice("d15"), 25.805895077075);
    // IBM Ponder This, February 2020, as 66.978705.
    assert_solo_mean(board("empty").jumps([(35, 15), (67, 61), (99, 9)]), 66.978704934829);
    assert_solo_mean(board("classic").finish(Finish::Pass), 35.834938413695);
    assert_solo_mean(board("classic").finish(Finish::Bounce), 43.324597441726);
    assert_solo_mean(board("classic-48"), 39.598365640208);
    assert_solo_mean(board("empty"), 100.0 / 3.0);
    assert_solo_mean(board("empty").start(1), 33.047619047619);
    assert_solo_mean(board("cherry-o"), 15.801979299407);
    let chain_of_jumps = board("empty").jumps([(3, 20), (20, 41), (50, 10)]);
    assert_solo_mean(chain_of_jumps.clone(), 33.383351791102);
    assert_solo_mean(chain_of_jumps.chained(false), 34.760813471287);
}

#[test]
fn solo_means_under_house_rules() {
    let sixes = || board("classic").roll_again([6]);
    assert_solo_mean(board("classic").enter([6]), 45.087287005392);
    assert_solo_mean(board("classic").skip([(19, 1), (50, 2)]), 40.811856125815);
    assert_solo_mean(sixes(), 32.799361786047);
    assert_solo_mean(sixes().max_rolls(3, Penalty::Forfeit), 33.104045888559);
    assert_solo_mean(sixes().max_rolls(3, Penalty::Cancel), 33.443997478157);
    assert_solo_mean(sixes().max_rolls(3, Penalty::Restart), 34.775705621568);
    assert_solo_mean(
        board("classic").dice("2d6").roll_again_on_doubles(true).finish(Finish::Bounce),
        25.485691665505,
    );
}

fn landmarks(length: &chutes::Length) -> [f64; 5] {
    [
        length.shortest_rounds.unwrap(),
        length.mode_rounds.unwrap(),
        length.median_rounds,
        length.p90_rounds,
        length.p99_rounds,
    ]
}

#[test]
fn the_classic_solo_game() {
    let solo = board("classic").players(1).build().unwrap();
    let length = solo.length().unwrap();
    assert_digits(length.moments.sd_rounds, 25.224957112845);
    // VanderPlas (2017) gives the first four.
    assert_eq!(landmarks(&length), [7.0, 22.0, 32.0, 72.0, 128.0]);
    let squares = solo.squares().unwrap().squares;
    for (square, visits) in [(26, 1.055872901669), (44, 1.100267549797), (99, 1.551620770456)] {
        assert_digits(squares[square].expected_visits, visits);
    }
}

#[track_caller]
fn assert_race(board: BoardBuilder, wins: &[f64], means: Option<(f64, f64)>) {
    let board = board.build().unwrap();
    for (actual, expected) in board.odds().unwrap().win.into_iter().zip(wins) {
        assert_digits(actual, *expected);
    }
    if let Some((rounds, turns)) = means {
        let moments = board.moments().unwrap();
        assert_digits(moments.mean_rounds, rounds);
        assert_digits(moments.mean_turns, turns);
    }
}

#[test]
fn races() {
    assert_race(
        board("classic"),
        &[0.507911593870, 0.492088406130],
        Some((26.330956642047, 52.154001690224)),
    );
    let four = [0.260078839221, 0.253224657009, 0.246574532540, 0.240121971231];
    assert_race(board("classic").players(4), &four, Some((19.266974750436, 75.534638637526)));
    assert_race(
        board("classic").players(4).finish(Finish::Pass),
        &[],
        Some((17.582425446824, 68.792312604619)),
    );
    assert_race(board("empty").players(4), &[], Some((28.218507147564, 111.265551643771)));
    assert_race(
        board("classic").dice_by_seat(["d6", "d8"]),
        &[0.424218655978, 0.575781344022],
        None,
    );

    let passing = board("classic").players(4).finish(Finish::Pass).build().unwrap().odds().unwrap();
    for (actual, expected) in
        passing.win.into_iter().zip([0.26134297, 0.25361180, 0.24613668, 0.23890855])
    {
        assert_close(actual, expected, 2e-8);
    }
    let length = board("classic").players(4).build().unwrap().length().unwrap();
    assert_digits(length.moments.sd_rounds, 7.758924469029);
    assert_eq!(landmarks(&length), [7.0, 14.0, 18.0, 29.0, 44.0]);
}

#[test]
fn two_dice_can_leave_a_token_stuck() {
    let solo = board("classic").dice("2d6").players(1).build().unwrap();
    let length = solo.length().unwrap();
    assert_digits(length.moments.finish_probability, 0.639066726182);
    assert_digits(length.moments.mean_rounds_if_finished.unwrap(), 21.293799874215);
    assert_eq!(
        [length.moments.mean_rounds, length.moments.sd_rounds, length.p90_rounds],
        [f64::INFINITY; 3]
    );
    assert!(length.moments.notes[0].ends_with("square 99"), "{:?}", length.moments.notes);
    let stuck = solo.squares().unwrap().squares[99];
    assert_eq!(
        (stuck.expected_visits, stuck.solo_turns_left),
        (f64::INFINITY, Some(f64::INFINITY))
    );
    assert_digits(stuck.solo_visit_probability.unwrap(), 1.0 - 0.639066726182);

    assert_race(board("classic").dice("2d6"), &[0.441383133292, 0.428344038560], None);
    assert_digits(solo.edit().players(2).build().unwrap().odds().unwrap().nobody, 0.130272828149);
}

#[test]
fn a_wall_of_chutes_is_named() {
    for players in [1, 3] {
        let walled = board("empty")
            .jumps((50..=55).map(|square| (square, 0)))
            .players(players)
            .build()
            .unwrap();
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
