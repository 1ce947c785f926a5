//! The positions of all the tokens together, and the steps between them.
//!
//! A position lists the tokens from the mover on, so the end of a turn rotates it, and seats with
//! the same dice share their positions. It has three parts:
//!
//! - the *phase*: the mover's seat, modulo the period with which the seats' dice repeat;
//! - the mover's [`TokenPlace`];
//! - the *context*: the other tokens' places, as the digits of one number.
//!
//! Within a phase, positions that begin a turn come first, by place and then by context. Those
//! within a turn follow, by context and then by place.

use super::places::{Places, TokenPlace};
use crate::board::Board;
use crate::board::roll::{Event, Token};
use crate::board::throws::Throw;
use crate::error::Result;

/// One roll, or one turn without a roll.
#[derive(Clone, Copy)]
pub(super) struct JointStep {
    /// The next position, or the next place of a lone token. `None` is a win.
    pub to: Option<usize>,
    pub probability: f64,
}

pub(super) struct JointGame<'a> {
    pub board: &'a Board,
    pub places: Places,
    pub phases: usize,
    pub contexts: usize,
    /// By dice and place, the steps of a lone token, in the order of the throws.
    lone: Vec<Vec<Vec<JointStep>>>,
}

impl<'a> JointGame<'a> {
    pub fn new(board: &'a Board) -> Result<Self> {
        board.check_plays_by_rolls("this question")?;
        let (seats, players) = (&board.seats, board.players());
        let repeats_after = |shift: &usize| {
            (0..players).all(|seat| seats[seat].dice == seats[(seat + shift) % players].dice)
        };
        let phases = (1..players).find(repeats_after).unwrap_or(players);
        let places = Places::of(board, phases)?;
        let with_dice = |throws: &Vec<Throw>| {
            places.all.iter().map(|&place| lone_steps(board, &places, place, throws)).collect()
        };
        let lone = board.throws.iter().map(with_dice).collect();
        Ok(Self { board, phases, contexts: places.resting.pow(players as u32 - 1), places, lone })
    }

    /// The number of positions in one phase.
    #[inline]
    pub fn span(&self) -> usize {
        self.places.all.len() * self.contexts
    }

    /// The number of positions in one phase that begin a turn.
    #[inline]
    pub fn resting_span(&self) -> usize {
        self.places.resting * self.contexts
    }

    pub fn positions(&self) -> usize {
        self.phases * self.span()
    }

    pub fn first_position(&self) -> usize {
        self.digits(self.board.seats.iter().map(|seat| Token::on(seat.square)))
    }

    #[inline]
    pub fn begins_turn(&self, position: usize) -> bool {
        position % self.span() < self.resting_span()
    }

    pub fn lone_steps(&self, phase: usize) -> &[Vec<JointStep>] {
        &self.lone[self.board.seats[phase].dice]
    }

    /// The places of the tokens in a context, from the last to move to the next.
    #[inline]
    pub fn others(&self, context: usize) -> impl Iterator<Item = usize> {
        let (mut rest, base) = (context as u32, self.places.resting as u32);
        (1..self.board.players()).map(move |_| {
            let place = rest % base;
            rest /= base;
            place as usize
        })
    }

    pub fn cursor(&self) -> Cursor<'_> {
        let tokens = vec![Token::default(); self.board.players()];
        Cursor { game: self, phase: 0, place: 0, context: 0, moved: tokens.clone(), tokens }
    }

    fn digits(&self, tokens: impl Iterator<Item = Token>) -> usize {
        let numbers = tokens.map(|token| self.places.number(TokenPlace::resting(token)));
        numbers.fold(0, |digits, number| digits * self.places.resting + number)
    }

    /// The position once the mover of `phase` has come to `place`.
    #[inline]
    fn after(&self, phase: usize, place: usize, context: usize) -> usize {
        let resting = self.places.resting;
        if place < resting {
            let next_phase = if phase + 1 == self.phases { 0 } else { phase + 1 };
            return next_phase * self.span() + context * resting + place;
        }
        let rolling = self.places.all.len() - resting;
        phase * self.span() + self.resting_span() + context * rolling + (place - resting)
    }
}

fn lone_steps(
    board: &Board,
    places: &Places,
    place: TokenPlace,
    throws: &[Throw],
) -> Vec<JointStep> {
    let mut alone = [place.token];
    let Some(turn) = place.take_turn(board, &mut alone) else {
        return vec![JointStep {
            to: Some(places.number(TokenPlace::resting(alone[0]))),
            probability: 1.0,
        }];
    };
    let step = |throw: &Throw| {
        let next = TokenPlace::after_roll(board, &mut alone.clone(), turn, throw, |_| {});
        JointStep { to: next.map(|next| places.number(next)), probability: throw.probability }
    };
    board.throws_in(&turn, throws).iter().map(step).collect()
}

/// Looks at one position after another without allocating.
pub(super) struct Cursor<'a> {
    game: &'a JointGame<'a>,
    phase: usize,
    place: usize,
    context: usize,
    /// The mover first.
    pub tokens: Vec<Token>,
    moved: Vec<Token>,
}

impl<'a> Cursor<'a> {
    pub fn at(&mut self, position: usize) -> &mut Self {
        let (game, places) = (self.game, &self.game.places);
        let index = position % game.span();
        self.phase = position / game.span();
        (self.place, self.context) = match index.checked_sub(game.resting_span()) {
            None => (index / game.contexts, index % game.contexts),
            Some(index) => {
                let rolling = places.all.len() - places.resting;
                (places.resting + index % rolling, index / rolling)
            }
        };
        self.tokens[0] = places.all[self.place].token;
        for (token, place) in self.tokens.iter_mut().rev().zip(game.others(self.context)) {
            *token = places.all[place].token;
        }
        self
    }

    /// Shows `visit` each step, and whether it is a meeting: one that begins or would end on
    /// another token's square. All other steps are those of a lone token, and are looked up.
    #[inline]
    pub fn steps(&mut self, mut visit: impl FnMut(JointStep, bool)) {
        let game = self.game;
        if self.is_taken(self.place) {
            return self.steps_by_the_rules(|step| visit(step, true));
        }
        let throws = self.throws();
        for (step, throw) in game.lone_steps(self.phase)[self.place].iter().zip(throws) {
            if step.to.is_some_and(|place| self.is_taken(place)) {
                visit(JointStep { to: self.play(throw, |_| {}), ..*step }, true);
            } else {
                let to = step.to.map(|place| game.after(self.phase, place, self.context));
                visit(JointStep { to, ..*step }, false);
            }
        }
    }

    /// The same steps, each played out.
    pub fn steps_by_the_rules(&mut self, mut visit: impl FnMut(JointStep)) {
        let throws = self.throws();
        if !self.has_throw() {
            return visit(JointStep { to: self.play(&throws[0], |_| {}), probability: 1.0 });
        }
        for throw in throws {
            visit(JointStep { to: self.play(throw, |_| {}), probability: throw.probability });
        }
    }

    /// The throws of the step from here: the mover's dice, or the deck that a square asked for.
    #[inline]
    pub fn throws(&self) -> &'a [Throw] {
        let JointGame { board, places, .. } = self.game;
        board.throws_in(
            &places.all[self.place].turn.unwrap_or_default(),
            board.throws_of(self.phase),
        )
    }

    /// Whether a roll goes on here with a card.
    pub fn draws(&self) -> bool {
        self.game.places.all[self.place].turn.is_some_and(|turn| turn.deck().is_some())
    }

    /// Whether a roll begins here.
    pub fn rolls(&mut self) -> bool {
        let turn = self.game.places.all[self.place].turn;
        turn.is_none_or(|turn| turn.deck().is_none()) && self.has_throw()
    }

    fn has_throw(&mut self) -> bool {
        self.moved.copy_from_slice(&self.tokens);
        self.game.places.all[self.place].take_turn(self.game.board, &mut self.moved).is_some()
    }

    /// The position after `throw`, which a turn without a roll ignores. `None` is a win.
    pub fn play(&mut self, throw: &Throw, observe: impl FnMut(Event)) -> Option<usize> {
        let JointGame { board, places, .. } = self.game;
        self.moved.copy_from_slice(&self.tokens);
        let next = match places.all[self.place].take_turn(board, &mut self.moved) {
            Some(turn) => TokenPlace::after_roll(board, &mut self.moved, turn, throw, observe)?,
            None => TokenPlace::resting(self.moved[0]),
        };
        let context = match self.moved[1..] == self.tokens[1..] {
            true => self.context,
            false => self.game.digits(self.moved[1..].iter().copied()),
        };
        Some(self.game.after(self.phase, places.number(next), context))
    }

    #[inline]
    fn is_taken(&self, place: usize) -> bool {
        let square = self.game.places.square(place);
        self.tokens[1..].iter().any(|other| other.square == square)
    }
}
