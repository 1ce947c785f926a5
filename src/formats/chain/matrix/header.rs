//! Telling a matrix's rows from the titles, the header and the remarks around them.

use hashbrown::HashSet;

use super::outline::{HeadedColumn, RowOutline, extent, row_of};
use crate::error::{Cause, Error, Result};
use crate::formats::chain::draft::ChainDraft;
use crate::formats::chain::names::name_in;
use crate::formats::chain::records::Records;
use crate::formats::chain::vocabulary::is_total;
use crate::formats::words::is_number;
use crate::text::quoted;

/// The row that names the columns.
pub(super) struct MatrixHeader {
    pub outline: RowOutline,
    /// The row as it was typed.
    pub text: String,
    pub columns: Vec<HeadedColumn>,
    /// What the table calls its rows, as in `from` or `from\to`.
    pub corner: String,
}

impl MatrixHeader {
    pub fn has_corner(&self) -> bool {
        !self.corner.is_empty()
    }
}

/// Leaves only the rows of states, and gives the header if there is one.
pub(super) fn take(
    rows: &mut Vec<RowOutline>,
    records: &Records,
    draft: &mut ChainDraft,
) -> Result<Option<MatrixHeader>> {
    rows.drain(..count_titles(rows));
    let Some(top) = rows.first() else {
        return Err(Error::new(Cause::WrongKindOfFile, "no matrix and no list of moves was found")
            .at(&draft.origin)
            .fix("give a square matrix, or one move on each line as from,to,probability"));
    };
    let top_row = row_of(top, records)?;
    let names: Vec<String> =
        top.filled.clone().map(|at| name_in(top_row.cell(at)).into()).collect();
    let is_named_above: HashSet<&String> = names.iter().collect();
    let is_remark = |row: &RowOutline| {
        !row.has_numbers && !is_number(&row.name) && !is_named_above.contains(&row.name)
    };
    drop_second_table(rows, records, draft)?;
    let width = extent(rows).end;
    // Unless the header tells, a name with nothing beside it may be an absorbing state.
    let header_tells = rows
        .iter()
        .skip(1)
        .take(3)
        .any(|row| !is_number(&row.name) && is_named_above.contains(&row.name));
    let fewest = if header_tells { 2 } else { width.saturating_sub(1).max(1) };
    while rows.len() > fewest && rows.last().is_some_and(is_remark) {
        rows.pop();
    }
    if !has_header(rows, &names, draft)? {
        return Ok(None);
    }
    // pandas gives the name of its index a row.
    let is_index_name = rows.get(1).is_some_and(|row| is_remark(row) && row.filled.len() == 1)
        && (rows.len() > width.max(2)
            || rows.iter().skip(2).any(|row| is_named_above.contains(&row.name)));
    let corner = if is_index_name { rows.remove(1).name } else { String::new() };
    let outline = rows.remove(0);
    let columns = outline
        .filled
        .clone()
        .zip(names.iter().cloned())
        .map(|(at, name)| HeadedColumn { at, name })
        .collect();
    Ok(Some(MatrixHeader { outline, text: top_row.text().into(), columns, corner }))
}

/// The rows above the first row of numbers, except one that may name its columns.
fn count_titles(rows: &[RowOutline]) -> usize {
    let widest =
        rows.iter().filter(|row| row.has_numbers).map(|row| row.filled.end).max().unwrap_or(1);
    let is_full = |row: &RowOutline| {
        row.has_numbers
            && (!row.has_words || row.filled.end + 1 >= widest)
            && (row.length + 1 >= widest || row.length > 2)
    };
    let Some(first) = rows.iter().position(|row| is_full(row) || is_number(&row.name)) else {
        return rows.len();
    };
    let may_name_columns = |row: &RowOutline| {
        row.filled.len() > 1 && row.filled.end + 1 >= widest.min(rows.len() - first)
    };
    let is_named_already = rows[first].has_words && rows[first].filled.start > 0;
    let header = rows[..first].iter().rposition(may_name_columns).filter(|&at| {
        let is_sentence = rows[at].filled.end > widest.max(rows.len() - at) + 1;
        !is_named_already && !is_sentence
    });
    // A name with nothing beside it is an absorbing state, if the matrix lacks rows otherwise.
    let is_state = |row: &&RowOutline| {
        row.filled.len() == 1 && rows.len() - row.index < widest && !is_number(&rows[first].name)
    };
    header.unwrap_or_else(|| first - rows[..first].iter().rev().take_while(is_state).count())
}

/// Accounts for rows of numbers that follow a new header, or a blank line after a whole matrix.
fn drop_second_table(
    rows: &mut Vec<RowOutline>,
    records: &Records,
    draft: &mut ChainDraft,
) -> Result<()> {
    let begins_table = |&at: &usize| {
        let (before, row, next) = (&rows[at - 1], &rows[at], &rows[at + 1]);
        let is_header =
            row.has_words && !row.has_numbers && row.filled.len() + 2 >= next.filled.len();
        let is_apart = row.line > before.line + 1 && next.line == row.line + 1;
        let starts_again = !is_number(&row.name) && row.name == rows[0].name;
        let follows_square =
            at == rows[0].filled.len() && rows.len() >= 2 * at && !rows[0].has_words;
        next.has_numbers
            && (is_header && (is_apart || next.name == rows[1].name)
                || is_apart && (starts_again || follows_square))
    };
    let Some(at) = (2..rows.len().saturating_sub(1)).find(begins_table) else { return Ok(()) };
    let part = format!("the table from {} on", quoted(&row_of(&rows[at], records)?.text()));
    draft.not_understood(
        &part,
        "is a second table",
        rows[at].line,
        "keep one table in the file",
    )?;
    rows.truncate(at);
    Ok(())
}

/// Whether the first row, which has these cells, names the columns.
fn has_header(rows: &[RowOutline], names: &[String], draft: &mut ChainDraft) -> Result<bool> {
    let [first, body @ ..] = rows else { return Ok(false) };
    if body.is_empty() || draft.options.header.is_some() {
        return Ok(draft.options.header == Some(true));
    }
    let width = extent(rows).len();
    let is_repeated_beside = |names: &[String]| {
        let mut unmet: HashSet<&String> = names.iter().collect();
        unmet.len() == names.len() && body.iter().all(|row| unmet.remove(&row.name))
    };
    let has_corner = !is_number(&first.name);
    if has_corner && is_repeated_beside(&names[1..]) {
        return Ok(true);
    }
    if first.has_words {
        // One word among numbers is more likely a slip in a matrix that is square without a header.
        let words = names.iter().filter(|name| !is_number(name)).count();
        return Ok(!first.has_numbers
            || words > 1 + usize::from(has_corner)
            || rows.len() + usize::from(has_corner) != width
            || first.filled.start > 0);
    }
    let are_numbered =
        body.iter().all(|row| is_number(&row.name) || !row.has_numbers || is_total(&row.name));
    let rises = |names: &[String]| {
        let numbers: Option<Vec<i64>> = names.iter().map(|name| name.parse().ok()).collect();
        numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
    };
    let stands_over_names = width == names.len() + 1
        && (is_repeated_beside(names)
            || first.filled.start > extent(body).start
                && rises(names)
                && are_numbered
                && !body.iter().any(|row| row.has_gaps));
    if stands_over_names || has_corner && are_numbered && rises(&names[1..]) {
        return Ok(true);
    }
    if rows.len() != names.len() + 1 || width != names.len() || first.has_gaps {
        return Ok(false);
    }
    if has_corner || !rises(names) {
        return Ok(has_corner && are_numbered);
    }
    take_numbers_as_names(first, names, body, draft).map(|()| true)
}

/// A matrix with one row too many, whose first row counts up.
fn take_numbers_as_names(
    first: &RowOutline,
    names: &[String],
    body: &[RowOutline],
    draft: &mut ChainDraft,
) -> Result<()> {
    // `0,1` is also a row of probabilities, but pandas writes those as `0.0,1.0`.
    if names == ["0", "1"] && !body.iter().all(|row| row.has_decimals) {
        let message = "there are 3 rows of 2 numbers, so the matrix is not square unless `0,1` names its states";
        return Err(Error::new(Cause::NotSquare, message)
            .at(&draft.at(first.line))
            .fix("say that it does, or else correct the matrix")
            .suggest("header", "yes"));
    }
    draft.assume(&format!(
        "the numbers on line {} were taken as the names of the states",
        first.line
    ));
    Ok(())
}
