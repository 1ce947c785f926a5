//! Boards written with one entry for each square.

use super::draft::Draft;
use super::link::{Link, Measure, Sense};
use super::vocabulary::Kind;
use crate::board::Given;
use crate::error::{Error, Result};

/// A shorter list is more likely a few jumps that happen to begin on neighbouring squares.
const FEWEST_SQUARES: usize = 6;

/// A number in a list, which may be blank, and its line.
pub(super) type Entry = (Option<i32>, usize);

/// If the links name every square in turn, drops the plain ones and remembers the last.
pub(super) fn keep_jumps(links: &mut Vec<Link>, draft: &mut Draft) {
    let (Some(first), Some(&last)) = (links.first(), links.last()) else { return };
    let in_turn = links.windows(2).all(|pair| matches!(pair[1].first - pair[0].first, 0 | 1));
    if !(in_turn && matches!(first.first, 0 | 1) && last.first as usize >= FEWEST_SQUARES) {
        return;
    }
    let zeros = links.iter().filter(|link| link.second == Some(0)).count();
    let zero_is_plain = zeros * 2 > links.len() && zeros < links.len();
    let are_distances =
        zero_is_plain && links.iter().any(|link| link.second.is_some_and(|n| n < 0));
    let is_plain = |link: &Link| match link.second {
        None => link.kind.is_none() || link.sense == Sense::SquareEnd,
        Some(number) if are_distances => number == 0,
        Some(to) => to == link.first || to == -1 || (to == 0 && zero_is_plain),
    };
    if links.iter().filter(|link| is_plain(link)).count() * 3 < links.len() {
        return;
    }
    links.retain(|link| !is_plain(link));
    if are_distances {
        for link in links.iter_mut() {
            (link.second, link.measure) = (link.second.map(|by| link.first + by), Measure::Settled);
        }
        draft.note("each square's number was taken as the distance of its jump, and 0 as no jump");
    } else if zero_is_plain {
        draft.note("each square's number was taken as the end of its jump, and 0 as no jump");
    }
    draft.size.last_listed = Some(Given { value: last.first as u32, origin: draft.origin.clone() });
}

/// Reads rows of numbers in which an entry's place is its square, if that is what they are.
pub(super) fn read(rows: &[Vec<Entry>], kind: Option<Kind>, draft: &mut Draft) -> Result<bool> {
    let mut entries = rows.concat();
    if entries.len() <= FEWEST_SQUARES {
        return Ok(false);
    }
    let most = |test: &dyn Fn(i32, Option<i32>) -> bool| {
        (0..).zip(&entries).filter(|(at, entry)| test(*at, entry.0)).count() * 2 > entries.len()
    };
    let own_number = [0, 1].into_iter().find(|first| most(&|at, value| value == Some(at + first)));
    let first = match own_number {
        Some(first) => first,
        None if !most(&|_, value| matches!(value, None | Some(0 | -1))) => return Ok(false),
        None if rows.len() > 2
            && rows[0].len() > 2
            && rows.iter().all(|row| row.len() == rows[0].len()) =>
        {
            draft.note("the grid was read as a board is numbered: from 1 at the bottom left, back and forth");
            draft.size.width =
                Some(Given { value: rows[0].len() as u32, origin: draft.origin.clone() });
            entries = back_and_forth(rows);
            1
        }
        None => first_square(&entries, draft)?,
    };
    let link = |(square, &(end, line)): (i32, &Entry)| Link {
        second: end,
        sense: Sense::SquareEnd,
        ..Link::new(square, 0, kind, line)
    };
    let mut links: Vec<Link> = (first..).zip(&entries).map(link).collect();
    if links.iter().all(|link| link.second == Some(0)) {
        links.iter_mut().for_each(|link| link.second = None);
    }
    draft.add_links(links).map(|()| true)
}

fn back_and_forth(rows: &[Vec<Entry>]) -> Vec<Entry> {
    let mut rows: Vec<Vec<Entry>> = rows.iter().rev().cloned().collect();
    rows.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
    rows.concat()
}

/// The square of the first entry, where plain squares do not show their numbers.
fn first_square(entries: &[Entry], draft: &mut Draft) -> Result<i32> {
    if let Some(first) = draft.options.first_square {
        return Ok(first.into());
    }
    let is_round = |squares: usize| squares.is_multiple_of(10) || squares.isqrt().pow(2) == squares;
    let count = entries.len();
    if is_round(count - 1) && !is_round(count) {
        draft.note(&format!(
            "its {count} entries were taken as squares 0 to {}; --first-square changes that",
            count - 1
        ));
        return Ok(0);
    }
    Err(Error::input(format!(
        "the {count} entries may be squares 0 to {} or 1 to {count}",
        count - 1
    ))
    .at(&draft.at(entries[0].1))
    .fix("add --first-square 0 or --first-square 1"))
}
