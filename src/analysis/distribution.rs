//! The distribution of a game's length, round by round.

use crate::race::{PlayerRound, Rounds};

/// The rows of a report's table of rounds.
#[cfg(feature = "report")]
pub(crate) const DEFAULT_MAX_ROUNDS: usize = 10_000;

/// The distribution of the round in which a game ends. Index 0 is round 1.
#[derive(Clone, Debug)]
pub struct Distribution(pub(crate) Rounds);

impl Distribution {
    /// The probability of ending in each round.
    pub fn probabilities(&self) -> Vec<f64> {
        self.0.game.iter().map(|sample| sample.probability).collect()
    }

    /// The probability of having ended by each round.
    pub fn cumulative(&self) -> Vec<f64> {
        self.0.game.iter().map(|sample| sample.cumulative).collect()
    }

    /// Bounds the probability of ending after the last of these rounds.
    pub fn remaining(&self) -> f64 {
        self.0.left
    }

    /// Bounds the relative error of each probability.
    pub fn error_bound(&self) -> f64 {
        self.0.error_bound
    }
}

/// Each player's turns, round by round. Seats count from 0, and index 0 is round 1.
#[derive(Clone, Debug)]
pub struct PlayerDistributions(pub(crate) Rounds);

impl PlayerDistributions {
    /// The probability that the player, alone, would finish on each turn. `None` for a seat that
    /// the game lacks, and where tokens affect each other, so that nobody has a time of their own.
    pub fn finishes(&self, seat: usize) -> Option<Vec<f64>> {
        self.of_seat(seat, |round| round.alone.map(|(on_this_turn, _)| on_this_turn))
    }

    /// The probability that the player wins in each round. `None` for a seat that the game lacks.
    pub fn wins(&self, seat: usize) -> Option<Vec<f64>> {
        self.of_seat(seat, |round| Some(round.win))
    }

    /// Bounds the probability that any player has left for later rounds.
    pub fn remaining(&self) -> f64 {
        self.0.left
    }

    /// Bounds the relative error of each probability.
    pub fn error_bound(&self) -> f64 {
        self.0.error_bound
    }

    fn of_seat(&self, seat: usize, figure: fn(&PlayerRound) -> Option<f64>) -> Option<Vec<f64>> {
        self.0.players.iter().map(|seats| figure(seats.get(seat)?)).collect()
    }
}
