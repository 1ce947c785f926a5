//! The largest boards that are accepted. Each is far above real use.

pub(crate) const HIGHEST_SQUARE: u32 = 20_000_000;
pub(crate) const MOST_PLAYERS: usize = 1_000;
pub(crate) const MOST_DICE: u32 = 100;
/// Different totals of one throw, and so also the sides of a die.
pub(crate) const MOST_TOTALS: usize = 10_000;
pub(crate) const MOST_MISSED_TURNS: u32 = 1_000;
pub(crate) const MOST_ROLLS: u32 = 100;
pub(crate) const MOST_MOVE_AGAIN_SQUARES: usize = 1_000;
/// Squares times the different throws of the dice.
pub(crate) const MOST_MOVES: u64 = 250_000_000;
