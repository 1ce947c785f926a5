//! A range of whole numbers, as people write it.

use std::fmt;
use std::ops::RangeInclusive;

use crate::board::settings::whole;
use crate::error::{Error, Result};
use crate::origin::Origin;
use crate::text::quoted;

/// From `least` to `most`, both included. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub least: u32,
    pub most: u32,
}

impl Range {
    pub const ANY: Self = Self { least: 0, most: u32::MAX };

    /// Reads the value of `option`: `2..30`, `2-30` or a lone `6`. An end that is left out, as in
    /// `..30`, is that of `whole_range`, where there is one.
    pub fn parse(text: &str, option: &str, whole_range: Option<Self>) -> Result<Self> {
        Self::read(text.trim(), whole_range)
            .map_err(|error| error.at(&Origin::setting(option.trim_start_matches('-'))))
    }

    /// Whether `text` has two ends, and is not a lone number.
    pub fn is_written(text: &str) -> bool {
        ends(text).is_some()
    }

    fn read(text: &str, whole_range: Option<Self>) -> Result<Self> {
        let end = |end: &str, default: Option<u32>| match end.trim() {
            "" => default.ok_or_else(|| {
                Error::input(format!("the range {} lacks an end", quoted(text)))
                    .fix("write both ends, as in 2..30")
            }),
            number => whole(number, "an end of a range"),
        };
        let (least, most) = ends(text).unwrap_or((text, text));
        let least = end(least, whole_range.map(|range| range.least))?;
        let most = end(most, whole_range.map(|range| range.most))?;
        if least > most {
            return Err(Error::input(format!("the range {least}..{most} is empty"))
                .fix(format!("put the lower end first, as in {most}..{least}")));
        }
        Ok(Self { least, most })
    }

    pub fn values(self) -> RangeInclusive<u32> {
        self.least..=self.most
    }

    pub fn contains(self, value: u32) -> bool {
        self.values().contains(&value)
    }
}

fn ends(text: &str) -> Option<(&str, &str)> {
    let by_dash = || text.split_once('-').filter(|(least, _)| !least.is_empty());
    text.split_once("..=").or_else(|| text.split_once("..")).or_else(by_dash)
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, most: u32::MAX } => write!(f, "{least}.."),
            Self { least, most } => write!(f, "{least}..{most}"),
        }
    }
}
