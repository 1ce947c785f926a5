//! One value of a table.

use crate::fraction::Fraction;
use crate::markov::Scalar;

/// One value of a [`Table`](super::Table). Its kind decides how each format shows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// A value that does not exist. It is never shown as 0.
    Missing,
    /// Words, perhaps a user's. No format lets them act as a formula or as markup.
    Text(String),
    /// The name of a statistic, such as `sd_rounds`. People see it in words.
    Statistic(String),
    /// A label such as a square or a seat.
    Integer(i64),
    /// A whole number of things, which may be infinite or exceed `u64`.
    Count(f64),
    /// Any other number.
    Number(f64),
    /// A number that people see as a percentage.
    Probability(f64),
    /// A duration in minutes, which people see to a tenth.
    Minutes(f64),
    /// An error bound, which people see rounded up.
    Bound(f64),
    /// An exact value such as `11/3`.
    Fraction(String),
}

impl Cell {
    /// The value of a cell that holds a number other than an exact fraction.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(value) => Some(value as f64),
            Self::Count(value)
            | Self::Number(value)
            | Self::Probability(value)
            | Self::Minutes(value)
            | Self::Bound(value) => Some(value),
            Self::Missing | Self::Text(_) | Self::Statistic(_) | Self::Fraction(_) => None,
        }
    }

    pub(crate) fn fraction(fraction: &Fraction) -> Self {
        Self::Fraction(fraction.to_string())
    }

    /// A number in decimals, or a fraction where it is exact.
    pub(crate) fn of<T: Scalar>(value: &T) -> Self {
        value.exact().map_or_else(|| Self::Number(value.to_f64()), Self::fraction)
    }

    /// As [`of`](Self::of), for a probability.
    pub(crate) fn chance<T: Scalar>(value: &T) -> Self {
        value.exact().map_or_else(|| Self::Probability(value.to_f64()), Self::fraction)
    }

    /// Whether it lines up on the right, as numbers do.
    pub(crate) fn is_numeric(&self) -> bool {
        !matches!(self, Self::Missing | Self::Text(_) | Self::Statistic(_))
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u32> for Cell {
    fn from(number: u32) -> Self {
        Self::Integer(number.into())
    }
}

impl From<usize> for Cell {
    fn from(number: usize) -> Self {
        Self::Integer(number as i64)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}
