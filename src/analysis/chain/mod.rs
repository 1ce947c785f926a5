//! The questions that people ask of a chain of their own.

pub(crate) mod matrices;
#[cfg(feature = "report")]
pub(crate) mod overview;
pub(crate) mod passage;
pub(crate) mod tokens;
