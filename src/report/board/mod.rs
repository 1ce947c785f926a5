//! The illustrated report on a board.
//!
//! A [`Study`] solves everything once. [`findings`] puts it into words and [`page`] lays it out.

pub(crate) mod curves;
mod findings;
mod hazards;
pub(crate) mod heat_map;
mod jump_art;
mod jump_findings;
pub(super) mod layout;
mod live;
mod sections;
mod study;
pub(super) mod words;

pub(crate) use sections::report;
