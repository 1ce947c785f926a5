//! The chain over positions, and what it says.

use super::minimax::Minimax;
use super::policy::Policy;
use super::position::{CELLS, Ending, Position};
use crate::error::Result;
use crate::fraction::{Fraction, to_float};
use crate::markov::Chain;
use crate::markov::passage::{Passage, Question};
use crate::model::{HashNumbering, explore};

/// A solved game of tic-tac-toe.
pub struct TicTacToe {
    pub(crate) start: Position,
    /// That of X, then that of O.
    pub(crate) policies: [Policy; 2],
    /// The chain's states: every position that can follow `start`, which is state 0.
    states: HashNumbering<Position>,
    chain: Chain<Fraction>,
    /// The outcome and the number of marks for each of the passage's outcomes. Since a position
    /// shows how many moves led to it, these give the whole distribution of the length.
    endings: Vec<(Ending, usize)>,
    passage: Passage<Fraction>,
}

impl TicTacToe {
    /// Solves the game from `start`, with X playing `x` and O playing `o`.
    ///
    /// # Errors
    /// The fractions grow past the limit on work.
    pub fn solve(start: Position, x: Policy, o: Policy) -> Result<Self> {
        let policies = [x, o];
        let minimax =
            policies.iter().any(Policy::is_perfect).then(|| Minimax::solve(start)).transpose()?;
        let mut states = HashNumbering::new([start]);
        let chain = explore(&mut states, 0, |position, outcomes| {
            let policy = &policies[position.mover() as usize];
            for (cell, probability) in policy.choices(position, minimax.as_ref()) {
                outcomes.add(position.after(cell), probability);
            }
            Ok(())
        })?;
        let positions = states.states();
        let is_over: Vec<bool> = positions.iter().map(|found| found.outcome().is_some()).collect();
        let (endings, outcomes) = by_ending(positions);
        let passage =
            chain.passage(Question { outcomes: &outcomes, ..Question::until(&is_over) })?;
        Ok(Self { start, policies, states, chain, endings, passage })
    }

    /// The probabilities that X wins, that O wins and of a draw.
    pub fn odds(&self) -> [f64; 3] {
        Ending::ALL.map(|outcome| to_float(&self.chance(self.start, outcome)))
    }

    /// The [`odds`](Self::odds) if the next mark goes into this cell, counted row by row from 0.
    /// `None` if it cannot go there.
    pub fn odds_after(&self, cell: usize) -> Option<[f64; 3]> {
        let next = self.start.moves().contains(&cell).then(|| self.start.after(cell))?;
        Some(Ending::ALL.map(|outcome| to_float(&self.chance(next, outcome))))
    }

    /// The mean number of moves still to come.
    pub fn mean_moves(&self) -> f64 {
        to_float(&self.exact_mean_moves())
    }

    /// The number of positions that can follow the start, itself included.
    pub(crate) fn positions(&self) -> usize {
        self.chain.states()
    }

    /// The chance of `outcome` from the start or from a position that can follow it.
    pub(crate) fn chance(&self, from: Position, outcome: Ending) -> Fraction {
        self.chance_of(from, |ending| ending.0 == outcome)
    }

    /// The chance that the game ends after just this many more moves.
    pub(crate) fn chance_of_length(&self, moves: usize) -> Fraction {
        self.chance_of(self.start, |ending| ending.1 == self.start.marks() + moves)
    }

    fn chance_of(&self, from: Position, counts: impl Fn(&(Ending, usize)) -> bool) -> Fraction {
        let Some(state) = self.states.get(&from) else { return Fraction::ZERO };
        let endings = self.endings.iter().zip(&self.passage.outcomes);
        let chosen = endings.filter(|(ending, _)| counts(ending));
        chosen.fold(Fraction::ZERO, |sum, (_, chances)| sum + &chances[state])
    }

    /// The chance that the first move is to this empty cell.
    pub(crate) fn chance_of_move(&self, cell: usize) -> Fraction {
        let next = self.states.get(&self.start.after(cell));
        next.map_or(Fraction::ZERO, |next| self.chain.probability(0, next))
    }

    pub(crate) fn exact_mean_moves(&self) -> Fraction {
        self.passage.mean(0).cloned().unwrap_or_default()
    }

    pub(crate) fn sd_moves(&self) -> Result<f64> {
        self.passage.checked_sd(0)
    }
}

/// Each way to end, as an outcome and a number of marks, and the states that end so.
fn by_ending(positions: &[Position]) -> (Vec<(Ending, usize)>, Vec<Vec<usize>>) {
    let endings = (0..=CELLS).flat_map(|marks| Ending::ALL.map(|outcome| (outcome, marks)));
    let with_states = endings.map(|(outcome, marks)| {
        let ends_so = |found: Position| found.marks() == marks && found.outcome() == Some(outcome);
        let states = (0..positions.len()).filter(|&state| ends_so(positions[state]));
        ((outcome, marks), states.collect::<Vec<usize>>())
    });
    with_states.filter(|(_, states)| !states.is_empty()).unzip()
}
