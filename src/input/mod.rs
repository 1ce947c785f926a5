//! Files, as people write them, to boards and chains.
//!
//! A [`source`] becomes a [`table`] of cells or a [`tree`] of values. [`board`] and [`chain`]
//! give those their meaning.

pub(crate) mod board;
pub(crate) mod chain;
mod limits;
#[cfg(feature = "cli")]
pub(crate) mod links;
mod source;
mod table;
mod tree;
mod words;
