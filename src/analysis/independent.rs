//! A board's players as a race between their own chains.

use super::{Request, Solution, endless};
use crate::board::Board;
use crate::board::turns;
use crate::board::turns::TurnChain;
use crate::error::Result;
use crate::race::{Race, Runner, Track};

/// Players who cannot affect each other: a chain for each kind of dice in use.
pub(crate) struct Independent<'a> {
    board: &'a Board,
    /// Each with the first seat that uses it.
    pub chains: Vec<(usize, TurnChain)>,
    runners: Vec<Runner>,
}

impl<'a> Independent<'a> {
    pub fn new(board: &'a Board) -> Result<Self> {
        let mut chains: Vec<(usize, TurnChain)> = Vec::new();
        let mut runners = Vec::with_capacity(board.players());
        for (index, seat) in board.seats.iter().enumerate() {
            let known = chains.iter().position(|(first, _)| board.seats[*first].dice == seat.dice);
            let track = known.unwrap_or(chains.len());
            if known.is_none() {
                let alike = board.seats.iter().filter(|other| other.dice == seat.dice);
                chains.push((
                    index,
                    turns::turn_chain(board, index, alike.map(|other| other.square))?,
                ));
            }
            runners.push(Runner { track, start: chains[track].1.steps.seed(seat.square) });
        }
        Ok(Self { board, chains, runners })
    }

    pub fn race(&self) -> Race<'_> {
        let tracks = self
            .chains
            .iter()
            .map(|(_, turns)| Track { chain: &turns.steps.chain, goal: &turns.steps.goal });
        Race { tracks: tracks.collect(), runners: self.runners.clone() }
    }

    pub(super) fn play(&self, wanted: Request) -> Result<Solution> {
        let race = self.race();
        let counts_rolls = wanted.rolls && !self.board.turns_are_rolls();
        let (outcome, by_state) = match (wanted.visits || counts_rolls, wanted.landmarks) {
            (false, None) => (race.odds()?, Vec::new()),
            (false, Some(shares)) => (race.outcome(shares)?, Vec::new()),
            (true, None) => race.visits()?,
            (true, Some(shares)) => (race.outcome(shares)?, race.visits()?.1),
        };
        let mut visits = vec![0.0; if by_state.is_empty() { 0 } else { self.board.square_count() }];
        let mut rolls = 0.0;
        for ((_, turns), by_state) in self.chains.iter().zip(&by_state) {
            for ((token, &rolls_in_turn), &count) in
                turns.steps.tokens.iter().zip(&turns.rolls).zip(by_state)
            {
                visits[self.board.slot(token.square)] += count;
                rolls += if rolls_in_turn > 0.0 { count * rolls_in_turn } else { 0.0 };
            }
        }
        Ok(Solution {
            shortest: wanted.landmarks.and_then(|_| race.shortest()),
            visits,
            mean_rolls: counts_rolls.then_some(rolls),
            notes: self.notes(outcome.surely_ends),
            outcome,
        })
    }

    pub(super) fn notes(&self, surely_ends: bool) -> Vec<String> {
        if surely_ends {
            return Vec::new();
        }
        let chains: Vec<_> =
            self.chains.iter().map(|(seat, turns)| (*seat, &turns.steps)).collect();
        vec![endless::explain(self.board, &chains)]
    }
}
