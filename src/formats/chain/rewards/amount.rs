//! One amount of a rewards file: a number of either sign, perhaps written as money.

use crate::analysis::chain::rewards::Amount;
use crate::error::{Cause, Error, Result};
use crate::formats::chain::weight::may_be_thousands;
use crate::fraction::{parse_fraction, to_float};
use crate::text::quoted;

/// What the amounts of one file show about its decimal mark.
#[derive(Default)]
pub(super) struct Amounts {
    has_decimal_comma: bool,
    has_decimal_point: bool,
    /// The first amounts such as `1,200` and `1.200`, each with its line.
    with_comma: Option<(String, usize)>,
    with_point: Option<(String, usize)>,
}

impl Amounts {
    /// Reads `-2.5`, `2,5`, `1/3`, `5%`, `$1,200.50` or `(300)`. A blank is 0.
    #[inline]
    pub fn read(&mut self, cell: &str, line: usize) -> Result<Amount> {
        match cell.parse::<f64>() {
            // Fifteen digits are the decimal that their nearest `f64` prints as.
            Ok(value) if value.is_normal() && cell.len() <= 15 => {
                self.see(cell.trim_start_matches(['-', '+']), line);
                Amount::new(value, None)
            }
            _ if matches!(cell, "" | "0" | "-" | "–" | "—") => Amount::new(0.0, None),
            _ => self.read_slowly(cell, line),
        }
    }

    fn read_slowly(&mut self, cell: &str, line: usize) -> Result<Amount> {
        let bare: String =
            cell.trim_start_matches('\'').replace('−', "-").replace(['$', '£', '€', '¥', '₹'], "");
        let bracketed = bare.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let negative = bracketed.or(bare.trim().strip_prefix('-'));
        let size = negative.unwrap_or(&bare).trim();
        let plain = ungrouped(size);
        self.see(plain.as_deref().filter(|plain| plain.contains(['.', ','])).unwrap_or(size), line);
        let exact = parse_fraction(&plain.unwrap_or(size.into()).replace(',', "."));
        let exact = exact.filter(|_| !size.starts_with('-')).ok_or_else(|| {
            Error::input(format!("{} is not a number", quoted(cell)))
                .fix("write a reward as 120, -2.5 or 1/3; a blank is 0")
        })?;
        let exact = if negative.is_some() { -exact } else { exact };
        Amount::new(to_float(&exact), Some(exact))
    }

    #[inline]
    fn see(&mut self, size: &str, line: usize) {
        let marks = [
            (',', &mut self.with_comma, &mut self.has_decimal_comma),
            ('.', &mut self.with_point, &mut self.has_decimal_point),
        ];
        for (mark, unclear, is_decimal) in marks {
            if may_be_thousands(size, mark) {
                unclear.get_or_insert_with(|| (size.into(), line));
            } else {
                *is_decimal |= size.bytes().filter(|&byte| byte == mark as u8).count() == 1;
            }
        }
    }

    /// The line and the error for an amount whose mark was read as decimal, and may not be.
    pub fn unclear(self) -> Option<(usize, Error)> {
        let has_commas = self.has_decimal_comma;
        let comma = self.with_comma.filter(|_| !has_commas || self.has_decimal_point);
        let (cell, line) = comma.or(self.with_point.filter(|_| has_commas))?;
        let message = format!("the mark in {} may separate thousands or decimals", quoted(&cell));
        let fix = "save the numbers without thousands separators, and with a decimal point";
        Some((line, Error::new(Cause::Ambiguous, message).fix(fix)))
    }
}

/// The number without its thousands separators, where they can be nothing else: `1 200`,
/// `1,200,000` or `1.200,50`.
fn ungrouped(size: &str) -> Option<String> {
    let mark = size.chars().find(|c| !c.is_ascii_digit()).filter(|c| ",. '".contains(*c))?;
    let (whole, decimals) =
        size.split_at(size.find(|c| c != mark && ",.".contains(c)).unwrap_or(size.len()));
    let groups: Vec<&str> = whole.split(mark).collect();
    let is_clear = groups.len() > 2 || !decimals.is_empty() || !",.".contains(mark);
    let is_group =
        |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    (is_clear && groups[1..].iter().all(is_group)).then(|| groups.concat() + decimals)
}
