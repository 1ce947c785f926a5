//! Results as tables, charts and pages.

pub(crate) mod board_tables;
pub(crate) mod chain;
pub(crate) mod chart;
pub(crate) mod check;
pub(crate) mod design;
pub(crate) mod files;
pub(crate) mod formats;
pub(crate) mod games;
pub(crate) mod matrix_files;
pub(crate) mod matrix_tables;
pub(crate) mod number;
pub(crate) mod page;
pub(crate) mod report;
pub(crate) mod rules;
pub(crate) mod simulation;
pub(crate) mod table;
pub(crate) mod terminal_board;
