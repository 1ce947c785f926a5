//! A list of shapes in CSS pixels, which grows downwards as figures are laid out on it.

use std::fmt::Display;

use super::font::{Font, harmless};
use super::palette::Colour;
use crate::error::{Cause, Error, Result};

pub(crate) type Xy = (f64, f64);

/// The width of a chart on a desk and on a phone.
pub(crate) const WIDE: f64 = 760.0;
pub(super) const NARROW: f64 = 380.0;
/// The blank border of a chart.
pub(crate) const MARGIN: f64 = 14.0;

/// Something that lays itself out at any width.
pub(crate) trait Figure {
    /// The title, and the line under it.
    fn heading(&self) -> [&str; 2];

    /// Draws below whatever the canvas already holds.
    fn draw(&self, canvas: &mut Canvas);
}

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

    pub fn centre(self) -> Xy {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    /// The ends of the level line through the centre.
    pub fn midline(self) -> [Xy; 2] {
        [self.left, self.right()].map(|x| (x, self.centre().1))
    }

    pub fn inset(self, by: f64) -> Self {
        let (width, height) = (self.width - 2.0 * by, self.height - 2.0 * by);
        Self { left: self.left + by, top: self.top + by, width, height }
    }

    /// One of `columns` by `rows` equal cells, counted from the top left.
    pub fn cell(self, (column, row): (usize, usize), (columns, rows): (usize, usize)) -> Self {
        let (width, height) = (self.width / columns as f64, self.height / rows as f64);
        let (left, top) = (self.left + column as f64 * width, self.top + row as f64 * height);
        Self { left, top, width, height }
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

#[derive(Clone)]
pub(super) enum CanvasShape {
    Rectangle(Area, Colour),
    /// With its width. Ends and corners are round.
    Line(Vec<Xy>, f64, Colour),
    /// With its opacity.
    Polygon(Vec<Xy>, Colour, f64),
    Disc(Xy, f64, Colour),
    Text(String, Xy, Anchor, Font),
}

/// Very many equal cells, by rows from the top. They lie beneath all shapes.
#[derive(Clone)]
pub(super) struct Mosaic {
    pub area: Area,
    pub columns: usize,
    pub colours: Vec<Colour>,
}

#[derive(Clone, Default)]
pub(crate) struct Canvas {
    pub width: f64,
    pub height: f64,
    pub(super) mosaics: Vec<Mosaic>,
    pub(super) shapes: Vec<CanvasShape>,
    /// Why `plotters` could not draw a part. It is reported when the canvas is rendered.
    pub(super) failure: Option<String>,
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { width, ..Self::default() }
    }

    /// Fails if a part of the picture is missing.
    pub(super) fn check(&self) -> Result<()> {
        self.failure.as_ref().map_or(Ok(()), |why| Err(failed(why)))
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
            let [start, _] = self.advance(1.5 * font.size).midline();
            self.text(&line, start, Anchor::Start, font);
        }
    }

    pub fn rectangle(&mut self, area: Area, colour: Colour) {
        self.shapes.push(CanvasShape::Rectangle(area, colour));
    }

    pub fn line(&mut self, points: impl Into<Vec<Xy>>, width: f64, colour: Colour) {
        self.shapes.push(CanvasShape::Line(points.into(), width, colour));
    }

    pub fn polygon(&mut self, corners: impl Into<Vec<Xy>>, colour: Colour) {
        self.shapes.push(CanvasShape::Polygon(corners.into(), colour, 1.0));
    }

    pub fn disc(&mut self, centre: Xy, radius: f64, colour: Colour) {
        self.shapes.push(CanvasShape::Disc(centre, radius, colour));
    }

    /// One line of text, whose digits are centred on the height of `at`.
    pub fn text(&mut self, text: &str, at: Xy, anchor: Anchor, font: Font) {
        if !text.is_empty() {
            self.shapes.push(CanvasShape::Text(harmless(text), at, anchor, font));
        }
    }

    /// Fills the area with at least one row of equal cells, given by rows from the top.
    pub fn mosaic(&mut self, area: Area, columns: usize, colours: Vec<Colour>) {
        self.mosaics.push(Mosaic { area, columns, colours });
    }
}

pub(super) fn failed(why: impl Display) -> Error {
    Error::new(Cause::Io, format!("a chart could not be drawn: {why}"))
}
