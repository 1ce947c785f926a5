//! The live board, in either browser.

use super::open_report::{OpenReport, piece, player, square};

#[test]
#[ignore = "needs a browser"]
fn tokens_are_placed_in_every_way_and_the_odds_follow() {
    let mut report = OpenReport::on("classic --players 4");
    report.assert_odds_at(1, "0,0,0,0");
    assert_eq!(report.browser.text(".player output"), "26.01%");

    report.browser.click(&square(45));
    report.assert_odds_at(1, "45,0,0,0");

    report.browser.click(&format!("{} .name", player(2)));
    report.browser.focus(&square(0));
    report.browser.press_all("ArrowUp ArrowUp ArrowRight Enter");
    report.assert_odds_at(1, "45,19,0,0");

    // Square 80 is the foot of a ladder, which a token placed there does not take.
    report.browser.fill(&format!("{} [type=number]", player(3)), "80");
    report.assert_odds_at(1, "45,19,80,0");

    report.browser.drag(&piece(4), &square(33));
    report.assert_odds_at(1, "45,19,80,33");

    // A tap only reads a square.
    report.browser.tap(&square(99));
    assert!(report.browser.text("#figures").starts_with("Square 99"));
    report.assert_odds_at(1, "45,19,80,33");
    report.browser.click("#put");
    report.assert_odds_at(1, "45,19,80,99");

    report.pass_the_turn();
    report.assert_odds_at(2, "19,80,99,45");

    report.type_squares("100");
    assert_eq!(report.browser.text(".player output"), "–");
    assert!(report.browser.text("#verdict").contains("from 0 to 99"));

    report.browser.click("#reset");
    report.assert_odds_at(1, "0,0,0,0");
}

#[test]
#[ignore = "needs a browser"]
fn the_odds_honour_house_rules_dice_and_hard_boards() {
    let mut report = OpenReport::on("classic --dice d6 --dice d8 --dice 2d4");
    report.type_squares("50,30,70");
    report.assert_odds_at(1, "50,30,70");
    report.pass_the_turn();
    report.assert_odds(2, "classic --dice d8 --dice 2d4 --dice d6 --at 30,70,50");

    let falls = (1..=96).filter(|square| square % 6 != 0).map(|square| format!("{square}:0"));
    let very_slow = format!("--finish pass --jumps {}", falls.collect::<Vec<_>>().join(","));
    let cases = [
        ("classic --roll-again 6 --max-rolls 3 --penalty cancel --players 3", "12,60,97"),
        ("classic --enter 1,6 --skip 19:1,50:2 --finish bounce", "0,50"),
        ("classic --dice 2d6 --players 3", "99,40,90"),
        ("topcoder-example", "5,90,1,98"),
        ("--start 1 --goal 30 --jumps 3:22,27:1", "27,4"),
        (&very_slow, "90,6"),
        ("picnic --players 3", "9,21,31"),
        ("candy-land", "48,60"),
        ("--goal 25 --track-end 36 --finish bounce --jumps 35:3", "30,36"),
    ];
    for (board, squares) in cases {
        report.turn_to(board);
        report.type_squares(squares);
        report.assert_odds_at(1, squares);
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_board_shows_visits_turns_left_and_each_round() {
    let OpenReport { browser, .. } = &mut OpenReport::on("classic --players 1");
    let value_on = |number| format!("{} i", square(number));
    assert_eq!(browser.text(&value_on(44)), "1.10");

    browser.click(".maps label:nth-child(2)");
    assert_eq!(browser.text(&value_on(0)), "39.2");
    // From 99 only a 1 wins.
    assert_eq!(browser.text(&value_on(99)), "6.00");
    browser.point_at(&square(99));
    assert!(browser.text("#figures").starts_with("Square 99"));

    browser.focus("#round");
    browser.press("ArrowRight");
    let chance = crate::common::csv("squares classic --after 2").number("44", "probability");
    assert_eq!(browser.text(&value_on(44)), format!("{:.1}%", 100.0 * chance));
    browser.assert_quiet();
}

#[test]
#[ignore = "needs a browser"]
fn tokens_that_interact_get_no_live_odds() {
    let OpenReport { browser, .. } = &mut OpenReport::on("tiny --occupied bump");
    assert!(browser.is_visible(".board") && !browser.is_visible(".player"));
    assert!(browser.text("main").contains("affect each other"));
    browser.assert_quiet();
}

#[test]
#[ignore = "needs a browser"]
fn the_keyboard_alone_places_the_player_that_was_chosen() {
    let mut report = OpenReport::on("classic --players 3");
    let tab_to_the_board = |report: &mut OpenReport| {
        let arrived = (0..12).any(|_| {
            report.browser.press("Tab");
            report.browser.evaluate("document.activeElement.matches('[data-square]')") == true
        });
        assert!(arrived);
    };
    tab_to_the_board(&mut report);
    report.browser.press_all("ArrowUp ArrowRight Enter");
    report.assert_odds_at(1, "2,0,0");

    report.browser.focus("[name=chosen]:checked");
    report.browser.press("ArrowDown");
    tab_to_the_board(&mut report);
    report.browser.press_all("ArrowUp Enter");
    report.assert_odds_at(1, "2,19,0");
}

#[test]
#[ignore = "needs a browser"]
fn tokens_share_a_square_and_a_jump_is_offered() {
    let mut report = OpenReport::on("classic");
    report.type_squares("0,45");
    report.browser.click(&piece(2));
    report.assert_odds_at(1, "45,45");

    report.browser.click(&square(28));
    assert!(report.browser.text("#on-jumps").contains("does not take its ladder"));
    report.assert_odds_at(1, "28,45");
    report.browser.click("#on-jumps button");
    report.assert_odds_at(1, "84,45");
    assert_eq!(report.browser.text("#on-jumps"), "");
}

#[test]
#[ignore = "needs a browser"]
fn downloads_follow_the_map_and_the_position_outlasts_them_and_a_reload() {
    let mut report = OpenReport::on("classic");
    report.type_squares("45,19");
    report.pass_the_turn();
    assert!(report.download("heatmap.png").starts_with(b"\x89PNG"));

    report.browser.click(".maps label:nth-child(2)");
    assert!(report.browser.text("#heatmap figcaption").contains("turns to the goal"));
    assert!(report.download("turns-left.png").starts_with(b"\x89PNG"));
    report.browser.reload();
    report.assert_odds_at(2, "19,45");
    let picture = String::from_utf8(report.download("turns-left.svg")).unwrap();
    assert!(picture.contains("Turns still to go") && picture.contains(">39.2<"));
}

#[test]
#[ignore = "needs a browser"]
fn a_game_that_may_never_end_shows_the_games_that_do() {
    let OpenReport { browser, .. } = &mut OpenReport::on("classic --dice 2d6 --players 1");
    browser.click(".maps label:nth-child(2)");
    let length = crate::common::csv("length classic --dice 2d6 --players 1");
    let turns = length.number("mean_rounds_if_finished", "value");
    assert_eq!(browser.text(&format!("{} i", square(0))), format!("{turns:.1}"));
    assert_eq!(browser.text(&format!("{} i", square(99))), "∞");
    let caption = browser.text("#heatmap figcaption");
    assert!(caption.contains("games that it finishes") && caption.contains("from square 99"));
    browser.assert_quiet();
}
