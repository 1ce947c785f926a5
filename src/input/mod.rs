//! Files, as people write them, to boards and chains.

pub(crate) mod board;
#[cfg(feature = "cli")]
pub(crate) mod links;
mod tree;
