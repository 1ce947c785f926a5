//! Playing a [`Board`] with random dice.

use crate::analysis::simulation::{self, Replay, Simulation, SimulationOptions, Simulator};
use crate::board::Board;
use crate::error::Result;

impl Board {
    /// Plays real games. A seed gives the same result on any processor and any number of threads.
    ///
    /// ```
    /// use chutes::{Board, SimulationOptions};
    ///
    /// let board = Board::builtin("classic")?;
    /// let mut options = SimulationOptions::default();
    /// options.games = 10_000;
    /// let first = board.simulate(&options)?.win[0];
    /// assert!((first.mean - board.odds()?.win[0]).abs() < 4.0 * first.std_error.unwrap());
    /// # Ok::<(), chutes::Error>(())
    /// ```
    ///
    /// # Errors
    /// There are no games or no threads, one game is too long to play out, or the run would take
    /// more than a day.
    pub fn simulate(&self, options: &SimulationOptions) -> Result<Simulation> {
        Simulator::new(self, options)?.run()
    }

    /// Plays one game, and records it move by move.
    ///
    /// # Errors
    /// The board is a loop, or the game is too long to play out.
    pub fn replay(&self, seed: u64) -> Result<Replay> {
        simulation::replay(self, seed, false)
    }

    /// As [`replay`](Self::replay), by the `seed` and `real_decks` of `options`.
    ///
    /// # Errors
    /// The board is a loop, or the game is too long to play out.
    pub fn replay_with(&self, options: &SimulationOptions) -> Result<Replay> {
        simulation::replay(self, options.seed, options.real_decks)
    }
}
