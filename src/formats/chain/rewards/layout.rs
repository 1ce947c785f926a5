//! Which columns of a table of rewards hold the states, and which the amounts.

use crate::error::{Cause, Error, Result};
use crate::formats::chain::names::{StateIndex, name_in};
use crate::formats::chain::vocabulary::{FIT_COLUMNS, FROM, ID, TO, WEIGHT, is_reward, is_total};
use crate::formats::grid::Row;
use crate::formats::words::{any_among, has_digit, is_among, is_number, words};

const LAYOUT: &str =
    "begin with the header state,cost or from,to,cost, with a column for each reward";

/// Where a table has its parts.
pub(super) struct Layout {
    /// `None` where the rows are the states in order, as in a matrix without names beside it.
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub rewards: Vec<(usize, String)>,
    /// The headings of the columns of words.
    pub remarks: Vec<String>,
    pub header: Option<Row<'static>>,
    pub first_line: usize,
    pub width: usize,
}

impl Layout {
    pub fn of(sample: &[Row], index: &StateIndex, is_own: bool) -> Result<Self> {
        let is_state = |cell: &str| index.find(cell).is_some();
        let is_data = |row: &Row| {
            // pandas heads a series with `0`.
            let is_header =
                is_among(&row.cell(0).to_lowercase(), "state from") || row.cells == ["", "0"];
            let has_amount = row.cells.len() > 1 && row.filled().any(is_amount);
            is_state(row.cell(0)) || has_amount && !is_header
        };
        // The header of a chain's own file may consist of states and numbers.
        let top =
            sample.iter().position(|row| is_own && row.filled().count() > 1).map_or(0, |at| at + 1);
        let first = (top..sample.len()).find(|&at| is_data(&sample[at]));
        let first =
            first.ok_or_else(|| Error::input("no row has a state and a number").fix(LAYOUT))?;
        let header =
            sample[..first].iter().rfind(|row| row.cells.len() > 1 || row.text().starts_with('"'));
        let below = &sample[first..];
        match header {
            Some(header) => Self::named(header, below, index, is_own),
            None => Self::unnamed(below, is_state),
        }
    }

    /// A state and an amount on each row, or two states that are no numbers and an amount.
    fn unnamed(rows: &[Row], is_state: impl Fn(&str) -> bool) -> Result<Self> {
        let first = &rows[0];
        let is_move = is_state(first.cell(1)) && !is_number(first.cell(1));
        let width = 2 + usize::from(is_move);
        if first.filled().count() != width {
            return Err(
                Error::new(Cause::Ambiguous, "the columns of rewards have no names").fix(LAYOUT)
            );
        }
        let (from, to, rewards) =
            (Some(0), is_move.then_some(1), vec![(width - 1, "reward".into())]);
        Ok(Self {
            from,
            to,
            rewards,
            remarks: Vec::new(),
            header: None,
            first_line: first.line,
            width,
        })
    }

    fn named(header: &Row, below: &[Row], index: &StateIndex, is_own: bool) -> Result<Self> {
        let mut names: Vec<&str> = header.cells.iter().map(|cell| &**cell).collect();
        if has_row_names(&names, below) {
            names.insert(0, "");
        }
        let columns = RewardColumns { names, below, index, is_own };
        let (from, to) = columns.of_states();
        let (remarks, amounts): (Vec<usize>, Vec<usize>) =
            columns.others(from, to).partition(|&at| columns.has_remarks(at));
        let rewards: Vec<_> = amounts.into_iter().map(|at| (at, columns.reward_name(at))).collect();
        check_names(&rewards, is_own)?;
        Ok(Self {
            from,
            to,
            rewards,
            remarks: remarks.into_iter().map(|at| columns.names[at].into()).collect(),
            header: Some(Row::of_cells(header.line, header.cells.iter().map(|cell| &**cell))),
            first_line: header.line + 1,
            width: columns.names.len(),
        })
    }
}

/// Whether a cell is written like `-3`, `1e3` or `$1,200`.
fn is_amount(cell: &str) -> bool {
    has_digit(cell) && !cell.contains(|c: char| c.is_alphabetic() && c != 'e' && c != 'E')
}

/// R puts no heading above the names of the rows, or above their numbers.
fn has_row_names(names: &[&str], below: &[Row]) -> bool {
    let is_longer =
        |row: &Row| row.cells.len() == names.len() + 1 && !row.cell(names.len()).is_empty();
    let is_numbered =
        |(row, number): (&Row, usize)| row.cell(0) == number.to_string() && !is_number(row.cell(1));
    let is_quoted = |row: &Row| row.text().starts_with('"');
    let is_corner = !is_reward(names[0]) && !below.iter().all(is_quoted)
        || any_among(&words(names[0]), "state from");
    below.iter().all(is_longer) && (!is_corner || below.iter().zip(1..).all(is_numbered))
}

/// The headings of a table, and its first rows.
struct RewardColumns<'a> {
    names: Vec<&'a str>,
    below: &'a [Row<'a>],
    index: &'a StateIndex<'a>,
    is_own: bool,
}

impl RewardColumns<'_> {
    fn cells(&self, at: usize) -> impl Iterator<Item = &str> {
        self.below.iter().map(move |row| row.cell(at)).filter(|cell| !cell.is_empty())
    }

    fn is_state(&self, cell: &str) -> bool {
        self.index.find(cell).is_some()
    }

    fn is_of_matrix(&self, at: usize) -> bool {
        self.is_own && self.is_state(self.names[at])
    }

    /// The column with a heading such as `next` or `next state`.
    fn headed(&self, list: &str) -> Option<usize> {
        (0..self.names.len()).filter(|&at| !self.is_of_matrix(at)).find(|&at| {
            let words = words(self.names[at]);
            any_among(&words, list)
                && words.iter().all(|word| is_among(word, list) || word == "state")
        })
    }

    /// The columns of a row's state and of the end of its move: by their headings, or their cells.
    fn of_states(&self) -> (Option<usize>, Option<usize>) {
        // In `state,before,after`, the last two are rewards.
        let has_state = self.names.iter().any(|name| name.eq_ignore_ascii_case("state"));
        let to = self.headed(TO).filter(|_| !has_state || self.headed(FROM).is_none());
        let mut others = (0..self.names.len()).filter(|&at| Some(at) != to);
        let has_names =
            |&at: &usize| self.cells(at).any(|cell| self.is_state(cell) && !is_number(cell));
        let from =
            (to.and(self.headed(FROM)).or(self.headed("state").filter(|&at| Some(at) != to)))
                .or(others.clone().find(has_names))
                .or(others
                    .find(|&at| self.cells(at).next().is_some())
                    .filter(|&at| !self.is_of_matrix(at)));
        let is_end = |at: &usize| has_names(at) && self.cells(*at).all(|cell| self.is_state(cell));
        (from, to.or(from.map(|from| from + 1).filter(is_end)))
    }

    /// The columns that hold something, and neither states, an index nor the chain itself.
    fn others(&self, from: Option<usize>, to: Option<usize>) -> impl Iterator<Item = usize> {
        let (names, all) = (&self.names, 0..self.names.len());
        let has_word = |word| all.clone().find(|&at| any_among(&words(names[at]), word));
        let weight = WEIGHT.split_whitespace().find_map(has_word);
        all.filter(move |&at| {
            let is_of_chain = match to {
                Some(_) => {
                    Some(at) == weight || names.starts_with(&FIT_COLUMNS) && at < FIT_COLUMNS.len()
                }
                None => self.is_state(names[at]) || is_total(names[at]),
            };
            let is_index =
                Some(at) < from && words(names[at]).iter().all(|word| is_among(word, ID));
            let is_empty = names[at].is_empty() && self.cells(at).next().is_none();
            !([from, to].contains(&Some(at)) || is_index || is_empty || self.is_own && is_of_chain)
        })
    }

    fn has_remarks(&self, at: usize) -> bool {
        !is_reward(self.names[at])
            && self.cells(at).next().is_some()
            && !self.cells(at).any(is_amount)
    }

    fn reward_name(&self, at: usize) -> String {
        match self.names[..] {
            ["" | "state", "0"] => "reward".into(),
            _ => name_in(self.names[at]).into(),
        }
    }
}

fn check_names(rewards: &[(usize, String)], is_own: bool) -> Result<()> {
    let message = match rewards.iter().find(|(_, name)| name.is_empty() || name == "state") {
        Some((at, _)) => format!("column {} has no name that a reward can take", at + 1),
        None if rewards.is_empty() && is_own => {
            "there is no column of rewards beside the chain".into()
        }
        None if rewards.is_empty() => "there is no column of rewards".into(),
        None => return Ok(()),
    };
    Err(Error::new(Cause::Syntax, message).fix(LAYOUT))
}
