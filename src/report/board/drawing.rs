//! The one drawing of a board: squares, tags, jumps, routes and labels. The caller says where each square lies
//! and what it shows, so the drawing knows neither the board's shape nor any value.

use super::jump_art::{JumpArt, weight_for};
use super::layout::BoardGrid;
use super::marks::SquareMark;
use super::routes::{RouteArt, draw_walls};
use super::tags::TagColours;
use crate::board::Board;
use crate::error::Result;
use crate::report::chart::canvas::{Anchor, Area, Canvas, Xy};
use crate::report::chart::palette::{BLANK, Colour, HATCH, MUTED, PAPER, ink_on};
use crate::report::chart::{Font, svg};

/// Smaller text cannot be read.
pub(super) const LEAST_FONT: f64 = 7.5;
/// The white line between two squares.
const GAP: f64 = 1.4;
/// The share of a square's height that the colours of its tags take, at its foot.
const BAND: f64 = 0.15;

/// What a square shows besides its number and mark.
pub(super) struct SquareFace {
    pub fill: Colour,
    /// A few letters at the foot. They are left out where they would be too small.
    pub note: Option<String>,
}

/// The size at which the board's longest number fits in a square.
pub(super) fn number_size(board: &Board, (width, height): (f64, f64)) -> f64 {
    let digits = f64::from(board.track.end.ilog10() + 1);
    ((width - 4.0) / (0.66 * digits)).min(height - 4.0).min(7.0 + width / 13.0)
}

/// Draws each square in its `frame`, then the jumps, and the labels on top.
pub(super) fn draw_board(
    canvas: &mut Canvas,
    board: &Board,
    frame: impl Fn(u32) -> Area,
    face: impl Fn(u32) -> SquareFace,
) {
    let squares = || board.all_squares().map(|square| (square, frame(square), face(square)));
    squares().for_each(|(_, frame, face)| fill_square(canvas, frame, face.fill));
    let lines = draw_over_squares(canvas, board, &frame);
    for (square, frame, face) in squares() {
        label_square(canvas, board, square, &face, &LabelRoom::new(board, frame, &lines));
    }
}

/// Draws all that lies between the squares' colours and their labels.
fn draw_over_squares(
    canvas: &mut Canvas,
    board: &Board,
    frame: impl Fn(u32) -> Area,
) -> Connections {
    let tags = TagColours::new(board);
    for square in board.all_squares() {
        let colours: Vec<Colour> = tags.on(square).map(|(_, colour)| colour).collect();
        draw_band(canvas, frame(square), &colours);
    }
    draw_walls(canvas, board, &frame);
    let Area { width, height, .. } = frame(board.start);
    let middle = (1.0 - band_share(board)) / 2.0;
    // Left of the centre, an upright ladder passes between a number and a longer note.
    let end = |square| (frame(square).left + 0.42 * width, frame(square).top + middle * height);
    let lines = Connections::new(board, width.min(height), end);
    lines.draw(canvas);
    lines
}

/// A white line parts the band from the square's own colour, which may be much the same.
fn draw_band(canvas: &mut Canvas, frame: Area, colours: &[Colour]) {
    let height = BAND * frame.height;
    let band = Area { top: frame.bottom() - height, height, ..frame };
    if !colours.is_empty() {
        canvas.rectangle(Area { top: band.top - GAP / 2.0, ..band }, PAPER);
    }
    for (index, &colour) in colours.iter().enumerate() {
        fill_square(canvas, band.cell((index, 0), (colours.len(), 1)), colour);
    }
}

/// The share of each square's height that is kept for tags.
pub(super) fn band_share(board: &Board) -> f64 {
    if board.actions.tags.is_empty() { 0.0 } else { BAND }
}

/// All that leads from one square to another.
pub(super) struct Connections {
    jumps: Vec<JumpArt>,
    routes: Vec<RouteArt>,
}

impl Connections {
    /// Between the points that `centre` gives, for squares of this side.
    pub fn new(board: &Board, side: f64, centre: impl Fn(u32) -> Xy) -> Self {
        let weight = weight_for(side);
        let jumps = JumpArt::of_board(board, weight, &centre);
        Self { jumps, routes: RouteArt::of_board(board, weight, &centre) }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.jumps.iter().for_each(|jump| jump.draw(canvas));
        self.routes.iter().for_each(|route| route.draw(canvas));
    }

    fn cross(&self, area: Area) -> bool {
        self.jumps.iter().any(|jump| jump.crosses(area))
            || self.routes.iter().any(|route| route.crosses(area))
    }
}

/// A blank square is hatched and a white one is outlined.
pub(super) fn fill_square(canvas: &mut Canvas, frame: Area, fill: Colour) {
    let inner = frame.inset(GAP / 2.0);
    canvas.rectangle(inner, if fill == PAPER { MUTED } else { fill });
    if fill == PAPER {
        canvas.rectangle(inner.inset(1.0), fill);
    } else if fill == BLANK {
        let at = |(x, y): (f64, f64)| (frame.left + x * frame.width, frame.top + y * frame.height);
        // The hatching is one line. The white outline hides where it runs along the edges.
        let per_side = (frame.width.min(frame.height) / 9.0).ceil().max(3.0);
        let strokes = (1..2 * per_side as usize).flat_map(|stroke| {
            let reach = stroke as f64 / per_side;
            let (a, b) = (reach.min(1.0), (reach - 1.0).max(0.0));
            if stroke % 2 == 0 { [(a, b), (b, a)] } else { [(b, a), (a, b)] }
        });
        canvas.line(strokes.map(at).collect::<Vec<_>>(), 0.8, HATCH);
        let outline = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
        canvas.line(outline.map(at), GAP, PAPER);
    }
}

/// The edge of a square at which a label stands.
#[derive(Clone, Copy, PartialEq)]
enum LabelEdge {
    /// The number's, which is on the left unless a jump is.
    Top,
    /// The note's, which is on the right unless a jump is.
    Foot,
}

/// The part of a square that may hold labels, and the lines that they avoid.
struct LabelRoom<'a> {
    inner: Area,
    font_size: f64,
    lines: &'a Connections,
}

impl<'a> LabelRoom<'a> {
    fn new(board: &Board, frame: Area, lines: &'a Connections) -> Self {
        let frame = Area { height: frame.height * (1.0 - band_share(board)), ..frame };
        let inner = frame.inset((frame.width / 14.0).min(frame.height / 6.0).max(2.0));
        Self { inner, font_size: number_size(board, (frame.width, frame.height)), lines }
    }

    /// The place for a label of this width, and whether it is on the right.
    fn place(&self, edge: LabelEdge, width: f64) -> (Area, bool) {
        let (inner, height, is_foot) = (self.inner, self.font_size, edge == LabelEdge::Foot);
        let top = if is_foot { inner.bottom() - height } else { inner.top };
        let [usual, other] = [is_foot, !is_foot].map(|on_right| {
            let left = if on_right { inner.right() - width } else { inner.left };
            (Area { left, top, width, height }, on_right)
        });
        if self.is_crossed(usual.0) && !self.is_crossed(other.0) { other } else { usual }
    }

    fn is_crossed(&self, area: Area) -> bool {
        self.lines.cross(area)
    }
}

fn label_square(
    canvas: &mut Canvas,
    board: &Board,
    square: u32,
    face: &SquareFace,
    room: &LabelRoom,
) {
    let bold = Font { size: room.font_size, colour: ink_on(face.fill), bold: true };
    let plain = Font { bold: false, ..bold };
    let make_room = |canvas: &mut Canvas, edge, width| {
        let (area, on_right) = room.place(edge, width);
        // Where no corner is free, the jump passes under a patch of the square's own colour.
        if face.fill == BLANK || room.is_crossed(area) {
            canvas.rectangle(area.inset(-bold.size / 10.0), face.fill);
        }
        (area.midline(), on_right)
    };
    let number = square.to_string();
    let with = |mark: &str| bold.width(&number) + 0.2 * bold.size + plain.width(mark);
    let mark = SquareMark::of(board, square).map(SquareMark::symbol);
    let mark = mark.filter(|mark| with(mark) <= room.inner.width + 3.0);
    let ([left, right], _) =
        make_room(canvas, LabelEdge::Top, mark.map_or(bold.width(&number), with));
    canvas.text(&number, left, Anchor::Start, bold);
    canvas.text(mark.unwrap_or(""), right, Anchor::End, plain);

    let Some(note) = &face.note else { return };
    let font = Font { size: plain.size * (room.inner.width / plain.width(note)).min(1.0), ..plain };
    if font.size >= LEAST_FONT && room.inner.height >= 2.0 * bold.size {
        match make_room(canvas, LabelEdge::Foot, font.width(note)) {
            ([_, right], true) => canvas.text(note, right, Anchor::End, font),
            ([left, _], false) => canvas.text(note, left, Anchor::Start, font),
        }
    }
}

/// The tags, jumps and routes alone, for a page that makes the squares and their labels itself.
pub(super) struct JumpOverlay {
    /// Covers the grid, with the row of a start beside the board.
    pub svg: String,
    /// For each square from the start, whether its number should move right to avoid a jump.
    pub number_on_right: Vec<bool>,
    /// Likewise, whether the note at its foot should move left.
    pub note_on_left: Vec<bool>,
}

impl JumpOverlay {
    pub fn new(board: &Board, grid: &BoardGrid) -> Result<Self> {
        let side = (730.0 / grid.columns as f64).min(110.0);
        let (width, height) = (side * grid.columns as f64, side * grid.rows as f64);
        let frame = |square| grid.frame(Area { left: 0.0, top: 0.0, width, height }, square);
        let mut canvas = Canvas::new(width);
        canvas.advance(side * grid.rows_with_start() as f64);
        let lines = draw_over_squares(&mut canvas, board, frame);
        let moved = |edge: LabelEdge, ems: f64| -> Vec<bool> {
            let rooms = board.all_squares().map(|at| LabelRoom::new(board, frame(at), &lines));
            let on_right = rooms.map(|room| room.place(edge, ems * room.font_size).1);
            on_right.map(|on_right| on_right == (edge == LabelEdge::Top)).collect()
        };
        let (number_on_right, note_on_left) =
            (moved(LabelEdge::Top, 1.5), moved(LabelEdge::Foot, 2.3));
        Ok(Self { svg: svg::render(&canvas, None)?, number_on_right, note_on_left })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_leave_the_corners_that_a_jump_crosses() {
        // On a 3 by 3 board, a ladder from 3 to 7 runs from the bottom right to the top left.
        let board = Board::builder().goal(9).jumps([(3, 7)]).build().unwrap();
        let overlay = JumpOverlay::new(&board, &BoardGrid::new(&board, 3, 3)).unwrap();
        let squares = |moved: &[bool]| (0..10).filter(|&square| moved[square]).collect::<Vec<_>>();
        assert_eq!(squares(&overlay.number_on_right), [3, 5]);
        assert_eq!(squares(&overlay.note_on_left), [5, 7]);
    }
}
