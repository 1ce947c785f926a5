//! The answers about a chain.

mod absorption;
mod fit;
mod long_run;
pub(crate) mod matrices;
mod removal;
mod rewards;
pub(crate) mod subject;

#[cfg(feature = "report")]
pub(crate) use absorption::by_state;
