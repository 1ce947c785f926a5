//! What the two kernels have in common.

/// The games that are played side by side.
pub(crate) const LANES: usize = 128;
/// The rounds played between two readings of the log. Their dice fit the first-level cache.
pub(super) const ROUNDS: usize = 32;

/// A byte for each of 64 lanes, on one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Group(pub [u8; 64]);

/// A byte for each lane.
pub(super) type LaneRow = [Group; LANES / 64];
pub(super) const ZEROS: LaneRow = [Group([0; 64]); LANES / 64];

/// Fills in the sides that a seat throws.
pub(super) type Thrower<'a> = dyn FnMut(usize, &mut [LaneRow; ROUNDS]) + 'a;

/// Moves the tokens of every lane.
pub(super) trait Kernel {
    /// Plays [`ROUNDS`] rounds, and writes down who won where and when.
    fn play(&mut self, throw: &mut Thrower, log: &mut WinLog);
    /// How far a token is from the start.
    fn distance(&self, seat: usize, lane: usize) -> u32;
    /// Puts a lane's tokens where a game begins.
    fn restart(&mut self, lane: usize);
}

/// The wins in [`ROUNDS`] rounds.
#[repr(C, align(64))]
pub(super) struct WinLog {
    /// For each round and lane, the winning seat counted from 1, or 0.
    pub winners: [[u8; LANES]; ROUNDS],
    /// `round * LANES + lane` for each win, ascending, with room for `list` to overshoot.
    wins: [u32; ROUNDS * LANES + 8],
    count: usize,
}

impl WinLog {
    pub fn new() -> Self {
        Self { winners: [[0; LANES]; ROUNDS], wins: [0; ROUNDS * LANES + 8], count: 0 }
    }

    /// `round * LANES + lane` for each win, ascending.
    #[inline(always)]
    pub fn wins(&self) -> &[u32] {
        &self.wins[..self.count]
    }

    /// Lists the wins, given a bit for each byte of `winners` that is not 0.
    #[inline(always)]
    pub fn list(&mut self, won: &[[u64; LANES / 64]; ROUNDS]) {
        let mut count = 0;
        for (group, &(mut bits)) in won.as_flattened().iter().enumerate() {
            let mut next = count;
            count += bits.count_ones() as usize;
            // Writing eight, needed or not, spares a branch that could not be predicted.
            loop {
                for win in &mut self.wins[next..next + 8] {
                    *win = 64 * group as u32 + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                next += 8;
                if bits == 0 {
                    break;
                }
            }
        }
        self.count = count;
    }
}
