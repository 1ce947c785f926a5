//! A value for each square, drawn as the board itself.

use super::drawing::{LEAST_FONT, SquareFace, draw_board, fill_square, number_size};
use super::jump_art::{JumpArt, drawn_jumps};
use super::layout::BoardGrid;
use super::marks::{SquareMark, jump_sign};
use super::shading::{Shading, compact};
use crate::board::Board;
use crate::report::chart::canvas::{Anchor, Area, Canvas, MARGIN, WIDE};
use crate::report::chart::legend::{self, KeyEntry};
use crate::report::chart::palette::{BLANK, ENDLESS, MUTED, PAPER};
use crate::report::chart::{Chart, Figure, Font, Unit, label_step};
use crate::text::{counted, grouped, squares_listed};

/// The most cells along each side.
const MAX_CELLS: usize = 100;
/// The most cells along each side that can still hold their numbers.
const MAX_NUMBERED: usize = 36;
const TALLEST: f64 = 1000.0;

/// The line under a chart's title that says which game it shows.
pub(crate) fn board_subtitle(board: &Board) -> String {
    let mut starts: Vec<u32> = board.seats.iter().map(|seat| seat.square).collect();
    starts.sort_unstable();
    starts.dedup();
    let (name, players) = (Font::LABEL.fit(&board.name, 340.0), counted(board.players(), "player"));
    format!("{name}: {players}, from {} to square {}", squares_listed(&starts), board.goal)
}

/// The turns begun on each square in one game.
pub(crate) fn visits_chart(board: &Board, visits: &[f64]) -> Chart {
    let label = "Turns begun on the square in one game";
    Chart::new(&HeatMap::new(board, visits, "Where the game is spent", label))
}

pub(crate) struct HeatMap<'a> {
    board: &'a Board,
    grid: BoardGrid,
    shading: Shading<'a>,
    title: &'a str,
    subtitle: String,
    value_label: &'a str,
    /// What the key calls a square without a value, and one with an infinite value.
    extremes: [&'a str; 2],
}

impl Figure for HeatMap<'_> {
    fn heading(&self) -> [&str; 2] {
        [self.title, &self.subtitle]
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.paragraph(&self.caveats(), Font::AXIS);
        let room = canvas.advance(6.0).width;
        let numbered = holds_numbers(self.board, &self.grid, room);
        let indent =
            if numbered { 0.0 } else { Font::AXIS.width(&grouped(self.board.goal.into())) + 10.0 };
        let cell = cell_size(&self.grid, room - indent);
        let strip = canvas.advance(cell.1 * self.grid.rows as f64);
        let width = cell.0 * self.grid.columns as f64;
        let area = Area { left: strip.left + (room + indent - width) / 2.0, width, ..strip };
        if numbered {
            canvas.advance(cell.1 * (self.grid.rows_with_start() - self.grid.rows) as f64);
            draw_board(canvas, self.board, |at| self.grid.frame(area, at), |at| self.face(at));
        } else {
            self.draw_dense(canvas, area);
        }
        if self.values().any(f64::is_finite) {
            legend::colour_bar(canvas, self.shading.scale, self.value_label);
        }
        canvas.advance(6.0);
        legend::key(canvas, self.key(numbered));
    }
}

impl<'a> HeatMap<'a> {
    /// `values` run from the start; 0 marks a square on which no token rests.
    pub fn new(board: &'a Board, values: &'a [f64], title: &'a str, value_label: &'a str) -> Self {
        let grid = match BoardGrid::new(board, MAX_NUMBERED, MAX_NUMBERED) {
            small if holds_numbers(board, &small, WIDE - 2.0 * MARGIN) => small,
            _ => BoardGrid::new(board, MAX_CELLS, MAX_CELLS),
        };
        let shading = Shading::new(board, &grid, values, Unit::Number);
        let extremes = ["no token rests here", "tokens stay for ever"];
        Self { board, grid, shading, title, subtitle: board_subtitle(board), value_label, extremes }
    }

    /// For values that are not visits.
    pub fn of_any(board: &'a Board, values: &'a [f64], title: &'a str) -> Self {
        Self { extremes: ["0 or no value", "infinite"], ..Self::new(board, values, title, "") }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        (self.board.start..=self.board.goal).map(|square| self.shading.value(square..=square))
    }

    fn face(&self, square: u32) -> SquareFace {
        let value = self.shading.value(square..=square);
        let note =
            if value.is_nan() { jump_sign(self.board, square) } else { Some(compact(value)) };
        SquareFace { fill: self.shading.colour(square..=square), note }
    }

    /// Where the picture departs from the board.
    fn caveats(&self) -> String {
        let (drawn, jumps) = (drawn_jumps(self.board).len(), self.board.jumps.len());
        let binned = (self.grid.squares_per_cell > 1).then(|| {
            format!("Each cell is the mean of {}.", counted(self.grid.squares_per_cell, "square"))
        });
        let thinned = (drawn < jumps)
            .then(|| format!("The longest {drawn} of {} are drawn.", counted(jumps, "jump")));
        let reshaped = self.board.columns.is_some_and(|own| own as usize != self.grid.columns);
        let reshaped =
            reshaped.then(|| format!("Drawn {} wide, to fit.", counted(self.grid.columns, "cell")));
        reshaped.into_iter().chain(binned).chain(thinned).collect::<Vec<_>>().join(" ")
    }

    /// Cells too small for numbers. Rows are numbered at their left ends.
    fn draw_dense(&self, canvas: &mut Canvas, area: Area) {
        let Self { board, grid, .. } = self;
        let colours =
            grid.cells().map(|cell| match cell.map(|squares| self.shading.colour(squares)) {
                // Hatching is too fine here, and the pale grey alone is too like the palest value.
                Some(BLANK) => MUTED,
                colour => colour.unwrap_or(PAPER),
            });
        canvas.mosaic(area, grid.columns, colours.collect());
        let centre = |square: u32| grid.frame(area, square.max(grid.first)).centre();
        // An even step keeps to the rows that begin on the left.
        let every = match label_step(22.0, area.height / grid.rows as f64) {
            5 => 10,
            step => step,
        };
        for squares in (0..grid.rows).rev().step_by(every).filter_map(|row| grid.squares_at(0, row))
        {
            let at = (area.left - 9.0, centre(*squares.start()).1);
            canvas.text(&grouped((*squares.start()).into()), at, Anchor::End, Font::AXIS);
        }
        JumpArt::of_board(board, 0.0, centre).iter().for_each(|jump| jump.draw(canvas));
        for (square, mark) in [(board.start, SquareMark::Start), (board.goal, SquareMark::Goal)] {
            canvas.disc(centre(square), 7.0, PAPER);
            canvas.text(mark.symbol(), centre(square), Anchor::Middle, Font::LABEL);
        }
    }

    fn key(&self, numbered: bool) -> Vec<KeyEntry> {
        let board = self.board;
        let jumps = [(true, "ladder"), (false, "chute")].into_iter();
        let jumps = jumps.filter(|&(up, _)| board.jumps.iter().any(|(from, to)| up == (to > from)));
        let jumps = jumps.map(|(up, name)| {
            KeyEntry::new(name, move |on, at| JumpArt::new(up, at.midline(), 0.65).draw(on))
        });
        let has_blank = self.values().take(board.square_count() - 1).any(f64::is_nan);
        let blank = has_blank.then_some(if numbered { BLANK } else { MUTED });
        let infinite = self.values().any(|value| value == f64::INFINITY).then_some(ENDLESS);
        let fills = [blank, infinite].into_iter().zip(self.extremes).filter_map(|(fill, name)| {
            fill.map(|fill| {
                KeyEntry::new(name, move |on, at| fill_square(on, at.inset(-1.0), fill))
            })
        });
        // Only the start and the goal are marked on a board without numbers.
        let marks =
            SquareMark::all_on(board).into_iter().take(if numbered { usize::MAX } else { 2 });
        let marks = marks.map(|mark| {
            KeyEntry::new(mark.meaning(), move |on, at| {
                on.text(mark.symbol(), at.midline()[1], Anchor::End, Font::LABEL);
            })
        });
        jumps.chain(fills).chain(marks).collect()
    }
}

/// The width and height of a cell, in a picture at most `room` wide.
fn cell_size(grid: &BoardGrid, room: f64) -> (f64, f64) {
    let rows = grid.rows as f64;
    let width = (room / grid.columns as f64).min(130.0);
    // On a phone, cells are taller than wide, to hold two lines.
    let height = if (24.0..42.0).contains(&width) { 42.0 } else { width };
    (width, height.max(40.0 / rows).min(TALLEST / rows))
}

fn holds_numbers(board: &Board, grid: &BoardGrid, room: f64) -> bool {
    grid.squares_per_cell == 1 && number_size(board, cell_size(grid, room)) >= LEAST_FONT
}
