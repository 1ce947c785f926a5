//! A list as it was typed: its plain jumps, and the lines whose meaning depends on their context.

use std::ops::Range;

use super::line::Line;
use crate::error::{Cause, Error, Result};
use crate::formats::board::draft::BoardDraft;
use crate::formats::board::link::NumberPair;
use crate::formats::board::vocabulary::Kind;
use crate::text::quoted;

/// A list's jumps, and its other lines.
#[derive(Default)]
pub(super) struct Outline {
    pub links: Vec<NumberPair>,
    pub marks: Vec<MarkedLine>,
    /// How many links come before the first header that is known.
    pub first_header: Option<usize>,
    /// The links that turned out not to be jumps. They stay until the end, since marks count them.
    pub dropped: Vec<Range<usize>>,
    /// The kind of the key above the list, if it is part of a tree.
    pub kind: Option<Kind>,
    /// The line of a header that is not known, and the columns of numbers below it.
    pub unknown_header: Option<(usize, Vec<usize>)>,
}

/// A line that is not plainly a jump.
pub(super) struct MarkedLine {
    pub line: Line,
    pub text: String,
    /// The line's number.
    pub number: usize,
    /// How many links come before it.
    pub at: usize,
    pub is_comment: bool,
}

impl MarkedLine {
    pub fn lone_number(&self) -> Option<usize> {
        match &self.line {
            Line::Numbers(numbers, None) if numbers.len() == 1 => numbers[0].try_into().ok(),
            _ => None,
        }
    }

    pub fn ambiguous(&self, why: &str, fix: &str, draft: &BoardDraft) -> Error {
        let message = format!("{} {why}", quoted(&self.text));
        Error::new(Cause::Ambiguous, message).at(&draft.at(self.number)).fix(fix)
    }

    pub fn not_understood(&self, why: &str, fix: &str, draft: &mut BoardDraft) -> Result<()> {
        draft.not_understood(&draft.at(self.number), format!("{} {why}", quoted(&self.text)), fix)
    }
}

impl Outline {
    /// Adds a mark, and a place among the links for those that may turn out to be jumps.
    pub fn add(&mut self, mark: MarkedLine) {
        let at = self.links.len();
        match mark.line {
            Line::Named(link) => self.links.push(link),
            Line::Numbers(ref numbers, kind) if numbers.len() == 3 => {
                self.links.push(NumberPair::new(numbers[1], numbers[2], kind, mark.number));
            }
            _ => {}
        }
        self.marks.push(MarkedLine { at, ..mark });
    }

    /// The error for a row of numbers. Choosing columns mends it only if all rows are so wide.
    pub fn too_many_numbers(&self, mark: &MarkedLine, draft: &BoardDraft) -> Error {
        let why = "has more numbers than the two of a jump";
        let widths = self.marks.iter().filter_map(|mark| match &mark.line {
            Line::Numbers(numbers, _) => Some(numbers.len()),
            _ => None,
        });
        if widths.filter(|&width| width == 3).count() < self.links.len() {
            return mark.ambiguous(
                why,
                "write one jump on a line, and a size as `goal = 100`",
                draft,
            );
        }
        let fix = "add a header such as from,to, or say which columns hold the jumps";
        mark.ambiguous(why, fix, draft).suggest("jump-columns", "FROM,TO")
    }
}
