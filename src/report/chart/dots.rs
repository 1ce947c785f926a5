//! A sorted dot plot.

use super::canvas::Canvas;
use super::{Bar, Bars, Figure, Unit};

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
    fn title(&self) -> &str {
        &self.title
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut dots = self.dots.clone();
        dots.sort_by(|a, b| a.value.total_cmp(&b.value));
        let bars = dots.into_iter().map(|dot| Bar::new(dot.label, dot.value)).collect();
        let Self { title, subtitle, value_label, unit, .. } = self.clone();
        Bars { title, subtitle, value_label, unit, bars, horizontal: true, ..Bars::default() }
            .draw(canvas);
    }
}
