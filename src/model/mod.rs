//! From a process, given as states and steps, to its Markov chain.
//!
//! | part | where |
//! |---|---|
//! | a process of the caller's own | [`Model`] |
//! | a game of chance and choice, and its solver | [`Game`], [`BestPlay`] |
//! | finding the states, and building the matrix | [`explorer`] |
//! | giving each state a number | [`numbering`] |

mod explorer;
mod game;
mod numbering;
mod play;
mod user;

pub(crate) use explorer::{StepOutcomes, explore, search};
pub use game::{Game, Node};
pub(crate) use numbering::{HashNumbering, Numbering};
pub use play::BestPlay;
pub use user::Model;
pub(crate) use user::explore_model;
