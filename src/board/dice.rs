//! Dice and spinners: their spellings and the exact chance of each total.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;

use super::limits::{HIGHEST_SQUARE, MAX_DICE, MAX_TOTALS};
use crate::error::{Error, Result};
use crate::fraction::{Fraction, parse_fraction, to_float};
use crate::text::quoted;

const SPELLINGS: &str =
    "write dice as d6, 2d6, d4+d8 or d6+1, a spinner as 1,2,3,-2, or weights as 1:0.4,2:0.6";

/// What a player throws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dice {
    spelling: String,
    /// Each possible total, ascending, with its chance.
    totals: Vec<(i32, Fraction)>,
    pair: Option<Pair>,
}

/// Exactly two dice that are added, for the rules that look at their faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pair {
    pub sides: [u32; 2],
    pub bonus: i32,
}

impl Dice {
    pub fn totals(&self) -> &[(i32, Fraction)] {
        &self.totals
    }

    pub fn pair(&self) -> Option<Pair> {
        self.pair
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let nonsense =
            |why: String| Error::input(format!("the dice {} {why}", quoted(text))).fix(SPELLINGS);
        let words: Vec<&str> = text.split_whitespace().collect();
        // Closing the gap in `1 2 3` would make the single face 123.
        let digits_meet = |pair: &[&str]| {
            pair[0].ends_with(|c: char| c.is_ascii_digit())
                && pair[1].starts_with(|c: char| c.is_ascii_digit())
        };
        if words.windows(2).any(digits_meet) {
            return Err(nonsense("have numbers with only a space between them".into()));
        }
        let spelling = words.concat().to_lowercase().replace('−', "-");
        if let Ok(number) = spelling.parse::<u64>() {
            let sides = number.max(1);
            return Err(Error::input(format!("the dice {} are a lone number", quoted(text))).fix(
                format!("write d{sides} for a die with {sides} sides, or {number}:1 to move {number} every time"),
            ));
        }
        let (totals, pair) = if spelling.contains('d') {
            sum_of_dice(&spelling).map_err(nonsense)?
        } else {
            (spinner(&spelling).map_err(nonsense)?, None)
        };
        Ok(Self { spelling, totals, pair })
    }
}

type TotalWeights = Vec<(i32, Fraction)>;
/// The error completes the sentence "the dice `...`".
type Parsed<T> = std::result::Result<T, String>;

fn sum_of_dice(spelling: &str) -> Parsed<(TotalWeights, Option<Pair>)> {
    // Each die's sides, and whether it is subtracted.
    let mut dice: Vec<(u32, bool)> = Vec::new();
    let mut bonus = 0i64;
    let separated = spelling.replace('-', "+-");
    for term in separated.strip_prefix('+').unwrap_or(&separated).split('+') {
        let Some((count, sides)) = term.split_once('d') else {
            bonus += i64::from(face(term)?);
            continue;
        };
        let unreadable = |_| format!("have a part that is no die: {}", quoted(term));
        let subtracted = count.starts_with('-');
        let count: u64 = match count.trim_start_matches('-') {
            "" => 1,
            digits => digits.parse().map_err(unreadable)?,
        };
        let sides: u64 = sides.parse().map_err(unreadable)?;
        if count == 0 || sides == 0 {
            return Err("need at least one die with at least one side".into());
        }
        if count.saturating_add(dice.len() as u64) > u64::from(MAX_DICE) {
            return Err(format!("are more than the limit of {MAX_DICE} dice"));
        }
        let sides = u32::try_from(sides).unwrap_or(u32::MAX);
        dice.extend((0..count).map(|_| (sides, subtracted)));
    }
    let spread: u64 = dice.iter().map(|&(sides, _)| u64::from(sides) - 1).sum();
    if spread >= MAX_TOTALS as u64 {
        return Err(too_many_totals());
    }
    let bonus = face(&bonus.to_string())?;
    let least_of =
        |&(sides, subtracted): &(u32, bool)| if subtracted { -(sides as i32) } else { 1 };
    let least = bonus + dice.iter().map(least_of).sum::<i32>();
    let ways =
        dice.iter().fold(vec![UBig::ONE], |ways, &(sides, _)| with_die(&ways, sides as usize));
    let all: UBig = ways.iter().sum();
    let chances = ways.into_iter().map(|ways| Fraction::from_parts(ways.into(), all.clone()));
    let pair = match dice[..] {
        [(first, false), (second, false)] => Some(Pair { sides: [first, second], bonus }),
        _ => None,
    };
    Ok(((least..).zip(chances).collect(), pair))
}

/// The ways to throw each total with one more die: a sliding sum over `sides` totals.
fn with_die(ways: &[UBig], sides: usize) -> Vec<UBig> {
    let mut window = UBig::ZERO;
    (0..ways.len() + sides - 1)
        .map(|total| {
            if let Some(entering) = ways.get(total) {
                window += entering;
            }
            if total >= sides {
                window -= &ways[total - sides];
            }
            window.clone()
        })
        .collect()
}

fn spinner(spelling: &str) -> Parsed<TotalWeights> {
    if spelling.matches(',').count() >= MAX_TOTALS {
        return Err(too_many_totals());
    }
    let weighted = spelling.contains(':');
    let mut weights: BTreeMap<i32, Fraction> = BTreeMap::new();
    let mut all = Fraction::ZERO;
    for part in spelling.split(',') {
        let (total, weight) = match part.split_once(':') {
            Some((total, weight)) => (total, weight_of(weight)?),
            None if weighted => {
                return Err(format!("give no weight for the face {}", quoted(part)));
            }
            None => (part, Fraction::ONE),
        };
        let total = face(total)?;
        all += &weight;
        // Thousands of unrelated denominators would make every later sum crawl.
        if all.denominator().as_words().len() > 200 {
            return Err("have weights with too many digits between them".into());
        }
        if !weight.is_zero() {
            *weights.entry(total).or_default() += weight;
        }
    }
    if weights.is_empty() {
        return Err("have no face with a weight above 0".into());
    }
    if !weighted && !spelling.contains(',') {
        return Err("are a lone number".into());
    }
    let totals: TotalWeights =
        weights.into_iter().map(|(total, weight)| (total, weight / &all)).collect();
    match totals.iter().find(|(_, chance)| to_float(chance) < 1e-300) {
        Some((total, _)) => {
            Err(format!("give the face {total} a chance below the limit of 1e-300"))
        }
        None => Ok(totals),
    }
}

fn weight_of(text: &str) -> Parsed<Fraction> {
    parse_fraction(text)
        .filter(|weight| *weight >= Fraction::ZERO)
        .ok_or_else(|| format!("have a weight that is not a number of 0 or more: {}", quoted(text)))
}

fn face(text: &str) -> Parsed<i32> {
    let number: i128 = text
        .parse()
        .map_err(|_| format!("have a part that is no whole number: {}", quoted(text)))?;
    if number.unsigned_abs() > u128::from(HIGHEST_SQUARE) {
        return Err(format!("move by {number}, past the limit of {HIGHEST_SQUARE}"));
    }
    Ok(number as i32)
}

fn too_many_totals() -> String {
    format!("have more than the limit of {MAX_TOTALS} faces or totals")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chances(text: &str) -> String {
        let dice: Dice = text.parse().unwrap();
        let parts: Vec<_> = dice.totals().iter().map(|(t, p)| format!("{t}:{p}")).collect();
        parts.join(" ")
    }

    #[test]
    fn every_spelling_gives_its_totals() {
        assert_eq!(chances("D2"), "1:1/2 2:1/2");
        assert_eq!(chances("2d2"), "2:1/4 3:1/2 4:1/4");
        assert_eq!(chances("d2 + d3"), "2:1/6 3:1/3 4:1/3 5:1/6");
        assert_eq!(chances("d2-1"), "0:1/2 1:1/2");
        assert_eq!(chances("d2-d2"), "-1:1/4 0:1/2 1:1/4");
        assert_eq!(chances("1,-2,-2,0"), "-2:1/2 0:1/4 1:1/4");
        assert_eq!(chances("1:2,2:1,3:0"), "1:2/3 2:1/3");
        assert_eq!(chances("1:1/3, 2:0.5"), "1:2/5 2:3/5");
    }

    #[test]
    fn nonsense_is_named() {
        for (text, cause) in [
            ("6", "d6"),
            ("d0", "at least one side"),
            ("d", "no die"),
            ("", "no whole number"),
            ("1 2 3", "only a space"),
            ("1:0", "above 0"),
            ("1:-1,2:3", "0 or more"),
            ("1:2,3", "no weight"),
            ("9999d9999", "limit"),
            ("d99999999999", "limit"),
        ] {
            let message = text.parse::<Dice>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
