//! Solves a whole game: as independent players, or by their joint chain.

use super::independent::Independent;
use super::solution::{Request, Solution};
use super::{choice, joint};
use crate::board::Board;
use crate::error::Result;
use crate::race::Rounds;

pub(crate) fn solve(board: &Board, request: Request) -> Result<Solution> {
    board.check_has_goal()?;
    if board.tokens_interact() && board.needs_positions() {
        choice::play(board, request)
    } else if board.tokens_interact() {
        joint::play(board, request)
    } else {
        Independent::for_whole_game(board)?.play(request)
    }
}

/// At most `max_rounds` rounds, one by one. See [`Race::rounds`](crate::race::Race::rounds).
pub(crate) fn rounds(board: &Board, max_rounds: usize, by_player: bool) -> Result<Rounds> {
    board.check_has_goal()?;
    if board.tokens_interact() {
        let rounds = if board.needs_positions() { choice::rounds } else { joint::rounds };
        return rounds(board, max_rounds, by_player);
    }
    let players = Independent::new(board)?;
    let race = players.race();
    Ok(Rounds { notes: players.notes(race.surely_ends()), ..race.rounds(max_rounds, by_player)? })
}
