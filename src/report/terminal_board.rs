//! A value for each square, as a board in a terminal.

use std::ops::RangeInclusive;

use anstyle::{Ansi256Color, Style};

use super::board::layout::BoardGrid;
use super::board::marks::{SquareMark, jump_sign};
use super::board::routes::RouteKind;
use super::board::shading::{Shading, compact};
use super::board::tags::TagColours;
use super::chart::palette::{self, Colour};
use super::chart::{Unit, brief};
use crate::board::Board;
use crate::text::{counted, printable};

const WIDTH: usize = 80;
/// The most paths, and the most tags, in the key.
const MAX_KEYED: usize = 12;
const MAX_ROWS: usize = 16;
/// Room for a value such as `7e-12`, and a space on each side.
const LEAST_CELL: usize = 7;

/// The board in its back-and-forth order, or as a ring, above a key, at most 80 letters wide. A larger board
/// is shown in runs of squares.
///
/// `values` run from the start to the end of the track; 0 or NaN marks a square without a value. `caption`
/// says what they are. Without `coloured` the text holds no escape codes.
///
/// ```
/// let board = chutes::Board::builder().goal(4).build()?;
/// let text = chutes::terminal_board(&board, &[1.0, 0.25, 0.5, 0.75, 0.0], "Visits", false);
/// assert!(text.contains("0.75"));
/// # Ok::<(), chutes::Error>(())
/// ```
pub fn terminal_board(board: &Board, values: &[f64], caption: &str, coloured: bool) -> String {
    let cell_width = LEAST_CELL.max(board.track.end.to_string().len() + 3);
    let grid = BoardGrid::new(board, WIDTH / cell_width, MAX_ROWS);
    let shading = Shading::new(board, &grid, values, Unit::Number);
    let picture = TextBoard { board, shading, tags: TagColours::new(board), cell_width, coloured };

    let row = |row| (0..grid.columns).map(|column| grid.squares_at(column, row)).collect();
    let beside = (grid.first > board.start).then(|| vec![Some(board.start..=board.start)]);
    let rows = (0..grid.rows).map(row).chain(beside);
    let mut lines: Vec<String> = rows.flat_map(|cells: Vec<_>| picture.row(&cells)).collect();
    lines.push(String::new());
    lines.push(picture.caption(&printable(caption)));
    lines.push(match grid.squares_per_cell {
        1 => picture.key(),
        run => format!("Each cell is the mean of {}, from the one named.", counted(run, "square")),
    });
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

struct TextBoard<'a> {
    board: &'a Board,
    shading: Shading<'a>,
    tags: TagColours<'a>,
    cell_width: usize,
    coloured: bool,
}

impl TextBoard<'_> {
    /// The squares' numbers, and below them their values.
    fn row(&self, cells: &[Option<RangeInclusive<u32>>]) -> [String; 2] {
        let mut lines = [String::new(), String::new()];
        for cell in cells {
            let Some(squares) = cell else {
                lines.iter_mut().for_each(|line| line.push_str(&" ".repeat(self.cell_width)));
                continue;
            };
            let colour = self.shading.colour(squares.clone());
            let tag = self.tags.on(*squares.start()).find(|_| squares.start() == squares.end());
            // Without colour, a bar parts the cells. With it, that place shows a tag.
            let edge = if self.coloured { " " } else { "│" };
            for (line, text) in lines.iter_mut().zip(self.texts(squares)) {
                line.push_str(&self.painted(edge, tag.map_or(colour, |(_, tag)| tag)));
                line.push_str(&self.painted(&text, colour));
            }
        }
        lines
    }

    fn texts(&self, squares: &RangeInclusive<u32>) -> [String; 2] {
        let lone = (squares.start() == squares.end()).then_some(*squares.start());
        let mark = lone
            .and_then(|square| SquareMark::of(self.board, square))
            .map_or("", SquareMark::symbol);
        let value = match self.shading.value(squares.clone()) {
            value if !value.is_nan() => compact(value),
            _ => lone.and_then(|square| jump_sign(self.board, square)).unwrap_or("·".into()),
        };
        let (number, width) = (format!("{}{mark}", squares.start()), self.cell_width - 1);
        [format!("{number:<width$}"), format!("{:>width$}", value + " ")]
    }

    fn caption(&self, caption: &str) -> String {
        if !self.coloured {
            return caption.into();
        }
        let shade = |step: u8| self.painted("  ", palette::heat(f64::from(step) / 7.0));
        let (scale, bar) = (self.shading.scale, (0..8).map(shade).collect::<String>());
        let kind = if scale.log { " (logarithmic)" } else { "" };
        format!("{caption}\n{} {bar} {}{kind}", brief(scale.low), brief(scale.high))
    }

    fn key(&self) -> String {
        let jumps = (!self.board.jumps.is_empty()).then(|| "↑ ladder to  ↓ chute to".to_owned());
        let marks = SquareMark::all_on(self.board).into_iter();
        let marks = marks.map(|mark| format!("{} {}", mark.symbol(), mark.meaning()));
        let paths = RouteKind::Path.edges(self.board).into_iter().take(MAX_KEYED);
        let paths = paths.map(|(from, to)| format!("{from} leads to {to}"));
        let plain =
            jumps.into_iter().chain(marks).chain(paths).map(|text| (text.chars().count(), text));
        let tags = self.tags.key().take(if self.coloured { MAX_KEYED } else { 0 });
        let tags = tags.map(|(name, colour)| {
            let name: String = printable(name).chars().take(30).collect();
            (name.chars().count() + 2, format!("{} {name}", self.painted(" ", colour)))
        });
        let (mut key, mut used) = (String::new(), 0);
        for (width, entry) in plain.chain(tags) {
            if used + width > WIDTH {
                (key, used) = (key.trim_end().to_owned() + "\n", 0);
            }
            key.extend([&entry, "  "]);
            used += width + 2;
        }
        key
    }

    fn painted(&self, text: &str, ground: Colour) -> String {
        if !self.coloured {
            return text.into();
        }
        let ink = nearest(palette::ink_on(ground));
        let style = Style::new().bg_color(Some(nearest(ground).into())).fg_color(Some(ink.into()));
        format!("{style}{text}{style:#}")
    }
}

/// The closest of the 256 colours that every colour terminal has: a cube of six levels from 16,
/// and 24 greys from 232.
fn nearest(Colour(r, g, b): Colour) -> Ansi256Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let level = |index: u8| LEVELS[usize::from(index % 6)];
    let channels = |code: u8| match code {
        232.. => [8 + 10 * (code - 232); 3],
        _ => [level((code - 16) / 36), level((code - 16) / 6), level(code - 16)],
    };
    let miss = |code: &u8| -> u32 {
        channels(*code).iter().zip([r, g, b]).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    Ansi256Color((16..=255).min_by_key(miss).unwrap_or(231))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_board_winds_upwards_without_escape_codes() {
        let board = Board::builder().goal(4).jumps([(1, 3)]).build().unwrap();
        let values = [2.0, 0.0, 0.25, f64::INFINITY, 0.0];
        let expected = "\
│4★    │3
│    · │    ∞
│1     │2
│   ↑3 │ 0.25
│0►
│ 2.00

Visits
↑ ladder to  ↓ chute to  ► start  ★ goal
";
        assert_eq!(terminal_board(&board, &values, "Visits", false), expected);
        assert!(terminal_board(&board, &values, "Visits", true).contains("\u{1b}[48;5;"));
    }

    #[test]
    fn a_huge_board_still_fits_the_screen() {
        let board = Board::builder().goal(100_000).build().unwrap();
        let text = terminal_board(&board, &vec![0.3; 100_001], "Visits", false);
        assert!(text.lines().count() < 40);
        assert!(text.lines().all(|line| line.chars().count() <= WIDTH));
    }
}
