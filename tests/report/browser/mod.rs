//! The report in a real browser: `cargo test --test browser -- --ignored`.

mod chromium;

use chromium::Chromium;
use serde_json::json;
use tempfile::TempDir;

/// A report that is open in the browser.
struct Report {
    browser: Chromium,
    board: String,
    folder: TempDir,
}

impl Report {
    fn on(board: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut report = Self { browser: Chromium::start(), board: String::new(), folder };
        report.turn_to(board);
        report
    }

    fn turn_to(&mut self, board: &str) {
        crate::common::run_in(self.folder.path(), &format!("report {board} --out .")).output();
        self.browser.open(&self.folder.path().join("index.html"));
        self.board = board.into();
    }

    fn type_squares(&mut self, squares: &str) {
        for (seat, square) in squares.split(',').enumerate() {
            self.browser.fill(&format!("{} [type=number]", player(seat + 1)), square);
        }
    }

    fn pass_the_turn(&mut self) {
        self.browser.focus("#mover");
        self.browser.press("ArrowDown");
    }

    /// Compares the page with `chutes odds`, to which `mover` (from 1) is player 1.
    #[track_caller]
    fn assert_odds(&mut self, mover: usize, options: &str) {
        let script =
            "[...document.querySelectorAll('.player output')].map((o) => o.dataset.probability)";
        let texts: Vec<String> = serde_json::from_value(self.browser.evaluate(script)).unwrap();
        let mut shown: Vec<f64> = texts.iter().map(|text| text.parse().unwrap()).collect();
        shown.rotate_left(mover - 1);
        let exact = crate::common::csv(&format!("odds {options}")).column("win_probability");
        assert!(exact.len() >= shown.len());
        let close = shown.iter().zip(&exact).all(|(a, b)| (a - b).abs() < 1e-7);
        assert!(close, "{options}: the page has {shown:?}, the command {exact:?}");
        self.browser.assert_quiet();
    }

    #[track_caller]
    fn assert_odds_at(&mut self, mover: usize, squares: &str) {
        self.assert_odds(mover, &format!("{} --at {squares}", self.board));
    }
}

fn player(number: usize) -> String {
    format!(".player:nth-child({number})")
}

fn square(number: u32) -> String {
    format!("[data-square='{number}']")
}

#[test]
#[ignore = "needs chromium"]
fn tokens_are_placed_in_every_way_and_the_odds_follow() {
    let mut report = Report::on("classic --players 4");
    report.assert_odds_at(1, "0,0,0,0");
    assert_eq!(report.browser.text(".player output"), "26.01%");

    report.browser.click(&square(45));
    report.assert_odds_at(1, "45,0,0,0");

    report.browser.click(&format!("{} .name", player(2)));
    report.browser.focus(&square(0));
    for key in ["ArrowUp", "ArrowUp", "ArrowRight", "Enter"] {
        report.browser.press(key);
    }
    report.assert_odds_at(1, "45,19,0,0");

    // Square 80 is the foot of a ladder, which a token placed there does not take.
    report.browser.fill(&format!("{} [type=number]", player(3)), "80");
    report.assert_odds_at(1, "45,19,80,0");

    report.browser.drag(".board .token:last-child", &square(33));
    report.assert_odds_at(1, "45,19,80,33");

    report.browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    report.browser.tap(&square(99));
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
#[ignore = "needs chromium"]
fn the_odds_honour_house_rules_dice_and_hard_boards() {
    let mut report = Report::on("classic --dice d6 --dice d8 --dice 2d4");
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
    ];
    for (board, squares) in cases {
        report.turn_to(board);
        report.type_squares(squares);
        report.assert_odds_at(1, squares);
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_board_shows_visits_turns_left_and_each_round() {
    let Report { browser, .. } = &mut Report::on("classic --players 1");
    let value_on = |number| format!("{} i", square(number));
    assert_eq!(browser.text(&value_on(44)), "1.10");

    browser.click(".layers label:nth-child(2)");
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
#[ignore = "needs chromium"]
fn tokens_that_interact_get_no_live_odds() {
    let Report { browser, .. } = &mut Report::on("tiny --occupied bump");
    assert!(browser.is_visible(".board") && !browser.is_visible(".player"));
    assert!(browser.text("main").contains("affect each other"));
    browser.assert_quiet();
}

#[test]
#[ignore = "needs chromium"]
fn the_page_fits_a_phone_gives_its_tables_and_is_whole_without_scripts() {
    let mut report = Report::on("classic --names </script><b>Ada,Ben");
    let browser = &mut report.browser;
    assert_eq!(browser.text(".name"), "</script><b>Ada");
    browser.resize(360, 740);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
    let download =
        "fetch(document.querySelector('[download=\"odds.csv\"]').href).then((r) => r.text())";
    let saved = std::fs::read_to_string(report.folder.path().join("odds.csv")).unwrap();
    assert_eq!(browser.evaluate(download), saved);
    browser.assert_quiet();

    browser.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    browser.open(&report.folder.path().join("index.html"));
    assert!(browser.is_visible("#heatmap .narrow svg") && !browser.is_visible("#live"));
    assert!(browser.text("noscript").contains("Scripts are off"));
}
