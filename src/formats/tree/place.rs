//! Lines and errors, which the three syntaxes share.

use crate::error::{Cause, Error};
use crate::formats::limits::MAX_NESTING;
use crate::origin::Origin;
use crate::text::quoted;

/// Finds the line of a byte in a text.
pub(super) struct LineIndex(Vec<usize>);

impl LineIndex {
    pub(super) fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    pub(super) fn line(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}

pub(super) fn too_deep() -> Error {
    Error::limit(format!("the values are nested deeper than the limit of {MAX_NESTING} levels"))
        .fix("check that this is the right file")
}

/// The error for text that breaks the rules of `syntax` on a line.
pub(super) fn malformed(
    syntax: &str,
    why: &str,
    text: &str,
    origin: &Origin,
    line: usize,
) -> Error {
    let shown = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
    let place = if shown.is_empty() { "its end".into() } else { quoted(shown) };
    Error::new(Cause::Syntax, format!("this is not valid {syntax} at {place}: {}", why.trim()))
        .at(&origin.at_line(line))
        .fix("look for a missing or extra quote, comma or bracket on this line or the one before")
}
