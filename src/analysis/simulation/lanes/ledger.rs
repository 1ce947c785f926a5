//! From the lanes' wins to the tally.

use std::mem::replace;

use super::{LANES, ROUNDS};
use crate::analysis::simulation::game::Outcome;
use crate::analysis::simulation::tally::Tally;

/// The wins in [`ROUNDS`] rounds.
#[repr(C, align(64))]
pub(super) struct Log {
    /// For each round and lane, the winning seat counted from 1, or 0.
    pub winners: [[u8; LANES]; ROUNDS],
    /// `round * LANES + lane` for each win, ascending, with room for `list` to overshoot.
    wins: [u32; ROUNDS * LANES + 8],
    count: usize,
}

impl Log {
    pub fn new() -> Self {
        Self { winners: [[0; LANES]; ROUNDS], wins: [0; ROUNDS * LANES + 8], count: 0 }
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

/// Knows when each lane's game began, and which games count.
pub(super) struct Ledger<'a> {
    tally: &'a mut Tally,
    players: u64,
    /// The turns played by every lane, with those that follow a win in its round.
    now: u64,
    /// The turns played before each lane's game, or `SPARE`.
    began: [u64; LANES],
    unfinished: u64,
    /// The games of each short length in turns. One increment is cheaper than the tally's sums.
    games_of_length: [u32; 4096],
}

/// Marks a lane whose games are past the number asked for.
const SPARE: u64 = u64::MAX;

impl<'a> Ledger<'a> {
    pub fn new(games: u64, players: u64, tally: &'a mut Tally) -> Self {
        let began = std::array::from_fn(|lane| if (lane as u64) < games { 0 } else { SPARE });
        Self { tally, players, now: 0, began, unfinished: games, games_of_length: [0; 4096] }
    }

    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// The turns so far of the oldest game that counts.
    pub fn oldest_game(&self) -> u64 {
        self.began.iter().map(|began| self.now.saturating_sub(*began)).max().unwrap_or(0)
    }

    #[inline(never)]
    pub fn read(&mut self, log: &Log) {
        let wins = log.wins[..log.count].iter().map(|&win| win as usize % (ROUNDS * LANES));
        let (now, players) = (self.now, self.players);
        let round_began = |win: usize| now + (win / LANES) as u64 * players;
        let winner = |win: usize| u64::from(log.winners.as_flattened()[win]);
        if self.unfinished >= (log.count + LANES) as u64 {
            // Far from the block's end, as nearly always, every game counts.
            self.unfinished -= log.count as u64;
            for win in wins {
                let began = replace(&mut self.began[win % LANES], round_began(win) + players);
                self.count(round_began(win) + winner(win) - began);
            }
        } else {
            for win in wins {
                if let Some(began) = self.end_game(win % LANES, round_began(win) + players) {
                    self.count(round_began(win) + winner(win) - began);
                }
            }
        }
        self.now += ROUNDS as u64 * players;
    }

    pub fn end_without_winner(&mut self, lane: usize) {
        if self.end_game(lane, self.now).is_some() {
            self.tally.add(Outcome::Endless, 1);
        }
    }

    /// When the lane's game began, if it counts. Its next game counts if the other lanes cannot
    /// hold all that are unfinished.
    fn end_game(&mut self, lane: usize, now: u64) -> Option<u64> {
        (self.began[lane] != SPARE).then(|| {
            self.unfinished -= 1;
            let next = if self.unfinished >= LANES as u64 { now } else { SPARE };
            replace(&mut self.began[lane], next)
        })
    }

    #[inline(always)]
    fn count(&mut self, turns: u64) {
        match self.games_of_length.get_mut(turns as usize) {
            Some(games) => *games += 1,
            None => self.add_to_tally(turns, 1),
        }
    }

    #[cold]
    fn add_to_tally(&mut self, turns: u64, games: u32) {
        let seat = ((turns - 1) % self.players) as usize;
        self.tally.add(Outcome::Won { seat, round: turns.div_ceil(self.players) }, games.into());
    }

    pub fn close(mut self) {
        for (turns, games) in (0..).zip(self.games_of_length).filter(|(_, games)| *games > 0) {
            self.add_to_tally(turns, games);
        }
    }
}
