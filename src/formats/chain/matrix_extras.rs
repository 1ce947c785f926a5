//! A matrix's last row of totals, and its last column of totals or remarks.

use super::draft::Draft;
use super::matrix::Glance;
use super::sums::MAX_ROUNDING;
use super::weight::Weight;
use crate::error::Result;
use crate::formats::grid::Table;
use crate::formats::words::is_among;
use crate::text::quoted;

type Numbers = Vec<Option<f64>>;

pub(super) fn is_total(name: &str) -> bool {
    is_among(
        &name.to_lowercase().replace([' ', '_'], ""),
        "total totals sum all rowsum rowtotal grandtotal check",
    )
}

/// Drops them, and says whether there was such a column. A state may be called `total` too, so the
/// numbers must bear the name out.
pub(super) fn drop_extras(
    above: &mut Option<Vec<String>>,
    rows: &mut Vec<Glance>,
    table: &Table,
    draft: &mut Draft,
) -> Result<bool> {
    let last_row = rows.last().map(|row| row.first.clone()).filter(|name| is_total(name));
    let last_column = above.iter().flatten().last().filter(|name| is_total(name)).cloned();
    let (mut row_sums, mut column_sums) = (false, false);
    if let Some(name) = last_row.as_ref().or(last_column.as_ref()) {
        let numbers = numbers(rows, table)?;
        row_sums = last_row.is_some() && last_row_has_sums(&numbers);
        column_sums = last_column.is_some() && last_column_has_sums(&numbers, rows);
        if last_row == last_column && row_sums != column_sums {
            (row_sums, column_sums) = (false, false);
        }
        if !row_sums && !column_sums && last_row.is_some() {
            draft.note(&format!("{} was taken as a state, as it does not hold sums", quoted(name)));
        }
    }
    rows.pop_if(|_| row_sums);
    let is_state = |name: &str| rows.iter().any(|row| row.first == name);
    let has_remarks = rows.iter().any(|row| row.has_words)
        && above.as_ref().is_some_and(|names| {
            names.len() > rows.len().max(1) && is_state(&names[names.len() - 2])
        });
    let column = above
        .as_mut()
        .and_then(|names| names.pop_if(|name| (column_sums || has_remarks) && !is_state(name)));
    Ok(column.map(|name| draft.pass_over(format!("the column {}", quoted(&name)))).is_some())
}

/// The number in each cell of these rows, which are made equally long.
fn numbers(glances: &[Glance], table: &Table) -> Result<Vec<Numbers>> {
    let width = glances.iter().map(|row| row.filled.end).max().unwrap_or(0);
    let mut wanted = glances.iter().peekable();
    let (mut rows, mut numbers) = (table.rows(), Vec::new());
    for index in 0.. {
        let Some(row) = rows.next_but_comments()? else { break };
        if wanted.next_if(|glance| glance.index == index).is_some() {
            let number = |at| Weight::read(row.cell(at)).ok().map(|weight| weight.value);
            numbers.push((0..width).map(number).collect());
        }
    }
    Ok(numbers)
}

fn last_row_has_sums(numbers: &[Numbers]) -> bool {
    numbers.split_last().is_some_and(|(last, others)| {
        last.iter().any(Option::is_some)
            && (0..last.len()).all(|at| is_sum(last[at], others.iter().map(|row| row[at])))
    })
}

fn last_column_has_sums(numbers: &[Numbers], rows: &[Glance]) -> bool {
    let margin = rows.iter().map(|row| row.filled.start).min().unwrap_or(0);
    // The first column may hold names that are numbers.
    [margin, margin + 1].into_iter().any(|left| {
        let mut rows = numbers.iter().filter_map(|row| row.split_last());
        rows.all(|(last, others)| is_sum(*last, others.iter().skip(left).copied()))
    })
}

/// A total that is left blank contradicts nothing.
fn is_sum(total: Option<f64>, parts: impl Iterator<Item = Option<f64>>) -> bool {
    total.is_none_or(|total| (parts.flatten().sum::<f64>() - total).abs() <= MAX_ROUNDING * total)
}
