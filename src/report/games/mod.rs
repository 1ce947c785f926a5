//! Charts and pages for bingo, tic-tac-toe and first links.

pub(crate) mod bingo;
mod links;
mod tictactoe;
