//! The questions that people ask of a board, answered by its chains and their race.

pub(crate) mod endless;
mod length;
mod markov;
mod matrices;
mod squares;
pub(crate) mod study;

pub(crate) use length::ExactMoments;
pub use length::{Length, Moments};
pub use markov::{Class, FirstPassage, MarkovChain, Times};
pub(crate) use matrices::Transitions;
pub use squares::{Square, Squares};

use crate::board::Board;
use crate::board::turns::TurnChain;
use crate::error::Result;
use crate::joint;
use crate::race::{Outcome, Race, Rounds, Runner, Track};

/// Who wins.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Each player's probability of winning, in seat order.
    pub win: Vec<f64>,
    /// The probability that the game never ends.
    pub nobody: f64,
    /// Whether the game can go on for ever, even if `nobody` is too small for `f64`.
    pub may_never_end: bool,
    /// No probability is further than this from the truth.
    pub error_bound: f64,
    /// Why the game may never end, where that is so.
    pub notes: Vec<String>,
}

/// What is wanted of a game beyond its odds and mean length. Each part costs time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wanted<'a> {
    /// The shortest game, the mode, and the quantiles at these ascending shares.
    pub landmarks: Option<&'a [f64]>,
    pub visits: bool,
    pub rolls: bool,
}

/// A whole game, solved. What was not [`Wanted`] may be missing.
pub(crate) struct Played {
    pub outcome: Outcome,
    pub shortest: Option<u32>,
    /// Turns begun on each square from the start to the goal, all players together.
    pub visits: Vec<f64>,
    /// `None` where every turn is one roll.
    pub mean_rolls: Option<f64>,
    /// Why the game may never end, where that is so.
    pub notes: Vec<String>,
}

impl Odds {
    pub(crate) fn of(outcome: &Outcome, notes: Vec<String>) -> Self {
        let Outcome { nobody, error_bound, surely_ends, .. } = *outcome;
        Self { win: outcome.wins.clone(), nobody, may_never_end: !surely_ends, error_bound, notes }
    }
}

impl Played {
    pub fn odds(&self) -> Odds {
        Odds::of(&self.outcome, self.notes.clone())
    }
}

impl Board {
    /// Each player's chance of winning.
    ///
    /// # Errors
    /// The game is past a limit on size, or beyond the range of `f64`.
    pub fn odds(&self) -> Result<Odds> {
        if self.players() == 1 {
            return self.solo_odds();
        }
        if self.tokens_interact() {
            return Ok(self.play(Wanted::default())?.odds());
        }
        let players = Independent::new(self)?;
        let race = players.race();
        let outcome = race.quick_odds()?.map_or_else(|| race.odds(), Ok)?;
        Ok(Odds::of(&outcome, players.notes(outcome.surely_ends)))
    }

    /// Solves the game, as independent players or by their joint chain.
    pub(crate) fn play(&self, wanted: Wanted) -> Result<Played> {
        if self.tokens_interact() {
            joint::play(self, wanted)
        } else {
            Independent::new(self)?.play(wanted)
        }
    }

    /// At most `most` rounds, one by one. See [`Race::rounds`].
    pub(crate) fn rounds(&self, most: usize, by_player: bool) -> Result<Rounds> {
        if self.tokens_interact() {
            return joint::rounds(self, most, by_player);
        }
        let players = Independent::new(self)?;
        let race = players.race();
        Ok(Rounds { notes: players.notes(race.surely_ends()), ..race.rounds(most, by_player)? })
    }

    /// Whether every turn is exactly one roll.
    pub(crate) fn turns_are_rolls(&self) -> bool {
        self.roll_again.is_never() && self.skip.is_empty() && self.hold.is_empty()
    }
}

/// Players who cannot affect each other: a chain for each kind of dice in use.
struct Independent<'a> {
    board: &'a Board,
    /// Each with the first seat that uses it.
    chains: Vec<(usize, TurnChain)>,
    runners: Vec<Runner>,
}

impl<'a> Independent<'a> {
    fn new(board: &'a Board) -> Result<Self> {
        let mut chains: Vec<(usize, TurnChain)> = Vec::new();
        let mut runners = Vec::with_capacity(board.players());
        for (index, seat) in board.seats.iter().enumerate() {
            let known = chains.iter().position(|(first, _)| board.seats[*first].dice == seat.dice);
            let track = known.unwrap_or(chains.len());
            if known.is_none() {
                let alike = board.seats.iter().filter(|other| other.dice == seat.dice);
                chains.push((index, board.turn_chain(index, alike.map(|other| other.square))?));
            }
            runners.push(Runner { track, start: chains[track].1.steps.seed(seat.square) });
        }
        Ok(Self { board, chains, runners })
    }

    fn race(&self) -> Race<'_> {
        let tracks = self
            .chains
            .iter()
            .map(|(_, turns)| Track { chain: &turns.steps.chain, goal: &turns.steps.goal });
        Race { tracks: tracks.collect(), runners: self.runners.clone() }
    }

    fn play(&self, wanted: Wanted) -> Result<Played> {
        let race = self.race();
        let counts_rolls = wanted.rolls && !self.board.turns_are_rolls();
        let (outcome, by_state) = match (wanted.visits || counts_rolls, wanted.landmarks) {
            (false, None) => (race.odds()?, Vec::new()),
            (false, Some(shares)) => (race.outcome(shares)?, Vec::new()),
            (true, None) => race.visits()?,
            (true, Some(shares)) => (race.outcome(shares)?, race.visits()?.1),
        };
        let mut visits = vec![0.0; if by_state.is_empty() { 0 } else { self.board.square_count() }];
        let mut rolls = 0.0;
        for ((_, turns), by_state) in self.chains.iter().zip(&by_state) {
            for ((token, &rolls_in_turn), &count) in
                turns.steps.tokens.iter().zip(&turns.rolls).zip(by_state)
            {
                visits[self.board.slot(token.square)] += count;
                rolls += if rolls_in_turn > 0.0 { count * rolls_in_turn } else { 0.0 };
            }
        }
        Ok(Played {
            shortest: wanted.landmarks.and_then(|_| race.shortest()),
            visits,
            mean_rolls: counts_rolls.then_some(rolls),
            notes: self.notes(outcome.surely_ends),
            outcome,
        })
    }

    fn notes(&self, surely_ends: bool) -> Vec<String> {
        if surely_ends {
            return Vec::new();
        }
        let chains: Vec<_> =
            self.chains.iter().map(|(seat, turns)| (*seat, &turns.steps)).collect();
        vec![endless::explain(self.board, &chains)]
    }
}
