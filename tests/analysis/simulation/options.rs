//! One game move by move, pictures, and the options' faults.

use chutes::{Board, SimulationOptions};

use crate::common::{Csv, csv, run, run_in};

fn lines(table: &Csv) -> Vec<String> {
    table.rows.iter().map(|row| row.join(",")).collect()
}

#[test]
fn a_game_is_told_move_by_move() {
    let board = "--goal 9 --dice 2:1 --jumps 2:5 --skip 5:1 --occupied swap";
    let table = csv(&format!("simulate {board} --moves"));
    assert_eq!(table.header, ["round", "player", "roll", "from", "to", "events"]);
    assert_eq!(
        lines(&table)[..4],
        [
            "1,1,2,0,5,ladder from 2 to 5; must miss 1 turn",
            "1,2,2,0,5,ladder from 2 to 5; sends player 1 to 0; must miss 1 turn",
            "2,1,2,0,5,ladder from 2 to 5; sends player 2 to 0; must miss 1 turn",
            "2,2,2,0,5,ladder from 2 to 5; sends player 1 to 0; must miss 1 turn",
        ]
    );
    run(&format!("simulate {board} --moves")).said(&["no rolls can ever end it"]);

    let board = "--goal 7 --dice 3:1 --players 1 --finish bounce --skip 3:1 --jumps 5:4";
    assert_eq!(
        lines(&csv(&format!("simulate {board} --moves"))),
        [
            "1,1,3,0,3,must miss 1 turn",
            "2,1,,3,3,misses a turn",
            "3,1,3,3,6,",
            "4,1,3,6,4,bounces back to 5; chute from 5 to 4",
            "5,1,3,4,7,wins",
        ]
    );
}

#[test]
fn a_long_story_says_what_it_leaves_out() {
    let told = run("simulate --goal 100005 --dice 1:1 --players 1 --moves");
    told.said(&["the last 5 moves are not shown"]);
    assert!(told.output().ends_with("Player 1 wins in round 100,005.\n"));
}

#[test]
fn a_heat_map_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "simulate --games 100 --heatmap map.svg").output();
    let picture = std::fs::read_to_string(folder.path().join("map.svg")).unwrap();
    assert!(picture.contains("Where 100 simulated games were spent"));
}

#[test]
fn json_names_the_seed_and_one_game_has_no_error() {
    let json = run("simulate --games 1 --seed 18446744073709551615 --format json").json();
    assert_eq!(json["seed"], u64::MAX);
    assert_eq!(json["rows"][1]["statistic"], "mean_rounds");
    assert!(json["rows"][1]["std_error"].is_null());
}

#[test]
fn an_exact_answer_that_would_be_slow_is_left_out_with_a_note() {
    for board in ["--goal 50000", "classic --players 9 --occupied bump"] {
        let run = run(&format!("simulate {board} --games 10 --format csv"));
        run.said(&["the exact column is empty", "--exact always"]);
        assert_eq!(run.csv().text("win_1", "exact"), "");
    }
}

#[test]
fn bad_options_are_named() {
    for games in ["0", "-5", "1.5", "many", "1e30"] {
        run(&format!("simulate --games {games}")).refused(&["--games", "whole number"]);
    }
    run("simulate --threads 0").refused(&["--threads"]);
    run("simulate --heatmap map.gif").refused(&[".svg or .png"]);
    run("simulate --moves --games 5").refused(&["--moves", "--games"]);
}

#[test]
fn a_program_gets_the_games_as_data() {
    let board = Board::builder().goal(4).dice("2:1").at([0, 2]).build().unwrap();
    let mut options = SimulationOptions::default();
    (options.games, options.visits) = (50, true);
    let simulation = board.simulate(&options).unwrap();
    let visits: Vec<f64> = simulation.visits.iter().map(|visits| visits.mean).collect();
    assert_eq!((simulation.win[1].mean, visits), (1.0, vec![1.0, 0.0, 1.0, 0.0]));
    let replay = board.replay(1).unwrap();
    let moves: Vec<_> = replay.moves.iter().map(|step| (step.seat, step.from, step.to)).collect();
    assert_eq!((moves, replay.winner), (vec![(0, 0, 2), (1, 2, 4)], Some((1, 1))));
    options.games = 0;
    assert_eq!(board.simulate(&options).unwrap_err().setting(), Some("games"));
}
