//! A chain's numbers as they were written.

use super::names::Names;
use super::weight::{self, Weight};
use super::{ChainOptions, Layout};
use crate::error::{Error, Result};
use crate::formats::grid::Row;
use crate::formats::limits::{MAX_STATES, MAX_UNMENTIONED_STATES};
use crate::formats::words::is_number;
use crate::fraction::Fraction;
use crate::origin::Origin;
use crate::text::{counted, grouped, listed, quoted};

pub(super) struct Draft<'a> {
    pub origin: Origin,
    pub options: &'a ChainOptions,
    pub states: usize,
    pub names: Names,
    pub entries: Vec<Entry>,
    /// Each entry exactly, if the options ask for that.
    pub exact: Vec<Fraction>,
    /// `None` for a matrix that may be by rows or by columns.
    pub layout: Option<Layout>,
    /// The name of the column of weights, if it does not say that they are weights.
    pub guessed_column: Option<String>,
    pub points: Points,
    pub notes: Vec<String>,
    /// Lines that were passed over, as they are to be listed.
    unused: Vec<String>,
}

/// What a point in a number means. Among counts, `1.200` may be 1200.
pub(super) enum Points {
    Unseen,
    /// Every point so far may mark thousands.
    Unclear(Error),
    Decimal,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub from: u32,
    pub to: u32,
    pub line: u32,
    pub weight: Weight,
}

impl<'a> Draft<'a> {
    pub fn new(origin: &Origin, options: &'a ChainOptions) -> Self {
        Self {
            origin: origin.clone(),
            options,
            states: 0,
            names: Names::Counted(0),
            entries: Vec::new(),
            exact: Vec::new(),
            layout: options.layout,
            guessed_column: None,
            points: Points::Decimal,
            notes: Vec::new(),
            unused: Vec::new(),
        }
    }

    pub fn at(&self, line: usize) -> Origin {
        self.origin.at_line(line)
    }

    pub fn note(&mut self, note: &str) {
        self.notes.push(format!("{}: {note}", self.origin));
    }

    pub fn pass_over(&mut self, what: String) {
        self.unused.push(what);
    }

    pub fn pass_over_row(&mut self, row: &Row) {
        self.pass_over(format!("line {} ({})", row.line, quoted(&row.text())));
    }

    /// Says whether a row is a comment, and notes one that may be a state such as `#1`.
    pub fn skips_comment(&mut self, row: &Row) -> bool {
        if !row.is_comment() {
            return false;
        }
        let is_tight = row.cell(0).len() > 1 && !row.cell(0)[1..].starts_with([' ', '/', '#', '%']);
        if is_tight && row.filled().skip(1).any(is_number) {
            self.pass_over_row(row);
        }
        true
    }

    pub fn note_unused(&mut self) {
        if !self.unused.is_empty() {
            self.note(&format!("not used: {}", listed(&self.unused)));
        }
    }

    /// Adds the number in a cell, which may be blank.
    #[inline]
    pub fn add(&mut self, from: u32, to: u32, cell: &str, line: usize) -> Result<()> {
        if matches!(cell, "" | "0" | "-" | "." | "–" | "—" | "·") {
            return Ok(());
        }
        self.add_number(from, to, cell, line).map_err(|error| error.at(&self.at(line)))
    }

    fn add_number(&mut self, from: u32, to: u32, cell: &str, line: usize) -> Result<()> {
        let weight = Weight::read(cell)?;
        if self.options.normalize && weight::may_be_thousands(cell, ',') {
            return Err(unclear_mark("comma", cell)
                .fix("save the numbers without thousands separators, and with a decimal point"));
        }
        if !matches!(self.points, Points::Decimal) && cell.contains('.') {
            if !weight::may_be_thousands(cell, '.') {
                self.points = Points::Decimal;
            } else if matches!(self.points, Points::Unseen) {
                let fix = format!(
                    "save the numbers without thousands separators; if it marks decimals, write {cell}0"
                );
                self.points =
                    Points::Unclear(unclear_mark("point", cell).at(&self.at(line)).fix(fix));
            }
        }
        // A zero with a few decimals may be something that was rounded away.
        if weight.value > 0.0 || (1..=6).contains(&weight.places) {
            self.entries.push(Entry { from, to, line: line as u32, weight });
            if self.options.exact {
                self.exact.push(weight::exact(cell)?);
            }
        }
        Ok(())
    }

    /// Sets the number of states that a file claims, before anything is allocated for them.
    pub fn claim_states(&mut self, states: usize, entries: usize, line: usize) -> Result<()> {
        let claim = counted(states, "state");
        let error = if states == 0 {
            Error::input("the chain has no states").fix("check that the file is complete")
        } else if states > MAX_STATES {
            Error::limit(format!("{claim} are past the limit of {}", grouped(MAX_STATES as u64)))
                .fix("check the numbers on this line")
        } else if states > entries.saturating_mul(2).saturating_add(MAX_UNMENTIONED_STATES) {
            let limit = grouped(MAX_UNMENTIONED_STATES as u64);
            Error::limit(format!("of {claim}, more than the limit of {limit} are in no entry"))
                .fix("check the numbers on this line, and number the states without gaps")
        } else {
            self.states = states;
            return Ok(());
        };
        Err(error.at(&self.at(line)))
    }

    /// Refuses a file that has more or fewer entries than it says on a line.
    pub fn check_count(&self, stated: usize, found: usize, line: usize) -> Result<()> {
        if stated == found {
            return Ok(());
        }
        let (stated, found) = (grouped(stated as u64), grouped(found as u64));
        Err(Error::input(format!("this line promises {stated} entries, and the file has {found}"))
            .at(&self.at(line))
            .fix("check that the file is complete, or correct the count"))
    }

    /// A count, or the number of a state, in a format that has only digits there.
    pub fn whole(&self, row: &Row, column: usize) -> Result<usize> {
        row.cell(column).parse().map_err(|_| {
            Error::input(format!(
                "{} is not a whole number, in {}",
                quoted(row.cell(column)),
                quoted(&row.text())
            ))
            .at(&self.at(row.line))
            .fix("write sizes and states in digits")
        })
    }

    /// The state whose number is in a cell.
    #[inline]
    pub fn numbered_state(
        &self,
        row: &Row,
        column: usize,
        first: usize,
        states: usize,
    ) -> Result<u32> {
        let number = self.whole(row, column)?;
        match number.checked_sub(first).filter(|&state| state < states) {
            Some(state) => Ok(state as u32),
            None => Err(Error::input(format!(
                "state {number} is not from {first} to {}",
                first + states - 1
            ))
            .at(&self.at(row.line))
            .fix(format!(
                "number the states from {first}, and check how many the file says there are"
            ))),
        }
    }
}

fn unclear_mark(mark: &str, cell: &str) -> Error {
    Error::input(format!("the {mark} in {} may mark thousands or decimals", quoted(cell)))
}
