//! The search for jumps: a walk among the boards that are nearly on target.
//!
//! Each step takes one jump away and puts it where the mean comes nearest to the target. That soon
//! gives two or three digits. From then on every step offers thousands of new means close by, and
//! the walk goes on until one of them has all the digits. Where the screen is exact, it also places
//! two jumps at once, which offers some forty times as many means for a few times the work.

mod step;

use super::judge::Judge;
use super::limits::Layout;
use super::{Effort, Jump, Target};
use crate::board::Board;
use crate::design::Random;
use crate::error::{Error, Result};
use crate::progress::Task;

/// In one unit of the budget.
pub(super) const OPERATIONS: f64 = 1e9;
/// Of the budget, for each try at changing less once the target is hit.
const REFINING_SHARE: f64 = 0.15;
const MAX_FAILED_DRAWS: usize = 50;

/// How far a walk may stray from the board's own jumps.
#[derive(Clone, Copy)]
struct Freedom {
    changes: usize,
    /// Whether a jump may move only one of its ends.
    one_end: bool,
}

pub(super) struct Search<'a> {
    layout: &'a Layout<'a>,
    pub judge: Judge<'a>,
    target: Target,
    random: Random,
    budget: f64,
    /// The latest mean over its rating.
    scale: f64,
    /// Counts walks, so that each jump has its turn to be moved first.
    walks: usize,
    pub boards_screened: u64,
    task: Task,
    work_shown: u64,
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Board, layout: &'a Layout, target: Target, effort: Effort) -> Self {
        let budget = effort.budget * OPERATIONS;
        Self {
            layout,
            judge: Judge::new(board, target),
            target,
            random: Random::new(effort.seed),
            budget,
            scale: target.mean.value() / target.mean.roughly_rounds(board.players()),
            walks: 0,
            boards_screened: 0,
            task: Task::new("searching", Some(budget as u64)),
            work_shown: 0,
        }
    }

    /// A hit with the fewest changes that it finds, or else the nearest miss.
    pub fn run(&mut self) -> Result<Vec<Jump>> {
        let anything = Freedom { changes: usize::MAX, one_end: false };
        let Some(mut hit) = self.find(anything, 1.0, &[])? else {
            return self.judge.best()?.map(|best| best.jumps).ok_or_else(|| {
                Error::input("no way was found to fit so many ladders and chutes of these lengths")
                    .fix("ask for fewer with --ladders and --chutes, or widen --length")
            });
        };
        if self.layout.original().is_empty() {
            return Ok(hit);
        }
        while let changes @ 1.. = self.layout.changes(&hit) {
            let fewer = Freedom { changes: changes - 1, one_end: false };
            let Some(better) = self.find(fewer, REFINING_SHARE, &hit)? else { break };
            hit = better;
        }
        let gentler = Freedom { changes: self.layout.changes(&hit), one_end: true };
        Ok(self.find(gentler, REFINING_SHARE / 3.0, &[])?.unwrap_or(hit))
    }

    /// Walks until a board hits, or `share` of the budget is spent. Walks begin from the board's
    /// own jumps, or from an earlier `hit` with one change undone.
    fn find(&mut self, freedom: Freedom, share: f64, hit: &[Jump]) -> Result<Option<Vec<Jump>>> {
        let until = self.budget.min(self.judge.work + share * self.budget);
        let mut failed_draws = 0;
        loop {
            self.judge.work += self.draw_work();
            let begun = self.one_undone(hit).unwrap_or_else(|| self.layout.kept.clone());
            let drawn = self.layout.draw(begun, &mut self.random);
            match drawn.filter(|jumps| self.layout.changes(jumps) <= freedom.changes) {
                Some(jumps) => {
                    failed_draws = 0;
                    if let Some(hit) = self.walk(jumps, freedom, until)? {
                        return Ok(Some(hit));
                    }
                }
                None => failed_draws += 1,
            }
            let is_hopeless = freedom.changes == 0 || self.layout.is_frozen();
            if self.judge.work >= until || is_hopeless || failed_draws > MAX_FAILED_DRAWS {
                return Ok(None);
            }
        }
    }

    /// `hit` less one of its new jumps, half of the time.
    fn one_undone(&mut self, hit: &[Jump]) -> Option<Vec<Jump>> {
        let new: Vec<&Jump> = hit.iter().filter(|jump| !self.layout.is_original(**jump)).collect();
        let undone = *new.get(self.random.below(2 * new.len())).filter(|_| new.len() > 2)?;
        Some(hit.iter().copied().filter(|jump| jump != undone).collect())
    }

    fn walk(
        &mut self,
        jumps: Vec<Jump>,
        freedom: Freedom,
        until: f64,
    ) -> Result<Option<Vec<Jump>>> {
        let mut current = self.judge.try_out(jumps)?;
        let movable = freedom.changes.min(self.layout.count);
        let patience = (2 * movable * movable).min(300);
        let (mut nearest, mut stale) = (current.distance(), 0);
        self.walks += 1;
        let mut pick = self.walks;
        while !self.judge.is_hit(&current) {
            let options = self.removals(&current.jumps, freedom);
            if options.is_empty() || stale >= patience || self.judge.work >= until {
                return Ok(None);
            }
            let removal = options[pick % options.len()];
            pick = self.random.below(usize::MAX);
            current = self.step(current, removal, freedom)?;
            current = self.hit_with_a_pair(&current, freedom)?.unwrap_or(current);
            stale = if current.distance() < nearest { 0 } else { stale + 1 };
            nearest = nearest.min(current.distance());
            let work = self.judge.work as u64;
            self.task.advance(work - std::mem::replace(&mut self.work_shown, work));
        }
        Ok(Some(current.jumps))
    }

    /// The indices of the jumps that may be taken away. `None` adds one more.
    fn removals(&self, jumps: &[Jump], freedom: Freedom) -> Vec<Option<usize>> {
        let layout = self.layout;
        let may_change = layout.changes(jumps) < freedom.changes;
        let movable = |&index: &usize| {
            layout.kept.binary_search(&jumps[index]).is_err()
                && (may_change || !layout.is_original(jumps[index]))
        };
        let may_add =
            jumps.len() < layout.count && (may_change || jumps.len() < layout.original().len());
        (0..jumps.len()).filter(movable).map(Some).chain(may_add.then_some(None)).collect()
    }

    fn draw_work(&self) -> f64 {
        (20 * self.judge.independent.square_count() * self.layout.count) as f64
    }
}
