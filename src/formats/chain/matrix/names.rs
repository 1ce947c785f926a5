//! Matching the names above a matrix with those beside it.

use hashbrown::{HashMap, HashSet};

use super::header::MatrixHeader;
use super::outline::{HeadedColumn, RowOutline};
use crate::error::{Cause, Error, Result};
use crate::formats::chain::draft::ChainDraft;
use crate::formats::chain::options::ChainLayout;
use crate::formats::chain::vocabulary::{FROM, TO};
use crate::formats::words::{any_among, is_among, is_number, words};
use crate::markov::named::Names;
use crate::text::{listed, quoted};

/// Takes the direction from a corner such as `to\from`, or from names such as `from a`, which lose
/// that word.
pub(super) fn follow_labels(
    header: &mut MatrixHeader,
    rows: &mut [RowOutline],
    draft: &mut ChainDraft,
) {
    let corner = words(&header.corner);
    let place = |list| corner.iter().position(|word| is_among(word, list));
    let in_corner =
        place(FROM).zip(place(TO)).filter(|_| !any_among(&corner, "row rows column columns"));
    let mut by_columns = in_corner.map(|(from, to)| to < from);
    let above: Vec<&mut String> =
        header.columns.iter_mut().map(|column| &mut column.name).collect();
    let beside: Vec<&mut String> = rows.iter_mut().map(|row| &mut row.name).collect();
    let (top, side) = (shared_label(&above), shared_label(&beside));
    if top != side {
        by_columns = Some(top == Some("from") || side == Some("to"));
        for (names, label) in [(above, top), (beside, side)] {
            let length = label.map_or(0, |label| label.len() + 1);
            names.into_iter().for_each(|name| name.replace_range(..length, ""));
        }
    }
    match by_columns.filter(|_| draft.layout.is_none()) {
        Some(true) => {
            draft.layout = Some(ChainLayout::Columns);
            draft.assume_unless("read by columns, as its labels say", &[("layout", "rows")]);
        }
        Some(false) => draft.layout = Some(ChainLayout::Rows),
        None => {}
    }
}

/// The word `from` or `to`, if every name begins with it.
fn shared_label(names: &[&mut String]) -> Option<&'static str> {
    ["from", "to"].into_iter().find(|label| {
        let begins = |name: &&mut String| {
            name.split_once([' ', '_']).is_some_and(|(word, _)| word.eq_ignore_ascii_case(label))
        };
        !names.is_empty() && names.iter().all(begins)
    })
}

/// The row with each column's name, in any case. R's `X1` and `in.debt` match `1` and `in debt`, where that
/// leaves no row or no column over.
pub(super) fn rows_of_columns(columns: &[HeadedColumn], rows: &[RowOutline]) -> Vec<Option<u32>> {
    let by = |key: fn(&str) -> String| -> Vec<Option<u32>> {
        let mut rows: HashMap<String, u32> =
            rows.iter().map(|row| key(&row.name)).zip(0..).collect();
        columns.iter().map(|column| rows.remove(&key(&column.name))).collect()
    };
    let count = |found: &[Option<u32>]| found.iter().flatten().count();
    let (exact, any_case, loose) = (by(str::to_owned), by(str::to_lowercase), by(loosely));
    let strict = if count(&any_case) > count(&exact) { any_case } else { exact };
    let is_complete = count(&loose) == columns.len().min(rows.len());
    if is_complete && count(&loose) > count(&strict) { loose } else { strict }
}

fn loosely(name: &str) -> String {
    let name = name.to_lowercase();
    let bare =
        ["to ", "to_", "from ", "from_", "x"].iter().find_map(|word| name.strip_prefix(word));
    bare.unwrap_or(&name).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Names the states of a matrix that has names both ways, and gives the state of each column. It is
/// `None` if the two ways have no name in common and differ in length.
pub(super) fn match_names(
    header: &MatrixHeader,
    rows: &[RowOutline],
    draft: &mut ChainDraft,
) -> Result<Option<Vec<u32>>> {
    let found = rows_of_columns(&header.columns, rows);
    let matches = found.iter().flatten().count();
    let above: Vec<String> = header.columns.iter().map(|column| column.name.clone()).collect();
    let mut names: Vec<String> = rows.iter().map(|row| row.name.clone()).collect();
    // R and pandas number the side that has no names. A table of counts has a name in its corner.
    let is_numbered = !header.has_corner() && matches < rows.len() && is_automatic(&above);
    if above.len() == rows.len() && (matches == 0 || is_numbered) {
        if !is_automatic(&above) && counts_up(&names) && !above.iter().any(|name| is_number(name)) {
            names = above;
        } else if matches > 0 || !is_automatic(&above) {
            draft
                .assume("the rows and the columns have different names, and were matched in order");
        }
        draft.names = Names::Listed(names);
        return Ok(Some((0..rows.len() as u32).collect()));
    }
    if matches == 0 {
        return Ok(None);
    }
    account_for_unmatched(header, rows, &found, draft)?;
    let mut add_state = |name| {
        names.push(name);
        names.len() as u32 - 1
    };
    let states = found
        .into_iter()
        .zip(above)
        .map(|(row, name)| row.unwrap_or_else(|| add_state(name)))
        .collect();
    draft.names = Names::Listed(names);
    Ok(Some(states))
}

/// A table of counts has no row for a state that is never left, and no column for one that is never
/// entered. But a name that is spelled in two ways looks the same.
fn account_for_unmatched(
    header: &MatrixHeader,
    rows: &[RowOutline],
    found: &[Option<u32>],
    draft: &mut ChainDraft,
) -> Result<()> {
    let matched: HashSet<u32> = found.iter().flatten().copied().collect();
    let lone_rows: Vec<usize> =
        (0..rows.len()).filter(|&row| !matched.contains(&(row as u32))).collect();
    let lone_columns: Vec<usize> =
        (0..found.len()).filter(|&column| found[column].is_none()).collect();
    let mut pairs = lone_rows
        .iter()
        .take(100)
        .flat_map(|&row| lone_columns.iter().take(100).map(move |&column| (row, column)));
    let may_be_one = |&(row, column): &(usize, usize)| {
        look_alike(&rows[row].name, &header.columns[column].name)
            || row == column && holds_most(&rows[row], &header.columns[column], header)
    };
    if let Some((row, column)) = pairs.find(may_be_one).filter(|_| !draft.options.ignore) {
        let (row, column) = (&rows[row], &header.columns[column]);
        let [above, beside] = [&column.name, &row.name].map(|name| quoted(name));
        let message = format!("the column {above} has no row, and the row {beside} no column");
        return Err(Error::new(Cause::NotUnderstood, message)
            .at(&draft.at(row.line))
            .in_state(&row.name)
            .fix("spell each state's name the same above and beside the matrix; or have them read as two states")
            .suggest("ignore", ""));
    }
    if !lone_columns.is_empty() {
        let names = listed(lone_columns.iter().map(|&column| quoted(&header.columns[column].name)));
        draft.assume(&format!(
            "no row is given for {names}; a missing row counts as zeros, which by rows is absorbing"
        ));
    }
    if !lone_rows.is_empty() {
        let names = listed(lone_rows.iter().map(|&row| quoted(&rows[row].name)));
        draft.assume(&format!("no column is given for {names}; a missing column counts as zeros, which by rows is never entered"));
    }
    Ok(())
}

/// Whether two names may be one: `Weak` and `Weak/C`, or a slip. `s1` and `s10` are not.
fn look_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(str::to_lowercase);
    let is_start = one.starts_with(&other) || other.starts_with(&one);
    let is_slip = one.len().min(other.len()) > 3
        && strsim::damerau_levenshtein(&words(&one).concat(), &words(&other).concat()) <= 1;
    one == other
        || words(&one) != words(&other) && (is_start || is_slip)
        || loosely(&one) == loosely(&other)
}

/// Whether the cell looks like the diagonal of a square matrix, where a state stays.
fn holds_most(row: &RowOutline, column: &HeadedColumn, header: &MatrixHeader) -> bool {
    let cell = row.sum(|at| at == column.at);
    !is_number(&row.name)
        && cell > 0.0
        && (!header.has_corner() || row.numbers.iter().all(|(_, value)| *value <= cell))
}

/// `0, 1, 2` or `V1, V2, V3`.
fn is_automatic(names: &[String]) -> bool {
    let numbers: Vec<String> =
        names.iter().map(|name| name.trim_start_matches(['V', 'X']).into()).collect();
    counts_up(&numbers)
}

pub(super) fn counts_up(names: &[String]) -> bool {
    let from =
        |first| (first..).zip(names).all(|(number, name): (usize, _)| name.parse() == Ok(number));
    from(0) || from(1)
}

/// Refuses a blank or repeated name. Each comes with its line.
pub(super) fn check_names<'n>(
    mut names: impl Iterator<Item = (&'n String, usize)>,
    draft: &ChainDraft,
) -> Result<()> {
    let mut seen = HashSet::new();
    let Some((name, line)) = names.find(|(name, _)| name.is_empty() || !seen.insert(*name)) else {
        return Ok(());
    };
    let error = match name.as_str() {
        "" => Error::input("a state has no name, and others do"),
        _ => Error::new(Cause::Conflict, format!("the state {} is named twice", quoted(name)))
            .in_state(name),
    };
    Err(error.at(&draft.at(line)).fix("give each state a name of its own"))
}
