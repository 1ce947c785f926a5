//! Lists and grids of numbers in which an entry's place is its square.

use super::draft::BoardDraft;
use super::jumps::{self, FEWEST_SQUARES};
use super::link::{NumberPair, Sense};
use super::vocabulary::Kind;
use super::wrong_kind;
use crate::board::Given;
use crate::error::{Cause, Error, Result};

/// A number in a list, which may be blank, and its line.
pub(super) type ListedNumber = (Option<i32>, usize);

/// Reads rows with an entry for each square, and says whether that is what they are.
pub(super) fn read(
    rows: &[Vec<ListedNumber>],
    kind: Option<Kind>,
    draft: &mut BoardDraft,
) -> Result<bool> {
    let entries = rows.concat();
    let most = |test: &dyn Fn(i32, Option<i32>) -> bool| {
        let count = (0..).zip(&entries).filter(|(at, entry)| test(*at, entry.0)).count();
        entries.len() > FEWEST_SQUARES && count * 2 > entries.len()
    };
    let is_rectangle = rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len());
    let own_number = [0, 1].into_iter().find(|first| most(&|at, value| value == Some(at + first)));
    let is_sparse = most(&|_, value| matches!(value, None | Some(0 | -1)));
    let (first, entries) = match own_number {
        Some(first) => (first, entries),
        None if is_rectangle
            && rows.iter().all(|row| is_certain_move(row))
            && rows.len() == rows[0].len() =>
        {
            return Err(wrong_kind::chain().at(&draft.at(entries[0].1)));
        }
        None if is_rectangle
            && (is_sparse && rows.len() > 2 && rows[0].len() > 2 || is_small_grid(rows)) =>
        {
            (1, back_and_forth(rows, draft))
        }
        None if is_sparse => (first_square(&entries, draft)?, entries),
        None => return Ok(false),
    };
    let is_all_zero = entries.iter().all(|entry| entry.0 == Some(0));
    let link = |(square, &(end, line)): (i32, &ListedNumber)| NumberPair {
        second: end.filter(|_| !is_all_zero),
        sense: Sense::SquareEnd,
        is_squares_own: true,
        ..NumberPair::new(square, 0, kind, line)
    };
    let mut links: Vec<NumberPair> = (first..).zip(&entries).map(link).collect();
    jumps::drop_plain_squares(&mut links, draft);
    jumps::add(links, draft).map(|()| true)
}

/// Whether a row is zeros and a single 1, as in a transition matrix.
fn is_certain_move(row: &[ListedNumber]) -> bool {
    row.iter().map(|entry| entry.0).filter(|&entry| entry != Some(0)).eq([Some(1)])
}

/// A small grid may be mostly jumps. It is known by the -1 on its first square, where no list of
/// jumps can have one, and by entries that are all -1 or squares of the grid.
fn is_small_grid(rows: &[Vec<ListedNumber>]) -> bool {
    let squares = 1..=(rows.len() * rows[0].len()) as i32;
    let fits =
        |entry: &ListedNumber| entry.0.is_some_and(|end| end == -1 || squares.contains(&end));
    rows[0].len() > 1 && rows[rows.len() - 1][0].0 == Some(-1) && rows.iter().flatten().all(fits)
}

fn back_and_forth(rows: &[Vec<ListedNumber>], draft: &mut BoardDraft) -> Vec<ListedNumber> {
    draft.assume(
        "the grid was read as a board is numbered: from 1 at the bottom left, back and forth",
    );
    draft.size.width = Some(Given::new(rows[0].len() as u32, &draft.origin));
    let mut rows: Vec<Vec<ListedNumber>> = rows.iter().rev().cloned().collect();
    rows.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
    rows.concat()
}

/// The square of the first entry, where plain squares do not show their numbers.
fn first_square(entries: &[ListedNumber], draft: &mut BoardDraft) -> Result<i32> {
    if let Some(first) = draft.options.first_square {
        return Ok(first.into());
    }
    let is_round = |squares: usize| squares.is_multiple_of(10) || squares.isqrt().pow(2) == squares;
    let (count, last) = (entries.len(), entries.len() - 1);
    if is_round(last) && !is_round(count) {
        draft.assume_unless(
            &format!("its {count} entries were taken as squares 0 to {last}"),
            "first-square",
            "1",
        );
        return Ok(0);
    }
    let message = format!("the {count} entries may be squares 0 to {last} or 1 to {count}");
    let error = Error::new(Cause::Ambiguous, message).at(&draft.at(entries[0].1));
    Err(error
        .fix("say which square comes first")
        .suggest("first-square", 0)
        .suggest("first-square", 1))
}
