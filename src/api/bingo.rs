//! The page of a bingo hall.

use crate::error::Result;
use crate::games::bingo::Bingo;
use crate::report::games::bingo;
use crate::report::page::contents::Report;

impl Bingo {
    /// A page about a hall of `cards` cards, beside halls of 1 to 100,000.
    ///
    /// # Errors
    /// `cards` is not from 1 to 100,000.
    pub fn report(&self, cards: u32) -> Result<Report> {
        Ok(bingo::report(&self.first_win(cards)?, &self.halls(cards)?))
    }
}
