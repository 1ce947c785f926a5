use super::{classic, mean_rounds};
use crate::common::{assert_close, csv, oracle, run, run_in};

#[test]
fn the_best_spinner_is_15() {
    // Cheteyan, Hengeveld and Jones (2011) give 15, and 25.81 turns.
    let command = "sweep classic --spinner 2..30 --players 1";
    let table = csv(command);
    assert_eq!(table.header, ["value", "mean_rounds", "sd_rounds", "first_player_wins"]);
    assert_eq!(table.column("value"), (2..=30).map(f64::from).collect::<Vec<_>>());
    assert_close(table.number("15", "mean_rounds"), 25.805895077075, 1e-12);
    assert!(run(command).output().contains("shortest with a spinner of 15: 25.81"));
    assert_eq!(run(&format!("{command} --format json")).json()["best"], 15);
}

#[test]
fn players_can_be_a_range() {
    for (game, counts) in
        [("classic", 1..=4), ("--goal 20 --jumps 3:12,14:5 --occupied bump", 2..=3)]
    {
        let table = csv(&format!("sweep {game} --players {}..{}", counts.start(), counts.end()));
        for players in counts.map(|count| count.to_string()) {
            let expected = oracle::solve(&format!("{game} --players {players}"));
            assert_close(table.number(&players, "mean_rounds"), expected.mean_rounds(), 1e-11);
            assert_close(table.number(&players, "sd_rounds"), expected.sd_rounds(), 1e-11);
            assert_close(table.number(&players, "first_player_wins"), expected.wins[0], 1e-11);
        }
    }
}

#[test]
fn more_players_take_fewer_rounds_but_more_minutes() {
    let command = "sweep classic --players 2..4 --seconds-per-turn 6";
    let minutes = oracle::solve("classic --players 2").mean_turns() / 10.0;
    assert_close(csv(command).number("2", "mean_minutes"), minutes, 1e-11);
    let text = run(command).output().to_owned();
    assert!(text.contains(&format!("shortest with 2 players: {minutes:.1} minutes")), "{text}");
    assert!(text.contains("fewest rounds with 4 players"), "{text}");
    assert!(run("sweep --players 2..4").output().contains("shortest with 2 players"));
}

#[test]
fn a_jump_can_end_anywhere() {
    let table = csv("sweep classic --jump 87 --players 1");
    assert_eq!(table.rows.len(), 101);
    assert_close(table.number("24", "mean_rounds"), 39.225122308235, 1e-12);
    let without = mean_rounds(classic().players(1).without([87]));
    assert_close(table.number("87", "mean_rounds"), without, 1e-12);
}

#[test]
fn invalid_and_endless_values_keep_their_rows() {
    let ring = run("sweep --jumps 10:30,30:5 --jump 30 --to 9..11 --format csv");
    ring.said(&["no valid game at 10", "ring"]);
    assert_eq!(ring.csv().rows[1], ["10", "", "", ""]);
    let wall = run("sweep --goal 9 --jumps 4:0,5:1 --spinner 2..3 --format json");
    wall.said(&["infinite at 2", "wall"]);
    assert_eq!(wall.json()["rows"][0]["mean_rounds"], "inf");
    assert_eq!(wall.json()["best"], 3);
}

#[test]
fn the_chart_marks_the_best_value() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sweep --spinner 10..20 --players 1 --chart s.svg").output();
    let chart = std::fs::read_to_string(folder.path().join("s.svg")).unwrap();
    assert!(chart.contains("shortest at 15"));
}

#[test]
fn bad_ranges_say_what_is_possible() {
    run("sweep --spinner 30..2").refused(&["--spinner", "empty", "2..30"]);
    run("sweep --spinner 0..6").refused(&["1..10000"]);
    run("sweep --spinner 2..").refused(&["lacks an end"]);
    run("sweep --players 2..x").refused(&["--players", "`x`"]);
    run("sweep --jump 87 --to 90..120").refused(&["--to", "0..100"]);
    run("sweep --jump 100").refused(&["from 0 to 99"]);
    run("sweep").refused(&["--spinner", "--players", "--jump"]);
    run("sweep --spinner 2..4 --players 2..4").refused(&["one thing at a time"]);
    run("sweep --goal 100000 --spinner 2..2000").refused(&["limit on work", "at most"]);
}
