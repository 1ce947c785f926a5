//! What to change on a board: the effect of each jump, sweeps, fair starts and tuning.

pub(crate) mod compare;
pub(crate) mod effects;
pub(crate) mod fair;
#[cfg(feature = "report")]
pub(crate) mod overview;
pub(crate) mod range;
pub(crate) mod sweep;
pub(crate) mod tune;
mod uses;
mod work;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::board::{Board, Occupied};

impl Board {
    /// The same game with tokens that pass each other by. It may guide a search, but no figure of
    /// it is ever reported.
    fn ignoring_meetings(&self) -> Board {
        let mut board = self.clone();
        if self.tokens_interact() {
            board.occupied = Occupied::Share;
            board.hold.clear();
        }
        board
    }
}

/// A search's choices, which are the same for a seed on every machine.
struct Random(Xoshiro256PlusPlus);

impl Random {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From 0 up to `count`, which is left out.
    fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// Between -1 and 1.
    fn signed(&mut self) -> f64 {
        self.0.next_u64() as i64 as f64 / i64::MAX as f64
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
