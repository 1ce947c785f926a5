//! Ranges of whole numbers in messages.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::origin::Origin;

/// `2..30`, `6` or `3..`.
pub(super) fn spelled(range: &RangeInclusive<u32>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, u32::MAX) => format!("{least}.."),
        (least, most) => format!("{least}..{most}"),
    }
}

/// Refuses a range of this setting that holds no number.
pub(super) fn check_not_empty(range: &RangeInclusive<u32>, setting: &str) -> Result<()> {
    if !range.is_empty() {
        return Ok(());
    }
    let (first, last) = (range.start(), range.end());
    Err(Error::input(format!("the range {first}..{last} is empty"))
        .at(&Origin::setting(setting))
        .fix(format!("put the lower end first, as in {last}..{first}")))
}
