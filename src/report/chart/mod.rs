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
mod grid;
pub(crate) mod legend;
mod lines;
pub(crate) mod palette;
mod render;

pub(crate) use axis::{Unit, brief};
pub(crate) use bars::{Bar, Bars};
pub(crate) use grid::Grid;
pub(crate) use lines::{Lines, Marker, Series};

use crate::error::Result;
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
pub(crate) struct Chart {
    title: String,
    wide: Canvas,
    narrow: Canvas,
}

impl Chart {
    pub fn new(figure: &dyn Figure) -> Self {
        Self::stacked(&[figure])
    }

    /// Several figures, one above the other.
    pub fn stacked(figures: &[&dyn Figure]) -> Self {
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

    pub fn svg(&self) -> Result<String> {
        render::svg(&self.wide, Some(&self.title))
    }

    /// The layout for a phone.
    pub fn narrow_svg(&self) -> Result<String> {
        render::svg(&self.narrow, Some(&self.title))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        render::png(&self.wide)
    }
}
