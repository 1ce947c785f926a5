//! A table as aligned text, CSV or JSON.

use std::io::{self, Write};

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::number;
use super::table::{Cell, Table};
use crate::text::printable;

/// A longer cell, such as a 60-digit fraction, sticks out and does not push the others away.
const WIDEST_COLUMN: usize = 60;

/// A cell as people read it.
pub(crate) fn for_people(cell: &Cell) -> String {
    match cell {
        Cell::Missing => "-".into(),
        Cell::Text(text) | Cell::Fraction(text) => printable(text),
        Cell::Integer(value) => value.to_string(),
        Cell::Count(value) => number::count(*value),
        Cell::Number(value) => number::rounded(*value, 6),
        Cell::Bound(value) => number::bound(*value),
        Cell::Probability(value) => number::percent(*value, 4),
    }
}

/// The rules, the aligned rows, the remarks and the error bound.
pub(crate) fn write_text(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    if !table.rules.heading.is_empty() {
        writeln!(out, "{}\n", printable(&table.rules.heading))?;
    }
    write_aligned(table, out)?;
    for remark in &table.remarks {
        writeln!(out, "\n{}", lines_printable(remark))?;
    }
    let has_bound_row = || table.rows().flatten().any(|cell| matches!(cell, Cell::Bound(_)));
    match table.error_bound.filter(|_| table.columns.len() > 2 || !has_bound_row()) {
        Some(bound) => writeln!(out, "\nError bound: {}", number::bound(bound)),
        None => Ok(()),
    }
}

/// Text of several lines that cannot steer a terminal.
pub(crate) fn lines_printable(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The header and rows alone: words to the left, numbers to the right.
pub(crate) fn write_aligned(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let header: Vec<String> = table.columns.iter().map(|name| printable(name)).collect();
    let mut widths: Vec<usize> = header.iter().map(|name| name.width()).collect();
    let mut numeric = vec![false; header.len()];
    for row in table.rows() {
        for (column, cell) in row.iter().enumerate() {
            let width = for_people(cell).width();
            widths[column] = widths[column].max(width.min(WIDEST_COLUMN));
            numeric[column] |= !matches!(cell, Cell::Text(_) | Cell::Missing);
        }
    }
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
    let body = table.rows().map(|row| row.iter().map(for_people).collect());
    for texts in [header, rule].into_iter().chain(body) {
        let mut line = String::new();
        for (column, text) in texts.iter().enumerate() {
            let padding = " ".repeat(widths[column].saturating_sub(text.width()));
            line.extend(
                if numeric[column] { [&padding, text] } else { [text, &padding] }
                    .map(String::as_str),
            );
            line.push_str("  ");
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// One header row and the rows. `decimal_comma` writes `;` between cells and `0,5`.
pub(crate) fn write_csv(table: &Table, decimal_comma: bool, out: &mut dyn Write) -> io::Result<()> {
    let delimiter = if decimal_comma { b';' } else { b',' };
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(out);
    let field = |cell: Cell| match cell {
        Cell::Missing => String::new(),
        Cell::Text(text) => guarded(text),
        Cell::Fraction(text) => text,
        Cell::Integer(value) => value.to_string(),
        Cell::Count(value)
        | Cell::Number(value)
        | Cell::Probability(value)
        | Cell::Bound(value) => {
            let text = number::exact(value);
            if decimal_comma { text.replace('.', ",") } else { text }
        }
    };
    // Unwrapping keeps the kind of the I/O error, by which a closed pipe is known.
    let unwrapped = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    writer.write_record(table.columns.iter().cloned().map(guarded)).map_err(unwrapped)?;
    for row in table.rows() {
        writer.write_record(row.into_iter().map(field)).map_err(unwrapped)?;
    }
    writer.flush()
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn guarded(text: String) -> String {
    if crate::text::needs_guard(&text) { format!("'{text}") } else { text }
}

/// One object: `rules`, `rows`, `error_bound`, `notes` and the table's details.
pub(crate) fn write_json(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\n  \"rules\": {},\n  \"rows\": [", json!(table.rules.settings))?;
    for (index, row) in table.rows().enumerate() {
        let members = table.columns.iter().cloned().zip(row.iter().map(json_value));
        let separator = if index == 0 { "" } else { "," };
        write!(out, "{separator}\n    {}", Value::Object(members.collect()))?;
    }
    writeln!(out, "\n  ],")?;
    for (name, value) in &table.details {
        writeln!(out, "  {}: {value},", json!(name))?;
    }
    writeln!(out, "  \"error_bound\": {},", json_value(&table.error_bound.into()))?;
    writeln!(out, "  \"notes\": {}\n}}", json!(table.notes))
}

/// A cell in JSON, where infinity is the string `"inf"`.
pub(crate) fn json_value(cell: &Cell) -> Value {
    match *cell {
        Cell::Missing => Value::Null,
        Cell::Text(ref text) | Cell::Fraction(ref text) => json!(text),
        Cell::Integer(value) => json!(value),
        Cell::Count(value) if value.abs() < 9e15 => json!(value as i64),
        Cell::Count(value)
        | Cell::Number(value)
        | Cell::Probability(value)
        | Cell::Bound(value) => {
            if value.is_finite() {
                json!(value)
            } else {
                json!(number::exact(value))
            }
        }
    }
}
