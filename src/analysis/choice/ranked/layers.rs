//! Interval iteration over the ranked positions, in layers of tokens home.
//!
//! Each position holds lower bounds on the mover's chances of winning and of losing. Both rise from
//! 0 and are rounded down, so the true chance always lies between the one and 1 less the other.
//!
//! No token leaves the goal, so a layer leads only to itself and to layers that are solved. It is
//! swept in fronts of equal progress, the furthest first, which leaves only the moves that lose
//! ground to iterate on. A front is computed whole before it is stored, so the result is the same
//! on any number of threads.

use std::ops::Range;

use super::rules::{Roll, Rules};
use super::sides::Sides;
use crate::markov::ROUNDOFF;
use crate::progress::Task;

/// The widest interval, whose middle is then within 1e-9.
const WIDTH: f64 = 1.9e-9;
/// A layer that needs more is better solved by elimination.
const MAX_SWEEPS: usize = 20_000;
/// Fewer pairs are not worth handing to another thread.
const PAIRS_PER_JOB: usize = 2048;
pub(super) const MAX_ROLLS: usize = 64;
/// Its chances, and its share of the front that is being computed.
pub(super) const BYTES_PER_POSITION: f64 = 16.5;

/// At least the mover's chance of winning, and at least that of losing.
pub(super) type Chances = [f64; 2];
/// With the high side to move, and with the low side.
type Pair = [Chances; 2];
/// For each roll, the best of the moves seen so far.
type BestByRoll = [Chances; MAX_ROLLS];
const NO_MOVE: Chances = [-1.0, 2.0];

/// Pairs of one row that are in the same front.
struct Run {
    high: usize,
    columns: Range<usize>,
}

/// What the intervals' widths come to after a sweep.
#[derive(Default)]
struct Widths {
    widest: f64,
    sum: f64,
}

/// The chances in every position, and the widest interval. `None` if play may never end from some
/// position, or lasts too long for iteration.
pub(super) fn solve(rules: &Rules, sides: &Sides) -> Option<(Vec<Chances>, f64)> {
    let mut values = vec![[0.0; 2]; 2 * sides.pairs];
    let (first_won, _) = sides.row(sides.all.len() - 1);
    values.as_chunks_mut().0[first_won..].fill([[1.0, 0.0], [0.0, 1.0]]);
    let task = Task::new("solving the game", Some(2 * first_won as u64));
    let (levels, mut widest) = (2 * rules.tokens - 1, 0.0);
    for high in (0..rules.tokens).rev() {
        for low in (0..=high).rev() {
            let fronts = fronts(sides, high, low);
            let mut layer = Layer { rules, sides, fronts, values: &mut values, fresh: Vec::new() };
            layer.must_end().then_some(())?;
            // Each level inherits the widths of those after it, and may add its own share.
            let width = WIDTH * (levels - high - low) as f64 / levels as f64;
            widest = layer.iterate(width, &task)?.max(widest);
        }
    }
    Some((values, widest))
}

/// The pairs with these numbers of tokens home, by their joint progress, the furthest first.
fn fronts(sides: &Sides, high_home: usize, low_home: usize) -> Vec<Vec<Run>> {
    let progress: Vec<usize> = sides.all.iter().map(|side| side.progress()).collect();
    let mut fronts: Vec<Vec<Run>> = Vec::new();
    fronts.resize_with(2 * progress.iter().max().unwrap_or(&0) + 1, Vec::new);
    for high in (0..sides.all.len()).filter(|&high| sides.all[high].home == high_home) {
        let (_, lows) = sides.row(high);
        let first_with = |home| lows.partition_point(|&low| sides.all[low as usize].home < home);
        let mut first = first_with(low_home);
        let in_layer = &lows[first..first_with(low_home + 1)];
        for run in in_layer.chunk_by(|&a, &b| progress[a as usize] == progress[b as usize]) {
            let columns = first..first + run.len();
            first = columns.end;
            fronts[progress[high] + progress[run[0] as usize]].push(Run { high, columns });
        }
    }
    fronts.into_iter().rev().filter(|front| !front.is_empty()).collect()
}

struct Layer<'a> {
    rules: &'a Rules,
    sides: &'a Sides,
    fronts: Vec<Vec<Run>>,
    values: &'a mut [Chances],
    /// The front that is being computed.
    fresh: Vec<Pair>,
}

impl Layer<'_> {
    /// Whether play leaves the layer, whatever both players choose. The positions where that is
    /// known are marked in `values`, which are 0 again afterwards.
    fn must_end(&mut self) -> bool {
        let (rolls, sides) = (&self.rules.rolls, self.sides);
        let mark = |values: &[Chances], _: &mut BestByRoll, mover, rival| {
            let is_marked = |position: usize| values[position] != [0.0; 2];
            let (mut moves, mut stalls) = (0u64, 0u64);
            sides.each_move(mover, rival, |roll, next, _| {
                moves |= 1 << roll;
                stalls |= u64::from(!is_marked(next)) << roll;
            });
            let passes =
                (0..rolls.len()).any(|roll| moves >> roll & 1 == 0 && !rolls[roll].repeats);
            let leaves = moves != stalls || (passes && is_marked(sides.position(rival, mover)));
            [if leaves { 0.5 } else { 0.0 }; 2]
        };
        let mut unmarked = f64::INFINITY;
        while unmarked > 0.0 {
            let left = self.sweep(|v, best, a, b| [mark(v, best, a, b), mark(v, best, b, a)]).sum;
            if left == std::mem::replace(&mut unmarked, left) {
                return false;
            }
        }
        self.sweep(|_, _, _, _| Pair::default());
        true
    }

    /// Sweeps until no interval is wider than `width`, and gives the widest.
    fn iterate(&mut self, width: f64, task: &Task) -> Option<f64> {
        let (rolls, sides) = (&self.rules.rolls[..], self.sides);
        let positions: usize = self.fronts.iter().flatten().map(|run| 2 * run.columns.len()).sum();
        let mut reported = 0;
        for _ in 0..MAX_SWEEPS {
            let Widths { widest, .. } = self.sweep(|values, best, high, low| {
                let high_moves = Outlook::of(rolls, sides, values, best, high, low);
                high_moves.with(&Outlook::of(rolls, sides, values, best, low, high), rolls.len())
            });
            // The digits come at an even rate.
            let done = (positions as f64 * (widest.max(width).ln() / width.ln())) as u64;
            task.advance(done.saturating_sub(reported));
            reported = reported.max(done);
            if widest <= width {
                return Some(widest);
            }
        }
        None
    }

    /// Replaces each pair by what `update` makes of the values and its high and low side.
    fn sweep(
        &mut self,
        update: impl Fn(&[Chances], &mut BestByRoll, usize, usize) -> Pair + Sync,
    ) -> Widths {
        let (sides, mut widths) = (self.sides, Widths::default());
        for front in &self.fronts {
            let pairs = front.iter().map(|run| run.columns.len()).sum();
            self.fresh.resize(pairs, Pair::default());
            let values = &*self.values;
            fill(sides, front, &mut self.fresh, &|best, high, low| update(values, best, high, low));
            let mut fresh = &self.fresh[..];
            for run in front {
                let (first, rest) = fresh.split_at(run.columns.len());
                let rank = sides.row(run.high).0 + run.columns.start;
                self.values[2 * rank..][..2 * first.len()].copy_from_slice(first.as_flattened());
                fresh = rest;
            }
            for [high, low] in &self.fresh {
                let [high, low] = [high, low].map(|[win, loss]| 1.0 - win - loss);
                widths.widest = higher(widths.widest, higher(high, low));
                widths.sum += high + low;
            }
        }
        widths
    }
}

/// Computes the pairs of `runs` into `fresh`, on several threads if there are many.
fn fill(
    sides: &Sides,
    runs: &[Run],
    fresh: &mut [Pair],
    update: &(impl Fn(&mut BestByRoll, usize, usize) -> Pair + Sync),
) {
    if fresh.len() > PAIRS_PER_JOB && runs.len() > 1 {
        let (left, right) = runs.split_at(runs.len() / 2);
        let halves = fresh.split_at_mut(left.iter().map(|run| run.columns.len()).sum());
        rayon::join(
            || fill(sides, left, halves.0, update),
            || fill(sides, right, halves.1, update),
        );
        return;
    }
    let (mut best, mut fresh) = ([NO_MOVE; MAX_ROLLS], fresh.iter_mut());
    for run in runs {
        for (&low, pair) in sides.row(run.high).1[run.columns.clone()].iter().zip(&mut fresh) {
            *pair = update(&mut best, run.high, low as usize);
        }
    }
}

/// What one roll holds for the mover.
#[derive(Default)]
struct Outlook {
    /// The chances of winning and of losing by way of a move.
    chances: Chances,
    /// The probability of having a move.
    moves: f64,
    /// The probability of having none, and losing the turn.
    passes: f64,
}

impl Outlook {
    /// `best` holds no move before and after.
    #[inline(always)]
    fn of(
        rolls: &[Roll],
        sides: &Sides,
        values: &[Chances],
        best: &mut BestByRoll,
        mover: usize,
        rival: usize,
    ) -> Self {
        sides.each_move(mover, rival, |roll, next, rolls_again| {
            let (after, best) = (&values[next], &mut best[usize::from(roll) % MAX_ROLLS]);
            best[0] = higher(best[0], after[usize::from(!rolls_again)]);
            best[1] = lower(best[1], after[usize::from(rolls_again)]);
        });
        let mut outlook = Self::default();
        for (roll, best) in rolls.iter().zip(best) {
            let [win, loss] = std::mem::replace(best, NO_MOVE);
            if win >= 0.0 {
                outlook.chances[0] += roll.probability * win;
                outlook.chances[1] += roll.probability * loss;
                outlook.moves += roll.probability;
            } else if !roll.repeats {
                outlook.passes += roll.probability;
            }
        }
        outlook
    }

    /// The chances of this player and of `rival`, with their passes to and fro summed exactly.
    #[inline(always)]
    fn with(&self, rival: &Self, rolls: usize) -> Pair {
        let someone_moves = self.moves * (rival.moves + rival.passes) + self.passes * rival.moves;
        let scale = (1.0 - (4 * rolls + 24) as f64 * ROUNDOFF) / someone_moves;
        let chances = |own: &Self, other: &Self| {
            let by_moving = own.chances.map(|chance| chance * (other.moves + other.passes));
            [0, 1].map(|end| (by_moving[end] + own.passes * other.chances[1 - end]) * scale)
        };
        [chances(self, rival), chances(rival, self)]
    }
}

/// Unlike `f64::max`, this is one instruction. No chance is ever NaN.
#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lower(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
