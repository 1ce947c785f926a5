//! Results as charts and pages. Nothing is computed here.

pub(crate) mod board;
pub(crate) mod chain;
pub(crate) mod chart;
pub(crate) mod page;
pub(crate) mod terminal_board;
