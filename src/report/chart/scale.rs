//! Maps from values of any size to lengths and colours.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordi64;

use super::font::Font;
use super::numbers::Unit;
use super::palette::{self, Colour};

/// A value on an axis, and its label.
pub(crate) type Tick = (f64, String);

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
            _ if low > high || low.abs().max(high.abs()) < f64::MIN_POSITIVE => (0.0, 1.0),
            _ if high - low <= 1e-7 * high.abs() => (low.min(0.0), high.max(0.0)),
            range => range,
        };
        // Within one power of ten a logarithm changes little and has no round ticks.
        Self { low, high, log: log && low > 0.0 && high >= 10.0 * low, unit }
    }

    /// A scale for colours. It begins at 0, unless most values would then look alike: then it is
    /// logarithmic, over at most nine powers of ten below the median.
    pub fn for_colours(values: impl IntoIterator<Item = f64>, unit: Unit) -> Self {
        let mut values: Vec<f64> =
            values.into_iter().filter(|v| v.is_finite() && *v != 0.0).collect();
        values.sort_by(f64::total_cmp);
        match values[..] {
            [least, .., most] if least > 0.0 && most > 30.0 * values[values.len() / 2] => {
                Self::spanning([least.max(1e-9 * values[values.len() / 2]), most], true, unit)
            }
            _ => Self::spanning(values.into_iter().chain([0.0]), false, unit),
        }
    }

    /// Where the value lies, from 0 at `low` to 1 at `high`.
    pub fn share(self, value: f64) -> f64 {
        // Halving keeps the difference of two huge values finite.
        let place = |value: f64| if self.log { value.log10() } else { value / 2.0 };
        let share = (place(value) - place(self.low)) / (place(self.high) - place(self.low));
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    /// The colour of a value. NaN stands for no value.
    pub fn colour(self, value: f64) -> Colour {
        match value {
            f64::INFINITY => palette::ENDLESS,
            _ if value.is_nan() => palette::BLANK,
            _ => palette::heat(self.share(value)),
        }
    }

    /// The name of an axis on this scale.
    pub fn named(self, quantity: &str) -> String {
        format!("{quantity}{}", if self.log { " (log scale)" } else { "" })
    }

    /// About `most` round values, chosen by `plotters`. It is asked for whole numbers of a power
    /// of ten, because its own floating-point ticks fail on very small and very large ranges.
    pub(super) fn ticks(self, most: usize) -> Vec<Tick> {
        let round = |low: f64, high: f64| {
            let whole = RangedCoordi64::from(low.floor() as i64..(high + 1e-6).floor() as i64);
            whole.key_points(most).into_iter().map(|point| point as f64)
        };
        let values: Vec<f64> = if self.log {
            let (low, high) = (self.low.log10(), self.high.log10());
            let factors = if 3.0 * (high - low) <= most as f64 { 3 } else { 1 };
            let within = |exponent| [1.0, 2.0, 5.0].map(|factor| factor * 10f64.powf(exponent));
            round(low, high)
                .flat_map(|exponent| within(exponent).into_iter().take(factors))
                .collect()
        } else {
            let exponent = (self.high / 2.0 - self.low / 2.0).log10().floor() - 2.0;
            let power = 10f64.powf(exponent.max(f64::MIN_10_EXP.into()));
            round(self.low / power + 1e-6, self.high / power).map(|point| point * power).collect()
        };
        let is_on_scale = |value: &f64| {
            let slack = 1e-12 * value.abs();
            (self.low - slack..=self.high + slack).contains(value) && value.is_finite()
        };
        values.into_iter().filter(is_on_scale).map(|value| (value, self.unit.tick(value))).collect()
    }

    /// As many ticks as can be labelled side by side in `length`.
    pub fn ticks_along(self, length: f64) -> Vec<Tick> {
        let fits = |ticks: &Vec<Tick>| {
            let room = Font::AXIS.widest(ticks.iter().map(|tick| &tick.1)) + 14.0;
            let apart = |pair: &[Tick]| self.share(pair[1].0) - self.share(pair[0].0);
            ticks.windows(2).all(|pair| apart(pair) * length >= room.max(40.0))
        };
        (2..=11).rev().map(|most| self.ticks(most)).find(fits).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: [f64; 2], log: bool, unit: Unit) -> Vec<String> {
        Scale::spanning(values, log, unit).ticks(6).into_iter().map(|tick| tick.1).collect()
    }

    #[test]
    fn ticks_are_round_at_any_size() {
        assert_eq!(labels([0.0, 0.3], false, Unit::Percent), ["0%", "10%", "20%", "30%"]);
        assert_eq!(labels([1.0, 1e300], true, Unit::Number), ["1", "10¹⁰⁰", "10²⁰⁰", "10³⁰⁰"]);
        assert_eq!(labels([-1e-300, 0.0], false, Unit::Number)[0], "−10⁻³⁰⁰");
        assert_eq!(labels([-7.5, -4.5], false, Unit::Number), ["−7", "−6", "−5"]);
    }
}
