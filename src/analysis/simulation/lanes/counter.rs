//! From the lanes' wins to the sums.

use std::mem::replace;

use super::kernel::{LANES, ROUNDS, WinLog};
use crate::analysis::simulation::observer::GameEnd;
use crate::analysis::simulation::sums::SampleSums;

/// Turns the lanes' wins into game lengths, for as many games as were asked for.
pub(super) struct WinCounter<'a> {
    sums: &'a mut SampleSums,
    players: u64,
    /// The turns played by every lane, with those that follow a win in its round.
    now: u64,
    /// The turns played before each lane's game, or `SPARE`.
    began: [u64; LANES],
    unfinished: u64,
    /// The games of each short length in turns. One increment is cheaper than the sums.
    games_of_length: [u32; 4096],
}

/// Marks a lane whose games are past the number asked for.
const SPARE: u64 = u64::MAX;

impl<'a> WinCounter<'a> {
    pub fn new(games: u64, players: u64, sums: &'a mut SampleSums) -> Self {
        let began = std::array::from_fn(|lane| if (lane as u64) < games { 0 } else { SPARE });
        Self { sums, players, now: 0, began, unfinished: games, games_of_length: [0; 4096] }
    }

    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// The turns so far of the oldest game that counts.
    pub fn oldest_game(&self) -> u64 {
        self.began.iter().map(|began| self.now.saturating_sub(*began)).max().unwrap_or(0)
    }

    #[inline(never)]
    pub fn read(&mut self, log: &WinLog) {
        let wins = log.wins().iter().map(|&win| win as usize % (ROUNDS * LANES));
        let (now, players) = (self.now, self.players);
        let round_began = |win: usize| now + (win / LANES) as u64 * players;
        let winner = |win: usize| u64::from(log.winners.as_flattened()[win]);
        if self.unfinished >= (log.wins().len() + LANES) as u64 {
            // Far from the block's end, as nearly always, every game counts.
            self.unfinished -= log.wins().len() as u64;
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
            self.sums.add(GameEnd::Endless, 1);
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
            None => self.add_to_sums(turns, 1),
        }
    }

    #[cold]
    fn add_to_sums(&mut self, turns: u64, games: u32) {
        let seat = ((turns - 1) % self.players) as usize;
        self.sums.add(GameEnd::Won { seat, round: turns.div_ceil(self.players) }, games.into());
    }

    pub fn close(mut self) {
        for (turns, games) in (0..).zip(self.games_of_length).filter(|(_, games)| *games > 0) {
            self.add_to_sums(turns, games);
        }
    }
}
