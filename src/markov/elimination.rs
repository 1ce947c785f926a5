//! Sparse Gaussian elimination without subtraction (Grassmann, Taksar and Heyman, 1985).
//!
//! With `Q` the steps among the chosen *inner* states, it factors `I - Q = (D - L)(I - U)`. Each
//! pivot in `D` is the sum of what leaves its state, never `1 - q`, so every number is a sum,
//! product or quotient of positive ones and keeps its relative accuracy however stiff the chain.
//!
//! Cost: one multiplication for each pair of an entry of `L` and an entry of `U` in its row.
//!
//! Accuracy (after O'Cinneide, 1993): each entry of a solution is a ratio of sums of products with
//! one factor from each row, so changing `m` rows by a relative `e` changes it by `2me` at most.
//! `error_bound` adds that up over every rounding.

use std::cell::Cell;
use std::ops::Range;

use super::chain::Chain;
use super::graph::{Grouped, renumbered};
use super::place_set::PlaceSet;
use super::scalar::Scalar;
use crate::error::{Error, Result};
use crate::memory;
use crate::progress::Task;

/// The remedy where exact fractions are past a limit.
pub(super) const USE_DECIMALS: &str =
    "use decimals in place of fractions: they are much faster, and carry an error bound";

/// The most that an elimination may take before it gives up.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// In operations on `f64`.
    pub work: u64,
    pub entries: usize,
}

impl Budget {
    /// About half a minute and 2.5 GB.
    pub const FULL: Self = Self { work: 20_000_000_000, entries: 200_000_000 };
}

/// The rows of a sparse triangle.
pub(super) struct Triangle<T> {
    starts: Vec<u32>,
    columns: Vec<u32>,
    values: Vec<T>,
}

impl<T> Triangle<T> {
    fn with_capacity(rows: usize, entries: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        Self { starts, columns: Vec::with_capacity(entries), values: Vec::with_capacity(entries) }
    }

    #[inline]
    fn push(&mut self, column: u32, value: T) {
        self.columns.push(column);
        self.values.push(value);
    }

    #[inline]
    fn end_row(&mut self) {
        self.starts.push(self.columns.len() as u32);
    }

    #[inline]
    fn span(&self, row: usize) -> Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    #[inline]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, &T)> {
        let span = self.span(row);
        self.columns[span.clone()].iter().map(|&column| column as usize).zip(&self.values[span])
    }
}

/// Rewrites rows, one at a time, without the states that are already eliminated.
pub(super) struct Reducer<'a, T> {
    chain: &'a Chain<T>,
    /// Each state's place in the order of elimination. The rest all share the place after the last.
    places: Vec<u32>,
    /// For each eliminated place, where it leads once it leaves for good.
    upper: Triangle<T>,
    /// For each row of `upper`, whether its columns are those after the first in the row before.
    repeats_columns: Vec<bool>,
    sums: Vec<T>,
    /// The places in the row that are still to be looked at.
    pending: PlaceSet,
    /// The places in the reduced row, ascending.
    later: Vec<u32>,
    work: u64,
    /// Memory is known to suffice for this many stored entries.
    checked_entries: usize,
    /// Roundings, each weighed by how far it can move a solution.
    pub roundings: f64,
}

impl<'a, T: Scalar> Reducer<'a, T> {
    pub fn new(chain: &'a Chain<T>, order: &[u32]) -> Self {
        let mut places = renumbered(chain.states(), order.iter().map(|&state| state as usize));
        places.iter_mut().for_each(|place| *place = (*place).min(order.len() as u32));
        Self {
            chain,
            places,
            upper: Triangle::with_capacity(order.len(), 4 * order.len()),
            repeats_columns: Vec::with_capacity(order.len()),
            sums: vec![T::zero(); order.len() + 1],
            pending: PlaceSet::new(order.len() + 1),
            later: Vec::new(),
            work: 0,
            roundings: 0.0,
            checked_entries: 0,
        }
    }

    /// Takes up the row of `state`, and shows `through` its weight on each eliminated place.
    #[inline]
    pub fn reduce(&mut self, state: usize, mut through: impl FnMut(u32, T)) {
        let Self { chain, places, upper, sums, repeats_columns, pending, later, .. } = self;
        let (sums, done) = (sums.as_mut_slice(), upper.starts.len() - 1);
        for (target, probability) in chain.row(state) {
            let place = places[target] as usize;
            pending.insert(place);
            sums[place].add(probability);
        }
        let (mut updates, mut work, mut previous) = (chain.row(state).len(), 0, done);
        while let Some(place) = pending.pop_first() {
            if place >= done {
                later.push(place as u32);
                continue;
            }
            let weight = std::mem::replace(&mut sums[place], T::zero());
            let row = upper.row(place);
            updates += row.len() + 3;
            // In the dense parts, a row mostly has the columns that the one before left pending.
            if !(repeats_columns[place] && previous + 1 == place) {
                upper.row(place).for_each(|(column, _)| pending.insert(column));
            }
            previous = place;
            for (column, share) in row {
                sums[column].add_product(&weight, share);
                work += sums[column].cost();
            }
            through(place as u32, weight);
        }
        self.work += work;
        self.roundings += 2.0 * updates as f64;
    }

    /// Hands over what is left of the row, by ascending place.
    #[inline]
    pub fn remainder(&mut self) -> impl Iterator<Item = (u32, T)> {
        let Self { sums, later, .. } = self;
        later
            .drain(..)
            .map(|place| (place, std::mem::replace(&mut sums[place as usize], T::zero())))
    }

    /// Eliminates the next place, whose row was just reduced, and gives its pivot.
    #[inline]
    pub fn eliminate(&mut self) -> T {
        let own = self.upper.starts.len() as u32 - 1;
        let leaving = self.later.iter().filter(|&&place| place != own);
        let pivot = T::sum(leaving.map(|&place| &self.sums[place as usize]));
        self.roundings += (2 * self.later.len() + 3) as f64;
        for place in self.later.drain(..) {
            let sum = std::mem::replace(&mut self.sums[place as usize], T::zero());
            if place != own {
                self.upper.push(place, sum.over(&pivot));
            }
        }
        self.upper.end_row();
        let columns = |row: u32| &self.upper.columns[self.upper.span(row as usize)];
        let is_long = own > 0 && columns(own).len() > 8;
        self.repeats_columns.push(is_long && columns(own - 1).get(1..) == Some(columns(own)));
        pivot
    }

    /// Whether the work so far, with `other_entries` stored elsewhere, is within `budget` and
    /// memory allows the next growth of the storage.
    pub fn within(&mut self, budget: Budget, other_entries: usize) -> bool {
        let entries = self.upper.columns.len() + other_entries;
        if entries > self.checked_entries {
            self.checked_entries = entries + entries / 2;
            let bytes = 2 * entries * (size_of::<T>() + size_of::<u32>());
            if memory::check_available(bytes as f64, "elimination").is_err() {
                return false;
            }
        }
        self.work <= budget.work && entries <= budget.entries
    }
}

/// `I - Q`, factored.
pub(super) struct Factors<T> {
    states: usize,
    order: Vec<u32>,
    pivots: Vec<T>,
    lower: Triangle<T>,
    /// A row's last column may be the one after all inner places, which stands for leaving.
    upper: Triangle<T>,
    /// Bounds the relative error of every entry of a solution whose right side is not negative.
    pub error_bound: f64,
    /// What factoring took, in operations on `f64`.
    pub work: u64,
    /// The work of all solves so far, where numbers can grow.
    spent: Cell<u64>,
}

impl<T: Scalar> Factors<T> {
    /// Eliminates the states in `order`, each of which must lead out of that set in the end.
    pub fn new(chain: &Chain<T>, order: Vec<u32>, budget: Budget) -> Option<Self> {
        let mut reducer = Reducer::new(chain, &order);
        let mut lower = Triangle::with_capacity(order.len(), 2 * chain.entries());
        let mut pivots = Vec::with_capacity(order.len());
        let task = Task::new("eliminating states", Some(order.len() as u64));
        for batch in order.chunks(256) {
            for &state in batch {
                reducer.reduce(state as usize, |place, weight| lower.push(place, weight));
                lower.end_row();
                pivots.push(reducer.eliminate());
                if !reducer.within(budget, lower.columns.len()) {
                    return None;
                }
            }
            task.advance(batch.len() as u64);
        }
        let first_order =
            reducer.roundings * T::ROUNDOFF + 2.0 * order.len() as f64 * chain.entry_error;
        let error_bound = first_order.exp_m1();
        Some(Self {
            states: chain.states(),
            order,
            pivots,
            lower,
            work: reducer.work,
            upper: reducer.upper,
            error_bound,
            spent: Cell::new(0),
        })
    }

    /// The time of one solve, in operations on `f64`.
    pub fn solve_cost(&self) -> u64 {
        let dearest = self.upper.values.iter().chain(&self.pivots).map(T::cost).max().unwrap_or(1);
        dearest * (self.lower.values.len() + self.upper.values.len() + self.states) as u64
    }

    /// `N b`, where `N = (I - Q)^-1`. Vectors span all states, and are 0 outside the inner ones.
    pub fn solve(&self, b: &[T]) -> Result<Vec<T>> {
        let mut x = self.by_place(b);
        for (place, pivot) in self.pivots.iter().enumerate() {
            let mut sum = x[place].clone();
            self.lower
                .row(place)
                .for_each(|(earlier, weight)| sum.add_product(weight, &x[earlier]));
            self.charge(&self.lower, place, &sum)?;
            x[place] = sum.over(pivot);
        }
        for place in (0..self.order.len()).rev() {
            let mut sum = x[place].clone();
            self.upper.row(place).for_each(|(later, share)| sum.add_product(share, &x[later]));
            self.charge(&self.upper, place, &sum)?;
            x[place] = sum;
        }
        Ok(self.by_state(x))
    }

    /// `b N`: the expected visits to each state from the distribution `b`.
    pub fn solve_left(&self, b: &[T]) -> Result<Vec<T>> {
        let mut x = self.by_place(b);
        for place in 0..self.order.len() {
            let mass = x[place].clone();
            if !mass.is_zero() {
                self.charge(&self.upper, place, &mass)?;
                self.upper.row(place).for_each(|(later, share)| x[later].add_product(&mass, share));
            }
        }
        for (place, pivot) in self.pivots.iter().enumerate().rev() {
            let visits = x[place].over(pivot);
            self.lower
                .row(place)
                .for_each(|(earlier, weight)| x[earlier].add_product(&visits, weight));
            self.charge(&self.lower, place, &visits)?;
            x[place] = visits;
        }
        Ok(self.by_state(x))
    }

    /// The diagonal of `N` at about the cost of factoring (Erisman and Tinney, 1975).
    ///
    /// From the last place back, `N[k][r] = sum_c U[k][c] N[c][r]` and
    /// `N[c][k] = sum_r N[c][r] L[r][k] / D[k]` need `N` only where the factors' transposes have entries.
    pub fn diagonal(&self) -> Vec<T> {
        let (lower, upper, count) = (&self.lower, &self.upper, self.order.len());
        let rows_with = Grouped::new(count, || {
            (0..count)
                .flat_map(|row| lower.row(row).map(move |(column, _)| (column as u32, row as u32)))
        });
        // `N[c][r]` is stored beside the factors' entry in row `r`, column `c`.
        let mut beside_lower = vec![T::zero(); lower.values.len()];
        let mut beside_upper = vec![T::zero(); upper.values.len()];
        let mut diagonal = vec![T::zero(); count + 1];
        let mut known_from: Vec<usize> = (0..count).map(|row| lower.span(row).end).collect();
        let mut column_of_n = vec![T::zero(); count + 1];
        for k in (0..count).rev() {
            for r in rows_with.of(k).iter().map(|&row| row as usize) {
                for entry in known_from[r]..lower.span(r).end {
                    column_of_n[lower.columns[entry] as usize] = beside_lower[entry].clone();
                }
                for entry in upper.span(r) {
                    column_of_n[upper.columns[entry] as usize] = beside_upper[entry].clone();
                }
                column_of_n[r] = diagonal[r].clone();
                known_from[r] -= 1;
                let weight = lower.values[known_from[r]].over(&self.pivots[k]);
                for entry in upper.span(k) {
                    let known = &column_of_n[upper.columns[entry] as usize];
                    beside_lower[known_from[r]].add_product(&upper.values[entry], known);
                    beside_upper[entry].add_product(known, &weight);
                }
            }
            diagonal[k] = T::one().over(&self.pivots[k]);
            upper.span(k).for_each(|entry| {
                diagonal[k].add_product(&upper.values[entry], &beside_upper[entry])
            });
        }
        self.by_state(diagonal)
    }

    /// Counts the work of one row. Fractions can grow without end in a solve whose factors are short.
    #[inline]
    fn charge(&self, rows: &Triangle<T>, row: usize, result: &T) -> Result<()> {
        if T::ROUNDOFF > 0.0 {
            return Ok(());
        }
        self.spent.set(self.spent.get() + result.cost() * (rows.span(row).len() as u64 + 1));
        if self.spent.get() <= Budget::FULL.work / 2 {
            return Ok(());
        }
        Err(Error::limit("the fractions grow too long to finish within the limit on work")
            .fix(USE_DECIMALS))
    }

    fn by_place(&self, by_state: &[T]) -> Vec<T> {
        self.order
            .iter()
            .map(|&state| by_state[state as usize].clone())
            .chain([T::zero()])
            .collect()
    }

    fn by_state(&self, by_place: Vec<T>) -> Vec<T> {
        let mut by_state = vec![T::zero(); self.states];
        for (&state, value) in self.order.iter().zip(by_place) {
            by_state[state as usize] = value;
        }
        by_state
    }
}
