//! The illustrated report on a board: an overview of it, put into words and laid out.

pub(crate) mod curves;
mod drawing;
mod findings;
pub(crate) mod heat_map;
mod jump_art;
mod jump_findings;
pub(super) mod layout;
mod live;
pub(super) mod marks;
mod odds_chart;
mod sections;
pub(super) mod shading;
mod terms;
pub(super) mod words;

pub(crate) use sections::report;
