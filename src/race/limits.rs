//! How much work a race may take.

use crate::error::{Cause, Error, Result};
use crate::markov::walk::{MAX_STEPPING_OPS, PreparedChain};
use crate::text::grouped;

/// The max_rounds states and rounds of a race whose odds take the quick route.
pub(crate) const MAX_QUICK_STATES: usize = 500;
pub(super) const MAX_QUICK_ROUNDS: f64 = 1_000.0;
const MAX_SAMPLES: usize = 20_000_000;

/// Refuses a race that needs at least `rounds` rounds of `entries` multiplications each.
pub(crate) fn check_planned_work(rounds: f64, entries: f64) -> Result<()> {
    if rounds * entries > MAX_STEPPING_OPS { Err(too_much_work()) } else { Ok(()) }
}

/// Stops a race that has used up its work, or has too many `samples` to keep.
pub(super) fn check_work(chains: &[PreparedChain], samples: usize) -> Result<()> {
    let work: f64 = chains.iter().map(PreparedChain::work).sum();
    if work > MAX_STEPPING_OPS || samples > MAX_SAMPLES { Err(too_much_work()) } else { Ok(()) }
}

fn too_much_work() -> Error {
    Error::new(Cause::TooManyRounds, format!(
        "following this game round by round is past the limit of {MAX_STEPPING_OPS:e} operations or {} rows",
        grouped(MAX_SAMPLES as u64)
    ))
    .fix("one player's mean and spread need no rounds: ask for those alone")
}
