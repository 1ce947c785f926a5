//! A [`Board`]'s illustrated report.

use crate::board::Board;
use crate::error::Result;
use crate::report::page::contents::Report;

impl Board {
    /// The whole report: findings, a board to play with, charts and tables.
    ///
    /// A part that would take too long is left out, and the report says so in its place.
    ///
    /// # Errors
    /// Not even one token's game can be solved, or the tokens affect each other and have too many
    /// positions.
    pub fn report(&self) -> Result<Report> {
        crate::report::board::report(self)
    }
}
