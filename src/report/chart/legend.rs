//! Keys and colour bars.

use std::iter::{Once, once};
use std::rc::Rc;

use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::*;
use plotters_backend::BackendCoord;

use super::backend::{Recorded, pixels, steps, stroke, text_style};
use super::canvas::{Area, Canvas, MARGIN};
use super::font::{Font, LINE_HEIGHT};
use super::palette::{self, Colour};
use super::plot::{Plot, PlotAxis};
use super::scale::Scale;

const SAMPLE_WIDTH: f64 = 26.0;
/// From the left of a sample to the left of its name.
const NAME_INDENT: f64 = SAMPLE_WIDTH + 7.0;
const COLUMN_GAP: f64 = 16.0;

type DrawSample = Rc<dyn Fn(&mut Canvas, Area)>;

/// A name in a key, and how to draw the sample beside it.
pub(crate) struct KeyEntry {
    name: String,
    sample: DrawSample,
}

impl KeyEntry {
    pub fn new(name: &str, sample: impl Fn(&mut Canvas, Area) + 'static) -> Self {
        Self { name: name.into(), sample: Rc::new(sample) }
    }

    pub(super) fn fill(name: &str, colour: Colour) -> Self {
        Self::new(name, move |canvas, area| canvas.rectangle(area, colour))
    }

    pub(super) fn line(name: &str, pen: Pen) -> Self {
        Self::new(name, move |canvas, area| {
            let ends = area.midline().map(|(x, y)| (steps(x), steps(y)));
            canvas.with_plotters(|root| root.draw(&pen.path(ends.into())));
        })
    }
}

/// How a line is drawn, in a plot and in its key.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f64,
    /// The length of a dash. It is infinite for a solid line.
    pub dash: f64,
}

impl Pen {
    pub fn path<P: Clone>(self, points: Vec<P>) -> DashedPathElement<std::vec::IntoIter<P>, i32> {
        // Round ends make each dash longer by the line's width.
        let (dash, gap) = (steps(self.dash - self.width), steps(3.5 + self.width));
        DashedPathElement::new(points, dash, gap, stroke(self.colour, self.width))
    }
}

/// A sample as an element of `plotters`, with the middle of its left edge.
struct SampleElement(DrawSample, BackendCoord);

impl<'a> PointCollection<'a, BackendCoord> for &'a SampleElement {
    type Point = &'a BackendCoord;
    type IntoIter = Once<&'a BackendCoord>;

    fn point_iter(self) -> Self::IntoIter {
        once(&self.1)
    }
}

impl Drawable<Canvas> for SampleElement {
    fn draw<I>(&self, points: I, canvas: &mut Canvas, _: (u32, u32)) -> Recorded
    where
        I: Iterator<Item = BackendCoord>,
    {
        for (left, middle) in points.map(pixels) {
            self.0(canvas, Area { left, top: middle - 6.5, width: SAMPLE_WIDTH, height: 13.0 });
        }
        Ok(())
    }
}

/// Adds a key in as few lines as fit. Each of its columns is a legend of `plotters`.
pub(crate) fn key(canvas: &mut Canvas, mut entries: Vec<KeyEntry>) {
    let room = canvas.width - 2.0 * MARGIN;
    entries.retain(|entry| !entry.name.is_empty());
    for entry in &mut entries {
        entry.name = Font::LABEL.fit(&entry.name, room - NAME_INDENT);
    }
    let widths: Vec<f64> = entries.iter().map(|entry| Font::LABEL.width(&entry.name)).collect();
    let column_width =
        |names: &[f64]| NAME_INDENT + COLUMN_GAP + names.iter().fold(0.0, |a, b| b.max(a));
    let fits = |&lines: &usize| {
        widths.chunks(lines).map(column_width).sum::<f64>() <= room + COLUMN_GAP + 0.1
    };
    let Some(lines) = (1..=entries.len()).find(fits) else { return };
    let strip = canvas.advance(1.25 * LINE_HEIGHT * Font::LABEL.size * lines as f64 + 6.0);
    canvas.with_plotters(|root| {
        let mut left = strip.left;
        for (column, widths) in entries.chunks(lines).zip(widths.chunks(lines)) {
            let mut chart = ChartBuilder::on(&root).build_cartesian_2d(0..1, 0..1)?;
            for entry in column {
                let sample = entry.sample.clone();
                (chart.draw_series(None::<Pixel<(i32, i32)>>)?.label(&entry.name))
                    .legend(move |at| SampleElement(sample.clone(), at));
            }
            (chart.configure_series_labels().margin(0))
                .position(SeriesLabelPosition::Coordinate(steps(left), steps(strip.top + 5.0)))
                .legend_area_size(steps(NAME_INDENT))
                .label_font(text_style(Font::LABEL))
                .draw()?;
            left += column_width(widths);
        }
        Ok(())
    });
}

/// Adds the bar that says which colour is which value.
pub(crate) fn colour_bar(canvas: &mut Canvas, scale: Scale, name: &str) {
    const SHADES: usize = 128;
    canvas.advance(12.0);
    let strip = canvas.advance(12.0);
    let width = (strip.width - 24.0).min(480.0);
    let area = Area { left: strip.centre().0 - width / 2.0, width, ..strip };
    let shades = (0..SHADES).map(|shade| palette::heat(shade as f64 / (SHADES - 1) as f64));
    canvas.mosaic(area, SHADES, shades.collect());
    let (x, y) = (PlotAxis::level(scale, width), PlotAxis::rows(Vec::new(), area.height));
    Plot { area, x, y, x_name: scale.named(name) }.draw(canvas, |_| Ok(()));
}
