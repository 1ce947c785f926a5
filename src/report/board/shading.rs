//! A value for each square, and the colours that show them.

use std::ops::RangeInclusive;

use super::layout::BoardGrid;
use crate::board::Board;
use crate::report::chart::palette::{Colour, PAPER};
use crate::report::chart::{Scale, Unit};

pub(crate) struct Shading<'a> {
    start: u32,
    /// A loop has none, and its start is a square like any other.
    goal: Option<u32>,
    values: &'a [f64],
    pub scale: Scale,
}

impl<'a> Shading<'a> {
    /// `values` run from the start. One that is 0, NaN or absent marks a square without a value.
    /// The start is left off the scale: every token is there at once, which would flatten it.
    pub fn new(board: &Board, grid: &BoardGrid, values: &'a [f64], unit: Unit) -> Self {
        let (start, goal) = (board.start, (!board.is_loop()).then_some(board.goal));
        let unscaled = Self { start, goal, values, scale: Scale::for_colours([], unit) };
        let others =
            grid.cells().flatten().filter(|squares| goal.is_none() || *squares.start() != start);
        let scale = Scale::for_colours(others.map(|squares| unscaled.value(squares)), unit);
        Self { scale, ..unscaled }
    }

    /// The mean over those of the squares that have a value, or NaN.
    pub fn value(&self, squares: RangeInclusive<u32>) -> f64 {
        let values = squares.filter_map(|square| self.values.get((square - self.start) as usize));
        let present = values.filter(|value| value.abs() > 0.0);
        let (sum, count) = present.fold((0.0, 0.0), |(sum, n), value| (sum + value, n + 1.0));
        sum / count
    }

    /// White for a start that is beyond the scale, and for a goal without a value.
    pub fn colour(&self, squares: RangeInclusive<u32>) -> Colour {
        let is_start = squares == (self.start..=self.start);
        let is_goal = Some(*squares.start()) == self.goal;
        let is_beyond = |value: f64| value > self.scale.high || value < self.scale.low.min(0.0);
        match self.value(squares) {
            value if is_goal && value.is_nan() => PAPER,
            value if is_start && value.is_finite() && is_beyond(value) => PAPER,
            value => self.scale.colour(value),
        }
    }
}

/// A value in at most five letters or so, for a small cell.
pub(crate) fn compact(value: f64) -> String {
    match value {
        ..0.0 => format!("−{}", compact(-value)),
        f64::INFINITY => "∞".into(),
        0.005..9.995 => format!("{value:.2}"),
        9.995..99.95 => format!("{value:.1}"),
        99.95..99_999.5 => format!("{value:.0}"),
        _ => format!("{value:.0e}"),
    }
}
