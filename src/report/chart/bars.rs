//! Bars from a common zero.

use plotters::prelude::{Color, PathElement, Rectangle};

use super::backend::stroke;
use super::canvas::{Anchor, Canvas, Figure, Xy};
use super::font::Font;
use super::legend::{self, KeyEntry, Pen};
use super::numbers::Unit;
use super::palette::{self, INK, MUTED, PAPER};
use super::plot::{Plot, PlotAxis, label_step};
use super::scale::Scale;

const REFERENCE: Pen = Pen { colour: INK, width: 1.4, dash: 6.0 };

/// More bars than this stand upright, whatever was asked.
const MAX_ROWS: usize = 60;

/// A bar chart of 1 to about 1,000 values, which may be negative.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bars {
    pub title: String,
    /// The board or chain, with its start and target.
    pub subtitle: String,
    /// What the bars are, below upright bars.
    pub category_label: String,
    pub value_label: String,
    pub unit: Unit,
    pub bars: Vec<Bar>,
    /// The names of the bars' groups, for a key.
    pub groups: Vec<String>,
    /// A named line across the bars, such as a fair share.
    pub reference: Option<(String, f64)>,
    /// Lays the bars on their sides. So do labels too long to stand under them.
    pub horizontal: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Bar {
    label: String,
    value: f64,
    text: Option<String>,
    group: usize,
}

impl Bar {
    /// A value that is not finite has its text and no bar.
    pub fn new(label: impl Into<String>, value: f64) -> Self {
        Self { label: label.into(), value, text: None, group: 0 }
    }

    /// Colours the bar as this one of the chart's `groups`.
    pub fn in_group(self, group: usize) -> Self {
        Self { group, ..self }
    }

    /// Writes this at the bar's end, in place of its rounded value.
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    fn length(&self) -> f64 {
        if self.value.is_finite() { self.value } else { 0.0 }
    }
}

impl Figure for Bars {
    fn heading(&self) -> [&str; 2] {
        [&self.title, &self.subtitle]
    }

    fn draw(&self, canvas: &mut Canvas) {
        let groups = self.groups.iter().enumerate();
        let groups = groups.map(|(group, name)| KeyEntry::fill(name, palette::series(group)));
        let reference = self.reference.iter().map(|(name, _)| KeyEntry::line(name, REFERENCE));
        legend::key(canvas, groups.chain(reference).collect());

        let lengths = self.bars.iter().map(Bar::length).chain([0.0]);
        let scale = Scale::spanning(lengths.chain(self.reference_value()), false, self.unit);
        let text = |bar: &Bar| bar.text.clone().unwrap_or_else(|| self.unit.label(bar.value));
        let texts = self.bars.iter().map(|bar| Font::LABEL.fit(&text(bar), 0.28 * canvas.width));
        let texts: Vec<String> = texts.collect();
        let slot = (canvas.width - 90.0) / self.bars.len() as f64;
        let crowded = || {
            Font::AXIS.widest(self.bars.iter().map(|bar| &bar.label)) > (slot - 6.0).max(26.0)
                || (self.bars.len() <= 12 && Font::LABEL.widest(&texts) > slot - 4.0)
        };
        if self.bars.len() <= MAX_ROWS && (self.horizontal || crowded()) {
            self.draw_rows(canvas, scale, &texts);
        } else {
            self.draw_columns(canvas, scale, &texts);
        }
    }
}

impl Bars {
    fn reference_value(&self) -> Option<f64> {
        self.reference.as_ref().map(|reference| reference.1).filter(|value| value.is_finite())
    }

    fn draw_columns(&self, canvas: &mut Canvas, scale: Scale, texts: &[String]) {
        canvas.paragraph(&self.value_label, Font::AXIS);
        canvas.advance(20.0);
        let count = self.bars.len() as f64;
        let plot = Plot::upright(canvas, scale, &self.category_label, |width| {
            let label = |bar: &Bar| Font::AXIS.fit(&bar.label, (width / count).max(90.0));
            let labels: Vec<String> = self.bars.iter().map(label).collect();
            let every = label_step(Font::AXIS.widest(&labels) + 6.0, width / count);
            PlotAxis::slots(labels, every - 1, every)
        });
        let slot = plot.area.width / count;
        let thickness = if slot < 4.0 { 1.0 } else { (96.0 / slot).min(0.7) };
        self.draw_bars(canvas, &plot, thickness, |slot, value| (slot, value));
        if Font::LABEL.widest(texts) > slot - 2.0 {
            return;
        }
        let line = self.reference_value().map(|value| plot.at((0.0, value)).1);
        for (index, (bar, text)) in self.bars.iter().zip(texts).enumerate() {
            let (x, top) = plot.at((index as f64, bar.length().max(0.0)));
            // A text that the reference line would cross moves beyond it.
            let top = line.filter(|line| (top - 19.0..top).contains(line)).unwrap_or(top);
            canvas.text(text, (x, top - 10.0), Anchor::Middle, Font::LABEL);
        }
    }

    fn draw_rows(&self, canvas: &mut Canvas, scale: Scale, texts: &[String]) {
        let labels: Vec<&str> = self.bars.iter().map(|bar| bar.label.as_str()).collect();
        let room = Font::LABEL.widest(texts) + 8.0;
        let plot = Plot::in_rows(canvas, &labels, scale, &self.value_label, room);
        self.draw_bars(canvas, &plot, 0.7, |slot, value| (value, slot));
        let line = self.reference_value().map(|value| plot.at((value, 0.0)).0);
        for (index, (bar, text)) in self.bars.iter().zip(texts).enumerate() {
            let (end, y) = plot.at((bar.length().max(0.0), index as f64));
            let end = line.filter(|line| (end..end + room).contains(line)).unwrap_or(end);
            canvas.text(text, (end + 6.0, y), Anchor::Start, Font::LABEL);
        }
    }

    /// `point` makes a point of the plot from a slot and a value. `thickness` is in slots.
    fn draw_bars(
        &self,
        canvas: &mut Canvas,
        plot: &Plot,
        thickness: f64,
        point: fn(f64, f64) -> Xy,
    ) {
        let across = |value: f64| vec![point(f64::MIN, value), point(f64::MAX, value)];
        plot.draw(canvas, |chart| {
            chart.draw_series(self.bars.iter().enumerate().map(|(slot, bar)| {
                let (near, far) = (slot as f64 - thickness / 2.0, slot as f64 + thickness / 2.0);
                let corners = [point(near, 0.0), point(far, bar.length())];
                Rectangle::new(corners, palette::series(bar.group).filled())
            }))?;
            chart.draw_series([PathElement::new(across(0.0), stroke(MUTED, 1.0))])?;
            if let Some(ends) = self.reference_value().map(across) {
                // White under the dashes makes them show on the bars too.
                chart.draw_series([PathElement::new(
                    ends.clone(),
                    stroke(PAPER, REFERENCE.width),
                )])?;
                chart.draw_series([REFERENCE.path(ends)])?;
            }
            Ok(())
        });
    }
}
