//! Best play in a game of chance and choice.
//!
//! | part | where |
//! |---|---|
//! | the game's graph, and what is certain or impossible in it | [`arena`] |
//! | the best strategies in one class | [`strategy`] |
//! | proving bounds | [`bounds`] |
//! | all classes, and ties | [`optimum`] |
//! | the two questions | [`questions`] |

mod arena;
mod bounds;
mod optimum;
mod questions;
mod strategy;

pub use questions::BestPlay;
