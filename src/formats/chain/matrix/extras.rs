//! The rows and columns beside a matrix that are not states: totals, remarks and rewards.

use super::header::MatrixHeader;
use super::names::rows_of_columns;
use super::outline::{HeadedColumn, RowOutline, extent};
use crate::error::Result;
use crate::formats::chain::draft::ChainDraft;
use crate::formats::chain::sums::MAX_ROUNDING;
use crate::formats::chain::vocabulary::{is_missing, is_reward, is_total};
use crate::text::{listed, quoted};

/// At most this many last columns are tried as rewards.
const MAX_REWARDS: usize = 20;

/// Drops a last row of totals and a last column of totals or remarks, and says whether there was
/// such a column. A state may be called `total` too, so the numbers must bear the name out.
pub(super) fn drop_totals(
    header: Option<&mut MatrixHeader>,
    rows: &mut Vec<RowOutline>,
    draft: &mut ChainDraft,
) -> bool {
    let mut no_columns = Vec::new();
    let columns = header.map_or(&mut no_columns, |header| &mut header.columns);
    let last_row = rows.last().map(|row| row.name.clone()).filter(|name| is_total(name));
    let last_column =
        columns.last().map(|column| column.name.clone()).filter(|name| is_total(name));
    let mut row_sums = last_row.is_some() && last_row_has_sums(rows);
    let mut column_sums = last_column.is_some() && last_column_has_sums(rows);
    if last_row == last_column && row_sums != column_sums {
        (row_sums, column_sums) = (false, false);
    }
    // With no column of its name it is no state: pandas puts the overall shares there.
    row_sums |= last_row.is_some()
        && last_column.is_none()
        && columns.iter().any(|column| {
            column.name == rows[0].name || rows.get(1).is_some_and(|row| row.name == column.name)
        })
        && columns.iter().all(|column| Some(&column.name) != last_row.as_ref());
    if let Some(name) = last_row.filter(|_| !row_sums && !column_sums) {
        draft.assume(&format!("{} was taken as a state, as it does not hold sums", quoted(&name)));
    }
    rows.pop_if(|_| row_sums);
    let is_state = |column: &HeadedColumn| rows.iter().any(|row| row.name == column.name);
    let has_remarks = rows.iter().any(|row| row.has_words)
        && columns.len() > rows.len().max(1)
        && is_state(&columns[columns.len() - 2]);
    let column = columns.pop_if(|column| (column_sums || has_remarks) && !is_state(column));
    column.map(|column| draft.leave_out(format!("the column {}", quoted(&column.name)))).is_some()
}

fn last_row_has_sums(rows: &[RowOutline]) -> bool {
    let Some((last, others)) = rows.split_last() else { return false };
    let mut sums = vec![0.0; extent(rows).end];
    for &(at, value) in others.iter().flat_map(|row| &row.numbers) {
        sums[at as usize] += value;
    }
    last.has_numbers && last.numbers.iter().all(|&(at, total)| is_near(sums[at as usize], total))
}

fn last_column_has_sums(rows: &[RowOutline]) -> bool {
    let columns = extent(rows);
    let last = columns.end.saturating_sub(1);
    // The first column may hold names that are numbers. A blank total contradicts nothing.
    [columns.start, columns.start + 1].into_iter().any(|left| {
        let mut totalled =
            rows.iter().filter(|row| row.filled.end == columns.end && row.has_numbers);
        totalled
            .all(|row| is_near(row.sum(|at| (left..last).contains(&at)), row.sum(|at| at == last)))
    })
}

fn is_near(sum: f64, total: f64) -> bool {
    (sum - total).abs() <= MAX_ROUNDING * total
}

/// Accounts for the rows and columns that have no counterpart and are no states either. Left in,
/// such a column would be an absorbing state.
pub(super) fn drop_strays(
    header: &mut MatrixHeader,
    rows: &mut Vec<RowOutline>,
    has_row_names: bool,
    draft: &mut ChainDraft,
) -> Result<()> {
    let line = header.outline.line;
    let found = if has_row_names { rows_of_columns(&header.columns, rows) } else { Vec::new() };
    let is_named_both_ways = found.iter().any(Option::is_some);
    let is_rowless = |place: usize| {
        if is_named_both_ways { found[place].is_none() } else { place >= rows.len() }
    };
    let rowless: Vec<&HeadedColumn> = (header.columns.iter().enumerate())
        .filter_map(|(place, column)| is_rowless(place).then_some(column))
        .collect();
    let rewards = reward_columns(&rowless, &header.columns, rows, is_named_both_ways);
    let mut dropped: Vec<usize> = rewards.iter().map(|column| column.at).collect();
    if !rewards.is_empty() && !draft.options.rewards {
        let names = listed(rewards.iter().map(|column| quoted(&column.name)));
        let part = format!("the column{} {names}", if rewards.len() > 1 { "s" } else { "" });
        let why = "may hold costs or rewards, and cannot be taken for states without a row";
        let fix = "total the rewards, or remove what is no state and give each state a row";
        let file = draft.origin.file_name().unwrap_or_default().to_owned();
        draft
            .not_understood(&part, why, line, fix)
            .map_err(|error| error.suggest("rewards", file))?;
    }
    // R quotes a state `NA`, and not a missing value.
    let is_gap = |name: &str| {
        is_missing(name)
            && !header.text.contains(&format!("\"{name}\""))
            && (name != "NA" || header.text.contains('"'))
    };
    for column in &header.columns {
        let name = quoted(&column.name);
        let (why, fix) = if is_gap(&column.name) {
            (
                "counts missing values",
                "remove it, or put a state of that name in double quotes".into(),
            )
        } else if is_total(&column.name)
            && rowless.iter().any(|other| other.at == column.at)
            && !dropped.contains(&column.at)
        {
            (
                "has no row, and does not hold the sums",
                format!("remove {name}, or give it a row if it is a state"),
            )
        } else {
            continue;
        };
        draft.not_understood(&format!("the column {name}"), why, line, &fix)?;
        dropped.push(column.at);
    }
    let has_column = |name: &str| header.columns.iter().any(|column| column.name == name);
    let is_stray = |row: &mut RowOutline| {
        is_named_both_ways && (is_gap(&row.name) || is_reward(&row.name) && !has_column(&row.name))
    };
    for row in rows.extract_if(.., is_stray) {
        let why = "holds costs, rewards or missing values, and no moves of a state";
        draft.not_understood(
            &format!("the row {}", quoted(&row.name)),
            why,
            row.line,
            "remove it",
        )?;
    }
    header.columns.retain(|column| !dropped.contains(&column.at));
    Ok(())
}

/// The columns without a row that hold rewards. Either their names say so, or the rows are
/// probabilities only without them.
fn reward_columns<'c>(
    rowless: &[&'c HeadedColumn],
    columns: &[HeadedColumn],
    rows: &[RowOutline],
    trusts_sums: bool,
) -> Vec<&'c HeadedColumn> {
    let (Some(first), Some(last), false) = (columns.first(), columns.last(), rowless.is_empty())
    else {
        return Vec::new();
    };
    let fits_without = |rewards: &[&HeadedColumn]| {
        let is_state =
            |at| (first.at..=last.at).contains(&at) && rewards.iter().all(|column| column.at != at);
        are_probabilities(rows, is_state)
    };
    let named: Vec<&HeadedColumn> = rowless
        .iter()
        .copied()
        .filter(|column| is_reward(&column.name))
        .take(MAX_REWARDS)
        .collect();
    if !named.is_empty() && fits_without(&named) {
        return named;
    }
    if fits_without(&[]) {
        return Vec::new();
    }
    let mut last_columns =
        (1..=rowless.len().min(MAX_REWARDS)).map(|count| &rowless[rowless.len() - count..]);
    let is_open = |columns: &&[&HeadedColumn]| !columns.iter().any(|column| is_total(&column.name));
    let by_sums = last_columns.find(|columns| {
        (trusts_sums || columns.len() == rowless.len())
            && rows.len() > 1
            && is_open(columns)
            && fits_without(columns)
    });
    // Counts have no sums to tell. Rewards stand last, so what follows one is no state either.
    let by_name =
        || rowless.iter().copied().skip_while(|column| !is_reward(&column.name)).collect();
    by_sums.map_or_else(by_name, <[_]>::to_vec)
}

/// Whether these columns sum to 1 in every row, or to 100. An absorbing state may have a plain 1
/// among percentages, or nothing at all.
fn are_probabilities(rows: &[RowOutline], is_state: impl Fn(usize) -> bool) -> bool {
    let mut numbers =
        rows.iter().flat_map(|row| &row.numbers).filter(|(at, _)| is_state(*at as usize));
    // Counts would come near 100 by chance too often.
    let are_whole = numbers.all(|(_, value)| value.fract() == 0.0);
    [1.0, 100.0].into_iter().any(|whole| {
        rows.iter().all(|row| {
            let sum = row.sum(&is_state);
            let is_blank = sum == 0.0 && (!are_whole || row.numbers.is_empty());
            sum == whole || sum == 1.0 || is_blank || !are_whole && is_near(sum, whole)
        })
    })
}
