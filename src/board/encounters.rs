//! What a token in a whole [`GamePosition`] does to the tokens that it meets, and they to it.

use super::position::GamePosition;
use super::roll::Event;
use super::{Board, Occupied};

impl Board {
    /// Whether the mover's token that left `from` may not rest on `square`.
    pub(super) fn is_blocked(&self, position: &GamePosition, from: u32, square: u32) -> bool {
        if self.occupied == Occupied::Share || self.is_goal(square) {
            return false;
        }
        let own = position.squares(position.mover).iter().filter(|&&own| own == square).count();
        if square != self.start && own > usize::from(from == square) {
            return true;
        }
        if !self.others_may_block() {
            return false;
        }
        let mut others = self.others_on(position, square);
        match self.occupied {
            Occupied::Block => others.next().is_some() && self.hold.binary_search(&square).is_err(),
            _ => {
                square != self.start
                    && others.any(|seen| self.meeting.safe.binary_search(&seen).is_ok())
            }
        }
    }

    /// Whether another player's token can take a move off the offer.
    pub(super) fn others_may_block(&self) -> bool {
        self.tokens_meet() && (self.occupied == Occupied::Block || !self.meeting.safe.is_empty())
    }

    /// Bumps or swaps the other players' tokens on `square`.
    pub(super) fn displace(
        &self,
        position: &mut GamePosition,
        from: u32,
        square: u32,
        observe: &mut impl FnMut(Event),
    ) {
        if !matches!(self.occupied, Occupied::Bump | Occupied::Swap) || square == self.start {
            return;
        }
        let mover = position.mover;
        for seat in (0..position.players()).filter(|&seat| seat != mover) {
            let Some(seen) = self.meeting.seen_by(seat, mover, square) else { continue };
            for _ in 0..position.squares(seat).iter().filter(|&&other| other == seen).count() {
                let swapped = self.meeting.seen_by(seat, mover, from);
                let to = swapped.filter(|_| self.occupied == Occupied::Swap).unwrap_or(self.start);
                position.shift(seat, seen, to);
                if self.tokens == 1 {
                    position.set_misses(seat, 0);
                }
                observe(Event::Displaced { seat, to });
            }
        }
    }

    /// The mover's `square` in the numbering of each other player who has a token there.
    fn others_on(&self, position: &GamePosition, square: u32) -> impl Iterator<Item = u32> {
        (0..position.players()).filter(|&seat| seat != position.mover).filter_map(move |seat| {
            let seen = self.meeting.seen_by(seat, position.mover, square)?;
            position.squares(seat).contains(&seen).then_some(seen)
        })
    }

    pub(super) fn holds(&self, position: &GamePosition) -> bool {
        let square = position.squares(position.mover)[0];
        self.hold.binary_search(&square).is_ok()
            && self.others_on(position, square).next().is_none()
    }
}
