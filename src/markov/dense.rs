//! Elimination without subtraction on a dense matrix, in blocks.
//!
//! Every update is a sum of products of numbers that are not negative, so a matrix product may do
//! it in any order and each entry still keeps its digits. Cost: `n^3 / 3` multiplications.
//!
//! Accuracy: eliminating one state rounds each remaining entry about six times, and changing `m`
//! rows by a relative `e` changes a solution by `2me` at most (O'Cinneide, 1993).

use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView1, ArrayViewMut2, Axis, s};

use super::chain::Chain;
use super::scalar::ROUNDOFF;
use crate::progress::Task;

/// States that are eliminated between two matrix products.
pub(super) const BLOCK: usize = 64;

/// Eliminates the first `count` states of `matrix` in place, and gives their pivots.
///
/// Afterwards their rows say, right of the diagonal, where each leads once it leaves for good, and
/// the other rows and columns hold the censored chain. The diagonal is never read. Columns past the
/// square are right sides, such as the time that a step takes.
pub(super) fn eliminate(matrix: &mut Array2<f64>, count: usize, task: &Task) -> Vec<f64> {
    let mut pivots = Vec::with_capacity(count);
    for first in (0..count).step_by(BLOCK) {
        let size = BLOCK.min(count - first);
        let rest = matrix.slice_mut(s![first.., first..]);
        let states = rest.nrows();
        let (mut block, below) = rest.split_at(Axis(0), size);
        pivots.extend((0..size).map(|own| eliminate_in_block(block.view_mut(), own, states)));
        let (mut weights, mut censored) = below.split_at(Axis(1), size);
        // Transposed, the weights on one state lie side by side.
        let mut by_state = weights.t().as_standard_layout().into_owned();
        for own in 0..size {
            let (done, mut later) = by_state.view_mut().split_at(Axis(0), own + 1);
            for (mut row, &share) in
                later.rows_mut().into_iter().zip(block.slice(s![own, own + 1..]))
            {
                row.scaled_add(share, &done.row(own));
            }
        }
        weights.assign(&by_state.t());
        general_mat_mul(1.0, &by_state.t(), &block.slice(s![.., size..]), 1.0, &mut censored);
        task.advance(size as u64);
    }
    pivots
}

/// Eliminates row `own` from the later rows of `block`, and gives its pivot.
fn eliminate_in_block(block: ArrayViewMut2<f64>, own: usize, states: usize) -> f64 {
    let (mut done, mut later) = block.split_at(Axis(0), own + 1);
    let pivot = compensated_sum(done.slice(s![own, own + 1..states]));
    let mut shares = done.slice_mut(s![own, own + 1..]);
    shares /= pivot;
    for mut row in later.rows_mut() {
        let weight = row[own];
        row.slice_mut(s![own + 1..]).scaled_add(weight, &shares);
    }
    pivot
}

/// Kahan's sum, whose error is two roundings however many terms there are.
fn compensated_sum(terms: ArrayView1<f64>) -> f64 {
    let add = |(sum, excess): (f64, f64), term: &f64| {
        let next = sum + (term - excess);
        (next, (next - sum) - (term - excess))
    };
    terms.iter().fold((0.0, 0.0), add).0
}

/// Bounds the relative error of a solution for `states` of the states of `chain`.
pub(super) fn error_bound(chain: &Chain, states: usize) -> f64 {
    let states = states as f64;
    (8.0 * states * states * ROUNDOFF + 2.0 * states * chain.entry_error).exp_m1()
}

/// A multiple of the stationary distribution of an irreducible chain.
pub(super) fn stationary_weights(chain: &Chain) -> Vec<f64> {
    let last = chain.states() - 1;
    let mut matrix = chain.matrix().to_dense();
    let pivots = eliminate(&mut matrix, last, &Task::new("eliminating states", Some(last as u64)));
    let mut weights = Array1::zeros(last + 1);
    for state in (0..=last).rev() {
        let weight = pivots.get(state).map_or(1.0, |pivot| weights[state] / pivot);
        weights[state] = weight;
        weights.slice_mut(s![..state]).scaled_add(weight, &matrix.slice(s![state, ..state]));
    }
    weights.to_vec()
}
