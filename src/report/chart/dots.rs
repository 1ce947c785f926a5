//! A sorted dot plot.

use plotters::prelude::{Circle, Color, PathElement};

use super::backend::{steps, stroke};
use super::canvas::{Anchor, Area, Canvas, Figure};
use super::font::Font;
use super::legend::{self, KeyEntry};
use super::numbers::Unit;
use super::palette::{self, PAPER, RANGE};
use super::plot::{Plot, ROW_LABEL_HEIGHT, label_step};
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

    /// Draws a line from `low` to `high` behind the dot, if both are finite.
    pub fn with_range(self, low: f64, high: f64) -> Self {
        Self { range: (low.is_finite() && high.is_finite()).then_some((low, high)), ..self }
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
        // The text of a row without a dot may reach into the plot.
        let dotted = dots.partition_point(|dot| dot.value.is_finite());
        let room = Font::LABEL.widest(&texts[..dotted]) + 14.0;
        let mut plot = Plot::in_rows(canvas, &labels, self.scale(), &self.value_label, room);
        plot.y.ruled = true;
        let row_height = plot.area.height / dots.len() as f64;
        let radius = RADIUS.min(row_height).max(1.5);
        plot.draw(canvas, |chart| {
            let rows = || dots[..dotted].iter().enumerate().map(|(row, dot)| (row as f64, dot));
            let ranges =
                rows().filter_map(|(row, dot)| dot.range.map(|(a, b)| [(a, row), (b, row)]));
            chart.draw_series(ranges.map(|ends| PathElement::new(ends, stroke(RANGE, radius))))?;
            let disc = |(row, dot): (f64, &&Dot)| {
                Circle::new((dot.value, row), steps(radius), colour.filled())
            };
            chart.draw_series(rows().map(disc)).map(drop)
        });
        for (row, text) in
            texts.iter().enumerate().step_by(label_step(ROW_LABEL_HEIGHT, row_height))
        {
            let end = (plot.area.right() + room, plot.at((0.0, row as f64)).1);
            if row >= dotted {
                let width = Font::LABEL.width(text) + 4.0;
                let patch = Area { left: end.0 - width, top: end.1 - 7.0, width, height: 14.0 };
                canvas.rectangle(patch, PAPER);
            }
            canvas.text(text, end, Anchor::End, Font::LABEL);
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
