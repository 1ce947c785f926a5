//! Leaps by repeated squaring, for slow chains with a period or with several slow parts.
//!
//! Finishing and being lost are kept as two absorbing states, and every row is rescaled to sum to
//! 1 after each product. Nothing is subtracted, so a leak of 1e-30 a step keeps its digits, and
//! errors grow with the number of squarings, not of steps. Each squaring is cubic in the states.

use ndarray::{Array1, Array2, s};

use super::stepper::StepFlow;
use crate::error::{Cause, Error, Result};
use crate::markov::graph::renumbered;
use crate::markov::{Chain, members};

pub(super) const MAX_SQUARED_STATES: usize = 1_500;
/// 2 GB.
const MAX_STORED_VALUES: usize = 250_000_000;

pub(super) struct Powers {
    states: Vec<usize>,
    /// The matrices for `period * 2^level` steps.
    levels: Vec<Array2<f64>>,
    products: usize,
    leaps: usize,
}

impl Powers {
    pub fn new(chain: &Chain, followed: &[bool], goal: &[bool], period: usize) -> Self {
        let states: Vec<usize> = members(followed).collect();
        let places = renumbered(chain.states(), states.iter().copied());
        let (finished, lost) = (states.len(), states.len() + 1);
        let mut one_step = Array2::zeros((lost + 1, lost + 1));
        one_step[(finished, finished)] = 1.0;
        one_step[(lost, lost)] = 1.0;
        for (row, &state) in states.iter().enumerate() {
            for (to, probability) in chain.row(state) {
                one_step[(row, if goal[to] { finished } else { lost.min(places[to] as usize) })] +=
                    probability;
            }
        }
        let mut one_period = one_step.clone();
        for bit in (0..period.ilog2()).rev() {
            one_period = product(&one_period, &one_period);
            if period >> bit & 1 == 1 {
                one_period = product(&one_period, &one_step);
            }
        }
        Self { states, levels: vec![one_period], products: 2 * period.ilog2() as usize, leaps: 0 }
    }

    pub fn squarings(&self) -> f64 {
        self.products as f64
    }

    /// In multiplications of a step, which are about as slow as four in a dense product.
    pub fn work(&self) -> f64 {
        let size = self.states.len() as f64;
        size * size * (self.leaps as f64 + self.products as f64 * size / 4.0)
    }

    /// Moves `distribution` on by `period * 2^level` steps.
    pub fn apply(&mut self, level: usize, distribution: &mut [f64]) -> Result<StepFlow> {
        while let Some(last) = self.levels.last().filter(|_| self.levels.len() <= level) {
            if last.len() * self.levels.len() > MAX_STORED_VALUES {
                return Err(Error::new(Cause::TooManyRounds, "following a chain this large and this slow to its end is past the limit of 2 GB")
                    .fix("one token's mean and spread need no rounds: ask for those alone"));
            }
            self.levels.push(product(last, last));
            self.products += 1;
        }
        self.leaps += 1;
        let count = self.states.len();
        let mut moved = Array1::zeros(count + 2);
        for (&state, row) in self.states.iter().zip(self.levels[level].rows()) {
            moved.scaled_add(distribution[state], &row);
        }
        self.states.iter().zip(&moved).for_each(|(&state, &value)| distribution[state] = value);
        Ok(StepFlow {
            finished: moved[count],
            lost: moved[count + 1],
            live: moved.slice(s![..count]).sum(),
            dropped: 0.0,
        })
    }
}

fn product(first: &Array2<f64>, second: &Array2<f64>) -> Array2<f64> {
    let mut product = first.dot(second);
    for mut row in product.rows_mut() {
        let sum = row.sum();
        row /= sum;
    }
    product
}
