//! Work on long vectors whose result does not depend on the number of threads.

use std::ops::Range;

use rayon::prelude::*;

/// Bounds the roundings that a term of [`sum`] goes through, even in a sum of such sums.
pub(crate) const SUM_ROUNDINGS: f64 = 64.0;
/// Fewer pieces take less time than handing them to other threads does.
const FEWEST_SHARED_PIECES: usize = 8;

/// Adds by halves, so that the error grows with the logarithm of the number of terms.
pub(super) fn sum(range: Range<usize>, term: &mut impl FnMut(usize) -> f64) -> f64 {
    if range.len() <= 16 {
        return range.fold(0.0, |sum, index| sum + term(index));
    }
    let middle = range.start + range.len() / 2;
    sum(range.start..middle, term) + sum(middle..range.end, term)
}

pub(crate) fn sum_of(values: &[f64]) -> f64 {
    sum(0..values.len(), &mut |index| values[index])
}

/// Maps the pieces on all cores, and gives the results in order.
pub(super) fn map_pieces<P: Send, R: Send>(
    pieces: impl ExactSizeIterator<Item = P>,
    work: impl Fn(P) -> R + Sync + Send,
) -> Vec<R> {
    if pieces.len() < FEWEST_SHARED_PIECES {
        return pieces.map(work).collect();
    }
    pieces.collect::<Vec<P>>().into_par_iter().map(work).collect()
}
