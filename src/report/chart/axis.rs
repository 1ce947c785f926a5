//! Scales, their ticks, and numbers short enough to stand beside them.

use super::canvas::{Anchor, Area, Canvas, Font};
use super::palette::{MUTED, RULE};
use crate::formats::number::percent;
use crate::text::grouped;

/// How the values on an axis are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Unit {
    #[default]
    Number,
    /// Probabilities from 0 to 1, shown as percentages.
    Percent,
}

impl Unit {
    /// A value beside its bar or in its cell.
    pub fn label(self, value: f64) -> String {
        match self {
            Self::Percent if value.is_finite() => percent(value, 1),
            _ => brief(value),
        }
    }

    fn tick(self, value: f64) -> String {
        match self {
            Self::Number => significant(value, 9, true),
            Self::Percent => significant(100.0 * value, 9, true) + "%",
        }
    }
}

/// A number in three digits or so: `0.512`, `39.2`, `1,204`, `3.39×10¹²`, `∞`.
pub(crate) fn brief(value: f64) -> String {
    significant(value, 3, false)
}

/// As [`brief`], but a whole number has no decimals.
pub(crate) fn count(value: f64) -> String {
    significant(value, 3, value.fract() == 0.0)
}

fn significant(value: f64, digits: usize, trim_zeros: bool) -> String {
    if value < 0.0 {
        return format!("−{}", significant(-value, digits, trim_zeros));
    }
    let scientific = format!("{value:.*e}", digits - 1);
    let Some((mantissa, Ok(exponent))) =
        scientific.split_once('e').map(|(mantissa, exponent)| (mantissa, exponent.parse::<i32>()))
    else {
        return if value.is_nan() { "–" } else { "∞" }.into();
    };
    let trimmed = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    match exponent {
        _ if value == 0.0 => "0".into(),
        3..6 if digits <= 3 || value.fract() == 0.0 => grouped(value.round() as u64),
        -3..6 => {
            let text = format!("{value:.*}", (digits as i32 - 1 - exponent).max(0) as usize);
            if trim_zeros { trimmed(&text) } else { text }
        }
        _ => match trimmed(mantissa).as_str() {
            "1" => format!("10{}", superscript(exponent)),
            mantissa => format!("{mantissa}×10{}", superscript(exponent)),
        },
    }
}

fn superscript(exponent: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    exponent.to_string().chars().map(raised).collect()
}

/// A map from values to shares of a length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    pub low: f64,
    pub high: f64,
    pub log: bool,
    pub unit: Unit,
}

impl Scale {
    /// From the least to the greatest value that it can show. It is never empty.
    pub fn spanning(values: impl IntoIterator<Item = f64>, log: bool, unit: Unit) -> Self {
        let usable = values.into_iter().filter(|value| value.is_finite() && (!log || *value > 0.0));
        let (low, high) = usable.fold((f64::MAX, f64::MIN), |(l, h), v| (l.min(v), h.max(v)));
        let (low, high) = match (low, high) {
            _ if low > high || (low == 0.0 && high < f64::MIN_POSITIVE) => (0.0, 1.0),
            _ if high - low <= 1e-7 * high.abs() => (low.min(0.0), high.max(0.0)),
            range => range,
        };
        // Within one power of ten a logarithm changes little and has no round ticks.
        Self { low, high, log: log && low > 0.0 && high >= 10.0 * low, unit }
    }

    /// Widened to the next ticks, of which it has at most `most`.
    pub fn rounded(self, most: usize) -> Self {
        let step = round_step(self.high - self.low, most);
        let low = (self.low / step + 1e-9).floor() * step;
        let high = (self.high / step - 1e-9).ceil() * step;
        if self.log || !(high - low).is_normal() { self } else { Self { low, high, ..self } }
    }

    /// Where the value lies, from 0 at `low` to 1 at `high`.
    pub fn share(self, value: f64) -> f64 {
        let place = |value: f64| if self.log { value.log10() } else { value / 2.0 };
        let share = (place(value) - place(self.low)) / (place(self.high) - place(self.low));
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    pub fn x(self, value: f64, plot: Area) -> f64 {
        plot.left + self.share(value) * plot.width
    }

    pub fn y(self, value: f64, plot: Area) -> f64 {
        plot.bottom() - self.share(value) * plot.height
    }

    /// The name of an axis on this scale.
    pub fn named(self, quantity: &str) -> String {
        format!("{quantity}{}", if self.log { " (log scale)" } else { "" })
    }

    /// About `most` round values with their labels.
    pub fn ticks(self, most: usize) -> Vec<(f64, String)> {
        let values = if self.log {
            let (low, high) = (self.low.log10(), self.high.log10());
            let step = round_step(high - low, most).max(1.0);
            let within: &[f64] =
                if 3.0 * (high - low) <= most as f64 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let powers = multiples(low.floor(), high, step).map(|exponent| 10f64.powf(exponent));
            let values = powers.flat_map(|power| within.iter().map(move |factor| factor * power));
            values.filter(|v| (self.low * 0.999..=self.high * 1.001).contains(v)).collect()
        } else {
            let step = round_step(self.high - self.low, most);
            multiples(self.low, self.high, step).collect::<Vec<_>>()
        };
        values.into_iter().map(|value| (value, self.unit.tick(value))).collect()
    }

    /// As many ticks as can be labelled side by side in `length`.
    pub fn ticks_along(self, length: f64) -> Vec<(f64, String)> {
        let fits = |ticks: &Vec<(f64, String)>| {
            let room = Font::AXIS.widest(ticks.iter().map(|tick| &tick.1)) + 14.0;
            let apart = |pair: &[(f64, String)]| self.share(pair[1].0) - self.share(pair[0].0);
            ticks.windows(2).all(|pair| apart(pair) * length >= room.max(40.0))
        };
        (2..=10).rev().map(|most| self.ticks(most)).find(fits).unwrap_or_else(|| self.ticks(1))
    }
}

/// The least of 1, 2 or 5 times a power of ten that crosses `span` in `most` steps.
fn round_step(span: f64, most: usize) -> f64 {
    let least = span / most as f64 * (1.0 - 1e-9);
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|f| f * power).into_iter().find(|s| *s >= least).unwrap_or(10.0 * power)
}

fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step - 1e-9).ceil();
    let steps = (0..30).map(move |index| first + f64::from(index));
    steps.take_while(move |steps| *steps <= high / step + 1e-9).map(move |steps| steps * step)
}

pub(super) const Y_TICKS: usize = 6;

/// Adds a plot at the bottom of the canvas, with the y axis's labels and rules.
pub(super) fn plot_with_y_axis(canvas: &mut Canvas, y: Scale, height: f64) -> Area {
    let ticks = y.ticks(Y_TICKS);
    let indent = (Font::AXIS.widest(ticks.iter().map(|tick| &tick.1)) + 8.0).max(44.0);
    let strip = canvas.advance(height);
    let plot = Area { left: strip.left + indent, width: strip.width - indent - 8.0, ..strip };
    for (value, label) in ticks {
        let level = y.y(value, plot);
        canvas.line([(plot.left, level), (plot.right(), level)], 1.0, RULE);
        canvas.text(&label, (plot.left - 7.0, level), Anchor::End, Font::AXIS);
    }
    plot
}

/// Adds the ticks below a plot, and the name of its x axis.
pub(super) fn x_axis(canvas: &mut Canvas, plot: Area, ticks: &[(f64, String)], name: &str) {
    let base = plot.bottom();
    canvas.advance(26.0);
    for (x, label) in ticks {
        canvas.line([(*x, base), (*x, base + 4.0)], 1.0, MUTED);
        let half = Font::AXIS.width(label) / 2.0 + 2.0;
        let inside = x.min(canvas.width - half).max(half);
        canvas.text(label, (inside, base + 15.0), Anchor::Middle, Font::AXIS);
    }
    if !name.is_empty() {
        let at = (plot.centre().0, canvas.advance(18.0).centre().1);
        let room = 2.0 * (canvas.width - at.0);
        canvas.text(&Font::AXIS.fit(name, room), at, Anchor::Middle, Font::AXIS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: [f64; 2], log: bool, unit: Unit) -> Vec<String> {
        Scale::spanning(values, log, unit).ticks(5).into_iter().map(|tick| tick.1).collect()
    }

    #[test]
    fn brief_numbers_keep_three_digits() {
        let values = [0.51249, 39.225, 999.7, 1204.4, 3.385e12, -2.0, 1e-9, f64::INFINITY];
        let texts = ["0.512", "39.2", "1,000", "1,204", "3.38×10¹²", "−2.00", "10⁻⁹", "∞"];
        assert_eq!(values.map(brief), texts);
    }

    #[test]
    fn ticks_are_round_at_any_size() {
        assert_eq!(labels([0.0, 0.3], false, Unit::Percent), ["0%", "10%", "20%", "30%"]);
        assert_eq!(labels([1.0, 1e300], true, Unit::Number), ["1", "10¹⁰⁰", "10²⁰⁰", "10³⁰⁰"]);
        assert_eq!(labels([-1e-300, 0.0], false, Unit::Number)[0], "−10⁻³⁰⁰");
    }

    #[test]
    fn a_scale_of_nothing_still_places_values() {
        for values in [[f64::NAN, f64::INFINITY], [0.0, 0.0], [7.0, 7.0], [f64::MIN, f64::MAX]] {
            let scale = Scale::spanning(values, false, Unit::Number).rounded(5);
            assert!(scale.low < scale.high && (0.0..=1.0).contains(&scale.share(7.0)));
        }
    }
}
