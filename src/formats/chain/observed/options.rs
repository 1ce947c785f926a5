//! What a caller says about a file of observations.

/// How to read observed sequences or a log. A column is given by its heading, or by its number
/// from 1.
///
/// ```
/// let log = chutes::FitOptions::new().id("user").state("page").time("at");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FitOptions {
    pub(super) id: Option<String>,
    pub(super) state: Option<String>,
    pub(super) time: Option<String>,
    pub(super) sequence: Option<String>,
    pub(super) weight: Option<String>,
    pub(super) header: Option<bool>,
    pub(super) sheet: Option<String>,
    pub(super) ignore: bool,
}

impl FitOptions {
    /// A sequence on each line.
    pub fn new() -> Self {
        Self::default()
    }

    /// The column that says whose row it is. A log without one is a single sequence.
    pub fn id(self, column: impl Into<String>) -> Self {
        Self { id: Some(column.into()), ..self }
    }

    /// Reads a log, with one visit on each row and its state in this column.
    pub fn state(self, column: impl Into<String>) -> Self {
        Self { state: Some(column.into()), ..self }
    }

    /// The column that orders a log's visits: numbers or ISO dates. Without one, the file's order
    /// does.
    pub fn time(self, column: impl Into<String>) -> Self {
        Self { time: Some(column.into()), ..self }
    }

    /// The column that holds whole sequences such as `a > b > c`, where there are other columns.
    pub fn sequence(self, column: impl Into<String>) -> Self {
        Self { sequence: Some(column.into()), ..self }
    }

    /// The column that says how often a row's sequence was seen.
    pub fn weight(self, column: impl Into<String>) -> Self {
        Self { weight: Some(column.into()), ..self }
    }

    /// Says whether the first row holds headings.
    pub fn header(self, header: impl Into<Option<bool>>) -> Self {
        Self { header: header.into(), ..self }
    }

    /// Chooses the sheet of a workbook, by its name or its number from 1.
    pub fn sheet(self, sheet: impl Into<String>) -> Self {
        Self { sheet: Some(sheet.into()), ..self }
    }

    /// Leaves out broken rows and missing states, with a note. No move is counted across a missing
    /// state.
    pub fn ignore(self, ignore: bool) -> Self {
        Self { ignore, ..self }
    }
}
