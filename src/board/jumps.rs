//! Checking the jumps, and following their chains.

use super::span::Span;
use super::{BoardSpec, Given};
use crate::error::{Cause, Error, Result};
use crate::text::listed;

impl BoardSpec {
    /// Checks each jump, and leaves `self.jumps` ascending.
    pub(super) fn checked_jumps(&mut self, span: Span) -> Result<Vec<(u32, u32)>> {
        for Given { value: square, origin } in &self.without {
            let Some(index) = self.jumps.iter().position(|jump| jump.value.0 == *square) else {
                let mut starts: Vec<u32> = self.jumps.iter().map(|jump| jump.value.0).collect();
                starts.sort_by_key(|start| start.abs_diff(*square));
                return Err(Error::input(format!(
                    "no jump begins on square {square}, so none can be removed"
                ))
                .at(origin)
                .fix(match starts.first() {
                    Some(nearest) => {
                        format!("name a jump by its first square; the nearest is {nearest}")
                    }
                    None => "leave it out: the board has no jumps".into(),
                }));
            };
            self.jumps.swap_remove(index);
        }
        for &Given { value: (from, to), ref origin } in &self.jumps {
            if from != to
                && (span.start..=span.end).contains(&from)
                && Some(from) != span.goal
                && (span.start..=span.end).contains(&to)
            {
                continue;
            }
            let jump = format!("the jump from {from} to {to}");
            span.on_board(from, &jump, origin)?;
            span.on_board(to, &jump, origin)?;
            let (why, fix) = if from == to {
                ("goes nowhere", "remove it, or change one of its ends")
            } else {
                ("begins on the goal, where the game is over", "remove it, or raise the goal")
            };
            return Err(Error::input(format!("{jump} {why}")).at(origin).fix(fix));
        }
        self.jumps.sort_by_key(|jump| jump.value.0);
        if let Some([first, second]) =
            self.jumps.windows(2).find(|pair| pair[0].value.0 == pair[1].value.0)
        {
            let (from, to) = second.value;
            let earlier =
                first.origin.line.map(|_| format!(" ({})", first.origin)).unwrap_or_default();
            return Err(Error::new(
                Cause::Conflict,
                format!(
                    "a jump from {from} is given twice: to {to}, and to {}{earlier}",
                    first.value.1
                ),
            )
            .at(&second.origin)
            .fix("keep one jump from each square"));
        }
        Ok(self.jumps.iter().map(|jump| jump.value).collect())
    }

    /// Where each square's jumps end. Each jump is followed once, however long the chains.
    pub(super) fn landing(&self, span: Span) -> Result<Vec<u32>> {
        let slot = |square: u32| (square - span.start) as usize;
        let mut landing: Vec<u32> = (span.start..=span.end).collect();
        for &Given { value: (from, to), .. } in &self.jumps {
            landing[slot(from)] = to;
        }
        if self.chained == Some(false) {
            return Ok(landing);
        }
        let mut path = Vec::new();
        for jump in &self.jumps {
            let mut square = jump.value.0;
            while landing[slot(square)] != square {
                if path.len() > self.jumps.len() {
                    return Err(self.ring_through(square));
                }
                path.push(square);
                square = landing[slot(square)];
            }
            for passed in path.drain(..) {
                landing[slot(passed)] = square;
            }
        }
        Ok(landing)
    }

    fn ring_through(&self, square: u32) -> Error {
        let jump_from =
            |from: u32| &self.jumps[self.jumps.partition_point(|jump| jump.value.0 < from)];
        let next =
            |jump: &&Given<(u32, u32)>| (jump.value.1 != square).then(|| jump_from(jump.value.1));
        let mut ring: Vec<_> = std::iter::successors(Some(jump_from(square)), next).collect();
        ring.sort_by_key(|jump| jump.origin.line);
        let jumps = listed(ring.iter().map(|jump| format!("{} to {}", jump.value.0, jump.value.1)));
        Error::new(
            Cause::EndlessMove,
            format!("the jumps {jumps} form a ring that a token would never leave"),
        )
        .at(&ring[ring.len() - 1].origin)
        .fix("remove one of them, or take one jump at a time")
        .suggest("chained", "no")
    }
}
