//! Exact answers about games of chance.

#![warn(missing_docs)]
#![deny(unsafe_code)]
// Much of the crate serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod board;
mod chain;
#[cfg(feature = "cli")]
mod cli;
mod design;
mod error;
mod fraction;
mod games;
mod input;
mod joint;
#[cfg(feature = "cli")]
mod output;
mod progress;
mod race;
mod sim;
mod text;

pub use analysis::{Length, Moments, Odds, Square, Squares};
pub use board::{Board, BoardBuilder, Finish, Occupied, Penalty};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use error::{Error, ErrorKind, Result};
