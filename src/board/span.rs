//! The extent of the track, and whether a square is on it.

use std::collections::{BTreeMap, BTreeSet};

use super::limits::HIGHEST_SQUARE;
use super::settings::past_highest_square;
use super::spec::{BoardSpec, Given};
use super::track::Track;
use crate::error::{Cause, Error, Result};
use crate::origin::Origin;

/// The first and last squares, and the one that wins. A loop has none.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
    pub goal: Option<u32>,
}

impl Span {
    pub fn on_board(self, square: u32, subject: &str, origin: &Origin) -> Result<()> {
        let Self { start, end, goal } = self;
        let (change, setting) = match square {
            _ if square < start => ("lower the start", "start"),
            _ if square <= end => return Ok(()),
            _ if goal == Some(end) => ("raise the goal", "goal"),
            _ => ("lengthen the track", "track-end"),
        };
        let message = format!("{subject} is off the board: {square} is not from {start} to {end}");
        Err(Error::new(Cause::OffBoard, message)
            .at(origin)
            .fix(format!("use a square on the board, or {change}"))
            .suggest(setting, "SQUARE"))
    }

    /// Refuses the goal, and a square off the board.
    pub fn not_goal(self, square: u32, subject: &str, origin: &Origin) -> Result<()> {
        if Some(square) == self.goal {
            let message = format!("{subject} is the goal, {square}, where the game is over");
            let fix = format!("use a square from {} to {}", self.start, square - 1);
            return Err(Error::input(message).at(origin).fix(fix));
        }
        self.on_board(square, subject, origin)
    }
}

impl BoardSpec {
    pub(super) fn span(&self) -> Result<Span> {
        let start = self.start.clone().unwrap_or(0.into());
        let goal = self.checked_goal()?;
        let end = self.track_end.as_ref().or(goal.as_ref()).unwrap_or(&start);
        let (name, first_end) = goal.as_ref().map_or(("track's end", end), |goal| ("goal", goal));
        if end.value > HIGHEST_SQUARE {
            return Err(past_highest_square(&end.value.to_string()).at(&end.origin));
        }
        if start.value >= first_end.value {
            let message =
                format!("the {name}, {}, is not above the start, {}", first_end.value, start.value);
            return Err(Error::input(message)
                .at(&start.origin)
                .at(&first_end.origin)
                .fix(format!("raise the {name} or lower the start"))
                .suggest(if goal.is_some() { "goal" } else { "track-end" }, "SQUARE")
                .suggest("start", "SQUARE"));
        }
        if end.value < first_end.value {
            let message =
                format!("the track ends on {}, before the goal, {}", end.value, first_end.value);
            return Err(Error::new(Cause::Conflict, message)
                .at(&end.origin)
                .fix("lower the goal, or make the track a loop")
                .suggest("goal", "SQUARE")
                .suggest("loop", "yes"));
        }
        Ok(Span { start: start.value, end: end.value, goal: goal.as_ref().map(|goal| goal.value) })
    }

    /// `None` on a loop.
    fn checked_goal(&self) -> Result<Option<Given<u32>>> {
        let Some(is_loop) = self.is_loop.as_ref().filter(|is_loop| is_loop.value) else {
            return Ok(Some(self.goal.clone().unwrap_or(100.into())));
        };
        match (&self.goal, &self.track_end) {
            (Some(goal), _) => {
                Err(Error::new(Cause::Conflict, "a loop has no goal: nobody wins on it")
                    .at(&goal.origin)
                    .fix("give its last square as the track's end, or make it no loop")
                    .suggest("track-end", goal.value)
                    .suggest("loop", "no"))
            }
            (None, None) => Err(Error::input("a loop needs its last square")
                .at(&is_loop.origin)
                .fix("give the square that leads back to the start")
                .suggest("track-end", "SQUARE")),
            (None, Some(_)) => Ok(None),
        }
    }

    pub(super) fn checked_track(&self, span: Span) -> Result<Track> {
        let mut paths = BTreeMap::new();
        for Given { value: (from, targets), origin } in self.paths.iter().flatten() {
            let subject = format!("the path from {from}");
            let refuse = |why: String, fix: &str| {
                Err(Error::input(format!("{subject} {why}")).at(origin).fix(fix))
            };
            targets
                .iter()
                .chain([from])
                .try_for_each(|&square| span.on_board(square, &subject, origin))?;
            if let Some(lower) = targets.iter().find(|&to| to <= from) {
                return refuse(
                    format!("leads down, to {lower}"),
                    "a path leads to a higher square; a chute leads down",
                );
            }
            if targets.is_empty() {
                return refuse("leads nowhere".into(), "give the square that follows it");
            }
            let targets = BTreeSet::from_iter(targets.iter().copied());
            if paths.insert(*from, Vec::from_iter(targets)).is_some() {
                return refuse("is given twice".into(), "keep one of them");
            }
        }
        Ok(Track::new(span.start, span.end, span.goal.is_none(), paths))
    }
}
