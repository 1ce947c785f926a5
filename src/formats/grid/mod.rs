//! Rows of cells, from text with any usual separator, from a stream of it, or from a sheet.

mod cells;
mod rows;
mod separator;
mod stream;

pub(super) use cells::SPACES;
pub(super) use rows::{Grid, Row, Rows};
pub(super) use separator::SEPARATORS;
pub(super) use stream::GridStream;
