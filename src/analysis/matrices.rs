//! One player's transition matrix, with names for its states.

use crate::board::Board;
use crate::board::roll::Token;
use crate::board::turns;
use crate::board::turns::Chance;
use crate::error::Result;
use crate::markov::Chain;

/// The turns of a lone token. The start comes first and the goal last.
pub(crate) struct Transitions<T = f64> {
    pub chain: Chain<T>,
    /// `19`, or `19 (miss 1)` for a token there that must still miss a turn.
    pub names: Vec<String>,
    /// The state in which this player begins.
    pub initial: usize,
    pub notes: Vec<String>,
}

/// Over the states that `seat` can reach from its square or the start, or over `every_square`.
pub(crate) fn transitions<T: Chance>(
    board: &Board,
    seat: usize,
    every_square: bool,
) -> Result<Transitions<T>> {
    let square = board.seats[seat].square;
    let seeds = board.start..if every_square { board.goal } else { board.start + 1 };
    let steps = turns::turn_chain::<T>(board, seat, seeds.chain([square]))?.steps;
    let name = |token: &Token| match token.misses {
        0 => token.square.to_string(),
        misses => format!("{} (miss {misses})", token.square),
    };
    Ok(Transitions {
        names: steps.tokens.iter().map(name).collect(),
        initial: steps.seed(square),
        chain: steps.chain,
        notes: super::lone_token_notes(board),
    })
}

/// For a result about one token, in a game where others would get in its way.
pub(crate) fn lone_token_notes(board: &Board) -> Vec<String> {
    let note = "this is one token on its own: the rules for tokens that meet play no part in it";
    board.tokens_interact().then(|| note.into()).into_iter().collect()
}
