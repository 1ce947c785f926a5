//! The largest boards that are accepted. Each is far above real use.

pub(crate) const HIGHEST_SQUARE: u32 = 20_000_000;
pub(crate) const MAX_PLAYERS: usize = 1_000;
/// The tokens of one player.
pub(crate) const MAX_TOKENS: u32 = 100;
/// Forks, and also the dice of a choice.
pub(crate) const MAX_FORKS: usize = 1_000;
pub(crate) const MAX_DICE: u32 = 100;
/// Different totals of one throw, and so also the sides of a die.
pub(crate) const MAX_TOTALS: usize = 10_000;
pub(crate) const MAX_MISSED_TURNS: u32 = 1_000;
pub(crate) const MAX_ROLLS: u32 = 100;
pub(crate) const MAX_MOVE_AGAIN_SQUARES: usize = 1_000;
pub(crate) const MAX_EVENTS: usize = 100_000;
/// Decks, and also tags.
pub(crate) const MAX_NAMES: usize = 1_000;
/// The cards of one deck.
pub(crate) const MAX_CARDS: u64 = 1_000_000;
/// Squares times the different throws of the dice.
pub(crate) const MAX_MOVES: u64 = 250_000_000;
