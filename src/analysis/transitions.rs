//! One player's transition matrix, with its states.

use std::fmt;

use sprs::CsMat;

use crate::board::{Board, turns};
use crate::error::Result;
use crate::fraction::{Fraction, to_float};
use crate::markov::named::{MarkovChain, Names};
use crate::markov::{Chain, Scalar};
use crate::note::{Note, NoteKind};

/// Where a token is before a turn. It displays as `19`, or as `19 (miss 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TokenState {
    /// The square that it stands on.
    pub square: u32,
    /// The turns that it must still miss.
    pub misses: u32,
}

impl fmt::Display for TokenState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.misses {
            0 => write!(f, "{}", self.square),
            misses => write!(f, "{} (miss {misses})", self.square),
        }
    }
}

/// The whole turns of one token that is alone on the board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TransitionMatrix {
    /// By rows: entry `(i, j)` is the probability that a turn leads from state `i` to state `j`.
    pub matrix: CsMat<f64>,
    /// The states that the token can reach, ascending by square.
    pub states: Vec<TokenState>,
    /// The state in which this player begins.
    pub initial: usize,
}

/// Which chain to make of a board.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ChainOptions {
    seat: usize,
    all_squares: bool,
    exact: bool,
}

impl ChainOptions {
    /// The chain of this seat, counted from 0, over the states that it can reach.
    pub fn seat(seat: usize) -> Self {
        Self { seat, ..Self::default() }
    }

    /// Also keeps the squares on which no token ever rests, such as the foot of a ladder.
    pub fn all_squares(self, all_squares: bool) -> Self {
        Self { all_squares, ..self }
    }

    /// Also makes the chain in fractions, which its tables then show.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }
}

pub(crate) fn transition_matrix(board: &Board, seat: usize) -> Result<TransitionMatrix> {
    let (chain, states, initial) = turns_of::<f64>(board, ChainOptions::seat(seat))?;
    Ok(TransitionMatrix { matrix: chain.matrix().to_other_types(), states, initial })
}

/// The player's turns as a chain, with the labels `init` and `goal`.
pub(crate) fn chain(board: &Board, options: ChainOptions) -> Result<MarkovChain> {
    let (chain, exact, states, initial) = if options.exact {
        let (exact, states, initial) = turns_of::<Fraction>(board, options)?;
        (exact.map(to_float), Some(exact), states, initial)
    } else {
        let (chain, states, initial) = turns_of::<f64>(board, options)?;
        (chain, None, states, initial)
    };
    let goal = (0..states.len()).filter(|&state| board.is_goal(states[state].square)).collect();
    Ok(MarkovChain {
        exact,
        labels: vec![("init".into(), vec![initial]), ("goal".into(), goal)],
        name: board.name.clone(),
        description: board.description.clone(),
        notes: board.notes.iter().cloned().chain(lone_token_note(board)).collect(),
        ..MarkovChain::new(chain, Names::Listed(states.iter().map(ToString::to_string).collect()))
    })
}

/// The chain, its states, and the one in which the player begins.
fn turns_of<T: Scalar>(
    board: &Board,
    options: ChainOptions,
) -> Result<(Chain<T>, Vec<TokenState>, usize)> {
    let square = board.seat(options.seat)?.square;
    let seeds = board.start..=if options.all_squares { board.track.end } else { board.start };
    let steps = turns::turn_chain::<T>(board, options.seat, seeds.chain([square]))?.steps;
    let states =
        steps.tokens.iter().map(|token| TokenState { square: token.square, misses: token.misses });
    let (states, initial) = (states.collect(), steps.seed(square));
    Ok((steps.chain, states, initial))
}

/// For a result about one token, in a game where others would get in its way.
pub(crate) fn lone_token_note(board: &Board) -> Option<Note> {
    let text = "this is one token on its own: the rules for tokens that meet play no part in it";
    board.tokens_interact().then(|| Note::new(NoteKind::Unused, text))
}
