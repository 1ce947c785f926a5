//! A log: one visit on each row.
//!
//! Without times, moves are counted as the rows go by. With them, each visit takes 24 bytes until
//! all are sorted.

use std::borrow::Cow;

use rayon::slice::ParallelSliceMut;

use super::columns::LogColumns;
use super::tally::{Tally, is_gap};
use super::time::{self, TimeKey, TimeKind};
use crate::error::{Cause, Error, Result};
use crate::formats::chain::names::Register;
use crate::formats::chain::vocabulary::LOG_TIME;
use crate::formats::grid::{Grid, Row};
use crate::formats::words::{any_among, words};
use crate::memory;
use crate::note::NoteKind;
use crate::text::{counted, quoted};

/// In place of a state that is missing.
const GAP: u32 = u32::MAX;

/// Ordered as they are to be sorted: ties keep the order of the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    id: u32,
    time: i64,
    finer_time: i32,
    line: u32,
    state: u32,
}

pub(super) struct Log {
    columns: LogColumns,
    ids: Register,
    /// Without times, the latest state of each sequence.
    latest: Vec<u32>,
    visits: Vec<Visit>,
    /// The kind of the first time, and its line.
    first_time: Option<(TimeKind, usize)>,
}

impl Log {
    /// `columns` are those of the id, the state and the time.
    pub fn new(columns: LogColumns) -> Self {
        let (ids, latest, visits) = Default::default();
        Self { columns, ids, latest, visits, first_time: None }
    }

    pub fn add(&mut self, grid: Grid, tally: &mut Tally) -> Result<()> {
        let (mut rows, mut ids) = (grid.rows(), Vec::new());
        while let Some(row) = rows.next()? {
            if self.columns.admit(row, tally)? {
                self.add_row(row, &mut ids, tally)
                    .map_err(|error| error.at(&grid.origin.at_line(row.line)))?;
            }
        }
        // In a loop of their own, the searches wait for memory together and not in turn.
        for (index, cell) in (self.visits.len() - ids.len()..).zip(&ids) {
            self.visits[index].id = self.sequence(Some(cell));
        }
        Ok(())
    }

    /// The number of the sequence with this id.
    #[inline]
    fn sequence(&mut self, id: Option<&str>) -> u32 {
        let id = id.map_or(0, |id| self.ids.state(id));
        if id as usize == self.latest.len() {
            self.latest.push(GAP);
        }
        id
    }

    /// The id of a visit with a time goes to `ids`, to be numbered later.
    #[inline]
    fn add_row<'a>(
        &mut self,
        row: &Row<'a>,
        ids: &mut Vec<Cow<'a, str>>,
        tally: &mut Tally,
    ) -> Result<()> {
        let [id, state, time] =
            [0, 1, 2].map(|part| self.columns.places[part].map(|at| row.cell(at)));
        for (cell, why) in [(id, "has no id"), (time, "has no time")] {
            if cell.is_some_and(|cell| is_gap(cell, row)) {
                return tally.not_understood(row, why, "fill it in, or remove the row");
            }
        }
        let state = tally.state(state.unwrap_or_default(), row)?.unwrap_or(GAP);
        let Some(time) = time else {
            let id = self.sequence(id);
            count(std::mem::replace(&mut self.latest[id as usize], state), state, tally);
            return Ok(());
        };
        let (time, finer_time) = self.time(time, row.line)?;
        if self.visits.len() == self.visits.capacity() {
            memory::check_available(size_of_val(&self.visits[..]) as f64, "sorting this log")
                .map_err(|error| {
                    error.fix("sort the log by time beforehand, and name no column of times")
                })?;
        }
        // Without a column of ids, all visits share the empty one.
        ids.push(self.columns.places[0].map_or_else(Cow::default, |at| row.cells[at].clone()));
        self.visits.push(Visit { id: 0, time, finer_time, line: row.line as u32, state });
        Ok(())
    }

    #[inline]
    fn time(&mut self, text: &str, line: usize) -> Result<TimeKey> {
        let (kind, key) = time::read(text)?;
        let (first, first_line) = *self.first_time.get_or_insert((kind, line));
        if kind == first {
            return Ok(key);
        }
        let (text, kind, first) = (quoted(text), kind.in_words(), first.in_words());
        let message =
            format!("the time {text} is {kind}, and that on line {first_line} is {first}");
        Err(Error::new(Cause::Ambiguous, message)
            .fix("write all times in one way, so that they can be ordered"))
    }

    pub fn finish(mut self, tally: &mut Tally) {
        tally.counts.sequences = self.latest.len() as u64;
        self.visits.par_sort_unstable();
        // How many pairs share a time, and the first: with two states, and with one.
        let mut ties = [(0, (u32::MAX, 0)); 2];
        for pair in self.visits.windows(2).filter(|pair| pair[0].id == pair[1].id) {
            let (a, b) = (pair[0], pair[1]);
            count(a.state, b.state, tally);
            if (a.time, a.finer_time) == (b.time, b.finer_time) {
                let (count, first) = &mut ties[usize::from(a.state == b.state)];
                (*count, *first) = (*count + 1, (a.line, b.line).min(*first));
            }
        }
        let meanings = [
            ("the same id and time", "they were taken in the order of the file"),
            ("the same id, time and state", "each was counted as a move that stays"),
        ];
        for ((count, (a, b)), (shared, taken)) in ties.into_iter().zip(meanings) {
            if count > 0 {
                let pairs = counted(count, "pair");
                let text =
                    format!("{pairs} of rows with {shared}, first on lines {a} and {b}: {taken}");
                tally.notes.push(tally.note(NoteKind::Assumed, text));
            }
        }
        self.note_unused_columns(tally);
    }

    fn note_unused_columns(&self, tally: &mut Tally) {
        let time = self.columns.unused().find(|name| any_among(&words(name), LOG_TIME));
        if let Some(name) = time.filter(|_| tally.options.time.is_none()) {
            let text =
                format!("visits were taken in the order of the file, not of {}", quoted(name));
            tally.notes.push(tally.note(NoteKind::Assumed, text).suggest("time", name));
        }
        if tally.options.id.is_none() && self.columns.unused().next().is_some() {
            let note = tally.note(NoteKind::Assumed, "all rows were taken as one sequence");
            tally.notes.push(note.suggest("id", "COLUMN"));
        }
    }
}

#[inline]
fn count(from: u32, to: u32, tally: &mut Tally) {
    if from != GAP && to != GAP {
        tally.counts.add(from, to, 1);
    }
}
