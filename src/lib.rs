//! Exact answers about games of chance: who wins, how long a game lasts, and where it is spent.
//! They come from each player's transition matrix, and nothing is simulated.
//!
//! ```
//! use chutes::Board;
//!
//! let board = Board::builtin("classic")?.edit().players(4).build()?;
//! let odds = board.odds()?;
//! assert!((odds.win[0] - 0.260078839221).abs() < 1e-12);
//! # Ok::<(), chutes::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | get a board | [`Board::builtin`], [`Board::read`], [`Board::builder`], [`Board::edit`] |
//! | ask about it | [`Board::odds`], [`Board::length`], [`Board::moments`], [`Board::squares`] |
//! | solve a chain of your own | [`MarkovChain`] |
//! | solve TopCoder's ChutesAndLadders | [`winning_chance`] |
//!
//! Bad input never panics. A question gets its answer with an error bound, or an [`Error`] that
//! names the cause.
//!
//! # Features
//!
//! - `cli` (default): the `chutes` command and its charts. A library user can turn it off.
//! - `lapack`: the command cross-checks fundamental matrices with LAPACK, which needs a system
//!   OpenBLAS. No answer changes.

#![warn(missing_docs)]
#![deny(unsafe_code)]
// Much of the crate serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

extern crate self as chutes;

mod analysis;
mod api;
mod board;
#[cfg(feature = "cli")]
#[path = "bin/chutes/mod.rs"]
mod cli;
mod design;
mod error;
mod formats;
mod fraction;
mod games;
mod markov;
mod note;
mod origin;
mod progress;
mod prose;
mod race;
#[cfg(feature = "report")]
mod report;
#[cfg(feature = "cli")]
mod tables;
mod text;
mod tree;

pub use analysis::{FirstPassage, Length, Moments, Odds, Square, Squares, Times};
pub use board::{Board, BoardBuilder, BoardSpec, Finish, Occupied, Penalty};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use error::{Cause, Error, ErrorKind, Result};
pub use formats::chain::{ChainFormat, ChainLayout, ChainReadOptions};
pub use formats::files::{SaveOptions, cancel_saves};
pub use formats::table::{Cell, Format, Table};
pub use games::topcoder::winning_chance;
pub use markov::named::{Class, MarkovChain};
pub use note::{Note, NoteKind, Suggestion};
#[cfg(feature = "report")]
pub use report::page::contents::{Finding, Report};
#[cfg(feature = "report")]
pub use report::{chart::Chart, terminal_board::terminal_board};
// The versions whose types `MarkovChain` takes and gives.
pub use {ndarray, sprs};
