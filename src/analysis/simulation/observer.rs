//! Following a game as it is played.

use crate::board::roll::{Event, Next, Token};
use crate::board::throws::Throw;

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameEnd {
    /// Seats count from 0 and rounds from 1.
    Won {
        seat: usize,
        round: u64,
    },
    Endless,
}

/// Follows a game as it is played.
pub(super) trait Observer {
    /// Whether it must see every roll, and not only of turns.
    const OBSERVES_ROLLS: bool = false;

    /// A turn is about to begin, though it may be one without a roll.
    fn turn(&mut self, _round: u64, _seat: usize, _token: Token) {}
    /// A part of the roll that [`Observer::rolled`] reports next.
    fn event(&mut self, _event: Event) {}
    fn rolled(&mut self, _throw: &Throw, _token: Token, _next: Next) {}
}

impl Observer for () {}
