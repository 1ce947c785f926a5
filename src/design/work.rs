//! Solving many variants of a board: what that costs, and doing it on every core.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use crate::board::Board;
use crate::error::Result;
use crate::progress::Task;

/// Work is counted in steps of very roughly a nanosecond, so this is a minute or two.
pub(super) const MAX_WORK: f64 = 1e11;

/// Larger solves run one at a time, so that they need the memory of one.
const MAX_WORK_SIDE_BY_SIDE: f64 = 1e9;

impl Board {
    /// The work of building and solving this game once, judged from its size alone.
    pub(super) fn solve_work(&self) -> f64 {
        let squares = self.square_count() as f64;
        let throws = self.throws.iter().map(Vec::len).sum::<usize>() as f64;
        let players = self.players() as f64;
        let extra_rolls = if self.roll_again.is_never() { 1.0 } else { 5.0 };
        let per_move = if self.tokens_interact() {
            300.0 * players * squares.powf(players - 1.0)
        } else if self.players() > 1 {
            200.0 + squares.min(20_000.0) / 4.0
        } else {
            // Long jumps fill in the factors, or slow the iteration down.
            60.0 + (self.jumps.len() as f64).min(2_000.0) / 5.0
        };
        30_000.0 + 2_000.0 * players + squares * throws * extra_rolls * per_move
    }
}

/// `solve` of every item, in order, or the first item's error. Each takes about `work`.
pub(super) fn solve_each<T: Sync, R: Send>(
    label: &'static str,
    items: &[T],
    work: f64,
    solve: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let task = Task::new(label, Some(items.len() as u64));
    let (next, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let take_turns = || {
        let mut solved = Vec::new();
        while !failed.load(Ordering::Relaxed) {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(result) = items.get(index).map(&solve) else { break };
            failed.fetch_or(result.is_err(), Ordering::Relaxed);
            solved.push((index, result));
            task.advance(1);
        }
        solved
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let threads = if work > MAX_WORK_SIDE_BY_SIDE { 1 } else { cores.min(items.len()) };
    let mut solved = thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_turns).ok();
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut solved = take_turns();
        for other in others {
            solved.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        solved
    });
    solved.sort_by_key(|(index, _)| *index);
    solved.into_iter().map(|(_, result)| result).collect()
}
