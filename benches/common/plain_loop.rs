//! The simulator that anyone would write first, written well: the yardstick for ours.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const GOAL: usize = 100;
const PLAYERS: usize = 4;

/// The mean rounds of four players with a `d6` on a board of 100 squares, finishing by `pass`.
///
/// It has every fair advantage: sizes known to the compiler, one table look-up a turn with no
/// bounds check, and a die from one multiplication of a fast generator's word.
pub fn mean_rounds(jumps: &[(u32, u32)], games: u64, seed: u64) -> f64 {
    let mut landing: [u8; 512] = std::array::from_fn(|square| square.min(GOAL) as u8);
    for &(from, to) in jumps {
        landing[from as usize] = to as u8;
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut wins = [0u64; PLAYERS];
    let mut rounds = 0u64;
    for _ in 0..games {
        let mut squares = [0u8; PLAYERS];
        'game: loop {
            rounds += 1;
            for (square, wins) in squares.iter_mut().zip(&mut wins) {
                let roll = 1 + (((random.next_u64() >> 32) * 6) >> 32) as usize;
                *square = landing[usize::from(*square) + roll];
                if usize::from(*square) == GOAL {
                    *wins += 1;
                    break 'game;
                }
            }
        }
    }
    std::hint::black_box(wins);
    rounds as f64 / games as f64
}
