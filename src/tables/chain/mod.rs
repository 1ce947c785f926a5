//! The answers about a chain.

mod absorption;
pub(crate) mod matrices;
pub(crate) mod subject;

pub(crate) use absorption::by_state;
