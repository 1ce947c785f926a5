//! Other games that are usually settled by simulation or by crawling.

pub(crate) mod bingo;
pub(crate) mod links;
pub(crate) mod tictactoe;
pub(crate) mod topcoder;
