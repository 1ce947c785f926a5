//! The answers of the design commands, as tables and charts.

pub(crate) mod compare;
pub(crate) mod fair;
pub(crate) mod jumps;
pub(crate) mod sweep;
pub(crate) mod tune;

use super::formats::json_value;
use super::table::{Cell, Table};

impl Table<'_> {
    /// Adds a member to the JSON object.
    fn detail(&mut self, name: &str, value: impl Into<Cell>) {
        self.details.insert(name.into(), json_value(&value.into()));
    }
}
