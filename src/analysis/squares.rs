//! Where a game is spent.

use super::{Played, Wanted};
use crate::board::Board;
use crate::board::turns::TokenChain;
use crate::chain::fundamental::Visits;
use crate::chain::passage::Question;
use crate::chain::walk::{Course, Follow, Walk};
use crate::error::Result;

/// The figures of one square. "Solo" means the first player, playing alone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Square {
    /// The square's number.
    pub square: u32,
    /// The mean number of turns begun here in one game, by all players together.
    pub expected_visits: f64,
    /// The chance of ever ending a turn here, or starting here. `None` where the board is too
    /// large and entangled for it.
    pub solo_visit_probability: Option<f64>,
    /// The mean number of turns to the goal for a token that is placed here. `None` only on
    /// squares that cannot be reached and from which there is no answer.
    pub solo_turns_left: Option<f64>,
}

/// Every square from the start to the goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Squares {
    /// Ascending.
    pub squares: Vec<Square>,
    /// Bounds the relative error of the turns left, and of the sum of the visits.
    pub error_bound: f64,
    /// Why a figure is infinite or missing.
    pub notes: Vec<String>,
}

impl Board {
    /// How often each square is visited, and how far it is from the goal.
    ///
    /// # Errors
    /// The game is past a limit on size, or beyond the range of `f64`.
    pub fn squares(&self) -> Result<Squares> {
        self.squares_of(None)
    }

    /// As [`squares`](Self::squares), from a game already played with visits, if there is one.
    pub(crate) fn squares_of(&self, played: Option<&Played>) -> Result<Squares> {
        let steps = self.turn_chain::<f64>(0, [self.seats[0].square])?.steps;
        let solo = solo_visits(&steps, steps.seed(self.seats[0].square))?;
        let (visits, error_bound, mut notes) = match (played, &solo) {
            (None, Some(solo)) if self.players() == 1 => {
                (self.by_square(&steps, &solo.expected), 0.0, self.solo_odds()?.notes)
            }
            (Some(played), _) => {
                (played.visits.clone(), played.outcome.error_bound, played.notes.clone())
            }
            (None, _) => {
                let played = self.play(Wanted { visits: true, ..Wanted::default() })?;
                (played.visits, played.outcome.error_bound, played.notes)
            }
        };
        if solo.is_none() {
            notes.push("solo_visit_probability is left empty: it needs elimination, and this board has too many long jumps for that".into());
        }
        let (turns_left, turns_bound) = self
            .turns_left(self.start..self.goal)
            .or_else(|_| self.turns_left([self.seats[0].square]))?;
        let square = |square: u32| Square {
            square,
            expected_visits: visits[self.slot(square)],
            solo_visit_probability: solo
                .as_ref()
                .map(|solo| steps.state_on(square).map_or(0.0, |state| solo.probability[state])),
            solo_turns_left: turns_left[self.slot(square)],
        };
        Ok(Squares {
            squares: (self.start..=self.goal).map(square).collect(),
            error_bound: error_bound.max(turns_bound),
            notes,
        })
    }

    /// Where a lone token of `seat` is after `turns` turns, for each square from start to goal.
    pub(crate) fn squares_after(&self, seat: usize, turns: u64) -> Result<Vec<f64>> {
        let square = self.seats[seat].square;
        let steps = self.turn_chain::<f64>(seat, [square])?.steps;
        let course = Course::new(&steps.chain, &steps.goal, Follow::All, true)?;
        let (distribution, finished) = Walk::after(&course, steps.seed(square), turns)?;
        let mut squares = self.by_square(&steps, &distribution);
        squares[self.slot(self.goal)] = finished;
        Ok(squares)
    }

    fn by_square(&self, steps: &TokenChain, by_state: &[f64]) -> Vec<f64> {
        let mut squares = vec![0.0; self.square_count()];
        steps
            .tokens
            .iter()
            .zip(by_state)
            .for_each(|(token, value)| squares[self.slot(token.square)] += value);
        squares
    }

    fn turns_left(&self, seeds: impl IntoIterator<Item = u32>) -> Result<(Vec<Option<f64>>, f64)> {
        let rolls = self.roll_chain::<f64>(0, seeds)?;
        let question = Question {
            timed: Some(&rolls.begins_turn),
            ..Question::until(&rolls.steps.goal).without_spread()
        };
        let passage = rolls.steps.chain.passage(question)?;
        let placed =
            |square| rolls.steps.state_on(square).filter(|&state| rolls.begins_turn[state]);
        let turns =
            (self.start..=self.goal).map(|square| Some(passage.mean_or_infinity(placed(square)?)));
        Ok((turns.collect(), passage.error_bound))
    }
}

/// A row of the fundamental matrix, carried on into the closed classes: whoever enters one visits
/// all its states, and without end unless it is the goal.
fn solo_visits(steps: &TokenChain, start: usize) -> Result<Option<Visits>> {
    let chain = &steps.chain;
    let Some(mut visits) = chain.visits(&chain.transient(), start)? else { return Ok(None) };
    let mut arriving = vec![0.0; chain.states()];
    arriving[start] = 1.0;
    for (state, count) in visits.expected.iter().enumerate() {
        chain.row(state).for_each(|(next, probability)| arriving[next] += count * probability);
    }
    let classes = chain.closed_classes();
    for class in &classes {
        let entering: f64 = class.iter().map(|&state| arriving[state]).sum();
        for &state in class {
            visits.probability[state] = if classes.len() == 1 { 1.0 } else { entering.min(1.0) };
            visits.expected[state] = if steps.goal[state] { 0.0 } else { f64::INFINITY };
        }
    }
    Ok(Some(visits))
}
