//! Two axes with their ticks, labels and rules, drawn by `plotters`' `ChartBuilder`.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;

use super::backend::{Drawn, steps, stroke, text_style};
use super::canvas::{Area, Canvas, WIDE, Xy};
use super::font::Font;
use super::numbers::Unit;
use super::palette::{MUTED, RULE};
use super::scale::{Scale, Tick};

/// The least room for a line of text beside others.
pub(super) const ROW_LABEL_HEIGHT: f64 = 14.0;

pub(super) type PlotContext<'a> = ChartContext<'a, Canvas, Cartesian2d<PlotAxis, PlotAxis>>;

/// A coordinate for `plotters` that places any `f64`: a value off the scale lies at its end.
#[derive(Clone)]
pub(super) struct PlotAxis {
    pub scale: Scale,
    pub ticks: Vec<Tick>,
    /// Whether a rule crosses the plot at each tick.
    pub ruled: bool,
}

impl PlotAxis {
    /// A level axis of this length.
    pub fn level(scale: Scale, length: f64) -> Self {
        Self { scale, ticks: scale.ticks_along(length), ruled: false }
    }

    /// An upright linear axis with rules, widened so that it ends on ticks.
    pub fn upright(mut scale: Scale) -> Self {
        let mut ticks = scale.ticks(7);
        if let [(first, _), (second, _), ..] = ticks[..] {
            let (step, last) = (second - first, ticks[ticks.len() - 1].0);
            for (end, beyond) in
                [(first - scale.low, first - step), (scale.high - last, last + step)]
            {
                if end > 1e-6 * step && beyond.is_finite() {
                    ticks.push((beyond, scale.unit.tick(beyond)));
                    (scale.low, scale.high) = (scale.low.min(beyond), scale.high.max(beyond));
                }
            }
        }
        Self { scale, ticks, ruled: true }
    }

    /// Slots centred on 0, 1, 2 and so on, of which each `every`th from `first` has its label.
    pub fn slots(labels: Vec<String>, first: usize, every: usize) -> Self {
        let high = labels.len().max(1) as f64 - 0.5;
        let labelled = labels.into_iter().enumerate().skip(first).step_by(every);
        let ticks = labelled.map(|(slot, label)| (slot as f64, label)).collect();
        Self {
            scale: Scale { low: -0.5, high, log: false, unit: Unit::Number },
            ticks,
            ruled: false,
        }
    }

    /// Slots from the top down, each this high, with as many labels as fit.
    pub fn rows(labels: Vec<String>, height: f64) -> Self {
        let mut axis = Self::slots(labels, 0, label_step(ROW_LABEL_HEIGHT, height));
        std::mem::swap(&mut axis.scale.low, &mut axis.scale.high);
        axis
    }

    pub fn widest_label(&self) -> f64 {
        Font::AXIS.widest(self.ticks.iter().map(|tick| &tick.1))
    }
}

impl Ranged for PlotAxis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.scale.share(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let ticks = self.ticks.iter().filter(|_| !hint.weight().allow_light_points());
        ticks.map(|tick| tick.0).collect()
    }

    fn range(&self) -> Range<f64> {
        self.scale.low..self.scale.high
    }
}

impl ValueFormatter<f64> for PlotAxis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == *value).map_or(String::new(), |tick| tick.1.clone())
    }
}

/// Every how many slots a label can stand that needs this room: 1, 2, 5, 10, 20 and so on.
pub(crate) fn label_step(room: f64, slot: f64) -> usize {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|factor| factor * 10usize.pow(power)));
    steps.into_iter().find(|&step| step as f64 * slot >= room).unwrap_or(usize::MAX)
}

pub(super) struct Plot {
    /// The part between the axes. It must be the last strip of the canvas.
    pub area: Area,
    pub x: PlotAxis,
    pub y: PlotAxis,
    pub x_name: String,
}

impl Plot {
    /// Adds a plot of the usual height. `x` is given the width that the labels of `y` leave.
    pub fn upright(
        canvas: &mut Canvas,
        y: Scale,
        x_name: &str,
        x: impl FnOnce(f64) -> PlotAxis,
    ) -> Self {
        let y = PlotAxis::upright(y);
        let strip = canvas.advance(if canvas.width < WIDE { 190.0 } else { 240.0 });
        let indent = (y.widest_label() + 8.0).max(44.0);
        let area = Area { left: strip.left + indent, width: strip.width - indent - 8.0, ..strip };
        Self { x: x(area.width), area, y, x_name: x_name.into() }
    }

    /// Adds a plot with a row for each label, which leaves `right_room` free beside it.
    pub fn in_rows(
        canvas: &mut Canvas,
        labels: &[&str],
        x: Scale,
        x_name: &str,
        right_room: f64,
    ) -> Self {
        let rows = labels.len().max(1) as f64;
        let (row, room) = ((2300.0 / rows).min(23.0), canvas.advance(8.0).width);
        let labels = labels.iter().map(|label| Font::AXIS.fit(label, 0.36 * room));
        let y = PlotAxis::rows(labels.collect(), row);
        let (strip, indent) = (canvas.advance(row * rows), y.widest_label() + 10.0);
        let area = Area { left: strip.left + indent, width: room - indent - right_room, ..strip };
        let x_name = x.named(x_name);
        Self { x: PlotAxis { ruled: true, ..PlotAxis::level(x, area.width) }, area, y, x_name }
    }

    /// Where a point of the plot lies on the canvas.
    pub fn at(&self, (x, y): Xy) -> Xy {
        let (across, up) = (self.x.scale.share(x), self.y.scale.share(y));
        (self.area.left + across * self.area.width, self.area.bottom() - up * self.area.height)
    }

    /// Draws the axes, with room below for their labels, and then the `series`.
    pub fn draw(&self, canvas: &mut Canvas, series: impl FnOnce(&mut PlotContext) -> Drawn) {
        let Self { area, x, y, .. } = self;
        let (turn, label_room) = self.x_label_turn();
        canvas.advance(label_room + if self.x_name.is_empty() { 0.0 } else { 16.0 });
        let x_name = Font::AXIS.fit(&self.x_name, canvas.width - 8.0);
        let (right, below) = (canvas.width - area.right(), canvas.height - area.bottom());
        canvas.with_plotters(|root| {
            let mut chart = ChartBuilder::on(&root)
                .margin_top(steps(area.top))
                .margin_right(steps(right))
                .y_label_area_size(steps(area.left))
                .x_label_area_size(steps(below))
                .build_cartesian_2d(x.clone(), y.clone())?;
            let rule =
                |axis: &PlotAxis| if axis.ruled { stroke(RULE, 1.0) } else { TRANSPARENT.into() };
            // In a plot of rows, the y labels are names and not a scale.
            let y_font = if x.ruled { Font::LABEL } else { Font::AXIS };
            // The axes are drawn one at a time, because only the x axis has a line and tick marks.
            (chart.configure_mesh().disable_x_axis().disable_x_mesh())
                .bold_line_style(rule(y))
                .axis_style(TRANSPARENT)
                .set_all_tick_mark_size(steps(3.5))
                .label_style(text_style(y_font))
                .draw()?;
            (chart.configure_mesh().disable_y_axis().disable_y_mesh())
                .bold_line_style(rule(x))
                .axis_style(if label_room > 0.0 { stroke(MUTED, 1.0) } else { TRANSPARENT.into() })
                .set_all_tick_mark_size(steps(4.0))
                .label_style(text_style(Font::AXIS).transform(turn))
                .axis_desc_style(text_style(Font::AXIS))
                .x_desc(x_name)
                .draw()?;
            series(&mut chart)
        });
    }

    /// Labels that would touch read upwards. Also gives the height that they need.
    fn x_label_turn(&self) -> (FontTransform, f64) {
        let widest = self.x.widest_label();
        let apart = |pair: &[Tick]| self.at((pair[1].0, 0.0)).0 - self.at((pair[0].0, 0.0)).0;
        match self.x.ticks.windows(2).any(|pair| apart(pair) < widest + 4.0) {
            _ if widest == 0.0 => (FontTransform::None, 0.0),
            true => (FontTransform::Rotate270, widest + 12.0),
            false => (FontTransform::None, 26.0),
        }
    }
}
