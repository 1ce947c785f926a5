//! Charts that know no game. Describe a figure, make a [`Chart`] of it, and put that on a
//! [`Page`](super::page::Page) or save it with [`save_chart`](super::page::save_chart).
//!
//! ```text
//! let lines = Lines {
//!     title: "When the first bingo comes".into(),
//!     x_label: "Call".into(),
//!     y_label: "Chance on this call".into(),
//!     y_unit: Unit::Percent,
//!     series: vec![Series::new("1 card", points)],
//!     markers: vec![Marker::new("mean", 41.4), Marker::new("median", 41.0)],
//!     ..Lines::default()
//! };
//! let chart = Chart::new(&lines);
//! ```
//!
//! The figures are [`Lines`], [`Bars`] and [`Grid`]; [`Chart::stacked`] puts several in one
//! picture. Any text and any number may be passed: text is escaped and shortened to fit, and a
//! value that is not finite is never plotted as if it were.

mod axis;
mod bars;
pub(crate) mod canvas;
mod dots;
mod grid;
pub(crate) mod legend;
mod lines;
pub(crate) mod palette;
mod render;

pub(crate) use axis::{Unit, brief, count};
pub(crate) use bars::{Bar, Bars};
pub(crate) use dots::{Dot, Dots};
pub(crate) use grid::Grid;
pub(crate) use lines::{Lines, Marker, Series};

use std::path::Path;

use crate::error::{Error, Result};
use crate::formats::files::{SaveOptions, extension, origin};
use canvas::Canvas;

const WIDE: f64 = 760.0;
const NARROW: f64 = 380.0;

/// Something that lays itself out at any width.
pub(crate) trait Figure {
    /// What a screen reader says, and the title of the SVG file.
    fn title(&self) -> &str;

    /// Draws below whatever the canvas already holds.
    fn draw(&self, canvas: &mut Canvas);
}

/// A finished picture. It is laid out twice, so that its text stays readable on a phone.
pub struct Chart {
    title: String,
    wide: Canvas,
    narrow: Canvas,
}

impl Chart {
    pub(crate) fn new(figure: &dyn Figure) -> Self {
        Self::stacked(&[figure])
    }

    /// Several figures, one above the other.
    pub(crate) fn stacked(figures: &[&dyn Figure]) -> Self {
        let lay_out = |width| {
            let mut canvas = Canvas::new(width);
            for figure in figures {
                canvas.advance(canvas::MARGIN);
                figure.draw(&mut canvas);
            }
            canvas.advance(canvas::MARGIN);
            canvas
        };
        let titles: Vec<&str> = figures.iter().map(|figure| figure.title()).collect();
        Self { title: titles.join(". "), wide: lay_out(WIDE), narrow: lay_out(NARROW) }
    }

    /// The text of an SVG file.
    ///
    /// # Errors
    /// The picture cannot be drawn.
    pub fn svg(&self) -> Result<String> {
        render::svg(&self.wide, Some(&self.title))
    }

    /// The layout for a phone.
    pub(crate) fn narrow_svg(&self) -> Result<String> {
        render::svg(&self.narrow, Some(&self.title))
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// The picture cannot be drawn.
    pub fn png(&self) -> Result<Vec<u8>> {
        render::png(&self.wide)
    }

    /// Saves the chart as SVG or PNG, by the extension of `path`.
    ///
    /// # Errors
    /// The extension is neither `.svg` nor `.png`, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path, &SaveOptions::new())
    }

    /// As [`save`](Self::save), but never over a file that `options` protect.
    ///
    /// # Errors
    /// Those of [`save`](Self::save), or the file is protected.
    pub fn save_with(&self, path: impl AsRef<Path>, options: &SaveOptions) -> Result<()> {
        let path = path.as_ref();
        let bytes = match extension(path).as_str() {
            "svg" => self.svg()?.into_bytes(),
            "png" => self.png()?,
            _ => {
                return Err(Error::input("a chart is saved as SVG or PNG")
                    .at(&origin(path))
                    .fix("end the name in .svg or .png"));
            }
        };
        options.write_file(path, |out| out.write_all(&bytes))
    }
}
