//! The answers of the design commands, as tables and charts.

pub(crate) mod compare;
pub(crate) mod fair;
pub(crate) mod jumps;
pub(crate) mod sweep;
pub(crate) mod tune;
