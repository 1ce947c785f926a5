//! Many games side by side, for independent tokens that roll once a turn.
//!
//! Each of [`LANES`] lanes plays its own game, all a round at a time, and a lane whose game is won
//! begins another at once. Whether a game counts is settled before its first roll, and all that
//! count are played out, so short games are not favoured.
//!
//! There are two kernels. They read the same dice and give the same games.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod dice;
mod ledger;
mod moves;
#[cfg(target_arch = "x86_64")]
mod shuffle;

/// Stands in for the vector code on other processors.
#[cfg(not(target_arch = "x86_64"))]
mod avx2 {
    use super::{Board, Group, Kernel, dice, moves::Moves};

    pub enum Avx2 {}

    impl Avx2 {
        pub fn detect(_: &Board, _: &Moves, _: &[dice::Die]) -> Option<Self> {
            None
        }

        pub fn fill(&self, _: &dice::Die, _: &mut dice::Streams, _: &mut [Group]) {
            match *self {}
        }

        pub fn kernel(&self) -> Option<Box<dyn Kernel>> {
            match *self {}
        }
    }
}

use rand_xoshiro::Xoshiro256PlusPlus;

use super::endless::Hopeless;
use super::tally::Tally;
use super::{MAX_STEPS, Shared, too_long};
use crate::board::Board;
use crate::error::Result;
use avx2::Avx2;
use dice::{Die, Streams};
use ledger::{Ledger, Log};
use moves::{Moves, TableKernel};

pub(super) const LANES: usize = 128;
/// The rounds played between two readings of the log. Their dice fit the first-level cache.
const ROUNDS: usize = 32;

/// A byte for each of 64 lanes, on one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Group([u8; 64]);

/// A byte for each lane.
type Row = [Group; LANES / 64];
const ZEROS: Row = [Group([0; 64]); LANES / 64];

/// Fills in the sides that a seat throws.
type Thrower<'a> = dyn FnMut(usize, &mut [Row; ROUNDS]) + 'a;

/// Moves the tokens of every lane.
trait Kernel {
    /// Plays [`ROUNDS`] rounds, and writes down who won where and when.
    fn play(&mut self, throw: &mut Thrower, log: &mut Log);
    /// How far a token is from the start.
    fn distance(&self, seat: usize, lane: usize) -> u32;
    /// Puts a lane's tokens where a game begins.
    fn restart(&mut self, lane: usize);
}

/// A board made ready for the lanes.
pub(super) struct Lanes<'a> {
    board: &'a Board,
    /// One for each of the board's dice.
    dice: Vec<Die>,
    moves: Moves,
    avx2: Option<Avx2>,
}

impl<'a> Lanes<'a> {
    /// `None` where the rules, the dice or the board's size need one game at a time.
    pub fn new(board: &'a Board, allow_avx2: bool) -> Option<Self> {
        let winner_fits_byte = board.players() <= usize::from(u8::MAX);
        if board.tokens_interact() || !board.roll_again.is_never() || !winner_fits_byte {
            return None;
        }
        let dice: Vec<Die> =
            board.throws.iter().map(|throws| Die::new(throws)).collect::<Option<_>>()?;
        let moves = Moves::new(board, &dice)?;
        let avx2 = allow_avx2.then(|| Avx2::detect(board, &moves, &dice)).flatten();
        Some(Self { board, dice, moves, avx2 })
    }

    fn vector_kernel(&self) -> Option<Box<dyn Kernel + '_>> {
        self.avx2.as_ref()?.kernel()
    }

    pub fn method(&self) -> &'static str {
        if self.vector_kernel().is_some() { "AVX2 lanes" } else { "table lanes" }
    }

    /// A rough speed, for forecasts.
    pub fn steps_per_second(&self) -> f64 {
        if self.vector_kernel().is_some() { 8e9 } else { 1e9 }
    }

    /// Plays a block of games into the tally.
    pub fn play(
        &self,
        games: u64,
        random: Xoshiro256PlusPlus,
        hopeless: &Hopeless,
        tally: &mut Tally,
        shared: &Shared,
    ) -> Result<()> {
        let mut kernel = self
            .vector_kernel()
            .unwrap_or_else(|| Box::new(TableKernel::new(self.board, &self.moves)));
        let mut streams = Streams::new(random);
        let mut log = Log::new();
        let mut ledger = Ledger::new(games, self.board.players() as u64, tally);
        while ledger.unfinished() > 0 {
            let unfinished = ledger.unfinished();
            for _ in 0..64 {
                kernel.play(&mut |seat, rows| self.throw(seat, &mut streams, rows), &mut log);
                ledger.read(&log);
                if hopeless.can_hold_all {
                    self.end_hopeless_games(&mut *kernel, hopeless, &mut ledger);
                }
                if ledger.unfinished() == 0 {
                    break;
                }
            }
            if ledger.oldest_game() >= MAX_STEPS {
                return Err(too_long());
            }
            if !shared.report(unfinished - ledger.unfinished()) {
                break;
            }
        }
        ledger.close();
        Ok(())
    }

    fn throw(&self, seat: usize, streams: &mut Streams, rows: &mut [Row]) {
        let (die, groups) = (&self.dice[self.board.seats[seat].dice], rows.as_flattened_mut());
        match &self.avx2 {
            Some(avx2) => avx2.fill(die, streams, groups),
            None => die.fill(streams, groups),
        }
    }

    fn end_hopeless_games(
        &self,
        kernel: &mut dyn Kernel,
        hopeless: &Hopeless,
        ledger: &mut Ledger,
    ) {
        for lane in 0..LANES {
            let distances = (0..self.board.players()).map(|seat| kernel.distance(seat, lane));
            if hopeless.holds_all(distances) {
                kernel.restart(lane);
                ledger.end_without_winner(lane);
            }
        }
    }
}
