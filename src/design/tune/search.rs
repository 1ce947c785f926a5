//! The search for jumps: a walk among the boards that are nearly on target.
//!
//! Each step takes one jump away and puts it where the mean comes nearest to the target. That soon
//! gives two or three digits. From then on every step offers thousands of new means close by, and
//! the walk goes on until one of them has all the digits. Where the screen is exact, it also places
//! two jumps at once, which offers some forty times as many means for a few times the work.

use super::judge::{Judge, Trial};
use super::limits::Layout;
use super::screen::Screen;
use super::{Effort, Jump, Target, share_an_end};
use crate::board::Board;
use crate::design::Random;
use crate::error::{Error, Result};
use crate::progress::Task;

/// In one unit of the budget.
pub(super) const OPERATIONS: f64 = 1e9;
/// Of the budget, for each try at changing less once the target is hit.
const REFINING_SHARE: f64 = 0.15;
/// The walk takes any board this near the target, as a share of it.
const NEAR: f64 = 0.01;
/// A step rates jumps from at most this many squares.
const MOST_STARTS: usize = 200;
/// Boards that a step solves, where the screen is only a guide.
const GUIDED_TRIES: usize = 8;
/// The first jumps for which a step rates every second one.
const PAIRS: usize = 60;
const MOST_FAILED_DRAWS: usize = 50;

/// A jump to add, or none, with the rating that the board would then have.
type Rated = (Option<Jump>, f64);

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
                    if let Some(hit) = self.walk(jumps, freedom, until)? {
                        return Ok(Some(hit));
                    }
                }
                None => failed_draws += 1,
            }
            let is_hopeless = freedom.changes == 0 || self.layout.is_frozen();
            if self.judge.work >= until || is_hopeless || failed_draws > MOST_FAILED_DRAWS {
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

    /// The next board of the walk, which is `current` if none nearby will do.
    fn step(&mut self, current: Trial, removal: Option<usize>, freedom: Freedom) -> Result<Trial> {
        let mut rest = current.jumps.clone();
        let removed = removal.map(|index| rest.swap_remove(index));
        let board = self.judge.independent.with_jumps(&rest);
        let Some(screen) = self.screen(&board) else { return Ok(current) };
        let mut rated = self.rate(&screen, &rest, freedom);
        rated.retain(|(jump, _)| *jump != removed);
        let exact = Screen::is_exact(&self.judge.independent);
        let tries = if exact && self.target.p90_rounds.is_none() { 2 } else { GUIDED_TRIES };
        let (wanted, mut next) = (self.target.mean.value(), current);
        for tries_left in (0..tries).rev() {
            // Aiming a little off keeps the walk from going round in circles.
            let off = if tries_left == 0 { NEAR * self.random.signed().powi(3) } else { 0.0 };
            let Some((jump, rating)) = take_nearest(&mut rated, wanted * (1.0 + off) / self.scale)
            else {
                break;
            };
            self.judge.work += rated.len() as f64;
            let trial = self.judge.try_out(rest.iter().copied().chain(jump).collect())?;
            if self.judge.is_hit(&trial) {
                return Ok(trial);
            }
            if !exact && (trial.mean / rating).is_normal() && rating > 0.0 {
                self.scale = trial.mean / rating;
            }
            let is_near = trial.miss <= NEAR * wanted && trial.drag <= next.drag;
            if is_near || trial.distance() <= next.distance() {
                next = trial;
            }
        }
        Ok(next)
    }

    /// Places two jumps afresh. The first comes near the target, since weak second jumps are by far
    /// the most numerous.
    fn hit_with_a_pair(&mut self, current: &Trial, freedom: Freedom) -> Result<Option<Trial>> {
        let wanted = self.target.mean.value();
        let is_near = current.miss <= NEAR * wanted && current.drag == 0.0;
        if !is_near || self.judge.is_hit(current) || !Screen::is_exact(&self.judge.independent) {
            return Ok(None);
        }
        let Some(mut jumps) = self.room_for_two(current.jumps.clone(), freedom) else {
            return Ok(None);
        };
        let board = self.judge.independent.with_jumps(&jumps);
        let Some(screen) = self.screen(&board) else { return Ok(None) };
        let (aim, tolerance) = (wanted / self.scale, self.target.tolerance / self.scale);
        let firsts = nearest_few(self.rate(&screen, &jumps, freedom), aim);
        for first in firsts {
            jumps.push(first);
            let mut second = None;
            self.judge.work += 2.0 * (self.judge.independent.square_count() as f64).powi(2);
            self.rate_each(&screen.with(first), &jumps, freedom, |jump, rating| {
                if (rating - aim).abs() <= tolerance {
                    second = Some(jump);
                }
            });
            let both = second.map(|second| [&jumps[..], &[second]].concat());
            if let Some(both) = both.filter(|both| self.layout.changes(both) <= freedom.changes) {
                let trial = self.judge.try_out(both)?;
                if self.judge.is_hit(&trial) {
                    return Ok(Some(trial));
                }
            }
            jumps.pop();
        }
        Ok(None)
    }

    fn room_for_two(&mut self, mut jumps: Vec<Jump>, freedom: Freedom) -> Option<Vec<Jump>> {
        for _ in 0..2 {
            let options = self.removals(&jumps, freedom);
            if let Some(index) = options.get(self.random.below(options.len()))? {
                jumps.swap_remove(*index);
            }
        }
        let fits = jumps.len() + 2 <= self.layout.count && freedom.changes >= 2;
        fits.then_some(jumps)
    }

    /// `None` for a board that cannot be built or rated, which offers no step.
    fn screen<'b>(&mut self, board: &'b Result<Board>) -> Option<Screen<'b>> {
        let rules = &self.judge.independent;
        self.judge.work += screen_work(rules);
        Screen::new(board.as_ref().ok()?, self.target.mean.roughly_rounds(rules.players())).ok()
    }

    /// Every jump that may join `rest`, and no jump at all, each with its rating.
    fn rate(&mut self, screen: &Screen, rest: &[Jump], freedom: Freedom) -> Vec<Rated> {
        let mut rated = Vec::new();
        self.rate_each(screen, rest, freedom, |jump, rating| rated.push((Some(jump), rating)));
        if self.layout.is_complete(rest) && screen.traps.is_empty() && !freedom.one_end {
            rated.push((None, screen.rating()));
        }
        rated
    }

    fn rate_each(
        &mut self,
        screen: &Screen,
        rest: &[Jump],
        freedom: Freedom,
        mut visit: impl FnMut(Jump, f64),
    ) {
        let mut room = self.layout.room(rest);
        if room.starts.iter().any(|square| screen.traps.contains(square)) {
            room.starts.retain(|square| screen.traps.contains(square));
        }
        self.random.shuffle(&mut room.starts);
        room.starts.truncate(MOST_STARTS);
        let own = self.layout.original().iter().copied();
        let gone: Vec<Jump> = own.filter(|jump| freedom.one_end && !rest.contains(jump)).collect();
        let mut count = 0;
        screen.rate_all(&room, |jump, rating| {
            if !freedom.one_end || gone.iter().any(|&old| share_an_end(old, jump)) {
                count += 1;
                visit(jump, rating);
            }
        });
        self.boards_screened += count;
        self.judge.work += (6 * room.starts.len() * room.ends.len()) as f64;
    }

    fn draw_work(&self) -> f64 {
        (20 * self.judge.independent.square_count() * self.layout.count) as f64
    }
}

fn screen_work(board: &Board) -> f64 {
    let (squares, throws) = (board.square_count() as f64, board.throws_of(0).len() as f64);
    20_000.0 + squares * (squares * (40.0 + 3.0 * throws.min(squares)) + 60.0 * throws)
}

/// The [`PAIRS`] jumps rated nearest to `aim`, the nearest first.
fn nearest_few(mut rated: Vec<Rated>, aim: f64) -> Vec<Jump> {
    let by_nearness = |a: &Rated, b: &Rated| {
        (a.1 - aim).abs().total_cmp(&(b.1 - aim).abs()).then_with(|| a.0.cmp(&b.0))
    };
    if rated.len() > PAIRS {
        rated.select_nth_unstable_by(PAIRS, by_nearness);
        rated.truncate(PAIRS);
    }
    rated.sort_by(by_nearness);
    rated.into_iter().filter_map(|(jump, _)| jump).collect()
}

fn take_nearest(rated: &mut Vec<Rated>, aim: f64) -> Option<Rated> {
    let offs = rated.iter().map(|(_, rating)| (rating - aim).abs()).enumerate();
    let (nearest, _) = offs.reduce(|best, next| if next.1 < best.1 { next } else { best })?;
    Some(rated.swap_remove(nearest))
}
