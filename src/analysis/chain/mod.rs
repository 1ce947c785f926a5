//! The questions that people ask of a chain of their own.

pub(crate) mod fit;
pub(crate) mod forecast;
pub(crate) mod long_run;
pub(crate) mod matrices;
#[cfg(feature = "report")]
pub(crate) mod over_time;
#[cfg(feature = "report")]
pub(crate) mod overview;
pub(crate) mod passage;
pub(crate) mod removal;
pub(crate) mod rewards;
pub(crate) mod state_matrix;
pub(crate) mod tokens;
