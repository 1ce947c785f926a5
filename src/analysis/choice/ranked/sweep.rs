//! Gauss-Seidel sweeps over one layer, row by row, the furthest sides first.
//!
//! That order leaves only the moves that set the high side back to iterate on, and reads memory in
//! a few streams. Rows of equal progress form a front. They are computed side by side and stored
//! together, so the result is the same on any number of threads.

use std::ops::Range;

use super::outlook::{BestByRoll, BothMovers, Chances, Pick, UNSEEN, Values, higher};
use super::rules::MAX_ROLLS;
use super::sides::Sides;

/// Fewer pairs are not worth handing to another thread.
const PAIRS_PER_JOB: usize = 2048;
/// More would push a front out of the cache before it is stored.
pub(super) const ROWS_PER_FRONT: usize = 64;

/// The pairs of one row that are in the layer.
#[derive(Clone)]
struct RowRun {
    high: usize,
    columns: Range<usize>,
}

/// What a sweep leaves.
#[derive(Default)]
pub(super) struct SweepResult {
    /// Of the intervals between the chance of winning and 1 less that of losing.
    pub widest: f64,
    pub total_width: f64,
    /// The most that any chance rose, and the most that any fell.
    pub rise: f64,
    pub fall: f64,
}

/// One pair, as an update sees it.
pub(super) struct PairView<'a> {
    pub values: Values<'a>,
    pub high: usize,
    pub low: usize,
    /// The high side's move for each roll, and then the low side's. They last between sweeps.
    pub picks: &'a mut [Pick],
    pub best: &'a mut BestByRoll,
}

/// The pairs in which each side has a given number of tokens home.
pub(super) struct Layer<'a> {
    sides: &'a Sides,
    values: &'a mut [Chances],
    fronts: Vec<Vec<RowRun>>,
    picks: Vec<Pick>,
    picks_per_pair: usize,
    /// The front that is being computed.
    fresh: Vec<BothMovers>,
}

impl<'a> Layer<'a> {
    pub fn new(
        sides: &'a Sides,
        values: &'a mut [Chances],
        home: [usize; 2],
        rolls: usize,
    ) -> Self {
        let fronts = fronts(sides, home[0], home[1]);
        let picks = vec![0; 2 * rolls * fronts.iter().map(|front| pairs(front)).sum::<usize>()];
        Self { sides, values, fronts, picks, picks_per_pair: 2 * rolls, fresh: Vec::new() }
    }

    pub fn positions(&self) -> usize {
        2 * self.picks.len() / self.picks_per_pair
    }

    /// Replaces each pair by what `update` makes of it.
    pub fn sweep(&mut self, update: impl Fn(PairView) -> BothMovers + Sync) -> SweepResult {
        let (mut swept, mut first_pick) = (SweepResult::default(), 0);
        for front in &self.fronts {
            self.fresh.resize(pairs(front), BothMovers::default());
            let picks = &mut self.picks[first_pick..][..self.fresh.len() * self.picks_per_pair];
            first_pick += picks.len();
            fill(self.sides, self.values, front, &mut self.fresh, picks, &update);
            let mut fresh = self.fresh.as_flattened();
            for run in front {
                let (of_run, rest) = fresh.split_at(2 * run.columns.len());
                let rank = self.sides.row(run.high).0 + run.columns.start;
                swept.store(&mut self.values[2 * rank..], of_run);
                fresh = rest;
            }
        }
        swept
    }
}

impl SweepResult {
    fn store(&mut self, values: &mut [Chances], fresh: &[Chances]) {
        for (old, &[win, loss]) in values.iter_mut().zip(fresh) {
            self.rise = higher(self.rise, higher(win - old[0], loss - old[1]));
            self.fall = higher(self.fall, higher(old[0] - win, old[1] - loss));
            self.widest = higher(self.widest, 1.0 - win - loss);
            self.total_width += 1.0 - win - loss;
            *old = [win, loss];
        }
    }

    pub fn change(&self) -> f64 {
        self.rise.max(self.fall)
    }
}

fn pairs(runs: &[RowRun]) -> usize {
    runs.iter().map(|run| run.columns.len()).sum()
}

/// The rows of a layer, by the progress of their high side, the furthest first.
fn fronts(sides: &Sides, high_home: usize, low_home: usize) -> Vec<Vec<RowRun>> {
    let run = |high: usize| {
        let lows = sides.row(high).1;
        let first_with = |home| lows.partition_point(|&low| sides.all[low as usize].home < home);
        RowRun { high, columns: first_with(low_home)..first_with(low_home + 1) }
    };
    let highs = (0..sides.all.len()).rev().filter(|&high| sides.all[high].home == high_home);
    let runs: Vec<RowRun> = highs.map(run).collect();
    let progress = |run: &RowRun| sides.all[run.high].progress();
    let level = runs.chunk_by(|a, b| progress(a) == progress(b));
    level.flat_map(|runs| runs.chunks(ROWS_PER_FRONT)).map(<[RowRun]>::to_vec).collect()
}

/// Computes the pairs of `runs` into `fresh`, on several threads if there are many.
fn fill(
    sides: &Sides,
    values: &[Chances],
    runs: &[RowRun],
    fresh: &mut [BothMovers],
    picks: &mut [Pick],
    update: &(impl Fn(PairView) -> BothMovers + Sync),
) {
    let picks_per_pair = picks.len() / fresh.len();
    if fresh.len() > PAIRS_PER_JOB && runs.len() > 1 {
        let runs = runs.split_at(runs.len() / 2);
        let fresh = fresh.split_at_mut(pairs(runs.0));
        let picks = picks.split_at_mut(fresh.0.len() * picks_per_pair);
        rayon::join(
            || fill(sides, values, runs.0, fresh.0, picks.0, update),
            || fill(sides, values, runs.1, fresh.1, picks.1, update),
        );
        return;
    }
    let (mut best, mut done) = ([UNSEEN; MAX_ROLLS], 0);
    for &RowRun { high, ref columns } in runs {
        let (first_rank, lows) = sides.row(high);
        let (first, row) = (2 * (first_rank + columns.start), &mut fresh[done..][..columns.len()]);
        row.as_flattened_mut().copy_from_slice(&values[first..][..2 * columns.len()]);
        for (column, &low) in lows[columns.clone()].iter().enumerate().rev() {
            let values = Values { stored: values, row: row.as_flattened(), first };
            let picks = &mut picks[(done + column) * picks_per_pair..][..picks_per_pair];
            row[column] =
                update(PairView { values, high, low: low as usize, picks, best: &mut best });
        }
        done += columns.len();
    }
}
