//! The algebra's answers, to set beside the simulated ones. No game is played by them.

use crate::analysis;
use crate::analysis::{Moments, Request};
use crate::board::Board;
use crate::error::{Error, Result};

/// Squares up to which a race is solved in about a second, and a lone token's mean.
const QUICK_SQUARES: u32 = 20_000;
const QUICK_SOLO_SQUARES: u32 = 2_000_000;
/// Positions of tokens that affect each other, likewise.
const QUICK_POSITIONS: u64 = 500_000;

/// What a simulation should come near.
pub(crate) struct Exact {
    pub moments: Moments,
    pub wins: Vec<f64>,
    pub nobody: f64,
    pub shortest: Option<u32>,
    /// Turns begun on each square from the start, if they were asked for.
    pub visits: Vec<f64>,
}

impl Exact {
    pub fn of(board: &Board, visits: bool) -> Result<Self> {
        let played =
            analysis::solve(board, Request { landmarks: Some(&[]), visits, rolls: false })?;
        let odds = played.odds();
        Ok(Self {
            moments: played.moments(),
            wins: odds.win,
            nobody: odds.nobody,
            shortest: played.shortest,
            visits: played.visits,
        })
    }

    /// As [`Exact::of`], but refuses what would keep the user waiting.
    pub fn if_quick(board: &Board, visits: bool) -> Result<Self> {
        let squares = board.goal - board.start;
        if squares <= QUICK_SQUARES {
            let mut board = board.clone();
            board.max_states.get_or_insert(QUICK_POSITIONS);
            return Self::of(&board, visits);
        }
        if board.players() > 1 || visits || squares > QUICK_SOLO_SQUARES {
            return Err(Error::limit("the board is too large to solve quickly"));
        }
        let moments = analysis::moments(board)?;
        let finish = moments.finish_probability;
        let (wins, nobody) = (vec![finish], 1.0 - finish);
        Ok(Self { moments, wins, nobody, shortest: None, visits: Vec::new() })
    }

    pub fn may_never_end(&self) -> bool {
        self.moments.mean_rounds.is_infinite()
    }

    /// Refuses at once the games that playing would find too long.
    pub fn check_playable(&self) -> Result<()> {
        let rounds = self.moments.mean_rounds_if_finished.unwrap_or(0.0);
        let too_long = rounds * self.wins.len() as f64 > super::MAX_STEPS as f64;
        // A long game that is rare may never come up.
        if too_long && self.moments.finish_probability > 0.5 {
            Err(super::too_long())
        } else {
            Ok(())
        }
    }
}
