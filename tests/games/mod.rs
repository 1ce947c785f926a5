//! Bingo, first links, tic-tac-toe and TopCoder.

mod bingo;
mod links;
mod tictactoe;
mod topcoder;
