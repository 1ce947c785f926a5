//! Several games side by side.

use super::variants::{minutes, solve_each};
use crate::analysis::{self, Length, Request, cost};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::origin::Origin;

/// The result of [`compare`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// In the order of the boards.
    pub games: Vec<ComparedGame>,
}

/// One game of a [`Comparison`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ComparedGame {
    /// The board. Where several share a name, each has its number added.
    pub board: Board,
    /// How long the game lasts.
    pub length: Length,
    /// The mean length in minutes, if the board has a pace.
    pub mean_minutes: Option<f64>,
    /// The first player's probability of winning.
    pub first_player_wins: f64,
}

/// Solves each board. To compare rules, make a board for each with [`Board::edit`].
///
/// # Errors
/// There are fewer than two boards, or one cannot be solved. The error names that board.
pub fn compare(boards: &[Board]) -> Result<Comparison> {
    if boards.len() < 2 {
        let count = if boards.is_empty() { "no" } else { "only one" };
        return Err(Error::input(format!("there is {count} game to compare"))
            .fix("give two boards, or one board under two sets of rules")
            .suggest("rules", "finish=pass"));
    }
    let cost = boards.iter().map(cost::of_solve).fold(0.0, f64::max);
    let games = solve_each("comparing", &with_distinct_names(boards), cost, |board| {
        solve(board).map_err(|error| error.at(&Origin::file(&board.name)))
    })?;
    Ok(Comparison { games })
}

fn solve(board: &Board) -> Result<ComparedGame> {
    let request = Request { quantiles: Some(&Length::SHARES), ..Request::default() };
    let solution = analysis::solve(board, request)?;
    let length = analysis::length_of(board, &solution)?;
    Ok(ComparedGame {
        board: board.clone(),
        mean_minutes: minutes(board, length.moments.mean_turns),
        length,
        first_player_wins: solution.outcome.wins[0],
    })
}

fn with_distinct_names(boards: &[Board]) -> Vec<Board> {
    let mut named = boards.to_vec();
    for (number, board) in (1..).zip(&mut named) {
        if boards.iter().filter(|other| other.name == board.name).count() > 1 {
            board.name += &format!(" ({number})");
        }
    }
    named
}
