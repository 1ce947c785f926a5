//! Exact numbers, read from the way people write them.

use dashu_int::{IBig, UBig};

/// An exact rational number of any size.
pub(crate) type Fraction = dashu_ratio::RBig;

/// Longer numbers, and larger exponents, would let one cell take seconds to read.
const MAX_DIGITS: usize = 2_000;

/// Reads `3`, `-0.25`, `1e-12`, `1/3` or `12.5%` exactly.
pub(crate) fn parse_fraction(text: &str) -> Option<Fraction> {
    let text = text.trim();
    if let Some(percent) = text.strip_suffix('%') {
        return Some(parse_decimal(percent)? / Fraction::from(100));
    }
    let Some((above, below)) = text.split_once('/') else {
        return parse_decimal(text);
    };
    let (above, below) = (parse_decimal(above)?, parse_decimal(below)?);
    (!below.is_zero()).then(|| above / below)
}

fn parse_decimal(text: &str) -> Option<Fraction> {
    let text = text.trim();
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, i64::from(exponent.parse::<i32>().ok()?)),
        None => (text, 0),
    };
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [whole, decimals].concat();
    let shift = exponent - decimals.len() as i64;
    let places = usize::try_from(shift.unsigned_abs()).ok()?;
    if digits.len().max(places) > MAX_DIGITS || !digits.bytes().all(|b| b.is_ascii_digit()) {
        return None;
    }
    let size: IBig = digits.parse().ok()?;
    let signed = if mantissa.starts_with('-') { -size } else { size };
    let scale = UBig::from(10u8).pow(places);
    Some(if shift < 0 {
        Fraction::from_parts(signed, scale)
    } else {
        Fraction::from(signed * scale)
    })
}

/// The nearest `f64`.
pub(crate) fn to_float(fraction: &Fraction) -> f64 {
    fraction.to_f64().value()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact() {
        for (text, exact) in [
            ("0.1", "1/10"),
            ("-2.50", "-5/2"),
            ("5E-1", "1/2"),
            (".5e2", "50"),
            ("12.5 %", "1/8"),
            ("2/6", "1/3"),
        ] {
            assert_eq!(parse_fraction(text).unwrap().to_string(), exact);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", ".", "-", "1/0", "1e", "1e999999999", "1_0", "--1", "NaN", "1.2.3"] {
            assert_eq!(parse_fraction(text), None, "{text}");
        }
    }
}
