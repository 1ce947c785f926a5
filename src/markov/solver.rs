//! Choosing how to solve `(I - Q) x = b`, and bounding the error of the answer.

use std::cell::OnceCell;

use super::chain::{Chain, members};
use super::elimination::Factors;
use super::krylov::{Krylov, row_residual};
use super::ordering::{Profile, factor};
use super::scalar::{ROUNDOFF, Scalar};
use crate::error::{Cause, Error, Result};

/// Solves for right sides that are not negative, and are 0 outside the inner states.
pub(super) trait LinearSolver<T> {
    /// `N b`, with a bound on the relative error of every entry.
    fn bounded(&self, b: &[T]) -> Result<(Vec<T>, f64)>;

    /// `N b`, once `bounded` has shown that the method suits this chain.
    fn solve(&self, b: &[T]) -> Result<Vec<T>>;

    /// As `solve`, where two or three digits may be given up for speed.
    fn solve_quickly(&self, b: &[T]) -> Result<Vec<T>> {
        self.solve(b)
    }
}

impl<T: Scalar> LinearSolver<T> for Factors<T> {
    fn bounded(&self, b: &[T]) -> Result<(Vec<T>, f64)> {
        Ok((Factors::solve(self, b)?, self.error_bound))
    }

    fn solve(&self, b: &[T]) -> Result<Vec<T>> {
        Factors::solve(self, b)
    }
}

/// Elimination where the structure promises little fill. Otherwise iteration, with elimination
/// to fall back on.
pub(super) struct AutomaticSolver<'a> {
    chain: &'a Chain,
    inner: &'a [bool],
    profile: Profile,
    krylov: OnceCell<Krylov<'a>>,
    factors: OnceCell<Result<Factors<f64>>>,
}

/// Enough for a chain that mixes quickly. One that needs more usually has small cuts.
const FIRST_SWEEPS: usize = 600;
/// Entries that iteration may visit once elimination has been refused.
const MAX_ITERATION_WORK: usize = 20_000_000_000;
/// An iterated answer with a wider bound is recomputed by elimination where that is possible.
const GOOD_BOUND: f64 = 1e-7;
/// No answer is given with a wider bound.
const WORST_BOUND: f64 = 1e-4;

impl<'a> AutomaticSolver<'a> {
    pub fn new(chain: &'a Chain, inner: &'a [bool]) -> Self {
        Self {
            chain,
            inner,
            profile: Profile::of(chain, inner),
            krylov: OnceCell::new(),
            factors: OnceCell::new(),
        }
    }

    fn factors(&self) -> &Result<Factors<f64>> {
        self.factors.get_or_init(|| factor(self.chain, self.inner, &self.profile))
    }

    fn iterated(&self, b: &[f64], sweeps: usize) -> Option<Vec<f64>> {
        self.krylov().solve(b, 1.0, sweeps)
    }

    fn krylov(&self) -> &Krylov<'a> {
        self.krylov.get_or_init(|| Krylov::new(self.chain, self.inner))
    }

    fn iterates_first(&self) -> bool {
        self.factors.get().is_none() && !self.profile.suits_elimination()
    }

    fn unsolved(&self) -> Error {
        Error::new(Cause::Inaccurate,
            "this chain is too slow or stiff for iteration to converge, and too entangled to eliminate within the limit on work",
        )
        .fix("use fewer states, or fewer steps that reach far back")
    }

    /// Bounds the relative error of `x` by its residual `r`: the error is `N r`, and `N` has no
    /// negative entry, so `|r| <= e b` gives `e`. Where `b` has zeros, `N |r|` is solved for.
    fn residual_bound(&self, b: &[f64], x: &[f64]) -> f64 {
        let inner = members(self.inner);
        let direct = largest(inner.clone().map(|state| self.slack(state, b, x) / b[state]));
        if direct <= GOOD_BOUND / 10.0 {
            return direct;
        }
        let mut slack = vec![0.0; b.len()];
        // The floor keeps the slack smooth enough for its own solution to be verified.
        inner.clone().for_each(|state| {
            slack[state] = self.slack(state, b, x).max(4.0 * ROUNDOFF * x[state])
        });
        let Ok(spread) = self.solve(&slack) else { return direct };
        let spread_error =
            largest(inner.clone().map(|state| self.slack(state, &slack, &spread) / slack[state]));
        let share = largest(inner.map(|state| spread[state] / x[state])) / (1.0 - spread_error);
        if spread_error < 0.5 && share < 0.5 { direct.min(share / (1.0 - share)) } else { direct }
    }

    /// Bounds one row's true residual, whatever the rounding in it and in the chain's entries.
    fn slack(&self, state: usize, b: &[f64], x: &[f64]) -> f64 {
        let (residual, size) = row_residual(self.chain, state, b, x);
        let roundings = self.chain.successors(state).len() as f64 + 4.0;
        residual.abs() + size * (roundings * ROUNDOFF + self.chain.entry_error)
    }
}

impl Chain {
    /// `N b`: the expected sum of `b` over the visits to the `inner` states, which are transient.
    pub fn totals(&self, inner: &[bool], b: &[f64]) -> Result<Vec<f64>> {
        AutomaticSolver::new(self, inner).solve(b)
    }

    /// As [`totals`](Self::totals), with a bound on the relative error of every entry.
    pub fn bounded_totals(&self, inner: &[bool], b: &[f64]) -> Result<(Vec<f64>, f64)> {
        AutomaticSolver::new(self, inner).bounded(b)
    }
}

/// The largest value, where one that is not a number counts as infinite.
pub(crate) fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values
        .fold(0.0, |largest, value| if value.is_nan() { f64::INFINITY } else { largest.max(value) })
}

impl LinearSolver<f64> for AutomaticSolver<'_> {
    fn bounded(&self, b: &[f64]) -> Result<(Vec<f64>, f64)> {
        let with_bound = |x: Vec<f64>| {
            let bound = self.residual_bound(b, &x);
            (x, bound)
        };
        let mut iterated =
            self.iterates_first().then(|| self.iterated(b, FIRST_SWEEPS)).flatten().map(with_bound);
        if let Some(good) = iterated.take_if(|(_, bound)| *bound <= GOOD_BOUND) {
            return Ok(good);
        }
        if let Ok(factors) = self.factors() {
            let (x, bound) = with_bound(factors.solve(b)?);
            return Ok((x, bound.min(factors.error_bound)));
        }
        let last_try = match iterated {
            Some(found) => found,
            None => with_bound(self.solve(b)?),
        };
        if last_try.1 <= WORST_BOUND { Ok(last_try) } else { Err(self.unsolved()) }
    }

    fn solve_quickly(&self, b: &[f64]) -> Result<Vec<f64>> {
        let iterated = self.iterates_first().then(|| self.krylov().solve(b, 300.0, FIRST_SWEEPS));
        iterated.flatten().map_or_else(|| self.solve(b), Ok)
    }

    fn solve(&self, b: &[f64]) -> Result<Vec<f64>> {
        if let Some(x) = self.iterates_first().then(|| self.iterated(b, FIRST_SWEEPS)).flatten() {
            return Ok(x);
        }
        match self.factors() {
            Ok(factors) => factors.solve(b),
            Err(_) => self
                .iterated(b, MAX_ITERATION_WORK / (self.chain.entries() + 100 * b.len()))
                .ok_or_else(|| self.unsolved()),
        }
    }
}
