//! The one table model that every result becomes before it is shown or saved.

use serde_json::Value;

use crate::fraction::Fraction;

/// One value of a table. Its kind decides how each format shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    /// A value that does not exist. Never shown as 0.
    Missing,
    /// Words, perhaps a user's. Guarded against spreadsheet formulas in CSV.
    Text(String),
    /// A label such as a square or a seat.
    Integer(i64),
    /// A whole number of things, which may be infinite or exceed `u64`.
    Count(f64),
    Number(f64),
    /// A number that people see as a percentage.
    Probability(f64),
    /// An error bound, which is rounded up.
    Bound(f64),
    /// An exact value such as `11/3`.
    Fraction(String),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u32> for Cell {
    fn from(number: u32) -> Self {
        Self::Integer(number.into())
    }
}

impl From<usize> for Cell {
    fn from(number: usize) -> Self {
        Self::Integer(number as i64)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&Fraction> for Cell {
    fn from(fraction: &Fraction) -> Self {
        Self::Fraction(fraction.to_string())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

/// What a result is about: a line for people, and the same facts by name for programs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub heading: String,
    pub settings: serde_json::Map<String, Value>,
}

/// A result as rows. They are made on demand, so millions need no memory.
pub(crate) struct Table<'a> {
    pub columns: Vec<String>,
    row_count: usize,
    row: Box<dyn Fn(usize) -> Vec<Cell> + 'a>,
    pub rules: Rules,
    pub error_bound: Option<f64>,
    /// What was assumed or left out. Goes to standard error, and into JSON.
    pub notes: Vec<String>,
    /// Paragraphs for people, below the rows. CSV and JSON leave them out.
    pub remarks: Vec<String>,
    /// Further members of the JSON object.
    pub details: serde_json::Map<String, Value>,
}

impl<'a> Table<'a> {
    pub fn new<S: ToString>(columns: impl IntoIterator<Item = S>, rows: Vec<Vec<Cell>>) -> Self {
        Self::on_demand(columns, rows.len(), move |index| rows[index].clone())
    }

    pub fn on_demand<S: ToString>(
        columns: impl IntoIterator<Item = S>,
        row_count: usize,
        row: impl Fn(usize) -> Vec<Cell> + 'a,
    ) -> Self {
        Self {
            columns: columns.into_iter().map(|column| column.to_string()).collect(),
            row_count,
            row: Box::new(row),
            rules: Rules::default(),
            error_bound: None,
            notes: Vec::new(),
            remarks: Vec::new(),
            details: serde_json::Map::new(),
        }
    }

    /// The `statistic,value` table.
    pub fn statistics<'s>(rows: impl IntoIterator<Item = (&'s str, Cell)>) -> Self {
        let rows = rows.into_iter().map(|(name, value)| vec![name.into(), value]);
        Self::new(["statistic", "value"], rows.collect())
    }

    /// Adds a result's error bound and notes.
    pub fn qualified(self, error_bound: f64, notes: &[String]) -> Self {
        Self { error_bound: Some(error_bound), ..self.noting(notes) }
    }

    pub fn noting(mut self, notes: &[String]) -> Self {
        self.notes.extend_from_slice(notes);
        self
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.row_count).map(&self.row)
    }
}
