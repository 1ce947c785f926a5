//! What a roll does. The analysis and the simulator both play by this file and no other.
//!
//! A turn is a series of *steps*, each decided by one [`Throw`]: a roll of the dice, or the drawing
//! of a card that a square asked for. [`Board::throws_in`] lists the throws of the next step, and
//! [`Board::roll`] plays one. So a ring of cards is a cycle of a Markov chain, and is summed exactly.

use super::action::{Action, Effects, Movement};
use super::throws::Throw;
use super::track::Direction;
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

/// A roll that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Progress {
    /// Where it began, if a block or a swap can send a token there.
    left: Option<u32>,
    pub has_landed: bool,
    /// What the dice gave, or the card that replaces them.
    pub own: Effects,
    /// What the squares and their cards gave. A block makes it void.
    gained: Effects,
}

/// What follows a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Won,
    /// The turn has another step: a roll, or a card to draw.
    GoesOn,
    TurnOver,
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

/// Where the dice take a token, before events and other tokens are considered.
pub(super) enum Travel {
    Stays,
    Lands(u32),
    /// Move-again squares pass it round for ever. No valid board does this.
    Circles,
}

/// What one action comes to.
pub(super) enum Sequel {
    Stays,
    /// The token is on this square, whose event is set off if the flag says so.
    Lands(u32, bool),
    Draws(usize),
    /// The movement goes forward on a track with forks, so its way may be a choice.
    Forks(Movement),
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
        let mut action = throw.card;
        if action.is_some() {
            progress = turn.drawing.take().map_or(progress, |(_, waiting)| waiting);
        } else if let Travel::Lands(reached) = self.travel(square, throw, &mut observe) {
            action = self.event_after(square, throw, reached);
            action.inspect(|_| observe(Event::SetOff(reached)));
            (square, progress.has_landed) = (reached, true);
        }
        if let Some(action) = action
            && let Sequel::Draws(deck) =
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

    /// Entry, waiting, the move, jumps and move-again squares.
    #[inline(always)]
    pub(super) fn travel(
        &self,
        from: u32,
        throw: &Throw,
        observe: &mut impl FnMut(Event),
    ) -> Travel {
        if !self.may_leave(from, throw, observe) {
            return Travel::Stays;
        }
        let mut stride = throw.total;
        let Some(target) = self.placed(from, throw).or_else(|| self.advance(from, &mut stride))
        else {
            observe(Event::Overshot);
            return Travel::Stays;
        };
        self.run_on(target, stride, observe)
    }

    /// Whether the rules on entry and waiting let the dice move a token.
    #[inline(always)]
    pub(super) fn may_leave(
        &self,
        from: u32,
        throw: &Throw,
        observe: &mut impl FnMut(Event),
    ) -> bool {
        let on_start = from == self.start;
        if on_start && !self.enter.is_empty() && self.enter.binary_search(&throw.total).is_err() {
            observe(Event::EntryRefused);
            return false;
        }
        if self.waits(from, |wait| wait.totals.contains(&throw.total)) {
            observe(Event::Waited);
            return false;
        }
        true
    }

    /// Where an opening or an entry puts a token, whatever the total.
    #[inline(always)]
    pub(super) fn placed(&self, from: u32, throw: &Throw) -> Option<u32> {
        if from == self.start { throw.opening.or(self.enter_on) } else { None }
    }

    /// The jumps and move-again squares from `target` on.
    #[inline(always)]
    pub(super) fn run_on(
        &self,
        mut target: u32,
        mut stride: i32,
        observe: &mut impl FnMut(Event),
    ) -> Travel {
        // A token that leaves one square twice in one direction is going in circles.
        for _ in 0..=2 * self.move_again.len() {
            let square = self.arrive(target, observe);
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

    /// The event that the dice set off. There is none if a total of 0 or less moved nothing.
    #[inline(always)]
    pub(super) fn event_after(&self, from: u32, throw: &Throw, reached: u32) -> Option<Action> {
        let has_moved = || {
            throw.total > 0 || (throw.total < 0 && self.track.step(from, Direction::Back).is_some())
        };
        self.event_on(reached).filter(|_| has_moved())
    }

    /// Takes the jumps from `target`.
    #[inline(always)]
    fn arrive(&self, target: u32, observe: &mut impl FnMut(Event)) -> u32 {
        observe(Event::Reached(target));
        let square = self.landing[self.slot(target)];
        if square != target {
            observe(Event::Jumped { from: target, to: square });
        }
        square
    }

    /// The square `stride` away, or `None` for an overshoot. A bounce turns `stride` round.
    #[inline(always)]
    pub(super) fn advance(&self, from: u32, stride: &mut i32) -> Option<u32> {
        if *stride < 0 {
            return Some(self.track.walk(from, Direction::Back, stride.unsigned_abs()).0);
        }
        self.finish_walk(self.track.walk(from, Direction::Forward, *stride as u32), stride)
    }

    /// Applies `finish` to the end of a walk forward and the steps that it has left over.
    #[inline(always)]
    pub(super) fn finish_walk(&self, walk: (u32, u32), stride: &mut i32) -> Option<u32> {
        match (walk, self.finish) {
            ((target, 0), _) => Some(target),
            (_, Finish::Exact) => None,
            (_, Finish::Pass) => Some(self.goal),
            ((end, excess), Finish::Bounce) => {
                *stride = -*stride;
                Some(self.track.walk(end, Direction::Back, excess).0)
            }
        }
    }

    /// Carries out `action` and the events that it sets off, until the token stays, draws or
    /// comes to the forks. The validator has refused the rings that would never end.
    pub(super) fn follow(
        &self,
        mut action: Action,
        square: &mut u32,
        progress: &mut Progress,
        observe: &mut impl FnMut(Event),
    ) -> Sequel {
        loop {
            *(if progress.has_landed { &mut progress.gained } else { &mut progress.own }) +=
                action.effects;
            match self.act(*square, action, progress.has_landed, observe) {
                Sequel::Lands(reached, sets_off) => {
                    (*square, progress.has_landed) = (reached, true);
                    let Some(event) = self.event_on(reached).filter(|_| sets_off) else {
                        return Sequel::Stays;
                    };
                    action = event;
                    observe(Event::SetOff(reached));
                }
                pause => return pause,
            }
        }
    }

    /// One action of a token on `square`. Until it `has_landed`, the action is the card that
    /// replaces the dice.
    pub(super) fn act(
        &self,
        square: u32,
        action: Action,
        has_landed: bool,
        observe: &mut impl FnMut(Event),
    ) -> Sequel {
        let movement = match action.movement {
            None => return Sequel::Stays,
            Some(Movement::Draw(deck)) => return Sequel::Draws(deck),
            Some(movement) => movement,
        };
        if !has_landed && self.waits_through(square, movement) {
            observe(Event::Waited);
            return Sequel::Stays;
        }
        if !self.track.forks.is_empty() && movement.goes_forward() {
            return Sequel::Forks(movement);
        }
        self.land(self.target(square, movement), has_landed, observe)
    }

    /// Whether a token on `square` waits for another card than this.
    pub(super) fn waits_through(&self, square: u32, card: Movement) -> bool {
        self.waits(
            square,
            |wait| matches!(card, Movement::ToTag { tag, .. } if wait.tags.contains(&tag)),
        )
    }

    /// The landing of an action.
    pub(super) fn land(
        &self,
        target: Option<u32>,
        has_landed: bool,
        observe: &mut impl FnMut(Event),
    ) -> Sequel {
        match target {
            None => {
                observe(Event::Overshot);
                Sequel::Stays
            }
            Some(target) if has_landed && !self.chained => {
                observe(Event::Reached(target));
                Sequel::Lands(target, false)
            }
            Some(target) => Sequel::Lands(self.arrive(target, observe), true),
        }
    }

    /// Where `movement` takes a token before any jump, or `None` if it stays.
    pub(super) fn target(&self, from: u32, movement: Movement) -> Option<u32> {
        match movement {
            Movement::Steps(Direction::Forward, steps) => self.advance(from, &mut (steps as i32)),
            Movement::Steps(Direction::Back, steps) => {
                let (square, left) = self.track.walk(from, Direction::Back, steps);
                (left < steps).then_some(square)
            }
            Movement::GoTo(square) => Some(square),
            Movement::ToTag { direction, tag, count } => {
                let passes = direction == Direction::Forward
                    && self.finish == Finish::Pass
                    && !self.is_loop();
                let found =
                    self.track.find(from, direction, &self.actions.tags[tag].squares, count);
                found.or(passes.then_some(self.goal))
            }
            Movement::Draw(_) => None,
        }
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

    #[inline(always)]
    pub(super) fn event_on(&self, square: u32) -> Option<Action> {
        self.actions.events.get(&square).map(|event| event.action)
    }

    /// Whether `square` holds its token back, given what `frees` one.
    #[inline(always)]
    fn waits(&self, square: u32, frees: impl Fn(&super::action::Wait) -> bool) -> bool {
        let wait = self.actions.events.get(&square).and_then(|event| event.wait.as_ref());
        wait.is_some_and(|wait| !frees(wait))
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
