//! Tables and reports for bingo, tic-tac-toe and first links.

pub(crate) mod bingo;
pub(crate) mod links;
pub(crate) mod tictactoe;

use std::path::Path;

use serde_json::Value;

use super::table::Rules;

/// The rules of a game from its heading and its settings by name.
fn rules<const N: usize>(heading: String, settings: [(&str, Value); N]) -> Rules {
    let settings = settings.into_iter().map(|(name, value)| (name.into(), value));
    Rules { heading, settings: settings.collect() }
}

/// Tells where `--report` put its page.
pub(crate) fn report_note(folder: &Path) -> String {
    format!("the report is {}", folder.join("index.html").display())
}
