//! Work on long vectors whose result does not depend on the number of threads.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

/// Bounds the roundings that a term of [`sum`] goes through, even in a sum of such sums.
pub(super) const SUM_ROUNDINGS: f64 = 64.0;
/// Fewer pieces take less time than starting a thread does.
const FEWEST_SHARED_PIECES: usize = 8;

/// Adds by halves, so that the error grows with the logarithm of the number of terms.
pub(super) fn sum(range: Range<usize>, term: &mut impl FnMut(usize) -> f64) -> f64 {
    if range.len() <= 16 {
        return range.fold(0.0, |sum, index| sum + term(index));
    }
    let middle = range.start + range.len() / 2;
    sum(range.start..middle, term) + sum(middle..range.end, term)
}

pub(super) fn sum_of(values: &[f64]) -> f64 {
    sum(0..values.len(), &mut |index| values[index])
}

/// Maps the pieces on all cores, and gives the results in order.
pub(super) fn map_pieces<P: Send, R: Send + Default>(
    pieces: impl ExactSizeIterator<Item = P> + Send,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    static CORES: OnceLock<usize> = OnceLock::new();
    let count = pieces.len();
    if count < FEWEST_SHARED_PIECES {
        return pieces.map(work).collect();
    }
    let cores = *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
    let mut results: Vec<R> = std::iter::repeat_with(R::default).take(count).collect();
    let waiting = Mutex::new(pieces.zip(&mut results));
    let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through = || {
        while let Some((piece, result)) = take() {
            *result = work(piece);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..cores.min(count / 4) {
            // Where no thread can be started, this one does all the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work_through);
        }
        work_through();
    });
    results
}
