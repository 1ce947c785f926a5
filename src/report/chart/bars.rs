//! Bars from a common zero.

use super::axis::{Scale, Unit, Y_TICKS, plot_with_y_axis, x_axis};
use super::canvas::{Anchor, Area, Canvas, Font, Point};
use super::palette::{self, INK, MUTED, PAPER, RULE};
use super::{Figure, legend};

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
    fn title(&self) -> &str {
        &self.title
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.paragraph(&self.title, Font::TITLE);
        canvas.paragraph(&self.subtitle, Font::AXIS);
        self.draw_key(canvas);
        let lengths = self.bars.iter().map(Bar::length).chain([0.0]);
        let scale = Scale::spanning(lengths.chain(self.reference_value()), false, self.unit);
        let slot = (canvas.width - 90.0) / self.bars.len() as f64;
        let crowded = || {
            Font::AXIS.widest(self.bars.iter().map(|bar| &bar.label)) > (slot - 6.0).max(26.0)
                || (self.bars.len() <= 12 && self.widest_text() > slot - 4.0)
        };
        if self.bars.len() <= MAX_ROWS && (self.horizontal || crowded()) {
            self.draw_rows(canvas, scale);
        } else {
            self.draw_columns(canvas, scale.rounded(Y_TICKS));
        }
    }
}

impl Bars {
    fn reference_value(&self) -> Option<f64> {
        self.reference.as_ref().map(|reference| reference.1).filter(|value| value.is_finite())
    }

    fn text_of(&self, bar: &Bar) -> String {
        bar.text.clone().unwrap_or_else(|| self.unit.label(bar.value))
    }

    fn widest_text(&self) -> f64 {
        Font::LABEL.widest(self.bars.iter().map(|bar| self.text_of(bar)))
    }

    fn draw_key(&self, canvas: &mut Canvas) {
        let reference = self.reference.iter().map(|reference| &reference.0);
        let names: Vec<&String> = self.groups.iter().chain(reference).collect();
        legend::key(canvas, &names, |canvas, index, area| {
            if index < self.groups.len() {
                canvas.rectangle(area, palette::series(index));
            } else {
                let level = area.centre().1;
                draw_reference(canvas, [(area.left, level), (area.right(), level)]);
            }
        });
    }

    fn draw_columns(&self, canvas: &mut Canvas, scale: Scale) {
        canvas.paragraph(&self.value_label, Font::AXIS);
        canvas.advance(20.0);
        let plot = plot_with_y_axis(canvas, scale, if canvas.is_narrow() { 190.0 } else { 230.0 });
        let slot = plot.width / self.bars.len() as f64;
        let centre = |index: usize| plot.left + (index as f64 + 0.5) * slot;
        let width = if slot < 4.0 { slot } else { (0.7 * slot).min(96.0) };
        let zero = scale.y(0.0, plot);
        for (index, bar) in self.bars.iter().enumerate() {
            let end = scale.y(bar.length(), plot);
            let (left, height) = (centre(index) - width / 2.0, (end - zero).abs());
            let area = Area { left, top: end.min(zero), width, height };
            canvas.rectangle(area, palette::series(bar.group));
        }
        canvas.line([(plot.left, zero), (plot.right(), zero)], 1.0, MUTED);
        if let Some(level) = self.reference_value().map(|value| scale.y(value, plot)) {
            draw_reference(canvas, [(plot.left, level), (plot.right(), level)]);
        }
        if self.widest_text() <= slot - 2.0 {
            for (index, bar) in self.bars.iter().enumerate() {
                let top = scale.y(bar.length().max(0.0), plot);
                let line = self.reference_value().map(|value| scale.y(value, plot));
                let top = line.filter(|line| (top - 19.0..top).contains(line)).unwrap_or(top);
                let at = (centre(index), top - 10.0);
                canvas.text(&self.text_of(bar), at, Anchor::Middle, Font::LABEL);
            }
        }
        let label = |bar: &Bar| Font::AXIS.fit(&bar.label, slot.max(90.0));
        let widest = Font::AXIS.widest(self.bars.iter().map(label));
        let every = legend::label_step(widest + 6.0, slot);
        let labelled = self.bars.iter().enumerate().skip(every - 1).step_by(every);
        let ticks: Vec<_> = labelled.map(|(index, bar)| (centre(index), label(bar))).collect();
        x_axis(canvas, plot, &ticks, &self.category_label);
    }

    fn draw_rows(&self, canvas: &mut Canvas, scale: Scale) {
        const ROW: f64 = 23.0;
        canvas.advance(8.0);
        let strip = canvas.advance(ROW * self.bars.len() as f64);
        let label = |bar: &Bar| Font::LABEL.fit(&bar.label, 0.36 * strip.width);
        let indent = Font::LABEL.widest(self.bars.iter().map(label)) + 10.0;
        let text_room = self.widest_text().min(0.3 * strip.width);
        let width = strip.width - indent - text_room - 8.0;
        let plot = Area { left: strip.left + indent, width, ..strip };
        let ticks = scale.ticks_along(plot.width).into_iter();
        let ticks: Vec<_> = ticks.map(|(value, label)| (scale.x(value, plot), label)).collect();
        let upright = |x: f64| [(x, plot.top), (x, plot.bottom())];
        ticks.iter().for_each(|(x, _)| canvas.line(upright(*x), 1.0, RULE));
        let zero = scale.x(0.0, plot);
        let line = self.reference_value().map(|value| scale.x(value, plot));
        for (index, bar) in self.bars.iter().enumerate() {
            let (level, end) = (plot.top + (index as f64 + 0.5) * ROW, scale.x(bar.length(), plot));
            let width = (end - zero).abs();
            let area = Area { left: end.min(zero), top: level - 8.0, width, height: 16.0 };
            canvas.rectangle(area, palette::series(bar.group));
            canvas.text(&label(bar), (plot.left - 10.0, level), Anchor::End, Font::LABEL);
            let right = area.right();
            let right =
                line.filter(|x| (right..right + text_room + 8.0).contains(x)).unwrap_or(right);
            let text = Font::LABEL.fit(&self.text_of(bar), text_room);
            canvas.text(&text, (right + 6.0, level), Anchor::Start, Font::LABEL);
        }
        canvas.line(upright(zero), 1.0, MUTED);
        if let Some(x) = line {
            draw_reference(canvas, upright(x));
        }
        x_axis(canvas, plot, &ticks, &self.value_label);
    }
}

/// Dark dashes on a white line, so that it shows on the bars and between them.
fn draw_reference(canvas: &mut Canvas, ends: [Point; 2]) {
    canvas.line(ends, 1.4, PAPER);
    canvas.dashed(&ends, 6.0, 1.4, INK);
}
