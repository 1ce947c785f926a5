//! Where different players' tokens can meet.

use std::ops::RangeInclusive;

use super::span::Span;
use super::spec::{BoardSpec, origin_of, value_or_default};
use crate::error::{Error, Result};

/// The rules `shared`, `seat-offset` and `safe`.
#[derive(Clone, Debug)]
pub(crate) struct Meeting {
    pub shared: RangeInclusive<u32>,
    pub shares_all: bool,
    pub offset: u32,
    /// Ascending.
    pub safe: Vec<u32>,
    goal: Option<u32>,
}

impl Meeting {
    /// Whether tokens meet wherever their squares are equal, and none is safe.
    pub fn is_plain(&self) -> bool {
        self.shares_all && self.offset == 0 && self.safe.is_empty()
    }

    /// The number that seat `other` has for `square` of `seat`, if their tokens can meet there.
    #[inline]
    pub fn seen_by(&self, other: usize, seat: usize, square: u32) -> Option<u32> {
        if !self.shared.contains(&square) || Some(square) == self.goal {
            return None;
        }
        let first = *self.shared.start();
        let ring = i64::from(self.shared.end() - first) + 1;
        let ahead = (seat as i64 - other as i64) * i64::from(self.offset);
        let seen = first + (i64::from(square - first) + ahead).rem_euclid(ring) as u32;
        (Some(seen) != self.goal).then_some(seen)
    }
}

impl BoardSpec {
    pub(super) fn checked_meeting(&self, span: Span) -> Result<Meeting> {
        let [first, last] = value_or_default(&self.shared).unwrap_or([span.start, span.end]);
        let origin = origin_of(&self.shared);
        span.on_board(first, "the first shared square", &origin)?;
        span.on_board(last, "the last shared square", &origin)?;
        if first > last {
            return Err(Error::input(format!(
                "the shared squares run down, from {first} to {last}"
            ))
            .at(&origin)
            .fix("give the lower square first")
            .suggest("shared", format!("{last}..{first}")));
        }
        let (mut safe, origin) = (value_or_default(&self.safe), origin_of(&self.safe));
        safe.iter().try_for_each(|&square| span.on_board(square, "the safe square", &origin))?;
        safe.sort_unstable();
        safe.dedup();
        Ok(Meeting {
            shared: first..=last,
            shares_all: [first, last] == [span.start, span.end],
            offset: value_or_default(&self.seat_offset),
            safe,
            goal: span.goal,
        })
    }
}
