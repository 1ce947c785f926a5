//! A table as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Cell, Table};
use crate::formats::number;
use crate::note::Note;

/// One object: `rules`, `rows`, the table's details, `error_bound` and `notes`.
pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\n  \"rules\": {},\n  \"rows\": [", json!(table.subject.settings))?;
    for (index, row) in table.rows().enumerate() {
        let members = table.columns.iter().cloned().zip(row.iter().map(value));
        let separator = if index == 0 { "" } else { "," };
        write!(out, "{separator}\n    {}", Value::Object(members.collect()))?;
    }
    writeln!(out, "\n  ],")?;
    for (name, value) in &table.details {
        writeln!(out, "  {}: {value},", json!(name))?;
    }
    writeln!(out, "  \"error_bound\": {},", value(&table.error_bound.into()))?;
    let notes: Value = table.notes.iter().map(Note::to_string).collect();
    writeln!(out, "  \"notes\": {notes}\n}}")
}

/// A cell in JSON, where infinity is the string `"inf"`.
pub(crate) fn value(cell: &Cell) -> Value {
    match (cell, cell.number()) {
        (Cell::Text(text) | Cell::Statistic(text) | Cell::Fraction(text), _) => json!(text),
        (Cell::Integer(value), _) => json!(value),
        (Cell::Count(value), _) if value.abs() < 9e15 => json!(*value as i64),
        (_, Some(value)) if value.is_finite() => json!(value),
        (_, value) => json!(value.map(number::exact)),
    }
}
