//! What the threads of one run share, and the limit on a game's length.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::error::Error;
use crate::progress::Task;
use crate::text::grouped;

/// The turns and extra rolls after which one game stops the whole run with an error.
pub(super) const MAX_STEPS: u64 = 250_000_000;

pub(super) struct RunState {
    task: Task,
    next_block: AtomicU64,
    failed: AtomicBool,
}

impl RunState {
    pub fn new(games: u64) -> Self {
        Self { task: Task::new("playing", Some(games)), next_block: 0.into(), failed: false.into() }
    }

    /// The number of a block that no other thread has.
    pub fn take_block(&self) -> u64 {
        self.next_block.fetch_add(1, Ordering::Relaxed)
    }

    /// Counts `games` more as played, and says whether the run goes on.
    pub fn report(&self, games: u64) -> bool {
        self.task.advance(games);
        !self.failed.load(Ordering::Relaxed)
    }

    /// Stops every thread at its next report.
    pub fn fail(&self) {
        self.failed.store(true, Ordering::Relaxed);
    }
}

/// The random numbers of one block. The seed is hashed so that near seeds share no block.
pub(super) fn stream(seed: u64, block: u64) -> Xoshiro256PlusPlus {
    let key = SplitMix64::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(key.wrapping_add(block))
}

/// The error for games that neither end nor can be proved endless in [`MAX_STEPS`].
pub(super) fn too_long() -> Error {
    Error::limit(format!(
        "these games are too long to play out: the limit is {} turns and extra rolls in one game",
        grouped(MAX_STEPS)
    ))
    .fix("ask for the exact odds and length, which need no game to be played")
}
