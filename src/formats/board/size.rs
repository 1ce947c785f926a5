//! The goal of a board whose file does not plainly state it.

use crate::board::{BoardSpec, Given};
use crate::error::{Cause, Error, Result};
use crate::note::{Note, NoteKind};
use crate::origin::Origin;

/// What a file says about the board's extent, short of naming the goal.
#[derive(Default)]
pub(super) struct Extent {
    /// The number of squares, or of squares along one side.
    pub size: Option<Given<u32>>,
    pub rows: Option<Given<u32>>,
    pub width: Option<Given<u32>>,
    /// The end of a list with an entry for each square.
    pub last_listed: Option<Given<u32>>,
}

impl Extent {
    pub fn merge(&mut self, later: Self) {
        self.size = later.size.or(self.size.take());
        self.rows = later.rows.or(self.rows.take());
        self.width = later.width.or(self.width.take());
        self.last_listed = later.last_listed.or(self.last_listed.take());
    }

    /// Gives the board a goal, or asks for one: 60 squares must not be played to 100.
    pub fn settle_goal(self, board: &mut BoardSpec, file: &Origin) -> Result<()> {
        let highest = highest_square(board);
        let top = highest.as_ref().map_or(0, |square| square.value);
        let grid = self.grid(board, top);
        if let Some((_, width)) = grid.as_ref().filter(|_| board.columns.is_none()) {
            board.columns = Some(width.clone());
        }
        if board.goal.is_some() || board.is_a_loop() {
            return Ok(());
        }
        let (goal, why) = match (self.size, grid, self.last_listed) {
            (Some(size), ..) if size.value >= top && (top > 0 || size.value > 20) => (size, None),
            (_, Some((squares, width)), _) => {
                let why = format!(
                    "the board is {} squares by {}",
                    width.value,
                    squares.value / width.value
                );
                (squares, Some(why))
            }
            (Some(side), ..) if is_side(side.value, top) => {
                let why = format!("the size {} is taken as the length of a side", side.value);
                board.columns.get_or_insert(side.clone());
                (Given { value: side.value * side.value, ..side }, Some(why))
            }
            (Some(size), ..) => (size, None),
            (_, _, Some(last)) => (last, Some("that is the last square listed".into())),
            _ if (81..=100).contains(&top) => {
                let why = format!("none is given and the highest square is {top}");
                (Given { value: 100, origin: file.clone() }, Some(why))
            }
            _ => return Err(no_goal(highest, file)),
        };
        if let Some(why) = why {
            let Given { value, origin } = &goal;
            let note = format!("{origin}: the goal is assumed to be {value}, as {why}");
            board.notes.push(Note::new(NoteKind::Assumed, note).suggest("goal", "SQUARE"));
        }
        board.goal = Some(goal);
        Ok(())
    }

    /// Rows times columns, and the columns, unless they are far too many and so likely pixels.
    fn grid(&self, board: &BoardSpec, top: u32) -> Option<(Given<u32>, Given<u32>)> {
        let (rows, width) = (self.rows.as_ref()?, self.width.as_ref().or(board.columns.as_ref())?);
        let squares = rows.value.checked_mul(width.value).filter(|&squares| squares > 0)?;
        let goal = board.goal.as_ref().map_or(top, |goal| goal.value);
        (squares / 8 <= goal.max(100))
            .then(|| (Given { value: squares, ..rows.clone() }, width.clone()))
    }
}

/// Whether the highest square lies in the upper part of a square board with this side.
fn is_side(side: u32, top: u32) -> bool {
    side.checked_mul(side).is_some_and(|squares| top <= squares && top > squares / 2)
}

fn highest_square(board: &BoardSpec) -> Option<Given<u32>> {
    let jumps = board.jumps.iter().map(|jump| (jump.value.0.max(jump.value.1), &jump.origin));
    let skips = board.skip.iter().flatten().map(|skip| (skip.value.0, &skip.origin));
    let events = [&board.events, &board.text].into_iter().flatten().flatten();
    let skips = skips.chain(events.map(|event| (event.value.0, &event.origin)));
    let lists = [&board.hold, &board.move_again].into_iter().flatten();
    let listed = lists.flat_map(|list| list.value.iter().map(|&square| (square, &list.origin)));
    let placed = board.at.iter().flat_map(|at| {
        at.value.iter().flat_map(|placing| &placing.0).map(|&square| (square, &at.origin))
    });
    let (value, origin) =
        jumps.chain(skips).chain(listed).chain(placed).max_by_key(|(square, _)| *square)?;
    Some(Given { value, origin: origin.clone() })
}

fn no_goal(highest: Option<Given<u32>>, file: &Origin) -> Error {
    let message = match highest.as_ref().map(|square| square.value) {
        None => "the file gives no goal".into(),
        Some(top @ 101..) => format!(
            "square {top} is beyond the usual goal of 100, and the file gives no other goal"
        ),
        Some(top) => format!(
            "the file gives no goal, and its highest square, {top}, is too low to assume 100"
        ),
    };
    Error::new(Cause::Ambiguous, message)
        .at(highest.as_ref().map_or(file, |square| &square.origin))
        .fix("check the squares, and give the last one, as on a line `goal = 60`")
        .suggest("goal", "SQUARE")
}
