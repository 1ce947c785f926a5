//! Tables and reports for bingo, tic-tac-toe and first links.

pub(crate) mod bingo;
#[cfg(feature = "links")]
pub(crate) mod links;
pub(crate) mod tictactoe;
