//! A list of shapes in CSS pixels, which grows downwards as figures are laid out on it.

use unicode_width::UnicodeWidthChar;

use super::palette::{Colour, INK, MUTED};
use super::render;
use crate::text::printable;

pub(crate) type Point = (f64, f64);

/// The blank border of a chart.
pub(crate) const MARGIN: f64 = 14.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn centre(self) -> Point {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn inset(self, by: f64) -> Self {
        let (width, height) = (self.width - 2.0 * by, self.height - 2.0 * by);
        Self { left: self.left + by, top: self.top + by, width, height }
    }
}

/// Which part of a text stands on its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
    /// Its end, with the text reading upwards.
    UprightEnd,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
}

impl Font {
    pub const TITLE: Self = Self { size: 15.0, colour: INK, bold: true };
    pub const LABEL: Self = Self { size: 12.0, colour: INK, bold: false };
    pub const AXIS: Self = Self { size: 12.0, colour: MUTED, bold: false };

    /// The room that the text needs. DejaVu Sans is wide, so a browser's own font fits too.
    pub fn width(self, text: &str) -> f64 {
        // The font lacks East Asian letters, which are wider than its stand-in for them.
        let wide_letters = text.chars().filter(|c| c.width() == Some(2)).count();
        render::text_width(text, self) + 0.4 * self.size * wide_letters as f64
    }

    pub fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// A user's text made harmless, and cut short with `…` where it is wider than `room`.
    pub fn fit(self, text: &str, room: f64) -> String {
        let letters: Vec<char> = harmless(text).chars().collect();
        let shortened = |kept: usize| -> String {
            letters[..kept].iter().chain((kept < letters.len()).then_some(&'…')).collect()
        };
        let lengths: Vec<usize> = (1..letters.len()).collect();
        match shortened(letters.len()) {
            whole if self.width(&whole) <= room => whole,
            _ => shortened(lengths.partition_point(|&kept| self.width(&shortened(kept)) <= room)),
        }
    }
}

/// Text of bounded length without the characters that XML forbids.
pub(super) fn harmless(text: &str) -> String {
    let allowed = text.chars().filter(|c| !matches!(c, '\u{fffe}' | '\u{ffff}'));
    printable(&allowed.take(300).collect::<String>())
}

pub(super) enum Shape {
    Rectangle(Area, Colour),
    Line(Vec<Point>, f64, Colour),
    /// With its opacity.
    Polygon(Vec<Point>, Colour, f64),
    Disc(Point, f64, Colour),
    Text(String, Point, Anchor, Font),
}

/// Very many equal cells, by rows from the top. They lie beneath all shapes.
pub(super) struct Mosaic {
    pub area: Area,
    pub columns: usize,
    pub colours: Vec<Colour>,
}

pub(crate) struct Canvas {
    pub width: f64,
    pub height: f64,
    pub(super) mosaics: Vec<Mosaic>,
    pub(super) shapes: Vec<Shape>,
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { width, height: 0.0, mosaics: Vec::new(), shapes: Vec::new() }
    }

    pub fn is_narrow(&self) -> bool {
        self.width < super::WIDE
    }

    /// Adds a strip at the bottom, and returns its part between the margins.
    pub fn advance(&mut self, height: f64) -> Area {
        let top = self.height;
        self.height += height;
        Area { left: MARGIN, top, width: self.width - 2.0 * MARGIN, height }
    }

    /// Adds text at the bottom, on as many lines as it needs.
    pub fn paragraph(&mut self, text: &str, font: Font) {
        let room = self.width - 2.0 * MARGIN;
        let mut lines: Vec<String> = Vec::new();
        for word in harmless(text).split_whitespace() {
            match lines.last_mut() {
                Some(line) if font.width(&format!("{line} {word}")) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(font.fit(word, room)),
            }
        }
        for line in lines {
            let strip = self.advance(1.5 * font.size);
            self.text(&line, (strip.left, strip.centre().1), Anchor::Start, font);
        }
    }

    pub fn rectangle(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Rectangle(area, colour));
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, width: f64, colour: Colour) {
        let (points, mut first) = (points.into(), 0);
        // At a sharp turn `plotters` draws a long spike, so the line is cut there.
        for (index, turn) in points.windows(3).enumerate() {
            let [(ax, ay), (bx, by), (cx, cy)] = [turn[0], turn[1], turn[2]];
            if (bx - ax) * (cx - bx) + (by - ay) * (cy - by) < 0.0 {
                self.shapes.push(Shape::Line(points[first..index + 2].to_vec(), width, colour));
                self.disc(turn[1], width / 2.0, colour);
                first = index + 1;
            }
        }
        self.shapes.push(Shape::Line(points[first..].to_vec(), width, colour));
    }

    /// A line of strokes `dash` long.
    pub fn dashed(&mut self, points: &[Point], dash: f64, width: f64, colour: Colour) {
        const GAP: f64 = 3.5;
        let (mut stroke, mut inked, mut left) = (Vec::new(), true, dash);
        for pair in points.windows(2) {
            let (mut from, to) = (pair[0], pair[1]);
            stroke.push(from);
            while distance(from, to) > left {
                from = between(from, to, left / distance(from, to));
                stroke.push(from);
                let finished = std::mem::replace(&mut stroke, vec![from]);
                if inked {
                    self.line(finished, width, colour);
                }
                (inked, left) = (!inked, if inked { GAP } else { dash });
            }
            left -= distance(from, to);
        }
        if inked {
            stroke.extend(points.last());
            self.line(stroke, width, colour);
        }
    }

    pub fn polygon(&mut self, corners: impl Into<Vec<Point>>, colour: Colour) {
        self.shapes.push(Shape::Polygon(corners.into(), colour, 1.0));
    }

    /// A pale polygon, through which the rules of a plot show.
    pub fn shade(&mut self, corners: Vec<Point>, colour: Colour) {
        self.shapes.push(Shape::Polygon(corners, colour, 0.13));
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.shapes.push(Shape::Disc(centre, radius, colour));
    }

    /// One line of text, whose digits are centred on the height of `at`.
    pub fn text(&mut self, text: &str, at: Point, anchor: Anchor, font: Font) {
        if !text.is_empty() {
            self.shapes.push(Shape::Text(harmless(text), at, anchor, font));
        }
    }

    /// Fills the area with equal cells, given by rows from the top.
    pub fn mosaic(&mut self, area: Area, columns: usize, colours: Vec<Colour>) {
        if columns > 0 && !colours.is_empty() {
            self.mosaics.push(Mosaic { area, columns, colours });
        }
    }

    /// The shapes on a clear ground, to lay over a page's own elements.
    pub fn overlay(&self) -> crate::error::Result<String> {
        render::svg(self, None)
    }
}

pub(crate) fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The point that is `share` of the way.
pub(crate) fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}
