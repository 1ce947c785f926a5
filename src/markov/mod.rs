//! Markov chains in discrete time. Knows no game and no file.
//!
//! | question | where |
//! |---|---|
//! | which states lead where | [`graph`] |
//! | chance of reaching a target, mean and spread of the time | [`passage`] |
//! | the fundamental matrix, visits | [`fundamental`] |
//! | the distribution of the time, step by step | [`walk`] |

mod censor;
mod cross_check;
mod elimination;
pub(crate) mod fundamental;
pub(crate) mod graph;
mod krylov;
pub(crate) mod named;
mod ordering;
pub(crate) mod passage;
mod place_set;
pub(crate) mod scalar;
mod solver;
mod sweep;
pub(crate) mod walk;
mod wide;

pub(crate) use cross_check::CrossCheck;
pub(crate) use scalar::Scalar;

/// The largest relative error of one rounding in `f64`.
pub(crate) const ROUNDOFF: f64 = f64::EPSILON / 2.0;

/// A sparse transition matrix, by rows. Each row is ascending, has no zeros and sums to 1.
///
/// Solvers never read a self-loop. They take it as 1 less the rest of its row, so that a leak of
/// 1e-20 beside a loop that rounds to 1 keeps all its digits.
#[derive(Clone, Debug)]
pub(crate) struct Chain<T = f64> {
    row_starts: Vec<u32>,
    targets: Vec<u32>,
    probabilities: Vec<T>,
    /// A bound on each entry's relative distance from the value that was meant.
    entry_error: f64,
}

impl<T: Scalar> Chain<T> {
    /// A chain with no states yet. Add them in order with [`push_row`](Self::push_row).
    pub fn with_capacity(states: usize, entries: usize) -> Self {
        let mut row_starts = Vec::with_capacity(states + 1);
        row_starts.push(0);
        Self {
            row_starts,
            targets: Vec::with_capacity(entries),
            probabilities: Vec::with_capacity(entries),
            entry_error: 0.0,
        }
    }

    /// The chain with these rows of `(target, probability)`, each as for [`push_row`](Self::push_row).
    pub fn from_rows(rows: impl IntoIterator<Item = Vec<(u32, T)>>) -> Self {
        let mut chain = Self::with_capacity(0, 0);
        for mut row in rows {
            chain.push_row(&mut row);
        }
        chain
    }

    /// Adds the next state and empties `row`, whose entries may repeat, be zero and come in any
    /// order. A row with nothing in it is absorbing. The caller sees to it that the row sums to 1
    /// and that every target will be a state.
    #[inline]
    pub fn push_row(&mut self, row: &mut Vec<(u32, T)>) {
        let first = self.targets.len();
        // Reading a decimal and rescaling its row round each entry this often at most.
        self.entry_error = self.entry_error.max(T::ROUNDOFF * (row.len() + 2) as f64);
        // Most rows arrive in order already.
        if !row.is_sorted_by(|a, b| a.0 < b.0) {
            row.sort_by_key(|entry| entry.0);
            row.dedup_by(|next, kept| {
                let repeats = next.0 == kept.0;
                if repeats {
                    kept.1.add(&next.1);
                }
                repeats
            });
        }
        row.retain(|entry| !entry.1.is_zero());
        self.targets.extend(row.iter().map(|entry| entry.0));
        self.probabilities.extend(row.drain(..).map(|entry| entry.1));
        if self.targets.len() == first {
            self.targets.push(self.states() as u32);
            self.probabilities.push(T::one());
        }
        self.row_starts.push(self.targets.len() as u32);
    }

    pub fn states(&self) -> usize {
        self.row_starts.len() - 1
    }

    /// The number of entries that are not zero.
    pub fn entries(&self) -> usize {
        self.targets.len()
    }

    /// Where `state` leads, with the probabilities.
    #[inline]
    pub fn row(&self, state: usize) -> impl ExactSizeIterator<Item = (usize, &T)> + Clone {
        self.successors(state)
            .iter()
            .map(|&target| target as usize)
            .zip(&self.probabilities[self.span(state)])
    }

    #[inline]
    pub fn successors(&self, state: usize) -> &[u32] {
        &self.targets[self.span(state)]
    }

    /// The probability of one step, which may be zero.
    pub fn probability(&self, from: usize, to: usize) -> T {
        match self.successors(from).binary_search(&(to as u32)) {
            Ok(offset) => self.probabilities[self.span(from).start + offset].clone(),
            Err(_) => T::zero(),
        }
    }

    /// For each state in `from`, the probability of one step into `into`; elsewhere 0.
    pub fn flow(&self, from: &[bool], into: impl Fn(usize) -> bool) -> Vec<T> {
        let entering =
            |state| self.row(state).filter(|&(target, _)| into(target)).map(|entry| entry.1);
        (0..self.states())
            .map(|state| if from[state] { T::sum(entering(state)) } else { T::zero() })
            .collect()
    }

    /// The same chain in another kind of number.
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Chain<U> {
        Chain {
            row_starts: self.row_starts.clone(),
            targets: self.targets.clone(),
            probabilities: self.probabilities.iter().map(convert).collect(),
            entry_error: self.entry_error.max(ROUNDOFF),
        }
    }

    /// A mask over the states that is true for `members`.
    pub fn mask(&self, members: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut mask = vec![false; self.states()];
        for state in members {
            mask[state] = true;
        }
        mask
    }

    #[inline]
    fn span(&self, state: usize) -> std::ops::Range<usize> {
        self.row_starts[state] as usize..self.row_starts[state + 1] as usize
    }
}

/// The states for which `mask` is true, ascending.
pub(crate) fn members(mask: &[bool]) -> impl DoubleEndedIterator<Item = usize> + Clone {
    (0..mask.len()).filter(|&state| mask[state])
}

pub(crate) fn complement(mask: &[bool]) -> Vec<bool> {
    mask.iter().map(|member| !member).collect()
}
