//! Quantities as they are said in a sentence.

use crate::analysis::solo::seat_groups;
use crate::board::Board;
use crate::formats::number::percent;
use crate::report::chart::brief;
use crate::text::grouped;

/// A whole number, which may be huge.
pub(crate) fn whole(number: f64) -> String {
    if number < 1e6 { grouped(number as u64) } else { brief(number) }
}

/// A mean in three digits, without the zeros of a whole one.
pub(crate) fn mean(number: f64) -> String {
    if number.fract() == 0.0 { whole(number) } else { brief(number) }
}

/// `1 round`, `19.3 rounds` or `3.39×10¹² rounds`.
pub(crate) fn amount(number: f64, unit: &str) -> String {
    format!("{} {}", mean(number), units(number, unit))
}

/// `round` or `rounds`, to follow the number.
pub(super) fn units(number: f64, unit: &str) -> String {
    format!("{unit}{}", if number == 1.0 { "" } else { "s" })
}

/// In the unit that people would use.
pub(crate) fn duration(seconds: f64) -> String {
    let (number, unit) = in_fitting_unit(seconds);
    amount(number, unit)
}

/// A duration as a whole number of some unit.
pub(super) fn in_fitting_unit(seconds: f64) -> (f64, &'static str) {
    const DAY: f64 = 86_400.0;
    let (length, unit) = match seconds {
        ..90.0 => (1.0, "second"),
        ..14_400.0 => (60.0, "minute"),
        ..259_200.0 => (3_600.0, "hour"),
        ..63_000_000.0 => (DAY, "day"),
        _ => (365.25 * DAY, "year"),
    };
    ((seconds / length).round().max(1.0), unit)
}

/// A percentage, or `1 in 5,000` where that would be mostly zeros.
pub(crate) fn chance(probability: f64) -> String {
    match probability {
        1e-300..1e-3 => format!("1 in {}", whole((1.0 / probability).round())),
        _ => percent(probability, 1),
    }
}

/// The fewest decimals at which two percentages differ.
pub(crate) fn decimals_between(one: f64, other: f64) -> usize {
    (1..6).find(|&places| percent(one, places) != percent(other, places)).unwrap_or(6)
}

/// Whose figures the solo ones are, for a sentence.
pub(super) fn lone_token(board: &Board) -> String {
    match seat_groups(board).len() {
        1 => "a lone token".into(),
        _ => format!("{} playing alone", board.player_name(0)),
    }
}

/// Says why a part of a report is missing. `what` ends in `is` or `are`.
pub(crate) fn left_out(what: &str, why: &str) -> String {
    format!("{what} left out: {why}.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_take_a_fitting_unit() {
        let texts = [1.0, 755.0, 36_000.0, 3.156e19].map(duration);
        assert_eq!(texts, ["1 second", "13 minutes", "10 hours", "10¹² years"]);
    }
}
