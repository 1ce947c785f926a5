//! Square matrices, with names above, beside, both or neither.

use super::draft::Draft;
use super::matrix_extras::{drop_extras, is_total};
use super::matrix_names::{add_rowless, counts_up, follow_labels, name_states};
use super::names::name_in;
use crate::error::{Error, Result};
use crate::formats::grid::{Row, Table};
use crate::formats::words::{is_blank, is_number};
use crate::text::{counted, quoted};

/// What one look at a row shows.
pub(super) struct Glance {
    /// Its place among the table's rows.
    pub index: usize,
    line: usize,
    /// The columns of its first filled cell and of the one after its last.
    pub filled: std::ops::Range<usize>,
    length: usize,
    has_gaps: bool,
    pub first: String,
    /// Whether a cell after the first is a number.
    has_numbers: bool,
    /// Whether one is something else.
    pub has_words: bool,
}

/// Where the numbers are, and what the states are called.
struct Frame {
    body: Vec<Glance>,
    /// The column of the first number.
    left: usize,
    /// The state of each column of numbers.
    columns: Vec<u32>,
    /// The place of the header among the table's rows.
    header: Option<usize>,
    has_extra_column: bool,
}

pub(super) fn read(table: &Table, draft: &mut Draft) -> Result<()> {
    let frame = frame(table, draft)?;
    draft.states = frame.columns.len();
    let mut body = (0..).zip(&frame.body).peekable();
    let mut rows = table.rows();
    let mut index = 0;
    while let Some(row) = rows.next()? {
        if draft.skips_comment(row) {
            continue;
        }
        if let Some((from, glance)) = body.next_if(|(_, glance)| glance.index == index) {
            frame.check_length(glance, row, table, draft)?;
            for (column, &to) in frame.columns.iter().enumerate() {
                draft.add(from, to, row.cell(frame.left + column), row.line)?;
            }
        } else if frame.header != Some(index) {
            draft.pass_over_row(row);
        }
        index += 1;
    }
    Ok(())
}

impl Frame {
    fn check_length(&self, glance: &Glance, row: &Row, table: &Table, draft: &Draft) -> Result<()> {
        let end = self.left + self.columns.len();
        let is_short = glance.length < end && table.is_text();
        if !is_short && glance.filled.end <= end + usize::from(self.has_extra_column) {
            return Ok(());
        }
        let found =
            if is_short { glance.length } else { glance.filled.end }.saturating_sub(self.left);
        let states = counted(self.columns.len(), "state");
        Err(Error::input(format!(
            "the row {} has {}, and there are {states}",
            quoted(&row.text()),
            counted(found, "value")
        ))
        .at(&draft.at(row.line))
        .fix("give every row one value for each state, so that the matrix is square"))
    }
}

fn glances(table: &Table) -> Result<Vec<Glance>> {
    let mut glances = Vec::new();
    let mut rows = table.rows();
    while let Some(row) = rows.next_but_comments()? {
        let start = row.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let end = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let is_value = |cell: &str| is_number(cell) || cell.eq_ignore_ascii_case("nan");
        glances.push(Glance {
            index: glances.len(),
            line: row.line,
            filled: start..end,
            length: row.cells.len(),
            has_gaps: row.filled().count() < end - start,
            first: row.cell(start).into(),
            has_numbers: row.filled().skip(1).any(is_value),
            has_words: row
                .filled()
                .skip(1)
                .any(|cell| !is_value(cell) && cell.contains(char::is_alphanumeric)),
        });
    }
    Ok(glances)
}

/// The cells of one row, by its place.
fn cells_at(table: &Table, glance: &Glance) -> Result<Vec<String>> {
    let mut rows = table.rows();
    for _ in 0..glance.index {
        rows.next_but_comments()?;
    }
    let row = rows.next_but_comments()?.into_iter().flat_map(|row| &row.cells[..glance.filled.end]);
    Ok(row.map(|cell| name_in(cell).into()).collect())
}

fn frame(table: &Table, draft: &mut Draft) -> Result<Frame> {
    let mut rows = glances(table)?;
    drop_titles(&mut rows);
    let Some(top) = rows.first() else {
        return Err(Error::input("no matrix and no list of moves was found")
            .at(&draft.origin)
            .fix("give a square matrix, or one move on each line as from,to,probability"));
    };
    let top_cells = cells_at(table, top)?;
    let second = rows.get(1).map(|row| (row.index, row.first.clone()));
    let header = take_header(&mut rows, &top_cells, draft)?;
    // pandas names the columns in the corner, and the rows below it.
    let is_dropped = |index: usize| rows.first().is_some_and(|row| row.index > index);
    let mut corner = second.filter(|row| is_dropped(row.0)).map(|row| row.1).unwrap_or_default();
    let mut above = header.as_ref().map(|header| top_cells[header.filled.start..].to_vec());
    let has_extra_column = drop_extras(&mut above, &mut rows, table, draft)?;
    let margin = rows.iter().map(|row| row.filled.start).min().unwrap_or(0);
    let mut beside = names_beside(&rows, margin, has_extra_column, above.as_deref());
    let left = match (&beside, &header) {
        (Some(_), _) => margin + 1,
        (None, Some(header)) => header.filled.start,
        (None, None) => unnamed_margin(&rows, margin, table, draft)?,
    };
    if let (Some(above), Some(header), Some(beside)) = (&mut above, &header, &mut beside) {
        let begins_with_a_state = above.split_first().is_none_or(|(first, others)| {
            beside.contains(first)
                && !others.contains(first)
                && beside.iter().all(|name| above.contains(name))
        });
        if !begins_with_a_state && has_corner(header, &rows, margin) {
            corner = format!("{corner} {}", above.remove(0));
        }
        follow_labels(&corner, above, beside, draft);
        add_rowless(above, beside, draft);
    }
    let others = left + usize::from(has_extra_column);
    check_square(&rows, others, above.as_deref(), beside.as_deref(), draft)?;
    let lines: Vec<usize> = rows.iter().map(|row| row.line).collect();
    let header_line = header.as_ref().map_or(1, |header| header.line);
    let columns = name_states(above, beside, &lines, header_line, draft)?;
    let header = header.map(|header| header.index);
    Ok(Frame { body: rows, left, columns, header, has_extra_column })
}

/// Leaves only the rows of states, and gives the header if there is one.
fn take_header(
    rows: &mut Vec<Glance>,
    top: &[String],
    draft: &mut Draft,
) -> Result<Option<Glance>> {
    let is_remark = |row: &Glance| {
        let is_state = top.iter().any(|name| *name == name_in(&row.first));
        !row.has_numbers && !is_number(&row.first) && !is_state
    };
    let width = rows.iter().map(|row| row.filled.end).max().unwrap_or(0);
    // Unless the header tells, a name with nothing beside it may be an absorbing state.
    let header_tells =
        rows.get(1).is_some_and(|row| !is_number(&row.first) && top.contains(&row.first));
    let fewest = if header_tells { 2 } else { width.saturating_sub(1).max(1) };
    while rows.len() > fewest && rows.last().is_some_and(is_remark) {
        rows.pop();
    }
    if !has_header(rows, top, draft)? {
        return Ok(None);
    }
    // pandas gives the name of its index a row.
    let is_above_a_state = rows.get(2).is_some_and(|row| top.contains(&row.first));
    if (rows.len() > width.max(2) || is_above_a_state)
        && is_remark(&rows[1])
        && rows[1].filled.len() == 1
    {
        rows.remove(1);
    }
    Ok(Some(rows.remove(0)))
}

/// Whether the header's first word stands above the names of the rows, and names no column.
fn has_corner(header: &Glance, rows: &[Glance], margin: usize) -> bool {
    let end = |row: &Glance| if row.has_gaps { row.length } else { row.filled.end };
    let longest = rows.iter().map(end).max().unwrap_or(0);
    header.filled.start == margin && header.filled.end >= longest.min(margin + rows.len() + 1)
}

/// Drops what stands above the first row of numbers, except a row that may name its columns.
fn drop_titles(rows: &mut Vec<Glance>) {
    let widest =
        rows.iter().filter(|row| row.has_numbers).map(|row| row.filled.end).max().unwrap_or(1);
    let is_full = |row: &Glance| {
        row.has_numbers
            && (!row.has_words || row.filled.end + 1 >= widest)
            && (row.length + 1 >= widest || row.length > 2)
    };
    let Some(first) = rows.iter().position(|row| is_full(row) || is_number(&row.first)) else {
        return rows.clear();
    };
    let may_name_columns =
        |row: &Glance| row.filled.len() > 1 && row.filled.end + 1 >= widest.min(rows.len() - first);
    let is_named_already = rows[first].has_words && rows[first].filled.start > 0;
    let header = rows[..first].iter().rposition(may_name_columns).filter(|&at| {
        let is_sentence = rows[at].filled.end > widest.max(rows.len() - at) + 1;
        !is_named_already && !is_sentence
    });
    let is_state = |row: &&Glance| {
        row.filled.len() == 1
            && header.is_none()
            && rows.len() - row.index < widest
            && !is_number(&rows[first].first)
    };
    let blank_states = rows[..first].iter().rev().take_while(is_state).count();
    rows.drain(..header.unwrap_or(first - blank_states));
}

fn has_header(rows: &[Glance], top: &[String], draft: &mut Draft) -> Result<bool> {
    if let Some(stated) = draft.options.header {
        return Ok(stated);
    }
    let [first, body @ ..] = rows else { return Ok(false) };
    let names = &top[first.filled.start..];
    let width = rows.iter().map(|row| row.filled.end).max().unwrap_or(0)
        - rows.iter().map(|row| row.filled.start).min().unwrap_or(0);
    let is_repeated_beside = |names: &[String]| {
        let mut unmet: hashbrown::HashSet<&str> = names.iter().map(String::as_str).collect();
        unmet.len() == names.len() && body.iter().all(|row| unmet.remove(&*name_in(&row.first)))
    };
    let is_label = !is_number(&first.first);
    if is_label && !body.is_empty() && is_repeated_beside(&names[1..]) {
        return Ok(true);
    }
    if body.is_empty() || first.has_words {
        // One word among numbers is more likely a slip in a matrix that is square without a header.
        return Ok(!body.is_empty()
            && (!first.has_numbers
                || names.iter().filter(|name| !is_number(name)).count()
                    > 1 + usize::from(is_label)
                || rows.len() + usize::from(is_label) != width
                || first.filled.start > 0));
    }
    if is_repeated_beside(names) && width == names.len() + 1 {
        return Ok(true);
    }
    if rows.len() != names.len() + 1 || width != names.len() || first.has_gaps {
        return Ok(false);
    }
    if is_label {
        return Ok(body.iter().all(|row| is_number(&row.first)));
    }
    let numbers: Option<Vec<i64>> = names.iter().map(|name| name.parse().ok()).collect();
    let rises = numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b));
    // `0,1` is also a row of probabilities, but pandas writes those as `0.0,1.0`.
    if rises && names == ["0", "1"] && !body.iter().all(|row| row.first.contains('.')) {
        return Err(Error::input("there are 3 rows of 2 numbers, so the matrix is not square unless `0,1` names its states")
            .at(&draft.at(first.line))
            .fix("add --header yes if it does, or else correct the matrix"));
    }
    if rises {
        draft.note(&format!(
            "the numbers on line {} were taken as the names of the states",
            first.line
        ));
    }
    Ok(rises)
}

/// The first column, if it holds names.
fn names_beside(
    rows: &[Glance],
    margin: usize,
    has_extra_column: bool,
    above: Option<&[String]>,
) -> Option<Vec<String>> {
    let names: Vec<String> =
        rows.iter()
            .map(|row| {
                if row.filled.start == margin { name_in(&row.first).into() } else { String::new() }
            })
            .collect();
    let words = names.iter().filter(|name| !is_number(name) && !is_blank(name)).count();
    let width =
        rows.iter().map(|row| row.filled.end).max()? - margin - usize::from(has_extra_column);
    let are_numbers = names.iter().all(|name| name.parse::<i64>().is_ok())
        && names.windows(2).all(|pair| pair[0] != pair[1]);
    let is_named_above = above.is_some_and(|above| {
        names.iter().all(|name| above.contains(name))
            && (width > above.len().min(rows.len()) || above.len() > rows.len())
    });
    let is_index = width == rows.len() + 1
        && are_numbers
        && (counts_up(&names) && (above.is_some() || rows.len() > 2));
    (words * 2 > rows.len() || (words > 0 && width > rows.len()) || is_named_above || is_index)
        .then_some(names)
}

/// Where a matrix without names begins. If blanks stand for zeros, a blank edge is part of it, and
/// a blank row would go unseen.
fn unnamed_margin(rows: &[Glance], margin: usize, table: &Table, draft: &Draft) -> Result<usize> {
    if rows.iter().all(|row| {
        !row.has_gaps
            && row.filled.start == margin
            && (row.filled == rows[0].filled || row.filled.end == row.length && table.is_text())
    }) {
        return Ok(margin);
    }
    let is_whole = |row: &Glance| !table.is_text() || row.length == rows.len();
    let is_unbroken = rows.windows(2).all(|pair| pair[1].line <= pair[0].line + 1);
    match rows.iter().find(|row| !is_whole(row) || !is_unbroken) {
        None => Ok(0),
        Some(row) => Err(Error::input(format!(
            "the {} with blanks in them are not a square matrix",
            counted(rows.len(), "row")
        ))
        .at(&draft.at(row.line))
        .fix("give every row one value for each state, and write 0 in the blanks")),
    }
}

/// Refuses rows that agree with each other and are too few or too many. A single row that differs
/// is refused when it is read.
fn check_square(
    rows: &[Glance],
    others: usize,
    above: Option<&[String]>,
    beside: Option<&[String]>,
    draft: &Draft,
) -> Result<()> {
    let width = match above {
        Some(above) => above.len(),
        None if rows.is_empty() => 0,
        None if rows.iter().any(|row| row.filled.end != rows[0].filled.end) => return Ok(()),
        None if rows[0].length.saturating_sub(others) == rows.len() => return Ok(()),
        None => rows[0].filled.end.saturating_sub(others),
    };
    if width == beside.map_or(rows.len(), <[_]>::len) && width > 0 {
        return Ok(());
    }
    let fix = match above.into_iter().chain(beside).flatten().rfind(|name| is_total(name)) {
        Some(name) => format!("remove {}, which does not hold the sums; or if it is a state, give it a row and a column", quoted(name)),
        None => "give a row and a column for every state, with the same name; --header yes|no and --layout edges say how to read an unusual table".into(),
    };
    Err(Error::input(format!(
        "the matrix is not square: it has {} and {}",
        counted(rows.len(), "row"),
        counted(width, "column")
    ))
    .at(&draft.at(rows.last().map_or(1, |row| row.line)))
    .fix(fix))
}
