//! The part of a table that a page shows, in words for people.

use crate::formats::table::{Cell, Table, people};
use crate::text::{counted, printable};

/// A longer table is folded away.
const OPEN_ROWS: usize = 16;
const SHOWN_ROWS: usize = 128;
/// A wider table is only linked to.
const SHOWN_COLUMNS: usize = 13;

pub(super) struct TableView {
    /// How much there is, and how much of it is shown.
    pub extent: String,
    pub is_open: bool,
    /// Each text, and whether its column holds numbers.
    pub header: Vec<(String, bool)>,
    pub rows: Vec<Vec<(String, bool)>>,
}

impl TableView {
    pub fn of(table: &Table) -> Self {
        let (length, width) = (table.rows().len() - table.idle_rows.len(), table.columns.len());
        let shown = if width > SHOWN_COLUMNS { 0 } else { length.min(SHOWN_ROWS) };
        let rows: Vec<Vec<Cell>> = table.rows_for_people().take(shown).collect();
        let numeric: Vec<bool> =
            (0..width).map(|column| rows.iter().any(|row| row[column].is_numeric())).collect();
        let aligned = |texts: Vec<String>| texts.into_iter().zip(numeric.iter().copied()).collect();
        Self {
            extent: match shown {
                0 if length > 0 => "too wide to show".into(),
                _ if shown < length => format!("the first {shown} of {}", counted(length, "row")),
                _ => counted(length, "row"),
            },
            is_open: length <= OPEN_ROWS,
            header: aligned(table.labels.iter().map(|name| printable(name)).collect()),
            rows: rows.iter().map(|row| aligned(row.iter().map(people::shown).collect())).collect(),
        }
    }
}
