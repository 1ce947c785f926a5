//! What both kinds of file fill: the counts, and the account of what was not counted.

use super::options::FitOptions;
use crate::analysis::Fit;
use crate::analysis::chain::fit::MoveCounts;
use crate::error::{Cause, Error, Result};
use crate::formats::chain::names::Register;
use crate::formats::chain::vocabulary::is_missing;
use crate::formats::grid::Row;
use crate::note::{Note, NoteKind};
use crate::origin::Origin;
use crate::text::{counted, quoted};

pub(super) struct Tally<'a> {
    pub origin: Origin,
    pub options: &'a FitOptions,
    pub states: Register,
    pub counts: MoveCounts,
    pub notes: Vec<Note>,
    /// How many parts were left out, and the first of them.
    left_out: Option<(usize, String)>,
}

impl<'a> Tally<'a> {
    pub fn new(origin: &Origin, options: &'a FitOptions) -> Self {
        let (states, counts) = Default::default();
        Self { origin: origin.clone(), options, states, counts, notes: Vec::new(), left_out: None }
    }

    pub fn note(&self, kind: NoteKind, text: impl AsRef<str>) -> Note {
        Note::new(kind, format!("{}: {}", self.origin, text.as_ref()))
    }

    /// Notes how the first row was taken, where the file does not settle it.
    pub fn assume_header(&mut self, row: &Row, is_header: bool) {
        let (what, otherwise) = if is_header { ("a header", "no") } else { ("data", "yes") };
        let text = format!("line {} ({}) was taken as {what}", row.line, quoted(&row.text()));
        self.notes.push(self.note(NoteKind::Assumed, text).suggest("header", otherwise));
    }

    pub fn leave_out(&mut self, row: &Row) {
        let first = || (0, format!("line {} ({})", row.line, quoted(&row.text())));
        self.left_out.get_or_insert_with(first).0 += 1;
    }

    /// Refuses a row, or leaves out what is wrong with it if the options say so.
    pub fn not_understood(&mut self, row: &Row, why: &str, fix: &str) -> Result<()> {
        if self.options.ignore {
            self.leave_out(row);
            return Ok(());
        }
        Err(Error::new(Cause::NotUnderstood, format!("{} {why}", quoted(&row.text())))
            .at(&self.origin.at_line(row.line))
            .fix(format!("{fix}; or have it left out"))
            .suggest("ignore", ""))
    }

    /// The state in a cell. `None` is a missing one, which breaks its sequence.
    #[inline]
    pub fn state(&mut self, cell: &str, row: &Row) -> Result<Option<u32>> {
        if !is_gap(cell, row) {
            return Ok(Some(self.states.state(cell)));
        }
        let fix = "fill it in, or put a state called NA in double quotes";
        self.not_understood(row, "has a missing state", fix).map(|()| None)
    }

    /// With `by_name` the states are sorted, so that the order of the rows does not show.
    pub fn finish(mut self, by_name: bool) -> Result<Fit> {
        if let Some((count, first)) = &self.left_out {
            let others = format!(" and {}", counted(count - 1, "later part"));
            let text = format!("not used: {first}{}", if *count > 1 { &others } else { "" });
            self.notes.push(self.note(NoteKind::Unused, text));
        }
        let mut states: Vec<(u32, String)> = (0..).zip(self.states.into_names()).collect();
        if by_name {
            let number = |name: &str| name.parse().unwrap_or(i64::MAX);
            states.sort_by_cached_key(|(_, name)| (number(name), name.clone()));
        }
        self.counts.finish(states, self.notes).map_err(|error| error.at(&self.origin))
    }
}

/// Whether a cell is empty or a missing value. In double quotes, `NA` is a name.
#[inline]
pub(super) fn is_gap(cell: &str, row: &Row) -> bool {
    cell.is_empty()
        || (is_missing(cell) || cell == "NULL") && !row.text().contains(&format!("\"{cell}\""))
}

/// Whether a row is a comment or a ruled line. `#12` and `-` may be names.
#[inline]
pub(super) fn is_aside(row: &Row) -> bool {
    if row.cell(0).starts_with(char::is_alphanumeric) {
        return false;
    }
    let text = row.text();
    let is_name = text.chars().nth(1).is_some_and(char::is_alphanumeric)
        && (row.filled().count() > 1 || text.contains('>'));
    let is_rule = text.chars().all(|c| "-=+:| \t".contains(c))
        && (text.contains("---") || text.contains("==="));
    row.is_comment() && !is_name || is_rule
}
