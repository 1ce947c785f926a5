//! What one look at each row of a matrix shows.

use std::ops::Range;

use crate::error::Result;
use crate::formats::chain::names::name_in;
use crate::formats::chain::records::Records;
use crate::formats::chain::vocabulary::is_missing;
use crate::formats::chain::weight::Weight;
use crate::formats::grid::Row;
use crate::formats::words::is_number;

/// A row without its text, so that a large matrix needs memory only for what is not zero.
pub(super) struct RowOutline {
    /// Its place among the rows of data.
    pub index: usize,
    pub line: usize,
    /// The columns from its first filled cell to its last.
    pub filled: Range<usize>,
    /// Its cells, with the empty ones at the end.
    pub length: usize,
    pub has_gaps: bool,
    /// The first filled cell, as a name.
    pub name: String,
    /// Whether that cell has a decimal point.
    pub has_decimals: bool,
    /// Whether a cell after the first is a number.
    pub has_numbers: bool,
    /// Whether one is a word.
    pub has_words: bool,
    /// The numbers that are not zero, each with its column.
    pub numbers: Vec<(u32, f64)>,
}

/// A column with a heading.
pub(super) struct HeadedColumn {
    pub at: usize,
    pub name: String,
}

impl RowOutline {
    fn of(index: usize, row: &Row) -> Self {
        let start = row.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let end = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let mut outline = Self {
            index,
            line: row.line,
            filled: start..end,
            length: row.cells.len(),
            has_gaps: row.filled().count() < end - start,
            name: name_in(row.cell(start)).into(),
            has_decimals: row.cell(start).contains('.'),
            has_numbers: false,
            has_words: false,
            numbers: Vec::new(),
        };
        for at in start..end {
            let cell = row.cell(at);
            let number = number_in(cell);
            outline
                .numbers
                .extend(number.filter(|&value| value != 0.0).map(|value| (at as u32, value)));
            if at > start && (number.is_some() || is_missing(cell)) {
                outline.has_numbers = true;
            } else if at > start {
                outline.has_words |= cell.contains(char::is_alphanumeric);
            }
        }
        outline
    }

    /// The sum of the numbers in the columns that pass the test.
    pub fn sum(&self, counts: impl Fn(usize) -> bool) -> f64 {
        self.numbers.iter().filter(|(at, _)| counts(*at as usize)).map(|(_, value)| value).sum()
    }
}

#[inline]
fn number_in(cell: &str) -> Option<f64> {
    if cell == "0" {
        return Some(0.0);
    }
    let plain = cell.parse().ok().filter(|value: &f64| value.is_finite());
    // A faulty number is refused when the matrix is read.
    plain.or_else(|| is_number(cell).then(|| Weight::read(cell).map_or(0.0, |weight| weight.value)))
}

pub(super) fn outline(records: &Records) -> Result<Vec<RowOutline>> {
    let (mut rows, mut outlines) = (records.rows(), Vec::new());
    while let Some(row) = rows.next()? {
        outlines.push(RowOutline::of(outlines.len(), row));
    }
    Ok(outlines)
}

/// The whole row with this outline.
pub(super) fn row_of<'a>(outline: &RowOutline, records: &Records<'a>) -> Result<Row<'a>> {
    let mut rows = records.rows();
    for _ in 0..outline.index {
        rows.next()?;
    }
    Ok(rows.next()?.cloned().unwrap_or_default())
}

/// The columns from the first that any row fills to the last.
pub(super) fn extent(rows: &[RowOutline]) -> Range<usize> {
    let start = rows.iter().map(|row| row.filled.start).min().unwrap_or(0);
    start..rows.iter().map(|row| row.filled.end).max().unwrap_or(0)
}
