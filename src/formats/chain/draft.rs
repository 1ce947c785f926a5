//! A chain's numbers as they were written, and the account of the rest of its file.

use super::options::{ChainLayout, ChainReadOptions};
use super::weight::{self, Weight};
use crate::error::{Cause, Error, Result};
use crate::formats::grid::Row;
use crate::formats::limits::{MAX_STATES, MAX_UNMENTIONED_STATES};
use crate::fraction::Fraction;
use crate::markov::named::Names;
use crate::note::{Note, NoteKind};
use crate::origin::Origin;
use crate::text::{counted, grouped, listed, quoted};

/// In characters. A longer leading comment is a licence or a log.
const LONGEST_DESCRIPTION: usize = 1_000;

#[derive(Clone)]
pub(super) struct ChainDraft<'a> {
    pub origin: Origin,
    pub options: &'a ChainReadOptions,
    pub states: usize,
    pub names: Names,
    pub labels: Vec<(String, Vec<usize>)>,
    /// Whether a `.lab` file beside this one belongs to it.
    pub takes_label_file: bool,
    pub entries: Vec<Entry>,
    /// Each entry exactly, if the options ask for that.
    pub exact: Vec<Fraction>,
    /// `None` for a matrix that may be by rows or by columns.
    pub layout: Option<ChainLayout>,
    pub meaning: Meaning,
    pub points: PointMeaning,
    pub notes: Vec<Note>,
    /// What was assumed about the shape. It may be why the sums are wrong.
    pub assumptions: Vec<String>,
    /// The file's leading comments and titles.
    pub titles: Vec<String>,
    /// The parts that were left out, as they are to be listed.
    unused: Vec<String>,
}

/// What the file says that its numbers are.
#[derive(Clone)]
pub(super) enum Meaning {
    ProbabilitiesOrCounts,
    /// They stand in a column with this name, which says nothing known.
    Unknown(String),
    /// The format is also used for chains in continuous time.
    ProbabilitiesOrRates,
}

/// What a point in a number means. Among counts, `1.200` may be 1200.
#[derive(Clone)]
pub(super) enum PointMeaning {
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

impl<'a> ChainDraft<'a> {
    pub fn new(origin: &Origin, options: &'a ChainReadOptions) -> Self {
        Self {
            origin: origin.clone(),
            options,
            states: 0,
            names: Names::Counted(0),
            labels: Vec::new(),
            takes_label_file: false,
            entries: Vec::new(),
            exact: Vec::new(),
            layout: options.layout,
            meaning: Meaning::ProbabilitiesOrCounts,
            points: PointMeaning::Decimal,
            notes: Vec::new(),
            assumptions: Vec::new(),
            titles: Vec::new(),
            unused: Vec::new(),
        }
    }

    pub fn at(&self, line: usize) -> Origin {
        self.origin.at_line(line)
    }

    /// Notes what was assumed.
    pub fn assume(&mut self, text: &str) {
        self.assume_unless(text, &[]);
    }

    /// Notes what was assumed, with the settings that would say otherwise.
    pub fn assume_unless(&mut self, text: &str, settings: &[(&'static str, &str)]) {
        let note = Note::new(NoteKind::Assumed, format!("{}: {text}", self.origin));
        self.notes
            .push(settings.iter().fold(note, |note, (name, value)| note.suggest(name, value)));
        self.assumptions.push(text.into());
    }

    /// Leaves out a part that cannot change the answer.
    pub fn leave_out(&mut self, part: String) {
        self.unused.push(part);
    }

    /// Leaves out a part that may hold rewards. It needs no note if they are read too.
    pub fn leave_out_rewards(&mut self, part: String) {
        self.unused.extend((!self.options.rewards).then_some(part));
    }

    pub fn leave_out_row(&mut self, row: &Row) {
        self.leave_out(format!("line {} ({})", row.line, quoted(&row.text())));
    }

    /// Leaves out a title, which also describes the chain.
    pub fn leave_out_title(&mut self, row: &Row) {
        self.titles.push(row.filled().collect::<Vec<_>>().join(" "));
        self.leave_out_row(row);
    }

    /// Refuses a part that could change the answer, or leaves it out if the options say so.
    pub fn not_understood(&mut self, part: &str, why: &str, line: usize, fix: &str) -> Result<()> {
        if self.options.ignore {
            self.leave_out(format!("{part} on line {line}"));
            return Ok(());
        }
        Err(Error::new(Cause::NotUnderstood, format!("{part} {why}"))
            .at(&self.at(line))
            .fix(format!("{fix}; or have it left out"))
            .suggest("ignore", ""))
    }

    pub fn note_unused(&mut self) {
        if !self.unused.is_empty() {
            let text = format!("{}: not used: {}", self.origin, listed(&self.unused));
            self.notes.push(Note::new(NoteKind::Unused, text));
        }
    }

    /// Takes a comment above the chain as a part of its description.
    pub fn add_comment(&mut self, comment: &str) {
        self.titles.push(comment.trim_start_matches(['#', '%', '/']).trim().into());
    }

    pub fn description(&self) -> Option<String> {
        let has_words = |title: &&String| title.contains(char::is_alphabetic);
        let lines: Vec<&str> = self.titles.iter().filter(has_words).map(String::as_str).collect();
        let text = lines.join(" ");
        let end = text.char_indices().nth(LONGEST_DESCRIPTION);
        let text = end.map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]));
        (!text.is_empty()).then_some(text)
    }

    /// Adds the number in a cell, which may be blank.
    #[inline]
    pub fn add(&mut self, from: u32, to: u32, cell: &str, line: usize) -> Result<()> {
        if matches!(cell, "" | "0" | "-" | "." | "–" | "—" | "·") {
            return Ok(());
        }
        self.add_number(from, to, cell, line).map_err(|error| error.at(&self.at(line)))
    }

    /// As [`add`](Self::add), once the states have their names.
    #[inline]
    pub fn add_named(&mut self, from: u32, to: u32, cell: &str, line: usize) -> Result<()> {
        self.add(from, to, cell, line).map_err(|error| error.in_state(self.names.of(from as usize)))
    }

    fn add_number(&mut self, from: u32, to: u32, cell: &str, line: usize) -> Result<()> {
        let weight = Weight::read(cell)?;
        if self.options.normalize && weight::may_be_thousands(cell, ',') {
            return Err(unclear_mark("comma", cell)
                .fix("save the numbers without thousands separators, and with a decimal point"));
        }
        if !matches!(self.points, PointMeaning::Decimal) && cell.contains('.') {
            self.see_point(cell, line);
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

    fn see_point(&mut self, cell: &str, line: usize) {
        if !weight::may_be_thousands(cell, '.') {
            self.points = PointMeaning::Decimal;
        } else if matches!(self.points, PointMeaning::Unseen) {
            let fix = format!(
                "save the numbers without thousands separators; if it marks decimals, write {cell}0"
            );
            self.points =
                PointMeaning::Unclear(unclear_mark("point", cell).at(&self.at(line)).fix(fix));
        }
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

    /// Refuses a file that has more or fewer of something than it says on a line.
    pub fn check_count(&self, what: &str, stated: usize, found: usize, line: usize) -> Result<()> {
        if stated == found {
            return Ok(());
        }
        let (stated, found) = (grouped(stated as u64), grouped(found as u64));
        let message = format!("this line promises {stated} {what}, and the file has {found}");
        Err(Error::new(Cause::Conflict, message)
            .at(&self.at(line))
            .fix("check that the file is complete, or correct the count"))
    }

    /// A count, or the number of a state, in a format that has only digits there.
    #[inline]
    pub fn whole(&self, word: &str, row: &Row) -> Result<usize> {
        word.parse().map_err(|_| {
            let message =
                format!("{} is not a whole number, in {}", quoted(word), quoted(&row.text()));
            Error::new(Cause::Syntax, message)
                .at(&self.at(row.line))
                .fix("write sizes and states in digits")
        })
    }

    /// The state with this number, among `states` that count from `first`.
    #[inline]
    pub fn numbered(&self, word: &str, row: &Row, first: usize, states: usize) -> Result<u32> {
        let number = self.whole(word, row)?;
        let state = number.checked_sub(first).filter(|&state| state < states);
        state.map(|state| state as u32).ok_or_else(|| {
            Error::input(format!("state {number} is not from {first} to {}", first + states - 1))
                .at(&self.at(row.line))
                .in_state(number)
                .fix(format!(
                    "number the states from {first}, and check how many the file says there are"
                ))
        })
    }
}

fn unclear_mark(mark: &str, cell: &str) -> Error {
    let message = format!("the {mark} in {} may mark thousands or decimals", quoted(cell));
    Error::new(Cause::Ambiguous, message)
}
