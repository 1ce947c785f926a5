//! Finding the columns that the caller named.

use super::tally::{Tally, is_aside};
use crate::error::{Cause, Error, Result};
use crate::formats::chain::vocabulary::{LOG_ID, LOG_STATE, LOG_TIME};
use crate::formats::grid::{Grid, Row};
use crate::formats::source::composed;
use crate::formats::words::{any_among, has_digit, words};
use crate::text::{listed, nearest, quoted};

/// A header is sought in this many rows.
const SAMPLE: usize = 40;

/// The top of a table with named columns.
pub(super) struct LogColumns {
    /// The column of each name that was given.
    pub places: Vec<Option<usize>>,
    /// Empty where there is no header.
    pub headings: Vec<String>,
    /// The cells that a row may fill.
    width: usize,
    first_line: usize,
    /// 1 where each row begins with a name that has no heading, as R writes it.
    shift: usize,
}

pub(super) fn sample(grid: Grid<'_>) -> Result<Vec<Row<'_>>> {
    let (mut rows, mut sample) = (grid.rows(), Vec::new());
    while let Some(row) = rows.next()?.filter(|_| sample.len() < SAMPLE) {
        sample.extend((!is_aside(row)).then(|| row.clone()));
    }
    Ok(sample)
}

/// The columns with this heading: as it is written, or else in any case.
fn headed(row: &Row, name: &str) -> Vec<usize> {
    let name = composed(name.trim().into());
    let matching = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..row.cells.len()).filter(|&at| test(row.cell(at))).collect()
    };
    let exact = matching(&|cell| cell == name);
    if exact.is_empty() {
        matching(&|cell| cell.to_lowercase() == name.to_lowercase())
    } else {
        exact
    }
}

fn numbered(row: &Row, name: &str) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < row.cells.len())
}

impl LogColumns {
    /// Whether some row near the top has all the headings among `names`.
    pub fn fit(grid: Grid, names: &[Option<&str>]) -> bool {
        sample(grid).is_ok_and(|sample| top_row(&sample, names).is_some())
    }

    pub fn find(grid: Grid, names: &[Option<&str>], tally: &mut Tally) -> Result<Self> {
        let sample = sample(grid)?;
        let at = top_row(&sample, names).ok_or_else(|| unknown(&sample, names).at(grid.origin))?;
        let (top, below) = (&sample[at], &sample[at + 1..]);
        let by_name = names.iter().flatten().any(|name| !is_digits(name));
        let is_header = by_name || tally.options.header.unwrap_or_else(|| is_header(top, below));
        if !by_name && tally.options.header.is_none() {
            tally.assume_header(top, is_header);
        }
        let has_row_name = |(row, number): (&Row, usize)| {
            row.cells.len() == top.cells.len() + 1 && row.cell(0) == number.to_string()
        };
        let shift = usize::from(by_name && below.iter().zip(1..).take(3).all(has_row_name));
        let mut places = Vec::new();
        for name in names {
            let found = name.map(|name| match headed(top, name)[..] {
                _ if is_digits(name) && (!by_name || numbered(top, name).is_some()) => {
                    Ok(numbered(top, name).unwrap_or_default())
                }
                [at] => Ok(at + shift),
                _ => Err(format!("several columns are headed {}", quoted(name))),
            });
            let found = found.transpose().and_then(|found| match found {
                Some(at) if places.contains(&found) => {
                    Err(format!("column {} was named for two purposes", at + 1))
                }
                _ => Ok(found),
            });
            places.push(found.map_err(|message| {
                let error = Error::new(Cause::Conflict, message).at(&grid.origin.at_line(top.line));
                error.fix("name a different column for each purpose, if need be by its number")
            })?);
        }
        let headings = top.cells.iter().filter(|_| is_header).map(|cell| cell.to_string());
        let first_line = top.line + usize::from(is_header);
        let width = top.cells.len() + shift;
        Ok(Self { places, headings: headings.collect(), width, first_line, shift })
    }

    /// Whether a row holds data. It accounts for the others.
    #[inline]
    pub fn admit(&self, row: &Row, tally: &mut Tally) -> Result<bool> {
        // Files that were joined repeat their header.
        if row.cells.iter().eq(&self.headings) || is_aside(row) {
            Ok(false)
        } else if row.line < self.first_line {
            tally.leave_out(row);
            Ok(false)
        } else if row.cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            let fix = "put a value with a separator in it in double quotes";
            tally.not_understood(row, "has more cells than the first row", fix).map(|()| false)
        } else {
            Ok(true)
        }
    }

    /// The headings of the columns that were not named.
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let is_unused = |(_, at): &(&String, usize)| !self.places.contains(&Some(*at));
        self.headings.iter().zip(self.shift..).filter(is_unused).map(|(name, _)| name.as_str())
    }
}

fn is_digits(name: &str) -> bool {
    name.parse::<usize>().is_ok()
}

/// The header or, where all columns are given by number, the first row that has them.
fn top_row(sample: &[Row], names: &[Option<&str>]) -> Option<usize> {
    let has =
        |row: &Row, name: &str| numbered(row, name).is_some() || !headed(row, name).is_empty();
    sample.iter().position(|row| names.iter().flatten().all(|name| has(row, name)))
}

/// Whether a row's cells never come again, and either name a log's parts or stand above digits.
fn is_header(top: &Row, below: &[Row]) -> bool {
    let column = |at: usize| below.iter().map(move |row| row.cell(at));
    let is_heading = |at: usize| {
        let words = words(top.cell(at));
        !has_digit(top.cell(at))
            && ([LOG_ID, LOG_STATE, LOG_TIME].iter().any(|list| any_among(&words, list))
                || column(at).all(has_digit))
    };
    let mut columns = 0..top.cells.len();
    columns.clone().all(|at| column(at).all(|cell| cell != top.cell(at))) && columns.any(is_heading)
}

fn unknown(sample: &[Row], names: &[Option<&str>]) -> Error {
    let lacking = |row: &Row| -> Vec<&str> {
        let is_lacking =
            |name: &&str| headed(row, name).is_empty() && numbered(row, name).is_none();
        names.iter().flatten().copied().filter(is_lacking).collect()
    };
    let Some(row) = sample.iter().min_by_key(|row| (lacking(row).len(), row.filled().count() < 2))
    else {
        return Error::input("it holds no rows").fix("check that this is the right file");
    };
    let name = lacking(row)[0];
    let fix = match nearest(name, row.filled()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!(
            "the columns are {}; a number from 1 will do too",
            listed(row.filled().map(quoted))
        ),
    };
    Error::new(Cause::UnknownName, format!("there is no column {}", quoted(name))).fix(fix)
}
