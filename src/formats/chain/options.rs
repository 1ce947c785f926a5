//! What a caller says about a chain file, where the file leaves it open.

use std::str::FromStr;

use crate::error::{Cause, Error, Result};
use crate::text::quoted;

/// How to read a chain file, where the file leaves it open.
///
/// ```
/// use chutes::{ChainLayout, ChainReadOptions};
///
/// let counts = ChainReadOptions::new().normalize(true).layout(ChainLayout::Columns);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ChainReadOptions {
    pub(crate) normalize: bool,
    pub(crate) exact: bool,
    pub(crate) layout: Option<ChainLayout>,
    pub(crate) header: Option<bool>,
    pub(crate) sheet: Option<String>,
    pub(crate) ignore: bool,
    pub(crate) rewards: bool,
}

impl ChainReadOptions {
    /// Everything as the file shows it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Divides each state's numbers by their sum, as for counts.
    pub fn normalize(self, normalize: bool) -> Self {
        Self { normalize, ..self }
    }

    /// Also keeps the chain in fractions, with decimals taken as exact. Its tables show fractions.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Says where a table has the moves out of a state.
    pub fn layout(self, layout: impl Into<Option<ChainLayout>>) -> Self {
        Self { layout: layout.into(), ..self }
    }

    /// Says whether a table's first row holds names.
    pub fn header(self, header: impl Into<Option<bool>>) -> Self {
        Self { header: header.into(), ..self }
    }

    /// Chooses the sheet of a workbook, by its name or its number from 1.
    pub fn sheet(self, sheet: impl Into<String>) -> Self {
        Self { sheet: Some(sheet.into()), ..self }
    }

    /// Leaves out, with a note, the parts that would be errors with [`Cause::NotUnderstood`].
    pub fn ignore(self, ignore: bool) -> Self {
        Self { ignore, ..self }
    }

    /// Passes over the rewards in the file, which [`Rewards::read`](crate::Rewards::read) is to take.
    pub fn rewards(self, rewards: bool) -> Self {
        Self { rewards, ..self }
    }
}

/// Where a table has the moves out of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChainLayout {
    /// In the state's row of a matrix.
    Rows,
    /// In the state's column of a matrix.
    Columns,
    /// One move on each row.
    Edges,
}

impl FromStr for ChainLayout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "rows" => Ok(Self::Rows),
            "columns" => Ok(Self::Columns),
            "edges" => Ok(Self::Edges),
            _ => Err(Error::new(Cause::UnknownName, format!("{} is not a layout", quoted(text)))
                .fix("choose one of: rows, columns, edges")),
        }
    }
}
