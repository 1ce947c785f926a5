//! A value for each square, drawn as the board itself.

use super::jump_art::{chute, draw_jumps, drawn_jumps, ladder};
use super::layout::{Layout, Mark, Shading, compact, jump_sign};
use crate::board::Board;
use crate::report::chart::canvas::{Anchor, Area, Canvas, Font, Point};
use crate::report::chart::palette::{BLANK, Colour, ENDLESS, HATCH, MUTED, PAPER, ink_on};
use crate::report::chart::{Chart, Figure, Unit, legend};
use crate::text::{counted, grouped};

/// The most cells along each side.
const MAX_CELLS: usize = 100;
/// The most cells along each side that can still hold their numbers.
const MAX_NUMBERED: usize = 36;
const TALLEST: f64 = 1000.0;
/// Smaller text cannot be read.
const LEAST_FONT: f64 = 7.5;

/// The line under a chart's title that says which game it shows.
pub(crate) fn board_subtitle(board: &Board) -> String {
    let (from, players) = (board.seats[0].square, counted(board.players(), "player"));
    format!("{}: {players}, from square {from} to {}", board.name, board.goal)
}

/// The turns begun on each square in one game.
pub(crate) fn visits_chart(board: &Board, visits: &[f64]) -> Chart {
    let label = "Turns begun on the square in one game";
    Chart::new(&HeatMap::new(board, visits, "Where the game is spent", label))
}

pub(crate) struct HeatMap<'a> {
    board: &'a Board,
    layout: Layout,
    shading: Shading<'a>,
    title: &'a str,
    value_label: &'a str,
}

/// The cells of a layout on a canvas.
struct Cells {
    area: Area,
    width: f64,
    height: f64,
}

impl Cells {
    fn at(&self, (column, row): (usize, usize)) -> Area {
        Area {
            left: self.area.left + column as f64 * self.width,
            top: self.area.top + row as f64 * self.height,
            width: self.width,
            height: self.height,
        }
    }
}

impl Figure for HeatMap<'_> {
    fn title(&self) -> &str {
        self.title
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.paragraph(self.title, Font::TITLE);
        canvas.paragraph(&board_subtitle(self.board), Font::AXIS);
        canvas.paragraph(&self.caveats(), Font::AXIS);
        let room = canvas.advance(8.0).width;
        let numbered = self.number_size(self.cell_size(room)) >= LEAST_FONT;
        let indent =
            if numbered { 0.0 } else { Font::AXIS.width(&grouped(self.board.goal.into())) + 6.0 };
        let (width, height) = self.cell_size(room - indent);
        let strip = canvas.advance(height * self.layout.rows as f64);
        let full_width = width * self.layout.columns as f64;
        let left = strip.left + (room + indent - full_width) / 2.0;
        let cells = Cells { area: Area { left, width: full_width, ..strip }, width, height };
        if numbered {
            self.draw_numbered(canvas, &cells);
        } else {
            self.draw_dense(canvas, &cells);
        }
        if self.values().any(f64::is_finite) {
            legend::colour_bar(canvas, self.shading.scale, self.value_label);
        }
        self.draw_key(canvas, numbered);
    }
}

impl<'a> HeatMap<'a> {
    /// `values` run from the start; 0 marks a square on which no token rests.
    pub fn new(board: &'a Board, values: &'a [f64], title: &'a str, value_label: &'a str) -> Self {
        let layout = match Layout::new(board, MAX_NUMBERED, MAX_NUMBERED) {
            numbered if numbered.squares_per_cell == 1 => numbered,
            _ => Layout::new(board, MAX_CELLS, MAX_CELLS),
        };
        let shading = Shading::new(board, &layout, values, Unit::Number);
        Self { board, layout, shading, title, value_label }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        (self.board.start..self.board.goal).map(|square| self.shading.value(square..=square))
    }

    /// Where the picture departs from the board.
    fn caveats(&self) -> String {
        let (drawn, jumps) = (drawn_jumps(self.board).len(), self.board.jumps.len());
        let binned = (self.layout.squares_per_cell > 1).then(|| {
            format!("Each cell is the mean of {}.", counted(self.layout.squares_per_cell, "square"))
        });
        let thinned = (drawn < jumps)
            .then(|| format!("The longest {drawn} of {} are drawn.", counted(jumps, "jump")));
        let reshaped = self.board.columns.is_some_and(|own| own as usize != self.layout.columns);
        let reshaped = reshaped
            .then(|| format!("Drawn {} wide, to fit.", counted(self.layout.columns, "cell")));
        reshaped.into_iter().chain(binned).chain(thinned).collect::<Vec<_>>().join(" ")
    }

    fn cell_size(&self, room: f64) -> (f64, f64) {
        let rows = self.layout.rows as f64;
        let width = (room / self.layout.columns as f64).min(130.0);
        // On a phone, cells are taller than wide, to hold two lines.
        let height = if (24.0..42.0).contains(&width) { 42.0 } else { width };
        (width, height.max(40.0 / rows).min(TALLEST / rows))
    }

    /// The size at which the longest square number fits in a cell.
    fn number_size(&self, (width, height): (f64, f64)) -> f64 {
        let digits = f64::from(self.board.goal.ilog10() + 1);
        let fitting = ((width - 4.0) / (0.66 * digits)).min(height - 4.0);
        if self.layout.squares_per_cell > 1 { 0.0 } else { fitting.min(7.0 + width / 13.0) }
    }

    fn draw_numbered(&self, canvas: &mut Canvas, cells: &Cells) {
        let cell = |square: u32| cells.at(self.layout.place(square));
        if self.layout.first > self.board.start {
            canvas.advance(cells.height);
        }
        let squares = self.board.start..=self.board.goal;
        for square in squares.clone() {
            paint(canvas, cell(square).inset(0.7), self.shading.colour(square..=square));
        }
        let side = cells.width.min(cells.height);
        draw_jumps(canvas, self.board, side, |square| cell(square).centre());
        let size = self.number_size((cells.width, cells.height));
        squares.for_each(|square| self.label(canvas, square, cell(square), size));
    }

    /// The number and mark at the top of a cell, and the value or jump at its foot.
    fn label(&self, canvas: &mut Canvas, square: u32, cell: Area, size: f64) {
        let ground = self.shading.colour(square..=square);
        let font = Font { size, colour: ink_on(ground), bold: true };
        let inner = cell.inset((cell.width / 14.0).min(cell.height / 6.0).max(2.0));
        let mut write = |text: &str, at: Point, anchor: Anchor, font: Font| {
            // A patch of the cell's own colour keeps a jump from crossing the text.
            if !self.board.jumps.is_empty() {
                let width = font.width(text);
                let left = if anchor == Anchor::End { at.0 - width } else { at.0 };
                let patch =
                    Area { left, top: at.1 - 0.42 * font.size, width, height: 0.84 * font.size };
                canvas.rectangle(patch.inset(-size / 7.0), ground);
            }
            canvas.text(text, at, anchor, font);
        };
        let (number, top) = (square.to_string(), inner.top + size / 2.0);
        write(&number, (inner.left, top), Anchor::Start, font);
        let mark = Mark::of(self.board, square).map(Mark::symbol);
        let plain = Font { bold: false, ..font };
        if let Some(mark) =
            mark.filter(|mark| font.width(&number) + plain.width(mark) <= inner.width + 1.0)
        {
            write(mark, (inner.right(), top), Anchor::End, plain);
        }
        let value = self.shading.value(square..=square);
        let foot =
            if value.is_nan() { jump_sign(self.board, square) } else { Some(compact(value)) };
        if let Some(foot) = foot {
            let size = size.min(size * inner.width / plain.width(&foot));
            if size >= LEAST_FONT && inner.height >= 2.0 * font.size {
                let at = (inner.right(), inner.bottom() - size / 2.0);
                write(&foot, at, Anchor::End, Font { size, ..plain });
            }
        }
    }

    /// Cells too small for numbers. Rows are numbered at their left ends.
    fn draw_dense(&self, canvas: &mut Canvas, cells: &Cells) {
        let Layout { columns, rows, .. } = self.layout;
        let colours = (0..rows * columns).map(|index| {
            match self.layout.squares_at(index % columns, index / columns) {
                None => PAPER,
                // Hatching is too fine here, and the pale grey alone is too like the palest value.
                Some(squares) => match self.shading.colour(squares) {
                    BLANK => MUTED,
                    colour => colour,
                },
            }
        });
        canvas.mosaic(cells.area, columns, colours.collect());
        // An even step keeps to the rows that begin on the left.
        let every = match legend::label_step(22.0, cells.height) {
            5 => 10,
            step => step,
        };
        for row in (0..rows).rev().step_by(every) {
            if let Some(squares) = self.layout.squares_at(0, row) {
                let at = (cells.area.left - 6.0, cells.at((0, row)).centre().1);
                canvas.text(&grouped((*squares.start()).into()), at, Anchor::End, Font::AXIS);
            }
        }
        let centre =
            |square: u32| cells.at(self.layout.place(square.max(self.layout.first))).centre();
        draw_jumps(canvas, self.board, 0.0, centre);
        for (square, mark) in [(self.board.start, Mark::Start), (self.board.goal, Mark::Goal)] {
            canvas.disc(centre(square), 7.0, PAPER);
            canvas.text(mark.symbol(), centre(square), Anchor::Middle, Font::LABEL);
        }
    }

    fn draw_key(&self, canvas: &mut Canvas, numbered: bool) {
        let board = self.board;

        let signs = [
            (board.jumps.iter().any(|(from, to)| to > from), Sign::Ladder, "ladder"),
            (board.jumps.iter().any(|(from, to)| to < from), Sign::Chute, "chute"),
            (
                self.values().any(f64::is_nan),
                Sign::Cell(if numbered { BLANK } else { MUTED }),
                "no token rests here",
            ),
            (self.values().any(f64::is_infinite), Sign::Cell(ENDLESS), "tokens stay for ever"),
        ];
        let present = signs.into_iter().filter(|sign| sign.0).map(|(_, sign, name)| (sign, name));
        let marks = Mark::all_on(board).into_iter().take(if numbered { usize::MAX } else { 2 });
        let (signs, names): (Vec<Sign>, Vec<&str>) =
            present.chain(marks.map(|mark| (Sign::Mark(mark), mark.meaning()))).unzip();
        canvas.advance(6.0);
        legend::key(canvas, &names, |canvas, index, area| {
            let level = area.centre().1;
            let (left, right) = ((area.left, level), (area.right(), level));
            match signs[index] {
                Sign::Ladder => ladder(canvas, left, right, 0.7),
                Sign::Chute => chute(canvas, left, right, 0.6),
                Sign::Cell(colour) => paint(canvas, area, colour),
                Sign::Mark(mark) => canvas.text(mark.symbol(), right, Anchor::End, Font::LABEL),
            }
        });
    }
}

/// An entry of the key.
#[derive(Clone, Copy)]
enum Sign {
    Ladder,
    Chute,
    Cell(Colour),
    Mark(Mark),
}

/// Fills a cell. A blank one is hatched and a white one is outlined.
fn paint(canvas: &mut Canvas, cell: Area, colour: Colour) {
    const HATCH_STEP: f64 = 9.0;
    if colour == PAPER {
        canvas.rectangle(cell, MUTED);
        canvas.rectangle(cell.inset(1.0), colour);
        return;
    }
    canvas.rectangle(cell, colour);
    if colour == BLANK {
        for stroke in 1..=((cell.width + cell.height) / HATCH_STEP) as usize {
            let reach = stroke as f64 * HATCH_STEP;
            let (across, down) = (reach.min(cell.width), reach.min(cell.height));
            let ends = [(across, reach - across), (reach - down, down)];
            canvas.line(ends.map(|(x, y)| (cell.left + x, cell.top + y)), 0.8, HATCH);
        }
    }
}
