//! Searching the ways to give each seat a starting square.

use super::gap;
use crate::design::Random;
use crate::error::Result;
use crate::progress::Task;

/// For each seat, an index into the squares on offer.
pub(super) type Seating = Vec<usize>;

/// Gaps this close are equal but for rounding, and the seating that was found first stays.
const TIED: f64 = 1e-11;
/// The share of the budget for a search that cannot try everything.
const LOCAL_SHARE: f64 = 0.25;
/// Nor does it take more tries than this for each pair of a seat and a square.
const LOCAL_SWEEPS: u64 = 5_000;

/// A way to get the odds of a seating.
pub(super) trait Judge {
    /// The work that one search may take.
    const BUDGET: f64;

    /// The work of one seating.
    fn work(&self) -> f64;

    /// Fills `wins`. It may stop short, with a gap above `enough`, once the true gap must be too.
    fn odds(&mut self, seating: &[usize], enough: f64, wins: &mut [f64]) -> Result<()>;
}

pub(super) struct Found {
    pub seating: Seating,
    pub exhaustive: bool,
}

pub(super) fn can_try_all<J: Judge>(judge: &J, choices: usize, players: usize) -> bool {
    choices == 1 || (choices as f64).powi(players as i32) * judge.work() <= J::BUDGET
}

/// The seating with the least gap, or else the least that a local search finds.
pub(super) fn fairest<J: Judge>(judge: &mut J, choices: usize, players: usize) -> Result<Found> {
    let exhaustive = can_try_all(judge, choices, players);
    let tries = match exhaustive {
        true => (choices as u64).pow(players as u32),
        false => {
            let affordable = (LOCAL_SHARE * J::BUDGET / judge.work()).max(2.0) as u64;
            affordable.min(LOCAL_SWEEPS * (players * choices) as u64)
        }
    };
    let mut search = Search {
        batch: (1e6 / judge.work()).max(1.0) as u64,
        judge,
        choices,
        wins: vec![0.0; players],
        best: (vec![0; players], f64::INFINITY),
        tries_left: tries,
        task: Task::new("trying seatings", Some(tries)),
    };
    if exhaustive { search.try_all() } else { search.wander() }?;
    Ok(Found { seating: search.best.0, exhaustive })
}

struct Search<'a, J> {
    judge: &'a mut J,
    choices: usize,
    wins: Vec<f64>,
    best: (Seating, f64),
    tries_left: u64,
    task: Task,
    /// Tries between reports of progress.
    batch: u64,
}

impl<J: Judge> Search<'_, J> {
    fn try_one(&mut self, seating: &[usize], enough: f64) -> Result<()> {
        self.judge.odds(seating, enough, &mut self.wins)?;
        let gap = gap(&self.wins);
        if gap < self.best.1 - TIED {
            self.best = (seating.to_vec(), gap);
        }
        self.tries_left -= 1;
        if self.tries_left.is_multiple_of(self.batch) {
            self.task.advance(self.batch);
        }
        Ok(())
    }

    /// Counts up from everyone on the first square, the last seat fastest.
    fn try_all(&mut self) -> Result<()> {
        let mut seating = self.best.0.clone();
        loop {
            self.try_one(&seating, self.best.1)?;
            let Some(seat) = seating.iter().rposition(|choice| choice + 1 < self.choices) else {
                return Ok(());
            };
            seating[seat] += 1;
            seating[seat + 1..].fill(0);
        }
    }

    /// Changes a seat or two at a time, and begins again from a level start when stuck. It descends
    /// on the variance of the odds, which every seat moves, where the gap depends on only two.
    fn wander(&mut self) -> Result<()> {
        let players = self.wins.len();
        let patience = 10 * players * self.choices;
        let mut random = Random::new(0);
        let mut seating = vec![0; players];
        let (mut current, mut least, mut stale) = (seating.clone(), f64::INFINITY, 0);
        while self.tries_left > 0 {
            self.try_one(&seating, f64::INFINITY)?;
            let mean = self.wins.iter().sum::<f64>() / players as f64;
            let variance = self.wins.iter().map(|win| (win - mean).powi(2)).sum();
            stale += 1;
            if variance < least {
                (current, least, stale) = (seating.clone(), variance, 0);
            }
            if stale > patience {
                seating.fill(random.below(self.choices));
                least = f64::INFINITY;
                continue;
            }
            seating.copy_from_slice(&current);
            for _ in 0..=random.below(2) {
                seating[random.below(players)] = random.below(self.choices);
            }
        }
        Ok(())
    }
}
