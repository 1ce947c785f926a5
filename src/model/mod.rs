//! From a process, given as states and steps, to its Markov chain.
//!
//! | part | where |
//! |---|---|
//! | a process of the caller's own | [`Model`] |
//! | finding the states, and building the matrix | [`explorer`] |
//! | giving each state a number | [`numbering`] |

mod explorer;
mod numbering;
mod user;

pub(crate) use explorer::{explore, search};
pub(crate) use numbering::{HashNumbering, Numbering};
pub use user::Model;
pub(crate) use user::explore_model;
