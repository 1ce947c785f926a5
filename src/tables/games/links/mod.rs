//! First links as tables and sentences.

pub(crate) mod sentences;
pub(crate) mod tables;
