//! Rows of cells, from text with any usual separator, from a stream of it, or from a sheet.

mod cells;
mod rows;
mod separator;
#[cfg(feature = "links")]
mod stream;

pub(super) use rows::{Grid, Row, Rows};
#[cfg(feature = "links")]
pub(super) use {cells::SPACES, stream::GridStream};
