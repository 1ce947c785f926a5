//! Charts and pages for bingo, tic-tac-toe and first links.

pub(crate) mod bingo;
#[cfg(feature = "links")]
mod links;
mod tictactoe;
