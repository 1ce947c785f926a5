//! The questions that people ask of a board, answered by its chains and their race.

pub(crate) mod endless;
mod independent;
mod length;
mod markov;
mod matrices;
mod squares;
pub(crate) mod study;

pub(crate) use independent::Independent;
pub(crate) use length::ExactMoments;
pub use length::{Length, Moments};
pub use markov::{Class, FirstPassage, MarkovChain, Times};
pub(crate) use matrices::Transitions;
pub use squares::{Square, Squares};

use crate::board::Board;
use crate::error::Result;
use crate::joint;
use crate::race::{MOST_QUICK_STATES, Outcome, Rounds};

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

    /// The odds of a game that was played already, to the last digit as [`odds`](Self::odds) gives
    /// them. Small games have a quicker route there, which rounds differently.
    pub(crate) fn odds_of(&self, played: &Played) -> Result<Odds> {
        let is_small = !self.tokens_interact() && self.square_count() <= 2 * MOST_QUICK_STATES;
        if is_small { self.odds() } else { Ok(played.odds()) }
    }

    /// Solves the game, as independent players or by their joint chain.
    pub(crate) fn play(&self, wanted: Wanted) -> Result<Played> {
        if self.tokens_interact() {
            joint::play(self, wanted)
        } else {
            Independent::new(self)?.play(wanted)
        }
    }

    /// At most `most` rounds, one by one. See [`Race::rounds`](crate::race::Race::rounds).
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
