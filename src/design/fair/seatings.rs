//! Searching the ways to give each seat a starting square.

use crate::design::random::Random;
use crate::error::Result;
use crate::progress::Task;

/// For each seat, an index into the squares on offer.
pub(super) type Seating = Vec<usize>;

/// Gaps this close are equal but for rounding, and the seating that was found first stays.
const TIED: f64 = 1e-11;
/// The share of the budget for a search that cannot try everything.
const LOCAL_SHARE: f64 = 0.25;
/// The most tries of such a search for each pair of a seat and a square.
const MAX_TRIES_PER_PAIR: u64 = 5_000;

/// The best odds less the worst.
pub(super) fn gap(wins: &[f64]) -> f64 {
    let (worst, best) = (wins.iter())
        .fold((f64::INFINITY, 0.0_f64), |(worst, best), &win| (worst.min(win), best.max(win)));
    best - worst
}

/// A way to get the odds of a seating.
pub(super) trait SeatingOdds {
    /// The work that one search may take.
    const BUDGET: f64;

    /// The work of one seating.
    fn work(&self) -> f64;

    /// Fills `wins`. Once the gap is sure to exceed `cutoff`, it may stop with partial sums.
    fn odds(&mut self, seating: &[usize], cutoff: f64, wins: &mut [f64]) -> Result<()>;
}

pub(super) struct FairestSeating {
    pub seating: Seating,
    pub exhaustive: bool,
}

pub(super) fn can_try_all<S: SeatingOdds>(source: &S, choices: usize, players: usize) -> bool {
    choices == 1 || (choices as f64).powi(players as i32) * source.work() <= S::BUDGET
}

/// The seating with the least gap, or else the least that a local search finds.
pub(super) fn fairest<S: SeatingOdds>(
    source: &mut S,
    choices: usize,
    players: usize,
) -> Result<FairestSeating> {
    let exhaustive = can_try_all(source, choices, players);
    let tries = match exhaustive {
        true => (choices as u64).pow(players as u32),
        false => {
            let affordable = (LOCAL_SHARE * S::BUDGET / source.work()).max(2.0) as u64;
            affordable.min(MAX_TRIES_PER_PAIR * (players * choices) as u64)
        }
    };
    let mut search = SeatingSearch {
        batch: (1e6 / source.work()).max(1.0) as u64,
        source,
        choices,
        wins: vec![0.0; players],
        best: (vec![0; players], f64::INFINITY),
        tries_left: tries,
        task: Task::new("trying seatings", Some(tries)),
    };
    if exhaustive { search.try_all() } else { search.local_search() }?;
    Ok(FairestSeating { seating: search.best.0, exhaustive })
}

struct SeatingSearch<'a, S> {
    source: &'a mut S,
    choices: usize,
    wins: Vec<f64>,
    best: (Seating, f64),
    tries_left: u64,
    task: Task,
    /// Tries between reports of progress.
    batch: u64,
}

impl<S: SeatingOdds> SeatingSearch<'_, S> {
    fn try_one(&mut self, seating: &[usize], cutoff: f64) -> Result<()> {
        self.source.odds(seating, cutoff, &mut self.wins)?;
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
    fn local_search(&mut self) -> Result<()> {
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
