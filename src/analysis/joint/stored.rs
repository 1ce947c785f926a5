//! The route for games too slow or stiff to play out: store the chain, and solve it as any other.

use hashbrown::HashMap;

use super::curve::{length, with_odds};
use super::fates::Fates;
use super::flow::too_slow;
use super::game::Game;
use super::{JointSolution, Question};
use crate::error::{Cause, Error, Result};
use crate::markov::passage;
use crate::markov::{Chain, complement};
use crate::race::{Outcome, Spread};

const MAX_STATES: usize = 100_000;

/// The game roll by roll. Seats are told apart here, so that rounds and winners can be.
struct Stored {
    /// The first state is the start, and the last is a win by anyone.
    chain: Chain,
    /// The seat and position of each state but the last.
    states: Vec<(usize, usize)>,
}

pub(super) fn fits(game: &Game, fates: &Fates) -> bool {
    let most = MAX_STATES / (game.board.players() / game.phases);
    fates.reached_in(0..game.positions()).nth(most).is_none()
}

pub(super) fn solve(game: &Game, fates: &Fates, question: Question) -> Result<JointSolution> {
    let stored = Stored::new(game);
    let goal = stored.chain.mask([stored.states.len()]);
    let within_round = |&(seat, position): &(usize, usize)| seat > 0 || !game.begins_turn(position);
    let hidden: Vec<bool> = stored.states.iter().map(within_round).chain([false]).collect();
    let by_round = stored.chain.censored(&hidden).ok_or_else(too_slow)?.chain;
    let length = match question.shares {
        Some(_) => length(&by_round, 0, question.shares)?,
        None => means(&by_round)?,
    };
    if length.surely_ends != fates.surely_ends() {
        return Err(Error::new(
            Cause::OutOfRange,
            "how this game ends hangs on chances beyond the range of f64",
        ));
    }
    let (mut wins, mut odds_error) = (Vec::new(), 0.0f64);
    for seat in 0..game.board.players() {
        let (win, bound) = stored.chance_of_win(seat)?;
        wins.push(win);
        odds_error = odds_error.max(bound);
    }
    let (nobody, bound) = chance(&stored.chain, &complement(&stored.chain.reach(&goal).possible))?;
    let mut outcome = with_odds(length, &wins, nobody);
    outcome.error_bound += odds_error.max(bound);
    let mut counts = Vec::new();
    if question.counts {
        let (visits, bound) = stored.chain.visits_row(&stored.chain.transient(), 0)?;
        outcome.error_bound = outcome.error_bound.max(bound);
        counts.resize(game.positions(), 0.0);
        for (&(_, position), visits) in stored.states.iter().zip(visits) {
            counts[position] += visits;
        }
    }
    Ok(JointSolution { outcome, counts })
}

/// The rounds from the first state to the last, without their curve.
fn means(by_round: &Chain) -> Result<Outcome> {
    let goal = by_round.mask([by_round.states() - 1]);
    let passage = by_round.passage(passage::Question::until(&goal))?;
    Ok(Outcome {
        surely_ends: passage.reach.certain[0],
        rounds: passage.mean_if_reached(0).map(|&mean| Spread { mean, sd: passage.sd(0) }),
        error_bound: passage.error_bound,
        ..Outcome::default()
    })
}

/// The probability of reaching `target` from the start, and a bound on its error.
fn chance(chain: &Chain, target: &[bool]) -> Result<(f64, f64)> {
    let passage = chain.passage(passage::Question::until(target).without_spread())?;
    Ok((passage.probability(0), passage.error_bound))
}

impl Stored {
    fn new(game: &Game) -> Self {
        let mut states = vec![(0, game.first_position())];
        let mut numbers: HashMap<_, u32> = HashMap::from([(states[0], 0)]);
        let (mut cursor, mut rows) = (game.cursor(), Vec::new());
        while let Some(&(seat, position)) = states.get(rows.len()) {
            let mut number = |next: usize| {
                let state =
                    ((seat + usize::from(game.begins_turn(next))) % game.board.players(), next);
                *numbers.entry(state).or_insert_with(|| {
                    states.push(state);
                    states.len() as u32 - 1
                })
            };
            let mut row = Vec::new();
            cursor
                .at(position)
                .steps_by_the_rules(|step| row.push((step.to.map(&mut number), step.probability)));
            rows.push(row);
        }
        let won = states.len() as u32;
        let numbered = |row: Vec<(Option<u32>, f64)>| {
            row.into_iter().map(|(to, probability)| (to.unwrap_or(won), probability)).collect()
        };
        Self { chain: Chain::from_rows(rows.into_iter().map(numbered).chain([Vec::new()])), states }
    }

    /// Solves a copy of the chain in which the wins of `seat` lead to a state of their own.
    fn chance_of_win(&self, seat: usize) -> Result<(f64, f64)> {
        let won = self.states.len();
        let row = |(state, &(mover, _)): (usize, &(usize, usize))| {
            let target = |to: usize| (to + usize::from(to == won && mover == seat)) as u32;
            self.chain.row(state).map(|(to, &probability)| (target(to), probability)).collect()
        };
        let rows = self.states.iter().enumerate().map(row);
        let chain = Chain::from_rows(rows.chain([Vec::new(), Vec::new()]));
        chance(&chain, &chain.mask([won + 1]))
    }
}
