//! Other games that are usually settled by simulation or by crawling.

pub mod bingo;
#[cfg(feature = "links")]
pub mod links;
pub mod tictactoe;
pub(crate) mod topcoder;
