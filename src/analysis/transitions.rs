//! One player's transition matrix, with its states.

use std::fmt;

use sprs::CsMat;

use crate::board::Board;
use crate::board::roll::Token;
use crate::board::turns::{self, TokenChain};
use crate::error::Result;
use crate::fraction::{Fraction, to_float};
use crate::markov::named::{MarkovChain, Names};
use crate::markov::{Chain, Scalar, members};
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
        f.write_str(&with_misses(self.square.to_string(), self.misses))
    }
}

fn with_misses(squares: String, misses: u32) -> String {
    if misses == 0 { squares } else { format!("{squares} (miss {misses})") }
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
    board.check_one_token("a matrix with one square to a state")?;
    let (steps, initial) = turns_of::<f64>(board, ChainOptions::seat(seat))?;
    let state = |token: &Token| TokenState { square: token.square, misses: token.misses };
    let states = steps.tokens.iter().map(state).collect();
    Ok(TransitionMatrix { matrix: steps.chain.matrix().to_other_types(), states, initial })
}

/// The player's turns as a chain, with the labels `init` and `goal`.
pub(crate) fn chain(board: &Board, options: ChainOptions) -> Result<MarkovChain> {
    match options.exact {
        true => named(board, options, |exact: Chain<Fraction>| (exact.map(to_float), Some(exact))),
        false => named(board, options, |chain| (chain, None)),
    }
}

/// A chain in floats, and in fractions if they were asked for.
type BothKinds = (Chain, Option<Chain<Fraction>>);

fn named<T: Scalar>(
    board: &Board,
    options: ChainOptions,
    in_both_kinds: fn(Chain<T>) -> BothKinds,
) -> Result<MarkovChain> {
    let (steps, initial) = turns_of::<T>(board, options)?;
    let name = |(state, token): (usize, &Token)| {
        let squares: Vec<String> = steps.placing(state).iter().map(u32::to_string).collect();
        with_misses(squares.join("+"), token.misses)
    };
    let names = steps.tokens.iter().enumerate().map(name).collect();
    let goal = members(&steps.goal).collect();
    let (chain, exact) = in_both_kinds(steps.chain);
    Ok(MarkovChain {
        exact,
        labels: vec![("init".into(), vec![initial]), ("goal".into(), goal)],
        name: board.name.clone(),
        description: board.description.clone(),
        notes: board.notes.iter().cloned().chain(lone_token_note(board)).collect(),
        ..MarkovChain::new(chain, Names::Listed(names))
    })
}

/// The chain, and the state in which the player begins.
fn turns_of<T: Scalar>(board: &Board, options: ChainOptions) -> Result<(TokenChain<T>, usize)> {
    let square = board.seat(options.seat)?.square;
    if options.all_squares {
        board.check_one_token("a matrix with a state for every square")?;
    }
    let seeds = board.start..=if options.all_squares { board.track.end } else { board.start };
    let steps =
        turns::by_turns(turns::player_rolls(board, options.seat, seeds.chain([square]))?)?.steps;
    let initial = steps.seed(square);
    Ok((steps, initial))
}

/// For a result about one token, in a game where others would get in its way.
pub(crate) fn lone_token_note(board: &Board) -> Option<Note> {
    let text = "this is one token on its own: the rules for tokens that meet play no part in it";
    let text = if board.has_choices() {
        "this is one player alone, for whom `best` is `fastest`: the other players' tokens play no part in it"
    } else {
        text
    };
    board.tokens_interact().then(|| Note::new(NoteKind::Unused, text))
}
