//! A sorted dot plot.

use plotters::prelude::{Circle, Color, PathElement};

use super::backend::{steps, stroke};
use super::canvas::{Anchor, Canvas, Figure};
use super::font::Font;
use super::legend::{self, KeyEntry};
use super::numbers::Unit;
use super::palette::{self, RANGE};
use super::plot::Plot;
use super::scale::Scale;

const RADIUS: f64 = 4.5;

/// One row for each value, from the least to the greatest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dots {
    pub title: String,
    /// What is compared, and under which rules.
    pub subtitle: String,
    pub value_label: String,
    pub unit: Unit,
    pub dots: Vec<Dot>,
    /// What the dots are, such as `Mean`. With `range_name` it makes the key.
    pub dot_name: String,
    /// What the ranges are, such as `Median to 90%`.
    pub range_name: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Dot {
    label: String,
    value: f64,
    text: Option<String>,
    range: Option<(f64, f64)>,
}

impl Dot {
    /// A value that is not finite comes last, with its text and no dot.
    pub fn new(label: impl Into<String>, value: f64) -> Self {
        Self { label: label.into(), value, text: None, range: None }
    }

    /// Draws a line from `low` to `high` behind the dot.
    pub fn with_range(self, low: f64, high: f64) -> Self {
        Self { range: Some((low, high)), ..self }
    }

    /// Writes this at the row's end, in place of the rounded value.
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }
}

impl Figure for Dots {
    fn heading(&self) -> [&str; 2] {
        [&self.title, &self.subtitle]
    }

    fn draw(&self, canvas: &mut Canvas) {
        let colour = palette::series(0);
        let dot = KeyEntry::new(&self.dot_name, move |on, at| on.disc(at.centre(), RADIUS, colour));
        let range = KeyEntry::new(&self.range_name, |on, at| on.line(at.midline(), RADIUS, RANGE));
        legend::key(canvas, vec![dot, range]);

        let mut dots: Vec<&Dot> = self.dots.iter().collect();
        let rank = |dot: &Dot| if dot.value.is_finite() { dot.value } else { f64::INFINITY };
        dots.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        let labels: Vec<&str> = dots.iter().map(|dot| dot.label.as_str()).collect();
        let text = |dot: &Dot| dot.text.clone().unwrap_or_else(|| self.unit.label(dot.value));
        let texts = dots.iter().map(|dot| Font::LABEL.fit(&text(dot), 0.25 * canvas.width));
        let texts: Vec<String> = texts.collect();
        let room = Font::LABEL.widest(&texts) + 14.0;
        let plot = Plot::in_rows(canvas, &labels, self.scale(), &self.value_label, room);
        let radius = RADIUS.min(plot.area.height / dots.len() as f64).max(1.5);
        plot.draw(canvas, |chart| {
            for (row, dot) in dots.iter().enumerate().map(|(row, dot)| (row as f64, dot)) {
                let range = dot.range.filter(|(low, high)| low.is_finite() && low <= high);
                let ends = range.map(|(low, high)| [(low, row), (high, row)]);
                chart
                    .draw_series(ends.map(|ends| PathElement::new(ends, stroke(RANGE, radius))))?;
                let centre = dot.value.is_finite().then_some((dot.value, row));
                chart.draw_series(
                    centre.map(|at| Circle::new(at, steps(radius), colour.filled())),
                )?;
            }
            Ok(())
        });
        for &(row, _) in &plot.y.ticks {
            let at = (plot.area.right() + room, plot.at((0.0, row)).1);
            canvas.text(
                texts.get(row as usize).map_or("", String::as_str),
                at,
                Anchor::End,
                Font::LABEL,
            );
        }
    }
}

impl Dots {
    /// From 0, unless a few large values would crowd the rest there: then it is logarithmic.
    fn scale(&self) -> Scale {
        let ends = self.dots.iter().filter_map(|dot| dot.range).flat_map(<[f64; 2]>::from);
        let values: Vec<f64> = self.dots.iter().map(|dot| dot.value).chain(ends).collect();
        let (all, linear) = (values.iter().copied(), values.iter().copied().chain([0.0]));
        let tight = Scale::spanning(all.clone(), false, self.unit);
        match tight.low > 0.0 && tight.high > 100.0 * tight.low {
            true => Scale::spanning(all.chain([tight.low / 1.5]), true, self.unit),
            false => Scale::spanning(linear, false, self.unit),
        }
    }
}
