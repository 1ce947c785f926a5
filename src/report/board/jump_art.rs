//! Ladders and chutes, drawn so that their shapes alone tell them apart.

use std::f64::consts::TAU;

use crate::board::Board;
use crate::report::chart::canvas::{Canvas, Point, between, distance};
use crate::report::chart::palette::{CHUTE, LADDER, PAPER};

/// More jumps than this would hide the board, and then only a quarter as many are drawn.
const MAX_DRAWN: usize = 40;

/// All jumps, or the longest of very many. Ladders come last, so that they lie on top.
pub(super) fn drawn_jumps(board: &Board) -> Vec<(u32, u32)> {
    let mut jumps = board.jumps.clone();
    if jumps.len() > MAX_DRAWN {
        jumps.sort_by_key(|(from, to)| std::cmp::Reverse(from.abs_diff(*to)));
        jumps.truncate(MAX_DRAWN / 4);
    }
    jumps.sort_by_key(|(from, to)| to > from);
    jumps
}

/// Draws the jumps between the points that `centre` gives, for cells of this side.
pub(super) fn draw_jumps(
    canvas: &mut Canvas,
    board: &Board,
    side: f64,
    centre: impl Fn(u32) -> Point,
) {
    let weight = (side / 70.0).clamp(0.5, 1.2);
    for (from, to) in drawn_jumps(board) {
        let draw = if to > from { ladder } else { chute };
        if distance(centre(from), centre(to)) >= 6.0 {
            draw(canvas, centre(from), centre(to), weight);
        }
    }
}

/// The point `share` of the way along, and `aside` pixels off the straight line.
fn beside(from: Point, to: Point, share: f64, aside: f64) -> Point {
    let (x, y) = between(from, to, share);
    let stretch = aside / distance(from, to);
    (x - stretch * (to.1 - from.1), y + stretch * (to.0 - from.0))
}

/// Two straight rails with rungs.
pub(super) fn ladder(canvas: &mut Canvas, from: Point, to: Point, weight: f64) {
    let half = 5.5 * weight;
    let rails = [-half, half].map(|aside| [0.0, 1.0].map(|end| beside(from, to, end, aside)));
    let count = (distance(from, to) / (11.0 * weight)).round().max(2.0);
    for rail in rails {
        canvas.line(rail, 4.6 * weight, PAPER);
    }
    for rung in 0..count as usize {
        let share = (rung as f64 + 0.5) / count;
        canvas.line(
            [-half, half].map(|aside| beside(from, to, share, aside)),
            1.8 * weight,
            LADDER,
        );
    }
    for rail in rails {
        canvas.line(rail, 2.3 * weight, LADDER);
    }
}

/// A winding slide from a round mouth to an arrowhead.
pub(super) fn chute(canvas: &mut Canvas, from: Point, to: Point, weight: f64) {
    let length = distance(from, to);
    let head = (13.0 * weight).min(length / 2.0);
    let neck = between(to, from, head / length);
    let waves = (length / (150.0 * weight)).round().max(1.0);
    let sway = (0.09 * length).min(11.0 * weight);
    let steps = (length / 5.0).clamp(8.0, 80.0) as usize;
    let path: Vec<Point> = (0..=steps)
        .map(|step| {
            let share = step as f64 / steps as f64;
            // The sway dies away, so that the slide meets its arrowhead straight on.
            let fade = (4.0 * (1.0 - share)).min(1.0);
            beside(from, neck, share, sway * fade * (TAU * waves * share).sin())
        })
        .collect();
    let barbs = [-7.5, 7.5].map(|aside| beside(neck, to, -0.08, aside * weight));
    canvas.line([barbs[0], to, barbs[1], barbs[0]], 2.4 * weight, PAPER);
    canvas.line(path.clone(), 8.0 * weight, PAPER);
    canvas.line(path, 5.4 * weight, CHUTE);
    canvas.polygon([barbs[0], to, barbs[1]], CHUTE);
    canvas.disc(from, 6.5 * weight, CHUTE);
    canvas.disc(from, 3.0 * weight, PAPER);
}
