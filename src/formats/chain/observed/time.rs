//! The times of a log, as keys that sort.

use toml::value::{Date, Datetime, Offset};

use crate::error::{Cause, Error, Result};
use crate::formats::chain::weight::may_be_thousands;
use crate::formats::words::with_plain_signs;
use crate::text::quoted;

/// Orders times of one [`TimeKind`]. The second part holds what the first is too coarse for.
pub(super) type TimeKey = (i64, i32);

/// Times of different kinds cannot be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TimeKind {
    Number,
    TimeOfDay,
    Local,
    Zoned,
}

impl TimeKind {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::TimeOfDay => "a time of day",
            Self::Local => "a date without an offset from UTC",
            Self::Zoned => "a date with an offset from UTC",
        }
    }
}

/// Reads a number, or a date or time in ISO 8601.
#[inline]
pub(super) fn read(text: &str) -> Result<(TimeKind, TimeKey)> {
    let found = number(text).or_else(|| date(text)).or_else(|| date(&as_rfc_3339(text)?));
    let has_decimal_comma = || !may_be_thousands(text, ',');
    (found.or_else(|| number(&with_plain_signs(text)).filter(|_| has_decimal_comma())))
        .ok_or_else(|| not_a_time(text))
}

#[inline]
fn number(text: &str) -> Option<(TimeKind, TimeKey)> {
    // Adding 0 makes -0 the same time as 0.
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite())? + 0.0;
    let order = value.abs().to_bits() as i64 * value.signum() as i64;
    let rest = if text.len() > 15 { rounded_away(text, value).unwrap_or(0.0) } else { 0.0 };
    Some((TimeKind::Number, (order, (rest / (value.next_up() - value) * 1e9) as i32)))
}

/// What `value` lacks of a long decimal, such as the nanoseconds since 1970.
fn rounded_away(text: &str, value: f64) -> Option<f64> {
    let (whole, decimals) = text.split_at(text.find('.').unwrap_or(text.len()));
    let whole = whole.parse::<u128>().ok().filter(|_| !decimals.contains(['e', 'E']))?;
    let rest = whole.wrapping_sub(value as u128) as i128 as f64;
    Some(rest + (decimals.parse().unwrap_or(0.0) - value.fract()))
}

fn date(text: &str) -> Option<(TimeKind, TimeKey)> {
    let Datetime { date, time, offset } = text.parse().ok()?;
    let (kind, ahead) = match offset {
        None if date.is_none() => (TimeKind::TimeOfDay, 0),
        None => (TimeKind::Local, 0),
        Some(Offset::Z) => (TimeKind::Zoned, 0),
        Some(Offset::Custom { minutes }) => (TimeKind::Zoned, i64::from(minutes)),
    };
    let of_day = time.map_or(0, |time| i64::from(time.hour) * 60 + i64::from(time.minute));
    let minutes = date.map_or(0, day_number) * 24 * 60 + of_day - ahead;
    // A minute may have a leap second.
    let seconds = minutes * 61 + i64::from(time.and_then(|time| time.second).unwrap_or(0));
    Some((kind, (seconds, time.and_then(|time| time.nanosecond).unwrap_or(0) as i32)))
}

/// Days in the Gregorian calendar. Years begin in March here, so that a leap day comes last.
fn day_number(Date { year, month, day }: Date) -> i64 {
    let (year, month) = (i64::from(year) + 400 - i64::from(month < 3), (i64::from(month) + 9) % 12);
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + i64::from(day)
}

/// Respells the other usual forms that begin with the year: `2024-03`, `2024/3/1 9:30`,
/// `20240301T093000`, and offsets such as `+01`, ` +0100` or ` UTC`.
fn as_rfc_3339(text: &str) -> Option<String> {
    let (date, time) = text.split_once(['T', ' ']).unwrap_or((text, ""));
    let date = match date.split(['-', '/']).collect::<Vec<_>>()[..] {
        [year, month] if year.len() == 4 && time.is_empty() => format!("{year}-{month:0>2}-01"),
        [year, month, day] if year.len() == 4 => format!("{year}-{month:0>2}-{day:0>2}"),
        [all] if all.len() == 8 => format!("{}-{}-{}", all.get(..4)?, all.get(4..6)?, &all[6..]),
        _ => return None,
    };
    let (clock, zone) = time.split_at(time.find(['+', '-', 'Z', 'U', 'G']).unwrap_or(time.len()));
    let clock = match clock.trim().replace(',', ".") {
        none if none.is_empty() && zone.is_empty() => return Some(date),
        short if short.find(':') == Some(1) => format!("0{short}"),
        full if full.contains(':') => full,
        basic => format!("{}:{}:{}", basic.get(..2)?, basic.get(2..4)?, &basic[4..]),
    };
    let zone = match zone {
        "UTC" | "GMT" => "Z".into(),
        _ if zone.len() == 3 => format!("{zone}:00"),
        _ if zone.len() == 5 => format!("{}:{}", zone.get(..3)?, &zone[3..]),
        _ => zone.into(),
    };
    Some(format!("{date}T{clock}{zone}"))
}

fn not_a_time(text: &str) -> Error {
    let date = text.split(' ').next().unwrap_or_default();
    let parts: Vec<&str> = date.split(['/', '.', '-']).collect();
    let (cause, why) = if parts.len() == 3 && parts[0].len() <= 2 {
        (Cause::Ambiguous, "is not an ISO date: such dates may begin with the day or the month")
    } else if may_be_thousands(text, ',') {
        (Cause::Ambiguous, "has a comma that may mark thousands or decimals")
    } else {
        (Cause::InvalidValue, "is neither a number nor an ISO date")
    };
    Error::new(cause, format!("the time {} {why}", quoted(text)))
        .fix("write times as plain numbers, or as 2024-03-01, 2024-03-01 14:30 or 2024-03-01T14:30:00+01:00")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_time_are_equal() {
        for same in [
            "2024-02-29T23:30:00Z|2024-03-01 00:30+01:00|2024-03-01 0:30:00 +0100|20240229T233000Z",
            "2023-12-31 23:00:00.5 UTC|2024-01-01T04:30:00,500+05:30|2023-12-31 18:00:00.5-05",
            "2024-03|2024-03-01|2024/3/1|2024-03-01 00:00",
            "1.5|1,5|15e-1|1.5000000000000000",
        ] {
            let times: Vec<_> = same.split('|').map(|text| read(text).unwrap()).collect();
            assert!(times.iter().all(|time| *time == times[0]), "{same}");
        }
    }

    #[test]
    fn keys_sort_as_times_do() {
        let numbers = "-10 -2 0 1e-12 9 10 1700000000.000000001 1700000000.000000002 \
            1700000000000000001 1700000000000000002 1700000000000000129";
        for ascending in [numbers, "1999-12-31 2000-02-29 2000-03-01T00:00:00.000000001 2100-01"] {
            let keys = ascending.split(' ').map(|text| read(text).unwrap().1);
            assert!(keys.is_sorted_by(|a, b| a < b), "{ascending}");
        }
    }

    #[test]
    fn unclear_times_are_refused() {
        for text in
            ["01/02/2024", "1.2.24", "2023-02-29", "1,200", "2024-03-01 2:30 PM", "inf", "é"]
        {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
