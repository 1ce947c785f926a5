//! The page on a phone, on paper, in high contrast and without scripts, which only Chromium emulates.

use serde_json::json;

use super::driver::Browser;
use super::open_report::{OpenReport, piece, square};

#[test]
#[ignore = "needs chromium"]
fn the_page_fits_a_phone_gives_its_tables_and_is_whole_without_scripts() {
    let mut report = OpenReport::in_chromium("classic --names </script><b>Ada,Ben");
    let browser = &mut report.browser;
    assert_eq!(browser.text(".name"), "</script><b>Ada");
    browser.resize(360, 740);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
    assert!(browser.ask(&piece(1), "element.offsetWidth").as_f64() >= Some(44.0));
    browser.evaluate("document.querySelectorAll('details').forEach((table) => table.open = true)");
    browser.next_frame();
    let is_told = "[...document.querySelectorAll('.scroll')].every((frame) => \
        frame.previousElementSibling.checkVisibility() === frame.scrollWidth > frame.clientWidth + 1)";
    assert!(browser.evaluate(is_told) == true && browser.is_visible(".too-wide .scroll-hint"));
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

#[test]
#[ignore = "needs chromium"]
fn print_has_the_position_the_tables_and_charts_that_fit_the_sheet() {
    let OpenReport { browser, .. } = &mut OpenReport::in_chromium("classic");
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    // An A4 sheet within its margins, either way up.
    for (width, height) in [(673, 1_001), (1_001, 673)] {
        browser.resize(width, height);
        let fits = "[...document.querySelectorAll('figure, #live')].every((e) => e.offsetHeight <= innerHeight)";
        assert_eq!(browser.evaluate(fits), true, "{width} by {height}");
    }
    assert!(browser.is_visible(&piece(2)) && browser.is_visible(".player output"));
    assert!(browser.is_visible("details:not([open]) td"));
}

#[test]
#[ignore = "needs chromium"]
fn high_contrast_keeps_the_map_and_shows_the_choices() {
    let OpenReport { browser, .. } = &mut OpenReport::in_chromium("classic");
    let fill = "getComputedStyle(element).backgroundColor";
    let before = browser.ask(&square(44), fill);
    let features = json!([{"name": "forced-colors", "value": "active"}]);
    browser.call("Emulation.setEmulatedMedia", json!({"features": features}));
    assert_eq!(browser.ask(&square(44), fill), before);
    assert_ne!(browser.ask(".maps label", fill), browser.ask(".maps label:last-child", fill));
    assert_eq!(browser.ask("[name=chosen]", "getComputedStyle(element).opacity"), "1");
}
