//! A table as Markdown, with the pipe tables of GitHub and Pandoc.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Cell, Table, people};
use crate::text::printable;

/// A longer cell sticks out, so that it does not pad all the others.
const WIDEST_COLUMN: usize = 40;

/// The heading, the rows, the remarks and the error bound, as people read them.
pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let heading = table.subject.heading();
    if !heading.is_empty() {
        writeln!(out, "{}\n", paragraph(&heading))?;
    }
    for (index, (caption, grid)) in table.grids().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        if let Some(caption) = caption {
            writeln!(out, "{}\n", paragraph(caption))?;
        }
        write_grid(grid, out)?;
    }
    table.footnotes().try_for_each(|line| writeln!(out, "\n{}", paragraph(&line)))
}

fn write_grid(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let shown = |cell: &Cell| match cell {
        Cell::Text(text) => escaped(text),
        other => people::shown(other),
    };
    let header: Vec<String> = table.labels.iter().map(|label| escaped(label)).collect();
    let mut columns = table.measure(|cell| shown(cell).width());
    for (column, label) in columns.iter_mut().zip(&header) {
        column.width = column.width.max(label.width()).clamp(4, WIDEST_COLUMN);
    }
    let rule = columns
        .iter()
        .map(|column| "-".repeat(column.width - 1) + if column.is_numeric { ":" } else { "-" });
    let body = table.rows_for_people().map(|row| row.iter().map(shown).collect());
    for texts in [header, rule.collect()].into_iter().chain(body) {
        for (column, text) in columns.iter().zip(&texts) {
            write!(out, "| {} ", column.padded(text))?;
        }
        writeln!(out, "|")?;
    }
    Ok(())
}

/// Text that no dialect reads as emphasis, code, mathematics, a link, HTML or a cell's end.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            c if r"\`*_[]{}|~^$#@".contains(c) => safe.extend(['\\', c]),
            c => safe.push(c),
        }
    }
    // These would make a bare address a link.
    safe.replace("://", r"\://").replace("www.", r"www\.")
}

/// As [`escaped`], for text at the start of a line, where it could also begin a list.
fn paragraph(text: &str) -> String {
    let mut safe = escaped(text.trim());
    let mark = safe.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    if safe[mark..].starts_with(['-', '+', '=', '.', ')']) {
        safe.insert(mark, '\\');
    }
    safe
}
