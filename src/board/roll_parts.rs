//! What has happened so far in a roll.

use super::action::Effects;

/// A roll that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Progress {
    /// Where it began, if a block or a swap can send a token there.
    pub left: Option<u32>,
    pub has_landed: bool,
    /// What the dice gave, or the card that replaces them.
    pub own: Effects,
    /// What the squares and their cards gave. A block makes it void.
    pub gained: Effects,
}

/// A part of a roll, for those who count or narrate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// Of a whole position: the token on this square is the one that moves.
    Left(u32),
    /// Of a whole position: no move is on offer.
    NoMove,
    EntryRefused,
    /// The token's square waits for another total or card.
    Waited,
    /// The token does not move: it would pass the end of the track, or finds no square with the tag.
    Overshot,
    /// The token arrives, before any jump. It may do so several times in a roll.
    Reached(u32),
    /// The token lands on `from` and ends on `to`, through any chained jumps between.
    Jumped {
        from: u32,
        to: u32,
    },
    /// The event of this square is set off.
    SetOff(u32),
    /// The token ends its roll on this square, which costs turns.
    Skipped(u32),
    /// The mover goes back, and the step's earlier events count for nothing.
    Blocked,
    Displaced {
        seat: usize,
        to: u32,
    },
    Penalised,
}
