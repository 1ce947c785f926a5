//! The algebra's answers, to set beside the simulated ones. No game is played by them.

use super::run::{MAX_STEPS, too_long};
use crate::analysis::cost::{QUICK_POSITIONS, QUICK_RACE_SQUARES, QUICK_SOLO_SQUARES};
use crate::analysis::{self, Moments, Request};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::text::listed;

/// When a simulation also solves its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExactValues {
    /// Where that takes a few seconds at most.
    Quick,
    /// However long it takes.
    Always,
    /// Not at all.
    Never,
}

impl ExactValues {
    /// On a loop, a lone token's shares of turns.
    pub(super) fn solve_loop(self, board: &Board) -> Option<Result<Vec<f64>>> {
        match self {
            Self::Quick if board.track.end - board.start > QUICK_RACE_SQUARES => {
                Some(Err(too_large()))
            }
            Self::Never => None,
            _ => Some(analysis::shares::<f64>(board, 0).map(|shares| shares.of_turns)),
        }
    }

    pub(super) fn solve(self, board: &Board, visits: bool) -> Option<Result<ExactAnswer>> {
        match self {
            Self::Quick => Some(ExactAnswer::if_quick(board, visits)),
            Self::Always => Some(ExactAnswer::of(board, visits)),
            Self::Never => None,
        }
    }
}

fn too_large() -> Error {
    Error::limit("the board is too large to solve quickly")
}

/// What a simulation should come near.
#[derive(Clone, Debug)]
pub(crate) struct ExactAnswer {
    pub moments: Moments,
    pub wins: Vec<f64>,
    pub nobody: f64,
    pub shortest: Option<u32>,
    /// Turns begun on each square from the start, if they were asked for.
    pub visits: Vec<f64>,
}

impl ExactAnswer {
    fn of(board: &Board, visits: bool) -> Result<Self> {
        let solution =
            analysis::solve(board, Request { quantiles: Some(&[]), visits, rolls: false })?;
        let odds = solution.odds();
        Ok(Self {
            moments: solution.moments(),
            wins: odds.win,
            nobody: odds.nobody,
            shortest: solution.shortest,
            visits: solution.visits,
        })
    }

    /// As [`ExactAnswer::of`], but refuses what would keep the user waiting.
    fn if_quick(board: &Board, visits: bool) -> Result<Self> {
        let squares = board.track.end - board.start;
        if squares <= QUICK_RACE_SQUARES {
            let mut board = board.clone();
            // Positions that are stored one by one take much longer.
            let most = if board.needs_positions() { QUICK_POSITIONS / 10 } else { QUICK_POSITIONS };
            board.max_states.get_or_insert(most);
            return Self::of(&board, visits);
        }
        if board.players() > 1 || visits || squares > QUICK_SOLO_SQUARES {
            return Err(too_large());
        }
        let moments = analysis::moments(board)?;
        let finish = moments.finish_probability;
        let (wins, nobody) = (vec![finish], 1.0 - finish);
        Ok(Self { moments, wins, nobody, shortest: None, visits: Vec::new() })
    }

    pub fn may_never_end(&self) -> bool {
        self.moments.mean_rounds.is_infinite()
    }

    /// The length and the odds, for a message.
    pub fn in_words(&self) -> String {
        let shown =
            |mean: f64| if mean < 1e9 { format!("{mean:.6}") } else { format!("{mean:.10e}") };
        let length = match self.moments.mean_rounds_if_finished.map(shown) {
            None => "no game ends".into(),
            Some(mean) if self.may_never_end() => {
                format!("the games that end average {mean} rounds")
            }
            Some(mean) => format!("a game averages {mean} rounds"),
        };
        let wins = listed(self.wins.iter().map(|win| format!("{:.4}%", 100.0 * win)));
        format!("{length}; chances of winning: {wins}")
    }

    /// Refuses at once the games that playing would find too long.
    pub fn check_playable(&self) -> Result<()> {
        let rounds = self.moments.mean_rounds_if_finished.unwrap_or(0.0);
        let is_too_long = rounds * self.wins.len() as f64 > MAX_STEPS as f64;
        // A long game that is rare may never come up.
        if is_too_long && self.moments.finish_probability > 0.5 { Err(too_long()) } else { Ok(()) }
    }
}
