//! Matrices, with names above, beside, both or neither.
//!
//! A first pass makes an [`outline`] of each row. From those, [`header`] finds the rows of states,
//! [`extras`] sets aside what is no state, and [`names`] gives each column its state. A second pass
//! reads the numbers.

mod extras;
mod header;
mod names;
mod outline;

use hashbrown::HashSet;

use super::draft::ChainDraft;
use super::records::Records;
use crate::error::{Cause, Error, Result};
use crate::formats::grid::Row;
use crate::formats::words::{is_blank, is_number};
use crate::markov::named::Names;
use crate::text::{counted, listed, quoted};
use header::MatrixHeader;
use outline::{RowOutline, extent};

/// Where the numbers are.
struct Frame {
    rows: Vec<RowOutline>,
    /// Each column of numbers, with its state.
    columns: Vec<(usize, u32)>,
    /// The columns that every row has, from the first of the numbers.
    span: std::ops::Range<usize>,
    /// Whether a row may have a total or a remark after those.
    has_last_column: bool,
    /// The place of the header among the rows of data.
    header: Option<usize>,
}

pub(super) fn read(records: &Records, draft: &mut ChainDraft) -> Result<()> {
    let frame = frame(records, draft)?;
    draft.states = draft.names.listed().len().max(frame.rows.len());
    let top = frame.header.or(frame.rows.first().map(|row| row.index)).unwrap_or(0);
    let mut body = (0..).zip(&frame.rows).peekable();
    let mut rows = records.rows();
    for index in 0.. {
        let Some(row) = rows.next()? else { break };
        if let Some((from, outline)) = body.next_if(|(_, outline)| outline.index == index) {
            check_length(&frame, outline, row, records).map_err(|error| {
                error.at(&draft.at(row.line)).in_state(draft.names.of(from as usize))
            })?;
            for &(at, to) in &frame.columns {
                draft.add_named(from, to, row.cell(at), row.line)?;
            }
        } else if index < top {
            draft.leave_out_title(row);
        } else if frame.header != Some(index) {
            draft.leave_out_row(row);
        }
    }
    Ok(())
}

fn frame(records: &Records, draft: &mut ChainDraft) -> Result<Frame> {
    let mut rows = outline::outline(records)?;
    let mut header = header::take(&mut rows, records, draft)?;
    let has_last_column = extras::drop_totals(header.as_mut(), &mut rows, draft);
    let margin = extent(&rows).start;
    let has_row_names = has_row_names(&rows, has_last_column, header.as_ref());
    if has_row_names {
        rows.iter_mut().filter(|row| row.filled.start > margin).for_each(|row| row.name.clear());
    }
    let left = match &header {
        _ if has_row_names => margin + 1,
        Some(header) => header.outline.filled.start,
        None => unnamed_margin(&rows, records, draft)?,
    };
    let mut span = left..left + rows.len();
    if let Some(header) = &mut header {
        if has_row_names {
            take_corner(header, &rows, records);
            names::follow_labels(header, &mut rows, draft);
        }
        (left..).zip(&mut header.columns).for_each(|(at, column)| column.at = at);
        span.end = left + header.columns.len();
        extras::drop_strays(header, &mut rows, has_row_names, draft)?;
        names::check_names(
            header.columns.iter().map(|column| (&column.name, header.outline.line)),
            draft,
        )?;
    }
    if has_row_names {
        names::check_names(rows.iter().map(|row| (&row.name, row.line)), draft)?;
    }
    let columns = match &header {
        Some(header) => named_columns(header, &rows, has_row_names, draft)?,
        None => {
            check_square(&rows, left + usize::from(has_last_column), draft)?;
            if has_row_names {
                draft.names = Names::Listed(rows.iter().map(|row| row.name.clone()).collect());
            }
            span.clone().zip(0..).collect()
        }
    };
    let header = header.map(|header| header.outline.index);
    Ok(Frame { rows, columns, span, has_last_column, header })
}

/// Whether the first column holds names: words, the header's names, or an index.
fn has_row_names(
    rows: &[RowOutline],
    has_last_column: bool,
    header: Option<&MatrixHeader>,
) -> bool {
    let columns = extent(rows);
    let width = columns.len().saturating_sub(usize::from(has_last_column));
    let name = |row: &RowOutline| {
        if row.filled.start == columns.start { row.name.clone() } else { String::new() }
    };
    let names: Vec<String> = rows.iter().map(name).collect();
    let words = names.iter().filter(|name| !is_number(name) && !is_blank(name)).count();
    let is_named_above = header.is_some_and(|header| {
        let above: HashSet<&String> = header.columns.iter().map(|column| &column.name).collect();
        let count = header.columns.len();
        let stands_over_names = header.outline.filled.start > columns.start || header.has_corner();
        let begins_with_word = header.columns.split_first().is_some_and(|(first, others)| {
            !is_number(&first.name) && others.iter().all(|column| is_number(&column.name))
        });
        let is_above = |name: &String| above.contains(name);
        names.iter().all(is_above) && (width > count.min(rows.len()) || count > rows.len())
            || names.iter().any(is_above)
                && (stands_over_names || begins_with_word)
                && !rows.iter().any(|row| row.has_decimals)
    });
    let is_index =
        width == rows.len() + 1 && names::counts_up(&names) && (header.is_some() || rows.len() > 2);
    words * 2 > rows.len() || (words > 0 && width > rows.len()) || is_named_above || is_index
}

/// Takes the header's first word as its corner, if that stands above the names of the rows.
fn take_corner(header: &mut MatrixHeader, rows: &[RowOutline], records: &Records) {
    let Some((first, others)) = header.columns.split_first() else { return };
    let (margin, filled) = (extent(rows).start, &header.outline.filled);
    let end = |row: &RowOutline| if row.has_gaps { row.length } else { row.filled.end };
    let longest = rows.iter().map(end).max().unwrap_or(0);
    let is_state = rows.iter().any(|row| row.name == first.name)
        && others.iter().all(|column| column.name != first.name);
    let above: HashSet<String> = header.columns.iter().map(|column| column.name.clone()).collect();
    // R leaves the corner out, so that its header is one cell short.
    let is_short = (is_state || records.grid.is_spaced()) && longest == filled.end + 1
        || is_state && rows.iter().all(|row| above.contains(&row.name));
    if filled.start == margin && !is_short && filled.end >= longest.min(margin + rows.len() + 1) {
        let name = header.columns.remove(0).name;
        header.corner = format!("{} {name}", header.corner);
    }
}

/// Names the states, and gives the state of each column under the header.
fn named_columns(
    header: &MatrixHeader,
    rows: &[RowOutline],
    has_row_names: bool,
    draft: &mut ChainDraft,
) -> Result<Vec<(usize, u32)>> {
    let places = header.columns.iter().map(|column| column.at);
    if has_row_names && let Some(states) = names::match_names(header, rows, draft)? {
        return Ok(places.zip(states).collect());
    }
    let names: Vec<String> = header.columns.iter().map(|column| column.name.clone()).collect();
    if names.len() == rows.len() && !names.is_empty() {
        draft.names = Names::Listed(names);
        return Ok(places.zip(0..).collect());
    }
    let cause = if has_row_names {
        "no row has the name of a column".into()
    } else {
        format!("only its columns are named: {}", listed(names.iter().map(|name| quoted(name))))
    };
    let error = not_square(rows, names.len(), &cause, draft);
    Err(error.fix("give a row and a column for every state, with the same name"))
}

/// Where a matrix without names begins. If blanks stand for zeros, a blank edge is part of it, and
/// a blank row would go unseen.
fn unnamed_margin(rows: &[RowOutline], records: &Records, draft: &ChainDraft) -> Result<usize> {
    let (margin, is_text) = (extent(rows).start, records.grid.is_text());
    let is_full = |row: &RowOutline| {
        !row.has_gaps
            && row.filled.start == margin
            && (row.filled == rows[0].filled || row.filled.end == row.length && is_text)
    };
    if rows.iter().all(is_full) {
        return Ok(margin);
    }
    let is_unbroken = rows.windows(2).all(|pair| pair[1].line <= pair[0].line + 1);
    let Some(row) = rows.iter().find(|row| is_text && row.length != rows.len() || !is_unbroken)
    else {
        return Ok(0);
    };
    let message =
        format!("the {} with blanks in them are not a square matrix", counted(rows.len(), "row"));
    Err(Error::new(Cause::NotSquare, message)
        .at(&draft.at(row.line))
        .fix("give every row one value for each state, and write 0 in the blanks"))
}

/// Refuses rows without a header that agree with each other, and are too few or too many. `others`
/// of their cells are no numbers. A single row that differs is refused when it is read.
fn check_square(rows: &[RowOutline], others: usize, draft: &ChainDraft) -> Result<()> {
    let (length, end) = rows.first().map_or((0, 0), |row| (row.length, row.filled.end));
    let width = end.saturating_sub(others);
    let fits = width == rows.len() || length.saturating_sub(others) == rows.len();
    if fits && !rows.is_empty() || rows.iter().any(|row| row.filled.end != end) {
        return Ok(());
    }
    let fix = "give a row and a column for every state";
    Err(if rows.len() == width + 1 {
        not_square(rows, width, "its first row holds numbers and not names", draft)
            .fix(format!("{fix}; or say that the first row names them"))
            .suggest("header", "yes")
    } else if rows.len() > width {
        not_square(rows, width, "its rows are not from, to and a probability either", draft).fix(
            format!("{fix}; or name the columns of a list of moves, as in from,to,probability"),
        )
    } else {
        not_square(rows, width, "no names tell which states have no row", draft)
            .fix(format!("{fix}, also for an absorbing one; or name the rows and the columns"))
    })
}

fn not_square(rows: &[RowOutline], width: usize, cause: &str, draft: &ChainDraft) -> Error {
    let (height, width) = (counted(rows.len(), "row"), counted(width, "column"));
    Error::new(
        Cause::NotSquare,
        format!("the matrix is not square: it has {height} and {width}, and {cause}"),
    )
    .at(&draft.at(rows.last().map_or(1, |row| row.line)))
}

fn check_length(frame: &Frame, outline: &RowOutline, row: &Row, records: &Records) -> Result<()> {
    let is_short = outline.length < frame.span.end && records.grid.is_text();
    if !is_short && outline.filled.end <= frame.span.end + usize::from(frame.has_last_column) {
        return Ok(());
    }
    let end = if is_short { outline.length } else { outline.filled.end };
    let (values, states) = (
        counted(end.saturating_sub(frame.span.start), "value"),
        counted(frame.span.len(), "state"),
    );
    Err(Error::new(
        Cause::NotSquare,
        format!("the row {} has {values}, and there are {states}", quoted(&row.text())),
    )
    .fix("give every row one value for each state, so that the matrix is square"))
}
