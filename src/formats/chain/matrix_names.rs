//! Matching the names above a matrix with those beside it.

use hashbrown::HashMap;

use super::Layout;
use super::draft::Draft;
use super::edges::{FROM, TO};
use super::matrix_extras::is_total;
use super::names::Names;
use crate::error::{Error, Result};
use crate::formats::words::{any_among, is_among, is_number, words};
use crate::text::{listed, quoted};

/// Takes the direction from a corner such as `to\from`, or from names such as `from a`, which lose
/// that word.
pub(super) fn follow_labels(
    corner: &str,
    above: &mut [String],
    beside: &mut [String],
    draft: &mut Draft,
) {
    let corner = words(corner);
    let place = |list| corner.iter().position(|word| is_among(word, list));
    let in_corner =
        place(FROM).zip(place(TO)).filter(|_| !any_among(&corner, "row rows column columns"));
    let mut by_columns = in_corner.map(|(from, to)| to < from);
    let (top, side) = (shared_label(above), shared_label(beside));
    if top != side {
        by_columns = Some(top == Some("from") || side == Some("to"));
        for (names, label) in [(above, top), (beside, side)] {
            let length = label.map_or(0, |label| label.len() + 1);
            names.iter_mut().for_each(|name| name.replace_range(..length, ""));
        }
    }
    match by_columns.filter(|_| draft.layout.is_none()) {
        Some(true) => {
            draft.layout = Some(Layout::Columns);
            draft.note("read by columns, as its labels say; --layout rows changes that");
        }
        Some(false) => draft.layout = Some(Layout::Rows),
        None => {}
    }
}

/// The word `from` or `to`, if every name begins with it.
fn shared_label(names: &[String]) -> Option<&'static str> {
    ["from", "to"].into_iter().find(|label| {
        let mut first_words = names.iter().map(|name| name.split_once([' ', '_']));
        !names.is_empty()
            && first_words
                .all(|split| split.is_some_and(|(word, _)| word.eq_ignore_ascii_case(label)))
    })
}

/// Adds the states that have only a column, as a table of counts gives no row to those that are
/// never left.
pub(super) fn add_rowless(above: &[String], beside: &mut Vec<String>, draft: &mut Draft) {
    if above.len() <= beside.len() || !beside.iter().all(|name| above.contains(name)) {
        return;
    }
    let rowless: Vec<String> =
        above.iter().filter(|name| !beside.contains(name)).cloned().collect();
    if !rowless.iter().any(|name| is_total(name)) {
        let names = listed(rowless.iter().map(|name| quoted(name)));
        draft.note(&format!(
            "no row is given for {names}; a missing row counts as zeros, which by rows is absorbing"
        ));
        beside.extend(rowless);
    }
}

/// Names the draft's states, and gives the state of each column.
pub(super) fn name_states(
    above: Option<Vec<String>>,
    beside: Option<Vec<String>>,
    lines: &[usize],
    header_line: usize,
    draft: &mut Draft,
) -> Result<Vec<u32>> {
    let in_order: Vec<u32> = (0..lines.len() as u32).collect();
    if let Some(names) = &above {
        refuse_repeats(names, |_| header_line, draft)?;
    }
    if let Some(names) = &beside {
        refuse_repeats(names, |at| lines.get(at).copied().unwrap_or(header_line), draft)?;
    }
    let (names, columns) = match (above, beside) {
        (None, None) => return Ok(in_order),
        (Some(names), None) | (None, Some(names)) => (names, in_order),
        (Some(above), Some(beside)) => match matched(&above, &beside) {
            Ok(columns) => (beside, columns),
            // R and pandas number the side that has no names.
            Err(_) if is_automatic(&above) => (beside, in_order),
            Err(_) if counts_up(&beside) && !above.iter().any(|name| is_number(name)) => {
                (above, in_order)
            }
            Err(_) if above.iter().all(|name| !beside.contains(name)) => {
                draft.note(
                    "the rows and the columns have different names, and were matched in order",
                );
                (beside, in_order)
            }
            Err(stray) => {
                let rowless =
                    beside.iter().find(|name| !above.contains(name)).map(|name| quoted(name));
                return Err(Error::input(format!(
                    "the column {} has no row, and the row {} no column",
                    quoted(stray),
                    rowless.unwrap_or_default()
                ))
                .at(&draft.at(header_line))
                .fix("spell each state's name the same above and beside the matrix"));
            }
        },
    };
    draft.names = Names::Listed(names);
    Ok(columns)
}

/// The row of each column's name, or a name that has none. R's `X1` and `in.debt` match `1` and
/// `in debt`, and `to a` matches `from a`.
fn matched<'a>(
    above: &'a [String],
    beside: &[String],
) -> std::result::Result<Vec<u32>, &'a String> {
    let loosely = |name: &str| {
        let name = name.to_lowercase();
        let name = ["to ", "to_", "from ", "from_", "x"]
            .iter()
            .find_map(|word| name.strip_prefix(word))
            .unwrap_or(&name);
        name.chars().filter(|c| c.is_alphanumeric()).collect::<String>()
    };
    let by = |key: &dyn Fn(&str) -> String| {
        let mut rows: HashMap<String, u32> = beside.iter().map(|name| key(name)).zip(0..).collect();
        above
            .iter()
            .map(|name| rows.remove(&key(name)).ok_or(name))
            .collect::<std::result::Result<Vec<_>, _>>()
    };
    by(&|name| name.into()).or_else(|stray| by(&loosely).map_err(|_| stray))
}

/// `0, 1, 2` or `V1, V2, V3`.
fn is_automatic(names: &[String]) -> bool {
    let numbers: Vec<String> =
        names.iter().map(|name| name.trim_start_matches(['V', 'X']).into()).collect();
    counts_up(&numbers)
}

fn refuse_repeats(names: &[String], line_of: impl Fn(usize) -> usize, draft: &Draft) -> Result<()> {
    let mut seen = hashbrown::HashSet::new();
    let Some(at) = names.iter().position(|name| name.is_empty() || !seen.insert(name)) else {
        return Ok(());
    };
    let message = match names[at].as_str() {
        "" => "a state has no name, and others do".into(),
        name => format!("the state {} is named twice", quoted(name)),
    };
    Err(Error::input(message).at(&draft.at(line_of(at))).fix("give each state a name of its own"))
}

pub(super) fn counts_up(names: &[String]) -> bool {
    [0, 1]
        .into_iter()
        .any(|first| (first..).zip(names).all(|(number, name)| name.parse() == Ok(number)))
}
