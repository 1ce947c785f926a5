//! What a roll does. The analysis and the simulator both play by it. It calls `travel` for the move
//! that the dice make, and `act` for events and cards; `moves` puts decisions between those parts.
//!
//! A turn is a series of *steps*, each decided by one [`Throw`]: a roll of the dice, or the drawing
//! of a card that a square asked for. [`Board::throws_in`] lists the throws of the next step, and
//! [`Board::roll`] plays one. So a ring of cards is a cycle of a Markov chain, and is summed exactly.

use super::act::ActionOutcome;
use super::action::{Action, Effects};
pub(crate) use super::roll_parts::Event;
use super::roll_parts::Progress;
use super::throws::Throw;
use super::travel::Travel;
use super::{Board, Occupied, Penalty};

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
    /// The rolls so far whose dice earned another.
    rolls: u32,
    /// The deck of the card that is to be drawn next, and the roll that waits for it.
    drawing: Option<(u32, Progress)>,
}

impl Turn {
    /// Counts a throw, and says whether it brings the penalty.
    #[inline(always)]
    pub(super) fn reaches_limit(&mut self, throw: &Throw, max_rolls: Option<u32>) -> bool {
        let (true, Some(most)) = (throw.again, max_rolls) else { return false };
        self.rolls += 1;
        self.rolls == most
    }

    /// The deck from which the next step draws, where that step is not a new roll.
    pub fn deck(&self) -> Option<usize> {
        self.drawing.map(|(deck, _)| deck as usize)
    }

    /// The square that a token left, in the middle of a roll that may yet send it back there.
    pub fn square_left(&self) -> Option<u32> {
        self.drawing.and_then(|(_, progress)| progress.left)
    }
}

/// What follows a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Won,
    /// The turn has another step: a roll, or a card to draw.
    GoesOn,
    TurnOver,
}

impl Board {
    /// Begins the turn of `tokens[mover]`. `None` is a turn without a roll: missed, or held.
    #[inline]
    pub(crate) fn begin_turn(&self, tokens: &mut [Token], mover: usize) -> Option<Turn> {
        if tokens[mover].misses > 0 {
            tokens[mover].misses -= 1;
            return None;
        }
        (!self.is_held(tokens, mover)).then_some(self.turn_from(tokens[mover].square))
    }

    /// All that the rules may remember before a later roll of a turn that began on one of `squares`.
    /// A held token may roll when it has company, so that counts as one too.
    pub(super) fn later_turns(&self, squares: &[u32]) -> impl Iterator<Item = Turn> {
        let firsts = match (self.may_roll_again() || !self.hold.is_empty(), self.penalty) {
            (false, _) => &[],
            (true, Penalty::Cancel) => squares,
            (true, _) => &squares[..1],
        };
        let turns = firsts.iter().map(|&square| self.turn_from(square));
        turns.flat_map(|turn| {
            (0..self.max_rolls.unwrap_or(1)).map(move |rolls| Turn { rolls, ..turn })
        })
    }

    #[inline(always)]
    pub(super) fn turn_from(&self, square: u32) -> Turn {
        let may_cancel = self.max_rolls.is_some() && self.penalty == Penalty::Cancel;
        Turn { began_on: if may_cancel { square } else { 0 }, ..Turn::default() }
    }

    /// The throws of the next step of `turn`, for a player whose own are `dice`.
    #[inline(always)]
    pub(crate) fn throws_in<'a>(&'a self, turn: &Turn, dice: &'a [Throw]) -> &'a [Throw] {
        turn.deck().map_or(dice, |deck| &self.actions.decks[deck].throws)
    }

    /// Plays one step for `tokens[mover]`. A lone token is a slice of one. A board that
    /// [`needs_positions`](Self::needs_positions) is played by [`step`](Self::step) instead.
    #[inline(always)]
    pub(crate) fn roll(
        &self,
        tokens: &mut [Token],
        mover: usize,
        turn: &mut Turn,
        throw: &Throw,
        observe: impl FnMut(Event),
    ) -> Next {
        self.roll_with::<true>(tokens, mover, turn, throw, observe)
    }

    /// As [`roll`](Self::roll). `ACTS` may be false unless the board [`acts`](Self::acts), and
    /// then compiles events and cards out of a simulation's inner loop.
    #[inline(always)]
    pub(crate) fn roll_with<const ACTS: bool>(
        &self,
        tokens: &mut [Token],
        mover: usize,
        turn: &mut Turn,
        throw: &Throw,
        mut observe: impl FnMut(Event),
    ) -> Next {
        if turn.reaches_limit(throw, self.max_rolls) {
            observe(Event::Penalised);
            return self.penalise(&mut tokens[mover], turn);
        }
        let mut square = tokens[mover].square;
        let mut progress = Progress {
            left: matches!(self.occupied, Occupied::Block | Occupied::Swap).then_some(square),
            has_landed: false,
            own: Effects { rolls_again: throw.again, ..Effects::default() },
            gained: Effects::default(),
        };
        let mut action = throw.card.filter(|_| ACTS);
        if action.is_some() {
            progress = turn.drawing.take().map_or(progress, |(_, waiting)| waiting);
        } else if let Travel::Lands(reached) = self.travel(square, throw, &mut observe) {
            action = if ACTS { self.event_after(square, throw, reached) } else { None };
            action.inspect(|_| observe(Event::SetOff(reached)));
            (square, progress.has_landed) = (reached, true);
        }
        if let Some(action) = action
            && let ActionOutcome::Draws(deck) =
                self.follow(action, &mut square, &mut progress, &mut observe)
        {
            tokens[mover].square = square;
            turn.drawing = Some((deck as u32, progress));
            return Next::GoesOn;
        }
        self.settle(tokens, mover, square, progress, &mut observe)
    }

    pub(super) fn penalise(&self, token: &mut Token, turn: &Turn) -> Next {
        match (&self.actions.penalty, self.penalty) {
            (Some(penalty), _) => {
                let Action { movement, effects } = penalty.action;
                let target = movement.and_then(|movement| self.target(token.square, movement));
                *token = Token { square: target.unwrap_or(token.square), misses: effects.misses };
            }
            (None, Penalty::Forfeit) => {}
            (None, Penalty::Cancel) => token.square = turn.began_on,
            (None, Penalty::Restart) => token.square = self.start,
        }
        if self.is_goal(token.square) {
            token.misses = 0;
            return Next::Won;
        }
        Next::TurnOver
    }

    /// Ends a roll on `square`: the goal, other tokens, missed turns, holding and another roll.
    #[inline(always)]
    fn settle(
        &self,
        tokens: &mut [Token],
        mover: usize,
        mut square: u32,
        progress: Progress,
        observe: &mut impl FnMut(Event),
    ) -> Next {
        let mut effects = progress.own;
        if progress.has_landed {
            if self.is_goal(square) {
                tokens[mover].square = square;
                return Next::Won;
            }
            let left = progress.left.unwrap_or(self.start);
            if self.make_room(tokens, mover, [left, square], observe) {
                effects += self.gains_on(square, progress, observe);
            } else {
                square = left;
            }
        }
        tokens[mover] = Token { square, misses: effects.misses };
        if effects.earn_a_roll() && !self.is_held(tokens, mover) {
            Next::GoesOn
        } else {
            Next::TurnOver
        }
    }

    /// What the squares gave a token that is not blocked, and rests on `square`.
    #[inline(always)]
    pub(super) fn gains_on(
        &self,
        square: u32,
        progress: Progress,
        observe: &mut impl FnMut(Event),
    ) -> Effects {
        let mut gained = progress.gained;
        if let Some(turns) = self.skip.get(&square) {
            observe(Event::Skipped(square));
            gained.misses += turns;
        }
        gained
    }

    /// Deals with other tokens on `square`, and says whether the mover, who came from `left`, may
    /// stay there.
    #[inline(always)]
    fn make_room(
        &self,
        tokens: &mut [Token],
        mover: usize,
        [left, square]: [u32; 2],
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
            Occupied::Swap => left,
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
