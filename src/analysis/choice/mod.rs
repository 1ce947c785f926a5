//! Games with choices, or with tokens that meet only on some squares, solved over whole positions.
//!
//! | step | where |
//! |---|---|
//! | what each player chooses | [`strategies`] |
//! | the chain that the game then is, and its solution | [`played`] |
//! | playing that chain's rounds | [`flow`] |
//! | what each choice in one position is worth | [`advice`] |

mod advice;
mod flow;
mod played;
pub(crate) mod ranked;
pub(crate) mod strategies;

pub(crate) use advice::advise;
pub use advice::{Advice, Decision, RatedChoice};
pub(crate) use played::{play, rounds};
