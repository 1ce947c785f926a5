//! A sequence on each row: `a > b > c`, or a state in each cell.

use hashbrown::HashSet;

use super::columns::{LogColumns, sample};
use super::tally::{Tally, is_aside, is_gap};
use crate::error::{Cause, Error, Result};
use crate::formats::chain::names::name_in;
use crate::formats::chain::vocabulary::{
    FROM, ID, LOG_ID, LOG_STATE, LOG_TIME, TO, WEIGHT, is_log_header,
};
use crate::formats::grid::{Grid, Row};
use crate::formats::words::{any_among, has_digit, is_number, words};
use crate::note::NoteKind;
use crate::text::quoted;

/// The states of `a > b`, `a -> b`, `a => b` or `a → b`. `A- > B` has the state `A-`.
fn steps(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split_inclusive(['>', '→']).map(|part| {
        let arrows = ["-->", "->", "=>", ">", "→"];
        let name = arrows.iter().find_map(|arrow| part.strip_suffix(arrow)).unwrap_or(part).trim();
        name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
    })
}

/// Whether a cell is a sequence. `>50` is a state.
pub(super) fn has_arrow(cell: &str) -> bool {
    steps(cell).filter(|name| !name.is_empty()).nth(1).is_some()
}

/// Counts one sequence `times` over. It may begin late and end early.
fn add<'c>(
    cells: impl Iterator<Item = &'c str>,
    times: u64,
    row: &Row,
    tally: &mut Tally,
) -> Result<()> {
    let (mut previous, mut gap) = (None, None);
    for cell in cells.skip_while(|cell| is_gap(cell, row)) {
        if is_gap(cell, row) {
            gap = Some(cell);
            continue;
        }
        if let Some(gap) = gap.take() {
            previous = tally.state(gap, row)?;
        }
        let state = tally.states.state(cell);
        if let Some(from) = previous.replace(state) {
            tally.counts.add(from, state, times);
        }
    }
    tally.counts.sequences += if previous.is_some() { times } else { 0 };
    Ok(())
}

/// A table whose `columns` are those of the id, the sequence and the weight. Without a column of
/// sequences, the states are in the cells that have no other purpose.
pub(super) fn read_columns(grid: Grid, columns: &LogColumns, tally: &mut Tally) -> Result<()> {
    let mut rows = grid.rows();
    while let Some(row) = rows.next()? {
        if !columns.admit(row, tally)? {
            continue;
        }
        let times = columns.places[2].map_or(Ok(1), |at| weight(row.cell(at)));
        let times = times.map_err(|error| error.at(&grid.origin.at_line(row.line)))?;
        let others = (0..row.cells.len()).filter(|&at| !columns.places.contains(&Some(at)));
        let others = others.map(|at| row.cell(at));
        match columns.places[1]
            .map(|at| row.cell(at))
            .or(others.clone().find(|cell| has_arrow(cell)))
        {
            Some(sequence) => add(steps(sequence), times, row, tally)?,
            None => add(others, times, row, tally)?,
        }
    }
    Ok(())
}

fn weight(cell: &str) -> Result<u64> {
    let whole = cell.strip_suffix(".0").unwrap_or(cell);
    whole.parse::<u32>().map(u64::from).map_err(|_| {
        Error::input(format!("{} is not a number of times", quoted(cell)))
            .fix("write a whole number from 0 to 4294967295, without separators")
    })
}

/// A file with nothing but sequences, and perhaps a header.
pub(super) fn read_plain(grid: Grid, tally: &mut Tally) -> Result<()> {
    let mut rows = grid.rows();
    while let Some(row) = rows.next()? {
        if !is_aside(row) && row.filled().any(has_arrow) {
            return read_arrows(grid, tally);
        }
    }
    read_cells(grid, tally)
}

fn read_arrows(grid: Grid, tally: &mut Tally) -> Result<()> {
    let (mut rows, mut is_first) = (grid.rows(), true);
    while let Some(row) = rows.next()? {
        if is_aside(row) || std::mem::take(&mut is_first) && tally.options.header == Some(true) {
            continue;
        }
        match row.filled().collect::<Vec<_>>()[..] {
            [sequence] => add(steps(sequence), 1, row, tally)?,
            _ if !row.filled().any(has_arrow) && tally.counts.sequences == 0 => {
                tally.leave_out(row)
            }
            _ => {
                let message =
                    format!("{} is not just one sequence with arrows", quoted(&row.text()));
                return Err(Error::new(Cause::Ambiguous, message)
                    .at(&grid.origin.at_line(row.line))
                    .fix("name the column of the sequences, and any that says how often each was seen; or put the line in double quotes")
                    .suggest("sequence", "COLUMN"));
            }
        }
    }
    Ok(())
}

fn read_cells(grid: Grid, tally: &mut Tally) -> Result<()> {
    let sample = sample(grid)?;
    let Some(top) = sample.iter().find(|row| row.filled().count() > 1) else {
        return Err(Error::input("no line has two states, so no move was found")
            .at(grid.origin)
            .fix("write each sequence on one line, as in a > b > c; or read the column as one sequence")
            .suggest("state", "1"));
    };
    let below = Below::of(grid, top.line)?;
    // After `id`, the numbers of the steps may be those of states or ids too.
    let is_new = |cell| !below.has(cell) || is_number(cell) && names_id(top.cell(0));
    let is_apart = top.filled().all(is_new) && below.rows > 0;
    let is_header = match tally.options.header {
        Some(stated) => stated,
        None if is_apart => {
            refuse_other_tables(top).map_err(|error| error.at(&grid.origin.at_line(top.line)))?;
            tally.assume_header(top, names_steps(top));
            names_steps(top)
        }
        None => false,
    };
    let has_ids = is_header && names_id(top.cell(0));
    if has_ids {
        tally.notes.push(tally.note(NoteKind::Assumed, "the first column was taken as ids"));
    } else if below.may_have_ids() {
        let text = "the first column was taken as states, though none of them comes twice";
        tally.notes.push(tally.note(NoteKind::Assumed, text).suggest("id", "1"));
    }
    let mut rows = grid.rows();
    while let Some(row) = rows.next()? {
        if !(is_aside(row) || is_header && row.cells == top.cells) {
            add(row.cells.iter().skip(usize::from(has_ids)).map(|cell| &**cell), 1, row, tally)?;
        }
    }
    Ok(())
}

/// The names in the rows below a line.
#[derive(Default)]
struct Below {
    rows: usize,
    first_column: HashSet<String>,
    elsewhere: HashSet<String>,
}

impl Below {
    fn of(grid: Grid, line: usize) -> Result<Self> {
        let (mut rows, mut below) = (grid.rows(), Self::default());
        let mut top = Vec::new();
        while let Some(row) = rows.next()? {
            if row.line == line {
                top = row.cells.clone();
            }
            // A header may be repeated, but so may a sequence of one state.
            let is_repeat = row.cells == top && names_steps(row);
            if row.line > line && !is_repeat && !is_aside(row) {
                below.rows += 1;
                for (at, cell) in row.cells.iter().enumerate() {
                    let names =
                        if at == 0 { &mut below.first_column } else { &mut below.elsewhere };
                    names.get_or_insert_with(&*name_in(cell), str::to_owned);
                }
            }
        }
        Ok(below)
    }

    fn has(&self, cell: &str) -> bool {
        self.first_column.contains(&*name_in(cell)) || self.elsewhere.contains(&*name_in(cell))
    }

    fn may_have_ids(&self) -> bool {
        let is_new = |name: &&String| !self.elsewhere.contains(*name);
        let new = self.first_column.iter().filter(is_new).count();
        self.rows > 1 && self.first_column.len() == self.rows && 2 * new > self.rows
    }
}

fn names_id(heading: &str) -> bool {
    let words = words(heading);
    heading.is_empty() || any_among(&words, ID) || any_among(&words, LOG_ID) || words == ["name"]
}

/// Whether a row is like `day1,day2,day3`, `id,2023,2024` or `from,to`.
fn names_steps(row: &Row) -> bool {
    let names: Vec<&str> =
        row.cells.iter().skip(usize::from(names_id(row.cell(0)))).map(|cell| &**cell).collect();
    let is_series = |pair: &[&str]| pair[0] != pair[1] && words(pair[0]) == words(pair[1]);
    matches!(names[..], [from, to] if any_among(&words(from), FROM) && any_among(&words(to), TO))
        || names.len() > 1
            && names.iter().all(|name| has_digit(name))
            && names.windows(2).all(is_series)
}

/// Refuses the header of a log, and that of a list of weighted moves.
fn refuse_other_tables(top: &Row) -> Result<()> {
    let heading = |list| top.filled().find(|cell| any_among(&words(cell), list));
    let header = quoted(&top.text());
    if let (Some(_), Some(_), Some(weight)) = (heading(FROM), heading(TO), heading(WEIGHT)) {
        return Err(Error::new(
            Cause::WrongKindOfFile,
            format!("{header} heads moves with weights, not sequences"),
        )
        .fix("if the weights are counts, name their column; otherwise this is a chain already")
        .suggest("weight", weight));
    }
    if names_steps(top) || !is_log_header(top.filled()) {
        return Ok(());
    }
    let time = heading(LOG_TIME).map(|name| format!(", and the time in {}", quoted(name)));
    let id = heading(LOG_ID).map_or("the id".into(), |name| format!("the id in {}", quoted(name)));
    Err(Error::new(
        Cause::Ambiguous,
        format!("{header} is the header of a log, with one visit on each row"),
    )
    .fix(format!("name its columns: the state, {id}{}", time.unwrap_or_default()))
    .suggest("state", heading(LOG_STATE).unwrap_or("COLUMN")))
}
