//! The user's answers to what a board file leaves open.

use crate::error::{Error, Result};
use crate::origin::Origin;

/// How to read a board file that is unclear by itself. The default assumes nothing.
///
/// ```
/// let mut options = chutes::BoardReadOptions::default();
/// options.jump_columns = vec![(2, 3)];
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BoardReadOptions {
    /// A workbook's sheet, by its name or its tab's number from 1, or one of several boards in
    /// JSON, YAML or TOML.
    pub sheet: Option<String>,
    /// The columns of a table that hold a jump's start and end, counted from 1. Several pairs read
    /// several jumps from each row.
    pub jump_columns: Vec<(usize, usize)>,
    /// The square of the first entry, 0 or 1, in a list with an entry for each square.
    pub first_square: Option<u8>,
    /// Leaves out each part that is [not understood](crate::Cause::NotUnderstood), with a note in
    /// place of the error.
    pub ignore: bool,
}

impl BoardReadOptions {
    pub(super) fn check(&self) -> Result<()> {
        if self.jump_columns.iter().any(|&(from, to)| from == 0 || to == 0 || from == to) {
            return Err(Error::input("a jump needs two different columns, counted from 1")
                .at(&Origin::setting("jump-columns"))
                .fix("give the column of its start and that of its end, as in 2,3"));
        }
        if let Some(first @ 2..) = self.first_square {
            return Err(Error::input(format!("a list of squares cannot begin on {first}"))
                .at(&Origin::setting("first-square"))
                .fix("use 0 or 1"));
        }
        Ok(())
    }
}
