//! One game, recorded move by move.

pub(crate) use super::game::Outcome;
use super::game::{Game, Watcher};
use super::stream;
use crate::board::Board;
use crate::board::roll::{Event, Next, Token};
use crate::board::throws::Throw;
use crate::error::Result;

/// The moves that are kept of one game. Later ones are played but only counted.
const MAX_MOVES: usize = 100_000;

/// A roll, or a turn without one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Move {
    pub round: u64,
    pub seat: usize,
    pub before: Token,
    pub after: Token,
    /// The total thrown, and what followed.
    pub roll: Option<(i32, Next)>,
    pub events: Vec<Event>,
}

/// A whole game.
pub(crate) struct Replay {
    pub moves: Vec<Move>,
    /// The moves after the last one kept.
    pub left_out: u64,
    pub outcome: Outcome,
}

impl Replay {
    pub fn of(board: &Board, seed: u64) -> Result<Self> {
        let mut recorder = Recorder::default();
        let outcome = Game::new(board).dealer(stream(seed, 0)).play(&mut recorder)?;
        recorder.keep_idle_turn();
        Ok(Self { moves: recorder.moves, left_out: recorder.left_out, outcome })
    }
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

impl Watcher for Recorder {
    const HEARS_ROLLS: bool = true;

    fn turn(&mut self, round: u64, seat: usize, token: Token) {
        self.keep_idle_turn();
        let events = std::mem::take(&mut self.current.events);
        self.current = Move { round, seat, before: token, after: token, roll: None, events };
        self.idle = true;
    }

    fn event(&mut self, event: Event) {
        self.current.events.push(event);
    }

    fn rolled(&mut self, throw: &Throw, token: Token, next: Next) {
        self.current.after = token;
        self.current.roll = Some((throw.total, next));
        self.keep();
        self.current.before = token;
    }
}
