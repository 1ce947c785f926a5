//! What a [`Board`] can be asked.

use crate::analysis::{self, Length, Moments, Odds, Squares};
use crate::board::Board;
use crate::error::Result;

impl Board {
    /// Each player's chance of winning.
    ///
    /// # Errors
    /// The game is past a limit on size, or beyond the range of `f64`.
    pub fn odds(&self) -> Result<Odds> {
        analysis::odds(self)
    }

    /// The mean and spread of the game's length. For one player this needs no rounds to be
    /// played, and is fast on millions of squares.
    ///
    /// # Errors
    /// The game is past a limit on size, or beyond the range of `f64`.
    pub fn moments(&self) -> Result<Moments> {
        analysis::moments(self)
    }

    /// The [`moments`](Self::moments), with the shortest game, the mode and quantiles.
    ///
    /// # Errors
    /// The game is past a limit on size, or beyond the range of `f64`.
    pub fn length(&self) -> Result<Length> {
        analysis::length(self)
    }

    /// How often each square is visited, and how far it is from the goal.
    ///
    /// # Errors
    /// The game is past a limit on size, or beyond the range of `f64`.
    pub fn squares(&self) -> Result<Squares> {
        analysis::squares(self)
    }
}
