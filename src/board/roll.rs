//! What a roll does. The analysis and the simulator both play by this file and no other.

use super::throws::Throw;
use super::{Board, Finish, Occupied, Penalty};

/// A player's piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Token {
    pub square: u32,
    /// Turns that it must still miss.
    pub misses: u32,
}

impl Token {
    pub fn on(square: u32) -> Self {
        Self { square, misses: 0 }
    }
}

/// What the rules remember within a turn. A field that they never read stays 0, so that turns
/// with the same future are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Turn {
    began_on: u32,
    rolls: u32,
}

/// What follows a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Won,
    RollAgain,
    TurnOver,
}

/// A part of a roll, for those who count or narrate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    EntryRefused,
    Overshot,
    /// The token arrives, before any jump. It may do so several times in a roll.
    Reached(u32),
    /// The token lands on `from` and ends on `to`, through any chained jumps between.
    Jumped {
        from: u32,
        to: u32,
    },
    /// The mover goes back, and the roll's earlier events count for nothing.
    Blocked,
    Displaced {
        seat: usize,
        to: u32,
    },
    Penalised,
}

/// Where a roll takes a token, before other tokens are considered.
pub(super) enum Travel {
    Stays,
    Lands(u32),
    /// Move-again squares pass it round for ever. No valid board does this.
    Circles,
}

impl Board {
    /// Begins the turn of `tokens[mover]`. `None` is a turn without a roll: missed, or held.
    #[inline]
    pub(crate) fn begin_turn(&self, tokens: &mut [Token], mover: usize) -> Option<Turn> {
        if tokens[mover].misses > 0 {
            tokens[mover].misses -= 1;
            return None;
        }
        let may_cancel = self.max_rolls.is_some() && self.penalty == Penalty::Cancel;
        let began_on = if may_cancel { tokens[mover].square } else { 0 };
        (!self.is_held(tokens, mover)).then_some(Turn { began_on, rolls: 0 })
    }

    /// Plays one throw for `tokens[mover]`. A lone token is a slice of one.
    #[inline(always)]
    pub(crate) fn roll(
        &self,
        tokens: &mut [Token],
        mover: usize,
        turn: &mut Turn,
        throw: &Throw,
        mut observe: impl FnMut(Event),
    ) -> Next {
        if let (true, Some(most)) = (throw.again, self.max_rolls) {
            turn.rolls += 1;
            if turn.rolls == most {
                observe(Event::Penalised);
                match self.penalty {
                    Penalty::Forfeit => {}
                    Penalty::Cancel => tokens[mover].square = turn.began_on,
                    Penalty::Restart => tokens[mover].square = self.start,
                }
                return Next::TurnOver;
            }
        }
        if let Travel::Lands(square) = self.travel(tokens[mover].square, throw, &mut observe) {
            if square == self.goal {
                tokens[mover].square = square;
                return Next::Won;
            }
            if self.make_room(tokens, mover, square, &mut observe) {
                let misses = self.skip.get(&square).copied().unwrap_or(0);
                tokens[mover] = Token { square, misses };
            }
        }
        if throw.again && tokens[mover].misses == 0 && !self.is_held(tokens, mover) {
            Next::RollAgain
        } else {
            Next::TurnOver
        }
    }

    /// Entry, the move, jumps and move-again squares.
    #[inline(always)]
    pub(super) fn travel(
        &self,
        from: u32,
        throw: &Throw,
        observe: &mut impl FnMut(Event),
    ) -> Travel {
        let on_start = from == self.start;
        if on_start && !self.enter.is_empty() && self.enter.binary_search(&throw.total).is_err() {
            observe(Event::EntryRefused);
            return Travel::Stays;
        }
        let mut stride = throw.total;
        let opening = throw.opening.filter(|_| on_start);
        let Some(mut target) = opening.or_else(|| self.advance(from, &mut stride)) else {
            observe(Event::Overshot);
            return Travel::Stays;
        };
        // A token that leaves one square twice in one direction is going in circles.
        for _ in 0..=2 * self.move_again.len() {
            observe(Event::Reached(target));
            let square = self.landing[self.slot(target)];
            if square != target {
                observe(Event::Jumped { from: target, to: square });
            }
            if self.move_again.binary_search(&square).is_err() {
                return Travel::Lands(square);
            }
            let heading = stride;
            match self.advance(square, &mut stride) {
                Some(next) if next != square || stride != heading => target = next,
                _ => return Travel::Lands(square),
            }
        }
        Travel::Circles
    }

    /// The square `stride` away, or `None` for an overshoot. A bounce turns `stride` round.
    #[inline(always)]
    fn advance(&self, from: u32, stride: &mut i32) -> Option<u32> {
        let goal = self.goal as i32;
        let mut target = from as i32 + *stride;
        if target > goal {
            target = match self.finish {
                Finish::Exact => return None,
                Finish::Pass => goal,
                Finish::Bounce => {
                    *stride = -*stride;
                    2 * goal - target
                }
            };
        }
        Some(target.max(self.start as i32) as u32)
    }

    /// Deals with other tokens on `square`, and says whether the mover may stay there.
    #[inline(always)]
    fn make_room(
        &self,
        tokens: &mut [Token],
        mover: usize,
        square: u32,
        observe: &mut impl FnMut(Event),
    ) -> bool {
        let to = match self.occupied {
            Occupied::Share => return true,
            Occupied::Block => {
                let blocked =
                    other_on(tokens, mover, square) && self.hold.binary_search(&square).is_err();
                if blocked {
                    observe(Event::Blocked);
                }
                return !blocked;
            }
            _ if square == self.start => return true,
            Occupied::Bump => self.start,
            Occupied::Swap => tokens[mover].square,
        };
        for (seat, token) in tokens.iter_mut().enumerate() {
            if seat != mover && token.square == square {
                *token = Token::on(to);
                observe(Event::Displaced { seat, to });
            }
        }
        true
    }

    #[inline]
    fn is_held(&self, tokens: &[Token], mover: usize) -> bool {
        let square = tokens[mover].square;
        self.hold.binary_search(&square).is_ok() && !other_on(tokens, mover, square)
    }
}

#[inline]
fn other_on(tokens: &[Token], mover: usize, square: u32) -> bool {
    let mut seats = tokens.iter().enumerate();
    seats.any(|(seat, token)| seat != mover && token.square == square)
}
