//! Files that hold something other than one board with numbered squares.

use crate::error::{Cause, Error};
use crate::formats::grid::Grid;
use crate::formats::words::{is_number, with_plain_signs};
use crate::text::{listed, quoted};

pub(super) fn chain() -> Error {
    Error::new(Cause::ChainInsteadOfBoard, "this looks like a Markov chain, and not a board")
        .fix("read it as a chain; a board lists its jumps, as in 3,22")
}

pub(super) fn coordinates(text: &str) -> Error {
    let message = format!(
        "{} seems to give coordinates, a row and a column, where a square's number is needed",
        quoted(text)
    );
    Error::new(Cause::Ambiguous, message)
        .fix("write each jump with the numbers of its two squares, as in [3, 22]")
}

pub(super) fn several_boards<'a>(names: impl Iterator<Item = &'a str>) -> Error {
    let message = format!("there are several boards in it: {}", listed(names.map(quoted)));
    Error::new(Cause::Ambiguous, message).fix("choose one of them").suggest("sheet", "NAME")
}

/// Whether a table that is no board looks like a chain: its rows are named as its columns are, or
/// it is full of probabilities that add up to a whole number of rows.
pub(super) fn is_chain(table: &Grid) -> bool {
    let (mut rows, mut top) = (table.rows(), Vec::<Vec<String>>::new());
    let (mut numbers, mut chances, mut sum) = (0, 0, 0.0);
    while let Ok(Some(row)) = rows.next_but_comments() {
        if top.len() < 3 {
            top.push(row.cells.iter().map(|cell| cell.to_string()).collect());
        }
        let pieces =
            row.filled().flat_map(|cell| cell.split(['[', ']', '{', '}', '(', ')', ':', ' ']));
        for value in pieces.filter_map(|piece| value(piece.trim_matches(','))) {
            numbers += 1;
            if value > 0.0 && value < 1.0 {
                (chances, sum) = (chances + 1, sum + value);
            }
        }
    }
    let is_named_alike = matches!(&top[..], [names, first, second]
        if !is_number(&first[0]) && first[0] != second[0] && names.contains(&first[0]) && names.contains(&second[0]));
    is_named_alike
        || chances > 1
            && chances * 20 > numbers
            && sum > 0.9
            && (sum - f64::round(sum)).abs() < 0.05
}

/// The value of `0.5`, `0,5`, `1/2` or `50%`.
fn value(text: &str) -> Option<f64> {
    let parse = |text: &str| with_plain_signs(text).parse::<f64>().ok();
    match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => Some(parse(percent)? / 100.0),
        (_, Some((above, below))) => Some(parse(above)? / parse(below)?),
        _ => parse(text),
    }
}
