//! The sentences. Figures for the classic board come from a separate implementation of the rules.

use super::{Report, very_slow_board};
use crate::common;

#[test]
fn four_players_on_the_classic_board() {
    let report = Report::on("classic --players 4 --seconds-per-turn 10");
    report.says(&[
        "Player 1 is favoured, with 26.0% of games against a fair share of 25.0%.",
        "Going first is worth 2.0 percentage points",
        "19.3 rounds on average, or 75.5 turns in all",
        "over by round 18. The likeliest length is 14 rounds.",
        "The shortest possible game is 7 rounds",
        "over by round 29, but an unlucky one in a hundred needs 44 or more",
        // 75.5 turns of 10 seconds.
        "about 13 minutes",
        "The ladders help more than the chutes hurt.",
        "28.2 rounds with no jumps, 14.6 with ladders alone, 51.7 with chutes alone and 19.3 with",
        "the other way round: 33.3 turns with no jumps and 39.2 with them",
        "70.6% of play is on the bottom half",
    ]);
    report.shows("index.html", &["<strong>Player 1 is favoured</strong>", "condition number"]);
}

#[test]
fn one_player_has_no_rival_and_the_opposite_verdict() {
    let report = Report::on("classic --players 1");
    report.says(&["39.2 rounds on average.", "The chutes hurt more", "a chance of 0.15%"]);
    assert!(!report.printed.contains("favoured") && !report.printed.contains("minute"));
    report.shows("index.html", &["Chutes that shorten the game: 56 to 53"]);
}

#[test]
fn a_head_start_or_a_better_die_is_not_called_going_first() {
    // The fourth example of TopCoder's ChutesAndLadders.
    let placed = Report::on("topcoder-example --names Ada,Ben,Cy,Di");
    placed.says(&["Cy is favoured, with 50.4%", "Ben has the least, with 13.9%", "this position"]);
    let unequal = Report::on("classic --dice d6 --dice d8");
    unequal.says(&["Player 2 is favoured, with 57.6%"]);
    assert!(!(placed.printed + &unequal.printed).contains("Going first"));
}

#[test]
fn a_game_without_chance_is_said_to_be_one() {
    Report::on("--goal 9 --dice 1,1").says(&["Player 1 wins every game.", "exactly 9 rounds"]);
    Report::on("--goal 1 --finish pass").says(&["exactly 1 round."]);
}

#[test]
fn one_kind_of_jump_is_not_weighed_against_the_other() {
    // IBM's Ponder This of February 2020, against 100/3 on the empty board.
    Report::on("--jumps 35:15,67:61,99:9 --players 1").says(&[
        "The chutes lengthen the game.",
        "33.3 rounds with no jumps and 67.0 with the chutes",
    ]);
    assert!(!Report::on("empty").printed.contains("with no jumps"));
}

#[test]
fn games_that_may_never_end_or_cannot() {
    Report::on("classic --dice 2d6").says(&[
        "Nobody wins in 13.0%",
        "square 99",
        "mean is infinite",
    ]);
    Report::on("classic --dice 2d6 --players 1").says(&["The games that end take 21.3 rounds"]);
    let walled = Report::on("--jumps 50:0,51:0,52:0,53:0,54:0,55:0");
    walled.says(&[
        "Nobody can win.",
        "squares 50 to 55",
        "Without the chutes every game would end",
    ]);
    assert!(!walled.printed.contains("favoured"));
}

#[test]
fn a_variant_that_cannot_end_has_no_length() {
    // Only the ladder crosses the wall.
    Report::on("--goal 20 --jumps 10:0,11:0,12:0,13:0,14:0,15:0,3:17")
        .says(&["The game cannot end with chutes alone."]);
}

#[test]
fn very_slow_games_are_readable() {
    Report::on(&format!("{} --players 1", very_slow_board()))
        .says(&["3.39×10¹² rounds on average"]);
    Report::on(&very_slow_board()).says(&["No seat is favoured.", "50.0%"]);
}

#[test]
fn a_thousand_players_get_a_report_of_bounded_size() {
    let report = Report::on("classic --players 1000");
    report.says(&["a fair share of 0.10%", "Player 1000 has the least"]);
    report.shows("index.html", &["Live odds are left out", "up to round 100"]);
    assert!(report.read("index.html").len() < 1_000_000);
}

#[test]
fn a_board_too_large_to_follow_gets_a_lone_tokens_figures() {
    let report = Report::on("--goal 200000");
    report.says(&["Playing alone, Player 1 takes", "The odds and the game's curves are left out"]);
    assert!(report.path("heatmap.png").exists() && !report.path("squares.csv").exists());
}

#[test]
fn programs_get_the_findings_as_rows() {
    let folder = tempfile::TempDir::new().unwrap();
    let json = common::run_in(folder.path(), "report tiny --format json").json();
    assert_eq!(json["rows"][0]["topic"], "favourite");
    assert!(folder.path().join(json["folder"].as_str().unwrap()).join("index.html").is_file());
    let csv = common::run_in(folder.path(), "report tiny --format csv").csv();
    assert_eq!(csv.text("favourite", "finding"), json["rows"][0]["finding"]);
}
