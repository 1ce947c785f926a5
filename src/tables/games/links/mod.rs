//! First links as tables, sentences and a report.

mod report;
mod sentences;
mod tables;

pub(crate) use report::page;
pub(crate) use tables::{
    busiest, by_article, by_distance, first_links, loops, path, rules, summary,
};
