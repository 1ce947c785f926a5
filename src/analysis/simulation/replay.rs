//! One game, recorded move by move.

use super::observer::{GameEnd, Observer, PlayedStep};
use super::run::stream;
use super::serial::SerialEngine;
use crate::board::Board;
use crate::board::roll::{Event, Next, Token};
use crate::error::Result;

/// The moves that are kept of one game. Later ones are played but only counted.
const MAX_MOVES: usize = 100_000;

/// A roll, a card that is drawn, or a turn without either.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Move {
    /// The round, from 1.
    pub round: u64,
    /// The mover's seat, from 0.
    pub seat: usize,
    /// The total thrown. `None` for a card, and for a turn that is missed or held.
    pub roll: Option<i32>,
    /// The token's square before the move.
    pub from: u32,
    /// Its square afterwards.
    pub to: u32,
    /// The turns that the token must still miss.
    pub(crate) misses: u32,
    /// The deck and the kind of card that was drawn.
    pub(crate) card: Option<(usize, usize)>,
    /// Whether the roll goes on with a card.
    pub(crate) must_draw: bool,
    pub(crate) next: Option<Next>,
    pub(crate) events: Vec<Event>,
}

/// The result of [`Board::replay`]: one game, move by move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The first 100,000 moves.
    pub moves: Vec<Move>,
    /// The number of moves after those.
    pub left_out: u64,
    /// The winner's seat, from 0, and the last round. `None` if the game was proved unable to end.
    pub winner: Option<(usize, u64)>,
    pub(crate) board: Board,
    pub(crate) seed: u64,
}

pub(crate) fn replay(board: &Board, seed: u64, real_decks: bool) -> Result<Replay> {
    board.check_has_goal()?;
    let mut recorder = Recorder::default();
    let winner = match SerialEngine::new(board, real_decks)?
        .serial_run(stream(seed, 0))
        .play(&mut recorder)?
    {
        GameEnd::Won { seat, round } => Some((seat, round)),
        GameEnd::Endless => None,
    };
    recorder.keep_idle_turn();
    let Recorder { moves, left_out, .. } = recorder;
    Ok(Replay { moves, left_out, winner, board: board.clone(), seed })
}

#[derive(Default)]
struct Recorder {
    moves: Vec<Move>,
    left_out: u64,
    current: Move,
    /// Whether a turn has begun and seen no roll.
    idle: bool,
}

impl Recorder {
    fn keep(&mut self) {
        if self.moves.len() < MAX_MOVES {
            self.moves.push(self.current.clone());
        } else {
            self.left_out += 1;
        }
        self.current.events.clear();
        self.idle = false;
    }

    fn keep_idle_turn(&mut self) {
        if self.idle {
            self.keep();
        }
    }
}

impl Observer for Recorder {
    const OBSERVES_ROLLS: bool = true;

    fn turn(&mut self, round: u64, seat: usize, token: Token) {
        self.keep_idle_turn();
        let events = std::mem::take(&mut self.current.events);
        let Token { square, misses } = token;
        self.current =
            Move { round, seat, from: square, to: square, misses, events, ..Move::default() };
        self.idle = true;
    }

    fn leaves(&mut self, square: u32) {
        self.current.from = square;
    }

    fn event(&mut self, event: Event) {
        self.current.events.push(event);
    }

    fn rolled(&mut self, step: PlayedStep) {
        let PlayedStep { deck, thrown, total, token, next, must_draw } = step;
        let current = &mut self.current;
        (current.to, current.misses) = (token.square, token.misses);
        (current.roll, current.card) = (deck.is_none().then_some(total), deck.zip(Some(thrown)));
        (current.next, current.must_draw) = (Some(next), must_draw);
        self.keep();
        self.current.from = token.square;
    }
}
