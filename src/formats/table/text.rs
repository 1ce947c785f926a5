//! A table as aligned text.

use std::fmt::{self, Formatter};

use unicode_width::UnicodeWidthStr;

use super::{Table, people};
use crate::formats::number;
use crate::text::{lines_printable, printable};

/// A longer cell, such as a 60-digit fraction, sticks out and does not push the others away.
const WIDEST_COLUMN: usize = 60;

/// The heading, the aligned rows, the remarks and the error bound.
impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut is_first = true;
        let mut begin_paragraph = |f: &mut Formatter| match std::mem::take(&mut is_first) {
            true => Ok(()),
            false => writeln!(f),
        };
        let heading = self.subject.heading();
        if !heading.is_empty() {
            begin_paragraph(f)?;
            writeln!(f, "{}", printable(&heading))?;
        }
        if !self.parts_replace_rows {
            begin_paragraph(f)?;
            write_aligned(self, f)?;
        }
        for (caption, part) in &self.parts {
            begin_paragraph(f)?;
            writeln!(f, "{}\n", printable(caption))?;
            write_aligned(part, f)?;
        }
        for remark in &self.remarks {
            writeln!(f, "\n{}", lines_printable(remark))?;
        }
        match self.bound_for_people() {
            Some(bound) => writeln!(f, "\nError bound: {}", number::bound(bound)),
            None => Ok(()),
        }
    }
}

/// The header and rows alone: words to the left, numbers to the right.
fn write_aligned(table: &Table, f: &mut Formatter) -> fmt::Result {
    let header: Vec<String> = table.labels.iter().map(|label| printable(label)).collect();
    let mut widths: Vec<usize> = header.iter().map(|label| label.width()).collect();
    let mut numeric = vec![false; header.len()];
    for row in table.rows_for_people() {
        for (column, cell) in row.iter().enumerate() {
            widths[column] = widths[column].max(people::shown(cell).width().min(WIDEST_COLUMN));
            numeric[column] |= cell.is_numeric();
        }
    }
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
    let body = table.rows_for_people().map(|row| row.iter().map(people::shown).collect());
    for texts in [header, rule].into_iter().chain(body) {
        let mut line = String::new();
        for (column, text) in texts.iter().enumerate() {
            let padding = " ".repeat(widths[column].saturating_sub(text.width()));
            let (left, right) = if numeric[column] { (&padding, text) } else { (text, &padding) };
            line.extend([left, right, "  "]);
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}
