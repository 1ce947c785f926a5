//! Other games that are usually settled by simulation or by crawling.

pub mod bingo;
pub mod links;
pub mod tictactoe;
pub(crate) mod topcoder;
