//! Numbers short enough to stand on a chart.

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

    pub(super) fn tick(self, value: f64) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brief_numbers_keep_three_digits() {
        let values = [0.51249, 39.225, 999.7, 1204.4, 3.385e12, -2.0, 1e-9, f64::INFINITY];
        let texts = ["0.512", "39.2", "1,000", "1,204", "3.38×10¹²", "−2.00", "10⁻⁹", "∞"];
        assert_eq!(values.map(brief), texts);
    }
}
