//! Tic-tac-toe between two policies, as an absorbing chain over its positions, solved in fractions.

mod policy;
mod position;

pub(crate) use policy::Policy;
pub(crate) use position::{CELLS, Outcome, Position};

use crate::error::Result;
use crate::fraction::Fraction;
use crate::markov::Chain;
use crate::markov::passage::{Passage, Question};
use crate::model::{HashNumbering, explore};
use policy::Minimax;

/// A solved game.
pub(crate) struct Game {
    pub start: Position,
    /// That of X, then that of O.
    pub policies: [Policy; 2],
    /// The chain's states: every position that can follow `start`, which is state 0.
    states: HashNumbering<Position>,
    chain: Chain<Fraction>,
    /// The outcome and the number of marks for each of the passage's outcomes. Since a position
    /// shows how many moves led to it, these give the whole distribution of the length.
    endings: Vec<(Outcome, usize)>,
    passage: Passage<Fraction>,
}

impl Game {
    pub fn solve(start: Position, policies: [Policy; 2]) -> Result<Self> {
        let (mut states, mut minimax) = (HashNumbering::new([start]), Minimax::default());
        let chain = explore(&mut states, 0, |position, outcomes| {
            let policy = &policies[position.mover() as usize];
            for (cell, probability) in policy.choices(position, &mut minimax) {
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

    /// The number of positions that can follow the start, itself included.
    pub fn positions(&self) -> usize {
        self.chain.states()
    }

    /// The chance of `outcome` from the start or from a position that can follow it.
    pub fn chance(&self, from: Position, outcome: Outcome) -> Fraction {
        self.chance_of(from, |ending| ending.0 == outcome)
    }

    /// The chance that the game ends after just this many more moves.
    pub fn chance_of_length(&self, moves: usize) -> Fraction {
        self.chance_of(self.start, |ending| ending.1 == self.start.marks() + moves)
    }

    fn chance_of(&self, from: Position, counts: impl Fn(&(Outcome, usize)) -> bool) -> Fraction {
        let Some(state) = self.states.get(&from) else { return Fraction::ZERO };
        let endings = self.endings.iter().zip(&self.passage.outcomes);
        let chosen = endings.filter(|(ending, _)| counts(ending));
        chosen.fold(Fraction::ZERO, |sum, (_, chances)| sum + &chances[state])
    }

    /// The chance that the first move is to this empty cell.
    pub fn chance_of_move(&self, cell: usize) -> Fraction {
        let next = self.states.get(&self.start.after(cell));
        next.map_or(Fraction::ZERO, |next| self.chain.probability(0, next))
    }

    /// The mean number of moves still to come.
    pub fn mean_moves(&self) -> Fraction {
        self.passage.mean(0).cloned().unwrap_or_default()
    }

    pub fn sd_moves(&self) -> Result<f64> {
        self.passage.checked_sd(0)
    }
}

/// Each way to end, as an outcome and a number of marks, and the states that end so.
fn by_ending(positions: &[Position]) -> (Vec<(Outcome, usize)>, Vec<Vec<usize>>) {
    let endings = (0..=CELLS).flat_map(|marks| Outcome::ALL.map(|outcome| (outcome, marks)));
    let with_states = endings.map(|(outcome, marks)| {
        let ends_so = |found: Position| found.marks() == marks && found.outcome() == Some(outcome);
        let states = (0..positions.len()).filter(|&state| ends_so(positions[state]));
        ((outcome, marks), states.collect::<Vec<usize>>())
    });
    with_states.filter(|(_, states)| !states.is_empty()).unzip()
}
