//! What `chutes report` prints: the findings, and where the page is.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::findings::Finding;
use crate::board::Board;
use crate::formats::table::Table;
use crate::report::page::plain;
use crate::tables::rules::rules_of;
use crate::text::printable;

const WIDTH: usize = 80;

/// `topic,finding`, for programs.
pub(crate) fn summary_table(board: &Board, findings: &[Finding], folder: &Path) -> Table<'static> {
    let row = |finding: &Finding| vec![finding.topic.into(), plain(&finding.text).into()];
    let mut table = Table::new(["topic", "finding"], findings.iter().map(row).collect());
    table.details.insert("folder".into(), json!(folder.to_string_lossy()));
    table.about(board)
}

pub(crate) fn write_summary(
    board: &Board,
    findings: &[Finding],
    folder: &Path,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}\n", printable(&rules_of(board).heading()))?;
    for finding in findings {
        writeln!(out, "{}\n", wrapped(&plain(&finding.text)))?;
    }
    let page = printable(&folder.join("index.html").to_string_lossy());
    writeln!(out, "Open {page} in a browser. Its charts and tables are beside it.")
}

fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= WIDTH => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
