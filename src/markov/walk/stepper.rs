//! One step, `v <- v Q`, made fast.
//!
//! Most steps of a board go a few squares on, so most of `Q` lies on a few diagonals. Those are
//! stored densely and applied to a block of states at a time, which the compiler vectorises. A
//! jump is reached from several states in a row, which makes a short dot product. The other
//! entries are applied one by one. Only the range of states that holds probability is touched.

use std::cell::Cell;
use std::ops::Range;

use crate::markov::{Chain, members};

const BLOCK: usize = 16;
const RUN: usize = 8;
/// Diagonals further out than this are not looked for.
const FURTHEST_DIAGONAL: usize = 4_096;

/// What one step or leap moves, as probabilities.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StepFlow {
    pub finished: f64,
    pub lost: f64,
    /// What is live afterwards.
    pub live: f64,
    pub dropped: f64,
}

/// One diagonal's entries into a block, placed so that no load of them spans two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weights([f64; BLOCK]);

/// An entry off the dense diagonals.
#[derive(Clone, Copy)]
struct SparseEntry {
    from: u32,
    to: u32,
    probability: f64,
}

/// Entries into one state from states that are close together.
struct EntryRun {
    /// The first of the states that `probabilities` are for.
    from: u32,
    to: u32,
    probabilities: [f64; RUN],
}

pub(super) struct Stepper {
    states: usize,
    /// Zeros on both sides of a distribution, so that no diagonal reads outside it.
    margin: usize,
    /// For each dense diagonal, `margin + from - to`, descending.
    shifts: Vec<usize>,
    /// By block of targets, then by diagonal.
    weights: Vec<Weights>,
    /// Ascending by source.
    entries: Vec<SparseEntry>,
    /// Ascending by source.
    runs: Vec<EntryRun>,
    /// `(state, probability of finishing, probability of being lost)`.
    exits: Vec<(u32, f64, f64)>,
    max_terms: usize,
    /// The share of the live probability below which a state at the edge is dropped.
    negligible: Option<f64>,
    work: Cell<f64>,
    processor: pulp::Arch,
}

/// A distribution over the states, and the one before it.
#[derive(Clone)]
pub(super) struct Mass {
    now: PaddedVector,
    before: PaddedVector,
}

#[derive(Clone)]
struct PaddedVector {
    /// With margins. Zero outside `held`.
    values: Vec<f64>,
    held: Range<usize>,
}

impl Stepper {
    pub fn new(chain: &Chain, followed: &[bool], goal: &[bool], negligible: Option<f64>) -> Self {
        let states = chain.states();
        let reach = FURTHEST_DIAGONAL.min(states);
        let diagonal =
            |from: usize, to: usize| (from.abs_diff(to) <= reach).then(|| reach + from - to);
        let mut filled = vec![0; 2 * reach + 1];
        let mut terms = vec![0u32; states];
        for from in members(followed) {
            for (to, _) in chain.row(from).filter(|&(to, _)| followed[to]) {
                terms[to] += 1;
                diagonal(from, to).into_iter().for_each(|index| filled[index] += 1);
            }
        }
        let dense: Vec<usize> =
            (0..filled.len()).rev().filter(|&index| 4 * filled[index] >= states).collect();
        let slots = crate::markov::graph::renumbered(filled.len(), dense.iter().copied());
        let margin = dense.iter().map(|index| index.abs_diff(reach)).max().unwrap_or(0);
        let mut weights = vec![Weights([0.0; BLOCK]); states.div_ceil(BLOCK) * dense.len()];
        let (mut entries, mut exits) = (Vec::new(), Vec::new());
        for from in members(followed) {
            let (mut finishing, mut losing) = (0.0, 0.0);
            for (to, &probability) in chain.row(from) {
                match diagonal(from, to).map(|index| slots[index] as usize) {
                    _ if goal[to] => finishing += probability,
                    _ if !followed[to] => losing += probability,
                    Some(slot) if slot < dense.len() => {
                        weights[to / BLOCK * dense.len() + slot].0[to % BLOCK] = probability
                    }
                    _ => {
                        entries.push(SparseEntry { from: from as u32, to: to as u32, probability })
                    }
                }
            }
            if finishing + losing > 0.0 {
                exits.push((from as u32, finishing, losing));
            }
        }
        let (runs, entries) = gather_runs(entries);
        Self {
            runs,
            states,
            margin,
            shifts: dense.iter().map(|index| index + margin - reach).collect(),
            weights,
            entries,
            max_terms: exits.len().max(terms.into_iter().max().unwrap_or(0) as usize),
            exits,
            negligible,
            work: Cell::new(0.0),
            processor: pulp::Arch::new(),
        }
    }

    pub fn work(&self) -> f64 {
        self.work.get()
    }

    /// The most products that are added into one number in a step.
    pub fn max_terms(&self) -> usize {
        self.max_terms
    }

    pub fn mass_on(&self, state: usize, probability: f64) -> Mass {
        let before = PaddedVector {
            values: vec![0.0; self.states.next_multiple_of(BLOCK) + 2 * self.margin + RUN],
            held: 0..0,
        };
        let held = if self.negligible.is_some() { state..state + 1 } else { 0..self.states };
        let mut now = PaddedVector { held, ..before.clone() };
        now.values[self.margin + state] = probability;
        Mass { now, before }
    }

    /// The probability on each state.
    pub fn distribution<'m>(&self, mass: &'m Mass) -> &'m [f64] {
        &mass.now.values[self.margin..][..self.states]
    }

    /// The probability on each state, to be rewritten at will.
    pub fn spread_out<'m>(&self, mass: &'m mut Mass) -> &'m mut [f64] {
        mass.now.held = 0..self.states;
        &mut mass.now.values[self.margin..][..self.states]
    }

    /// The distribution before the latest step: its first state, and the values from there.
    pub fn origins<'m>(&self, mass: &'m Mass) -> (usize, &'m [f64]) {
        (mass.before.held.start, &mass.before.values[self.margin..][mass.before.held.clone()])
    }

    pub fn step(&self, mass: &mut Mass) -> StepFlow {
        std::mem::swap(&mut mass.now, &mut mass.before);
        self.processor.dispatch(VectorStep(self, mass))
    }

    #[inline(always)]
    fn advance(&self, from: &PaddedVector, to: &mut PaddedVector) -> StepFlow {
        let source = &from.values[self.margin..];
        let target = &mut to.values[self.margin..];
        let reached = from.held.start.saturating_sub(self.margin)
            ..(from.held.end + self.margin).min(self.states);
        let blocks = reached.start / BLOCK..reached.end.div_ceil(BLOCK);
        for stale in [
            to.held.start..to.held.end.min(reached.start),
            to.held.start.max(reached.end)..to.held.end,
        ] {
            target.get_mut(stale).into_iter().for_each(|values| values.fill(0.0));
        }
        self.apply_diagonals(&from.values, target, blocks.clone());
        let mut held = reached;
        let entries = self.within(&self.entries, &from.held, |entry| entry.from);
        for entry in entries {
            target[entry.to as usize] += entry.probability * source[entry.from as usize];
        }
        let runs =
            self.within(&self.runs, &(from.held.start.saturating_sub(RUN)..from.held.end), |run| {
                run.from
            });
        for run in runs {
            let values = &source[run.from as usize..][..RUN];
            let pair = |lane: usize| {
                run.probabilities[lane] * values[lane]
                    + run.probabilities[lane + 4] * values[lane + 4]
            };
            target[run.to as usize] += (pair(0) + pair(2)) + (pair(1) + pair(3));
        }
        let mut flow = StepFlow::default();
        for &(state, finishing, losing) in self.within(&self.exits, &from.held, |exit| exit.0) {
            flow.finished += finishing * source[state as usize];
            flow.lost += losing * source[state as usize];
        }
        if held.len() < self.states {
            for to in entries.iter().map(|entry| entry.to).chain(runs.iter().map(|run| run.to)) {
                held = held.start.min(to as usize)..held.end.max(to as usize + 1);
            }
        }
        flow.live = sum(&target[held.start / BLOCK * BLOCK..held.end.next_multiple_of(BLOCK)]);
        if let Some(share) = self.negligible {
            flow.dropped = trim(target, &mut held, share * flow.live);
        }
        to.held = held;
        self.work.set(
            self.work.get()
                + (blocks.len() * BLOCK * (self.shifts.len() + 1)
                    + 4 * entries.len()
                    + 12 * runs.len()
                    + 40) as f64,
        );
        flow
    }

    #[inline(always)]
    fn apply_diagonals(
        &self,
        source_with_margins: &[f64],
        target: &mut [f64],
        blocks: Range<usize>,
    ) {
        let count = self.shifts.len();
        for block in blocks {
            let mut sums = [0.0; BLOCK];
            for (shift, Weights(weights)) in self.shifts.iter().zip(&self.weights[block * count..])
            {
                let values = &source_with_margins[block * BLOCK + shift..][..BLOCK];
                for lane in 0..BLOCK {
                    sums[lane] += weights[lane] * values[lane];
                }
            }
            target[block * BLOCK..][..BLOCK].copy_from_slice(&sums);
        }
    }

    /// The items whose state is in `held`.
    #[inline(always)]
    fn within<'i, I>(
        &self,
        items: &'i [I],
        held: &Range<usize>,
        state: impl Fn(&I) -> u32,
    ) -> &'i [I] {
        if held.len() == self.states {
            return items;
        }
        let before = |limit: usize| items.partition_point(|item| (state(item) as usize) < limit);
        &items[before(held.start)..before(held.end)]
    }
}

/// A step, compiled for each width of vector. The width changes no rounding: the order of
/// operations is fixed, and none is fused. All that it calls must be inlined into it.
struct VectorStep<'a>(&'a Stepper, &'a mut Mass);

impl pulp::WithSimd for VectorStep<'_> {
    type Output = StepFlow;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> StepFlow {
        self.0.advance(&self.1.before, &mut self.1.now)
    }
}

/// Splits the entries into runs of three or more, and the rest.
fn gather_runs(mut entries: Vec<SparseEntry>) -> (Vec<EntryRun>, Vec<SparseEntry>) {
    entries.sort_unstable_by_key(|entry| u64::from(entry.to) << 32 | u64::from(entry.from));
    let (mut runs, mut singles, mut rest) = (Vec::new(), Vec::new(), entries.as_slice());
    while let [first, ..] = *rest {
        let in_run = |entry: &&SparseEntry| {
            entry.to == first.to && ((entry.from - first.from) as usize) < RUN
        };
        let run;
        (run, rest) = rest.split_at(rest.iter().take_while(in_run).count());
        if run.len() < 3 {
            singles.extend(run);
            continue;
        }
        let mut probabilities = [0.0; RUN];
        run.iter().for_each(|entry| {
            probabilities[(entry.from - first.from) as usize] = entry.probability
        });
        runs.push(EntryRun { from: first.from, to: first.to, probabilities });
    }
    runs.sort_by_key(|run| run.from);
    singles.sort_by_key(|entry: &SparseEntry| entry.from);
    (runs, singles)
}

/// The sum of a whole number of blocks.
#[inline(always)]
fn sum(values: &[f64]) -> f64 {
    let mut lanes = [0.0; BLOCK];
    for block in values.chunks_exact(BLOCK) {
        for lane in 0..BLOCK {
            lanes[lane] += block[lane];
        }
    }
    let quarter =
        |lane: usize| (lanes[lane] + lanes[lane + 4]) + (lanes[lane + 8] + lanes[lane + 12]);
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}

/// Narrows `held` past the values of at most `least` at its ends, and gives their sum.
#[inline(always)]
fn trim(values: &mut [f64], held: &mut Range<usize>, least: f64) -> f64 {
    let mut dropped = 0.0;
    while held.start < held.end && values[held.start] <= least {
        dropped += std::mem::take(&mut values[held.start]);
        held.start += 1;
    }
    while held.start < held.end && values[held.end - 1] <= least {
        held.end -= 1;
        dropped += std::mem::take(&mut values[held.end]);
    }
    dropped
}
