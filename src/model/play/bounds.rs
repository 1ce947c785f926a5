//! Proving bounds on a game's values, class by class.
//!
//! Fix the minimiser's strategy, and let `T` be one step in which the maximiser is free. If
//! `T u <= u` in every state, no play of the maximiser gains more than `u`. Likewise `l <= T l`
//! with the roles swapped. So `l` and `u` enclose both the game's value and what the chosen
//! strategies attain. `T` is rounded outwards, and the inequalities are checked, not assumed.

use super::arena::Chooser;
use super::strategy::PartialSolution;
use crate::error::Result;
use crate::markov::ROUNDOFF;

/// The states that one side's proof may visit in a class, and its fewest and most sweeps.
const MAX_VISITS: usize = 20_000_000;
const SWEEPS: [usize; 2] = [500, 50_000];
/// Bounds that are wider, relative to the value, are sought a second way.
const GOOD_WIDTH: f64 = 1e-10;

/// A lower and an upper bound for each state.
#[derive(Clone)]
pub(super) struct Bounds {
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
}

impl Bounds {
    pub fn new(states: usize) -> Self {
        Self { lower: vec![0.0; states], upper: vec![0.0; states] }
    }

    /// How far `value` can be from the truth.
    pub fn error(&self, state: usize, value: f64) -> f64 {
        (self.upper[state] - value).max(value - self.lower[state])
    }

    /// Whether two states may have the same value.
    pub fn overlap(&self, a: usize, b: usize) -> bool {
        self.lower[a] <= self.upper[b] && self.lower[b] <= self.upper[a]
    }

    /// Bounds the values in `class`. An upper bound that cannot be proved is infinite.
    pub fn prove(&mut self, play: &PartialSolution, class: &[usize]) -> Result<()> {
        if !play.has_cycle(class) {
            self.lower[class[0]] = outward_step(play, class[0], &self.lower, Chooser::Min);
            self.upper[class[0]] = outward_step(play, class[0], &self.upper, Chooser::Max);
            return Ok(());
        }
        self.guess(play, class)?;
        if !(widen(play, class, &mut self.lower, Chooser::Min)
            && widen(play, class, &mut self.upper, Chooser::Max))
        {
            class.iter().for_each(|&s| (self.lower[s], self.upper[s]) = (0.0, f64::INFINITY));
        }
        if class.iter().any(|&s| self.upper[s] - self.lower[s] > GOOD_WIDTH * play.values[s]) {
            self.narrow_by_chain(play, class);
        }
        Ok(())
    }

    /// Sums the residuals along the chosen strategies, with room for rounding. Unless options tie,
    /// the result needs no widening.
    fn guess(&mut self, play: &PartialSolution, class: &[usize]) -> Result<()> {
        let values = &play.values;
        let errors = play.totals(class, |state| {
            let exits = play.played(state).filter(|edge| play.is_outside(edge.0));
            let inherited: f64 = exits.map(|(to, p)| p * self.error(to, values[to])).sum();
            let residual = (play.step(state, values) - values[state]).abs();
            inherited + residual + 2.0 * rounding(play, state) * values[state]
        })?;
        let (least, most) = self.range(play, class);
        for (&state, error) in class.iter().zip(errors) {
            self.lower[state] = (values[state] - error).max(least);
            self.upper[state] = (values[state] + error).min(most);
        }
        Ok(())
    }

    /// No value in a class is below all its exits, nor above them all unless it has rewards.
    fn range(&self, play: &PartialSolution, class: &[usize]) -> (f64, f64) {
        let successors = class.iter().flat_map(|&state| play.arena.successors(state));
        let exits = successors.filter(|&next| play.is_outside(next));
        let has_rewards = class.iter().any(|&state| play.rewards[state] > 0.0);
        let start = (f64::INFINITY, if has_rewards { f64::INFINITY } else { 0.0 });
        exits.fold(start, |(least, most), to| (least.min(self.lower[to]), most.max(self.upper[to])))
    }

    /// Residuals grow with the length of play, but elimination's error does not. Its bound on the
    /// chosen strategies' chain holds for the game, if every other option is surely no better.
    fn narrow_by_chain(&mut self, play: &PartialSolution, class: &[usize]) {
        let solve = |exits: &[f64]| play.bounded_totals(class, |s| play.leaving(s, exits)).ok();
        let (Some(low), Some(high)) = (solve(&self.lower), solve(&self.upper)) else { return };
        let widest = class.iter().map(|&state| rounding(play, state)).fold(0.0, f64::max);
        let margin = 2.0 * (low.1.max(high.1) + widest);
        let before: Vec<_> = class.iter().map(|&s| (self.lower[s], self.upper[s])).collect();
        for (place, &state) in class.iter().enumerate() {
            self.lower[state] = self.lower[state].max(low.0[place] * (1.0 - margin));
            self.upper[state] = self.upper[state].min(high.0[place] * (1.0 + margin));
        }
        if !class.iter().all(|&state| self.is_surely_best(play, state)) {
            class.iter().zip(before).for_each(|(&s, old)| (self.lower[s], self.upper[s]) = old);
        }
    }

    fn is_surely_best(&self, play: &PartialSolution, state: usize) -> bool {
        let chosen = play.chosen[state] as usize;
        // Coming straight back gains nothing.
        let mut others = play.arena.successors(state).filter(|&to| to != chosen && to != state);
        match play.arena.roles[state] {
            Chooser::Max => others.all(|other| self.upper[other] <= self.lower[chosen]),
            Chooser::Min => others.all(|other| self.lower[other] >= self.upper[chosen]),
            Chooser::End | Chooser::Chance => true,
        }
    }
}

/// Bounds the relative error of one step, with that of the probabilities themselves.
fn rounding(play: &PartialSolution, state: usize) -> f64 {
    let is_chance = play.arena.roles[state] == Chooser::Chance;
    let terms = if is_chance { play.arena.edges(state).len() } else { 0 };
    (2 * terms + 3) as f64 * ROUNDOFF
}

/// One step in which the player `free` takes the best option, rounded in that player's favour.
///
/// A mean is kept within its terms, so that rounding adds nothing where a player can stall.
fn outward_step(play: &PartialSolution, state: usize, bound: &[f64], free: Chooser) -> f64 {
    let (role, reward) = (play.arena.roles[state], play.rewards[state]);
    let is_upper = free == Chooser::Max;
    let outwards = 1.0 + if is_upper { 1.0 } else { -1.0 } * rounding(play, state);
    let successors = play.arena.successors(state).map(|next| bound[next]);
    let next = match role {
        Chooser::End => return reward,
        Chooser::Chance if reward > 0.0 => return play.step(state, bound) * outwards,
        Chooser::Chance if is_upper => {
            (play.step(state, bound) * outwards).min(successors.fold(0.0, f64::max))
        }
        Chooser::Chance => {
            (play.step(state, bound) * outwards).max(successors.fold(f64::INFINITY, f64::min))
        }
        _ if role == free => bound[play.best_option(state, bound)],
        _ => bound[play.chosen[state] as usize],
    };
    if reward > 0.0 { (reward + next) * outwards } else { next }
}

/// Moves `bound` outwards until no step leads beyond it. Returns whether that came about.
fn widen(play: &PartialSolution, class: &[usize], bound: &mut [f64], free: Chooser) -> bool {
    (0..(MAX_VISITS / class.len()).clamp(SWEEPS[0], SWEEPS[1])).any(|_| {
        let mut holds = true;
        for &state in class {
            let next = outward_step(play, state, bound, free);
            if if free == Chooser::Max { next > bound[state] } else { next < bound[state] } {
                (bound[state], holds) = (next, false);
            }
        }
        holds
    })
}
