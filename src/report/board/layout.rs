//! Where each square lies in a picture of the board, and which colour it has.

use std::ops::RangeInclusive;

use crate::board::Board;
use crate::report::chart::Unit;
use crate::report::chart::legend::{Scale, colour_of, colour_scale};
use crate::report::chart::palette::{Colour, PAPER};

/// Rows of cells that run back and forth from the bottom left. A cell is one square, or a run
/// of squares where the board is too large for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub columns: usize,
    pub rows: usize,
    pub squares_per_cell: usize,
    /// The lowest square in the rows. A start below it lies beside the board.
    pub first: u32,
    last: u32,
}

impl Layout {
    /// The board in at most this many columns and rows, at its own width where that fits.
    pub fn new(board: &Board, most_columns: usize, most_rows: usize) -> Self {
        let beyond_start = (board.goal - board.start) as usize;
        let wanted = board.columns.map(|columns| columns as usize);
        // Square 0 is beside the board, unless it fills the rows, as in 0 to 99.
        let start_is_inside = match wanted {
            Some(columns) if beyond_start.is_multiple_of(columns) => false,
            _ => board.start != 0 || (beyond_start + 1).is_multiple_of(wanted.unwrap_or(100)),
        };
        let squares = beyond_start + usize::from(start_is_inside);
        let fits = |&columns: &usize| columns <= most_columns && squares <= columns * most_rows;
        let choices = [wanted.map(|columns| columns.min(squares)), Some(pleasing_width(squares))];
        let columns = choices.into_iter().flatten().find(fits).unwrap_or(most_columns);
        let squares_per_cell = squares.div_ceil(columns * most_rows);
        Self {
            columns,
            rows: squares.div_ceil(columns * squares_per_cell),
            squares_per_cell,
            first: board.start + u32::from(!start_is_inside),
            last: board.goal,
        }
    }

    /// The column, and the row from the top. A start beside the board is below its first square.
    pub fn place(&self, square: u32) -> (usize, usize) {
        let Some(offset) = square.checked_sub(self.first) else { return (0, self.rows) };
        let cell = offset as usize / self.squares_per_cell;
        (self.along(cell % self.columns, cell / self.columns), self.rows - 1 - cell / self.columns)
    }

    /// The squares of a cell. The top row may have places without one.
    pub fn squares_at(&self, column: usize, row: usize) -> Option<RangeInclusive<u32>> {
        let level = self.rows - 1 - row;
        let cell = level * self.columns + self.along(column, level);
        let low = self.first + (cell * self.squares_per_cell) as u32;
        (low <= self.last).then(|| low..=self.last.min(low + self.squares_per_cell as u32 - 1))
    }

    fn along(&self, column: usize, level: usize) -> usize {
        if level.is_multiple_of(2) { column } else { self.columns - 1 - column }
    }
}

/// A width that leaves the rows full and the board a little wider than high, if there is one.
fn pleasing_width(squares: usize) -> usize {
    let side = (squares as f64).sqrt();
    let mut widths = side.ceil() as usize..=(1.45 * side) as usize;
    widths.find(|&width| squares.is_multiple_of(width)).unwrap_or(side.ceil() as usize)
}

/// A value for each square, and the colours that show them.
pub(crate) struct Shading<'a> {
    start: u32,
    goal: u32,
    values: &'a [f64],
    pub scale: Scale,
}

impl<'a> Shading<'a> {
    /// `values` run from the start. One that is 0, NaN or absent marks a square without a value.
    /// The start is left off the scale: every token is there at once, which would flatten it.
    pub fn new(board: &Board, layout: &Layout, values: &'a [f64], unit: Unit) -> Self {
        let mut shading =
            Self { start: board.start, goal: board.goal, values, scale: colour_scale([], unit) };
        let places = (0..layout.rows).flat_map(|row| (0..layout.columns).map(move |c| (c, row)));
        let cells = places.filter_map(|(column, row)| layout.squares_at(column, row));
        let others = cells.filter(|squares| *squares.start() != board.start);
        shading.scale = colour_scale(others.map(|squares| shading.value(squares)), unit);
        shading
    }

    /// The mean over those of the squares that have a value, or NaN.
    pub fn value(&self, squares: RangeInclusive<u32>) -> f64 {
        let values = squares.filter_map(|square| self.values.get((square - self.start) as usize));
        let present = values.filter(|value| **value > 0.0);
        let (sum, count) = present.fold((0.0, 0.0), |(sum, n), value| (sum + value, n + 1.0));
        sum / count
    }

    /// White for a start that is beyond the scale, and for a goal without a value.
    pub fn colour(&self, squares: RangeInclusive<u32>) -> Colour {
        let is_start = squares == (self.start..=self.start);
        let is_goal = *squares.start() == self.goal;
        match self.value(squares) {
            value if is_goal && value.is_nan() => PAPER,
            value if is_start && value.is_finite() && value > self.scale.high => PAPER,
            value => colour_of(value, self.scale),
        }
    }
}

/// What sets a square apart, other than a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Start,
    Goal,
    Skip,
    Hold,
    MoveAgain,
}

impl Mark {
    pub fn of(board: &Board, square: u32) -> Option<Self> {
        let marks = [
            (square == board.start, Self::Start),
            (square == board.goal, Self::Goal),
            (board.move_again.binary_search(&square).is_ok(), Self::MoveAgain),
            (board.hold.binary_search(&square).is_ok(), Self::Hold),
            (board.skip.contains_key(&square), Self::Skip),
        ];
        marks.into_iter().find_map(|(applies, mark)| applies.then_some(mark))
    }

    /// Those that the board has.
    pub fn all_on(board: &Board) -> Vec<Self> {
        let marks = [
            (true, Self::Start),
            (true, Self::Goal),
            (!board.skip.is_empty(), Self::Skip),
            (!board.hold.is_empty(), Self::Hold),
            (!board.move_again.is_empty(), Self::MoveAgain),
        ];
        marks.into_iter().filter_map(|(present, mark)| present.then_some(mark)).collect()
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Start => "►",
            Self::Goal => "★",
            Self::Skip => "◷",
            Self::Hold => "⊘",
            Self::MoveAgain => "»",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Skip => "miss a turn",
            Self::Hold => "held until joined",
            Self::MoveAgain => "move again",
        }
    }
}

/// `↑38` or `↓6`, on a square where a jump begins.
pub(crate) fn jump_sign(board: &Board, square: u32) -> Option<String> {
    let to = board.jump_from(square)?;
    Some(format!("{}{to}", if to > square { '↑' } else { '↓' }))
}

/// A value in at most five letters or so, for a small cell.
pub(crate) fn compact(value: f64) -> String {
    match value {
        f64::INFINITY => "∞".into(),
        0.005..9.995 => format!("{value:.2}"),
        9.995..99.95 => format!("{value:.1}"),
        99.95..99_999.5 => format!("{value:.0}"),
        _ => format!("{value:.0e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(start: u32, goal: u32) -> Layout {
        Layout::new(&Board::builder().start(start).goal(goal).build().unwrap(), 100, 100)
    }

    #[test]
    fn usual_boards_fill_their_rows() {
        let cases = [(0, 9), (0, 30), (0, 72), (0, 100), (1, 100), (0, 99), (0, 10_000)];
        let shapes = cases.map(|(start, goal)| layout(start, goal)).map(|l| (l.columns, l.rows));
        assert_eq!(shapes, [(3, 3), (6, 5), (9, 8), (10, 10), (10, 10), (10, 10), (100, 100)]);
    }

    #[test]
    fn the_classic_board_winds_from_bottom_left_to_top_left() {
        let places = [0, 1, 10, 11, 20, 100].map(|square| layout(0, 100).place(square));
        assert_eq!(places, [(0, 10), (0, 9), (9, 9), (9, 8), (0, 8), (0, 0)]);
    }

    #[test]
    fn every_square_is_in_the_cell_where_it_is_placed() {
        for (start, goal) in [(0, 1), (5, 6), (0, 97), (17, 1_000), (0, 54_321)] {
            let layout = layout(start, goal);
            assert!(layout.columns <= 100 && layout.rows <= 100);
            for square in layout.first..=goal {
                let (column, row) = layout.place(square);
                assert!(layout.squares_at(column, row).unwrap().contains(&square));
            }
        }
    }
}
