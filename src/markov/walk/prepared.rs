//! A chain and its goal, prepared once for any number of walks.

use std::cell::{OnceCell, RefCell};

use dashu_int::ops::Gcd;

use super::powers::{MAX_SQUARED_STATES, Powers};
use super::stepper::{Mass, StepFlow, Stepper};
use crate::error::Result;
use crate::markov::elimination::Factors;
use crate::markov::graph::Reach;
use crate::markov::ordering::Profile;
use crate::markov::solver::{AutomaticSolver, LinearSolver};
use crate::markov::{Chain, ROUNDOFF, complement, members, passage::Question};

/// Which states a walk keeps track of. What goes elsewhere, short of the goal, is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Follow {
    /// Those that can still reach the goal, which is all that the time to it depends on.
    Finishers,
    Transient,
    All,
}

/// Smaller chains are stepped whole, so that even their least probabilities keep their digits.
const MAX_UNTRIMMED_STATES: usize = 2_000;

/// The longest period that leaps allow for.
const LONGEST_PERIOD: u64 = 10_000;

pub(crate) struct PreparedChain<'a> {
    pub chain: &'a Chain,
    pub goal: &'a [bool],
    pub reach: Reach,
    pub(super) followed: Vec<bool>,
    /// From no followed state is the mean time to finish or be lost above this. With
    /// [`Follow::All`] it speaks only for the states that can finish.
    pub horizon: f64,
    pub(super) stepper: Stepper,
    powers: RefCell<Option<Powers>>,
    factors: OnceCell<Option<Factors<f64>>>,
    followed_count: usize,
}

impl<'a> PreparedChain<'a> {
    /// The goal's states must be absorbing. On a large chain, probability far too small to move
    /// the mean is dropped from the edges of the distribution, unless `thorough`.
    pub fn new(chain: &'a Chain, goal: &'a [bool], follow: Follow, thorough: bool) -> Result<Self> {
        Self::prepare(chain, goal, follow, thorough, longest_stay)
    }

    /// For a few steps on a small chain, which cost less than finding the horizon would.
    pub fn without_horizon(chain: &'a Chain, goal: &'a [bool]) -> Result<Self> {
        Self::prepare(chain, goal, Follow::Finishers, true, |_, _| Ok(f64::INFINITY))
    }

    fn prepare(
        chain: &'a Chain,
        goal: &'a [bool],
        follow: Follow,
        thorough: bool,
        horizon: fn(&Chain, &[bool]) -> Result<f64>,
    ) -> Result<Self> {
        chain.check_memory_to_solve()?;
        let reach = chain.reach(goal);
        let finishers = reach.on_the_way(goal);
        let followed = match follow {
            Follow::Finishers => finishers.clone(),
            Follow::Transient => chain.transient(),
            Follow::All => complement(goal),
        };
        let horizon = horizon(chain, if follow == Follow::All { &finishers } else { &followed })?;
        let negligible = match chain.states() {
            ..=MAX_UNTRIMMED_STATES => None,
            _ if thorough => Some(1e-300),
            _ => Some((1e-20 / (horizon * horizon)).max(1e-300)),
        };
        Ok(Self {
            stepper: Stepper::new(chain, &followed, goal, negligible),
            followed_count: members(&followed).count(),
            chain,
            goal,
            reach,
            followed,
            horizon,
            powers: RefCell::new(None),
            factors: OnceCell::new(),
        })
    }

    /// Multiplications so far, over all walks.
    pub fn work(&self) -> f64 {
        self.stepper.work() + self.powers.borrow().as_ref().map_or(0.0, Powers::work)
    }

    /// A multiple of `period` after which every cycle of this chain, and every near cycle, is back
    /// in phase. Periods that would make it too long are left out, and the race notices.
    pub fn common_period(&self, period: usize) -> usize {
        let periods = [0.0, 1e-4, 0.05]
            .into_iter()
            .flat_map(|least| self.chain.periods(&self.followed, move |&p| p > least));
        let common = periods.map(u64::from).fold(period as u64, |common, period| {
            Some(common / common.gcd(period) * period)
                .filter(|&longer| longer <= LONGEST_PERIOD)
                .unwrap_or(common)
        });
        common as usize
    }

    pub(super) fn can_square(&self) -> bool {
        self.followed_count <= MAX_SQUARED_STATES
    }

    /// Whether stepping has already cost a fair part of what squaring would.
    pub(super) fn squaring_pays(&self) -> bool {
        self.can_square() && self.stepper.work() >= 3.0 * (self.followed_count as f64).powi(3)
    }

    pub(super) fn leap(&self, mass: &mut Mass, period: usize, level: usize) -> Result<StepFlow> {
        let mut powers = self.powers.borrow_mut();
        let powers = powers
            .get_or_insert_with(|| Powers::new(self.chain, &self.followed, self.goal, period));
        powers.apply(level, self.stepper.spread_out(mass))
    }

    /// `v N`: the expected visits to each followed state, where that is cheap to find.
    pub(super) fn visits(&self, from: &[f64]) -> Option<Vec<f64>> {
        let factors = self.factors.get_or_init(|| {
            let all_leave = members(&self.followed).all(|state| self.reach.possible[state])
                || self.followed == self.chain.transient();
            let cheap = self.chain.states() <= 30_000
                || Profile::of(self.chain, &self.followed).suits_elimination();
            (all_leave && cheap).then(|| self.chain.factors(&self.followed).ok()).flatten()
        });
        factors.as_ref()?.solve_left(from).ok()
    }

    /// A path of `k` steps carries `k` steps' rounding. Where leaps stand for the later steps, a
    /// change in each state's row moves a result by twice its size at most, as in elimination.
    pub(super) fn rounding_error(&self, steps: f64, typical_steps: f64) -> f64 {
        let per_step = self.chain.entry_error + (self.stepper.max_terms() as f64 + 2.0) * ROUNDOFF;
        let states = self.followed_count as f64;
        let squarings = self.powers.borrow().as_ref().map_or(0.0, Powers::squarings);
        2.0 * per_step * typical_steps.min(steps + 2.0 * states)
            + 4.0 * squarings * (states + 4.0) * ROUNDOFF
    }
}

/// The largest mean time to leave `states`, and at least 1.
fn longest_stay(chain: &Chain, states: &[bool]) -> Result<f64> {
    let ones: Vec<f64> = states.iter().map(|&inside| f64::from(inside)).collect();
    let (means, _) = AutomaticSolver::new(chain, states).bounded(&ones)?;
    if means.iter().all(|&mean| mean < 1e90) {
        return Ok(means.into_iter().fold(1.0, f64::max));
    }
    Ok(chain.passage(Question::until(&complement(states)).without_spread())?.longest_mean())
}
