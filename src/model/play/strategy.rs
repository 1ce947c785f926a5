//! The best strategies in one communicating class, by policy iteration (Howard, 1960; for two
//! players, Hoffman and Karp, 1966). All classes that it leads to are solved already.
//!
//! A state's value is its reward plus the mean, the highest or the lowest value of its successors.
//! Only strategies that come to an end count, and every state must have one.

use std::collections::VecDeque;

use super::arena::{Arena, Chooser};
use crate::error::Result;
use crate::markov::graph::Grouped;
use crate::markov::{Chain, ChainBuilder};

/// Sweeps of value iteration that look for a good first strategy, and the change that ends them.
const FIRST_SWEEPS: usize = 200;
const SETTLED: f64 = 1e-7;
/// A smaller relative gain may be rounding, and changes no choice.
const LEAST_GAIN: f64 = 1e-13;
/// Rounding could make improvement go round in a circle. The bounds show what stopping costs.
const MAX_IMPROVEMENTS: usize = 1000;
const OUTSIDE: u32 = u32::MAX;

/// A game's values and strategies, as far as they are solved.
pub(super) struct PartialSolution<'a> {
    pub arena: &'a Arena,
    pub rewards: &'a [f64],
    pub values: Vec<f64>,
    /// The state that each chooser moves to.
    pub chosen: Vec<u32>,
    /// Given only where some strategy never ends.
    predecessors: Option<Grouped>,
    /// Each state's index in the class at hand.
    places: Vec<u32>,
}

impl<'a> PartialSolution<'a> {
    pub fn new(arena: &'a Arena, rewards: &'a [f64], may_stall: bool) -> Self {
        Self {
            arena,
            rewards,
            values: vec![0.0; arena.states()],
            chosen: vec![0; arena.states()],
            predecessors: may_stall.then(|| arena.predecessors()),
            places: vec![OUTSIDE; arena.states()],
        }
    }

    /// Runs `work` with `class` as the class at hand.
    pub fn within<T>(&mut self, class: &[usize], work: impl FnOnce(&mut Self) -> T) -> T {
        class.iter().zip(0..).for_each(|(&state, place)| self.places[state] = place);
        let result = work(self);
        class.iter().for_each(|&state| self.places[state] = OUTSIDE);
        result
    }

    pub fn is_outside(&self, state: usize) -> bool {
        self.places[state] == OUTSIDE
    }

    pub fn has_cycle(&self, class: &[usize]) -> bool {
        class.len() > 1 || self.arena.successors(class[0]).any(|next| next == class[0])
    }

    /// Where `state` leads under the chosen strategies.
    #[inline]
    pub fn played(&self, state: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let choice = self.arena.roles[state].chooses().then(|| (self.chosen[state] as usize, 1.0));
        self.arena.edges(state).take(if choice.is_some() { 0 } else { usize::MAX }).chain(choice)
    }

    /// The value of `state` under the chosen strategies, if its successors have `values`.
    #[inline]
    pub fn step(&self, state: usize, values: &[f64]) -> f64 {
        self.rewards[state] + self.played(state).map(|(next, p)| p * values[next]).sum::<f64>()
    }

    /// The earliest of the options that are best by `values`.
    #[inline]
    pub fn best_option(&self, state: usize, values: &[f64]) -> usize {
        let sign = if self.arena.roles[state] == Chooser::Max { 1.0 } else { -1.0 };
        let better = |best: usize, next: usize| match sign * values[next] > sign * values[best] {
            true => next,
            false => best,
        };
        self.arena.successors(state).reduce(better).unwrap_or(state)
    }

    pub fn optimise(&mut self, class: &[usize]) -> Result<()> {
        if !self.has_cycle(class) {
            self.sweep(class);
            return Ok(());
        }
        (0..FIRST_SWEEPS).find(|_| self.sweep(class));
        self.make_proper(class, |_, _| true);
        for _ in 0..MAX_IMPROVEMENTS {
            let totals = self.totals(class, |state| self.leaving(state, &self.values))?;
            class.iter().zip(totals).for_each(|(&state, total)| self.values[state] = total);
            if !(self.improve(class, Chooser::Min) || self.improve(class, Chooser::Max)) {
                break;
            }
        }
        Ok(())
    }

    /// One Gauss-Seidel sweep with greedy choices. Returns whether the values have settled.
    fn sweep(&mut self, class: &[usize]) -> bool {
        let mut settled = true;
        for &state in class {
            if self.arena.roles[state].chooses() {
                self.chosen[state] = self.best_option(state, &self.values) as u32;
            }
            let value = self.step(state, &self.values);
            settled &= value - self.values[state] <= SETTLED * value;
            self.values[state] = value;
        }
        settled
    }

    /// Lets one player switch to better options. Returns whether any changed.
    fn improve(&mut self, class: &[usize], role: Chooser) -> bool {
        let before: Vec<u32> = class.iter().map(|&state| self.chosen[state]).collect();
        for &state in class.iter().filter(|&&state| self.arena.roles[state] == role) {
            let best = self.best_option(state, &self.values);
            let now = self.values[self.chosen[state] as usize];
            if (self.values[best] - now).abs() > LEAST_GAIN * now {
                self.chosen[state] = best as u32;
            }
        }
        self.make_proper(class, |_, _| true);
        class.iter().zip(before).any(|(&state, before)| self.chosen[state] != before)
    }

    /// Changes choices, to options that are `allowed`, until play leaves the class from every state.
    pub fn make_proper(&mut self, class: &[usize], allowed: impl Fn(usize, usize) -> bool) {
        let Some(predecessors) = &self.predecessors else { return };
        // Edges towards the way out. Those that need no change go to the front.
        let mut edges = VecDeque::new();
        let offer = |edges: &mut VecDeque<_>, chosen: &[u32], from: usize, to: usize| {
            if !self.arena.roles[from].chooses() || chosen[from] as usize == to {
                edges.push_front((from, to));
            } else if allowed(from, to) {
                edges.push_back((from, to));
            }
        };
        for &state in class {
            let exits = self.arena.successors(state).filter(|&next| self.is_outside(next));
            exits.for_each(|exit| offer(&mut edges, &self.chosen, state, exit));
        }
        let mut leaves = vec![false; class.len()];
        while let Some((state, next)) = edges.pop_front() {
            if !std::mem::replace(&mut leaves[self.places[state] as usize], true) {
                self.chosen[state] = next as u32;
                let sources = predecessors.of(state).iter().map(|&from| from as usize);
                for from in sources.filter(|&from| !self.is_outside(from)) {
                    offer(&mut edges, &self.chosen, from, state);
                }
            }
        }
    }

    /// The reward of `state`, and what its steps out of the class bring by `values`.
    pub fn leaving(&self, state: usize, values: &[f64]) -> f64 {
        let exits = self.played(state).filter(|edge| self.is_outside(edge.0));
        self.rewards[state] + exits.map(|(exit, p)| p * values[exit]).sum::<f64>()
    }

    /// The expected sum of `gain` over the states visited until play leaves the class.
    pub fn totals(&self, class: &[usize], gain: impl Fn(usize) -> f64) -> Result<Vec<f64>> {
        let (chain, inner, gains) = self.system(class, gain);
        chain.totals(&inner, &gains)
    }

    /// As [`totals`](Self::totals), with a bound on their relative error.
    pub fn bounded_totals(
        &self,
        class: &[usize],
        gain: impl Fn(usize) -> f64,
    ) -> Result<(Vec<f64>, f64)> {
        let (chain, inner, gains) = self.system(class, gain);
        chain.bounded_totals(&inner, &gains)
    }

    /// The chain of the chosen strategies, with one last state for all that is outside the class.
    fn system(&self, class: &[usize], gain: impl Fn(usize) -> f64) -> (Chain, Vec<bool>, Vec<f64>) {
        let outside = class.len();
        let (mut chain, mut row) = (ChainBuilder::with_capacity(outside + 1, 0), Vec::new());
        for &state in class {
            row.extend(self.played(state).map(|(to, p)| (self.places[to].min(outside as u32), p)));
            chain.push_row(&mut row);
        }
        chain.push_row(&mut row);
        let inner = (0..=outside).map(|place| place < outside).collect();
        (chain.finish(), inner, class.iter().map(|&state| gain(state)).chain([0.0]).collect())
    }
}
