//! Modified policy iteration (Puterman and Shin, 1978) in layers of tokens home, with a proof.
//!
//! No token leaves the goal, so a layer leads only to itself and to layers that are solved. Each
//! position holds the mover's chances of winning and of losing, and every update lowers both by a
//! small margin. After a sweep with the best moves in which none fell by more than that margin,
//! `x <= T x` holds for the Bellman operator `T`. Since play must end, both are then lower bounds,
//! and the true chance lies between the one and 1 less the other.

use super::outlook::{Chances, Outlook, Values};
use super::rules::{Roll, Rules};
use super::sides::Sides;
use super::sweep::{Layer, PairView, SweepResult};
use crate::progress::Task;

/// The widest interval, whose middle is then within 1e-9.
const WIDTH: f64 = 1.9e-9;
/// An interval is about twice the margin for each roll in the layer. This is the first guess.
const MARGINS_PER_WIDTH: f64 = 128.0;
/// A layer that needs more sweeps with the best moves is better solved by elimination.
const MAX_ROUNDS: usize = 5000;
/// Keeping both players' moves need not converge, so only the first rounds do it.
const QUICK_ROUNDS: usize = 100;
/// Moves are kept for at most so many sweeps, or until the change has shrunk by this factor.
const KEPT_SWEEPS: usize = 30;
const KEPT_SHRINKAGE: f64 = 0.01;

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
            let mut layer = Layer::new(sides, &mut values, [high, low], rules.rolls.len());
            must_end(&mut layer, &rules.rolls, sides).then_some(())?;
            // Each level inherits the widths of those after it, and may add its own share.
            let share = WIDTH / levels as f64;
            let width = share * (levels - high - low) as f64;
            widest = iterate(&mut layer, &rules.rolls, sides, [share, width], &task)?.max(widest);
        }
    }
    Some((values, widest))
}

/// Whether play leaves the layer, whatever both players choose. The positions where that is known
/// are marked with even chances, from which iteration then starts.
fn must_end(layer: &mut Layer, rolls: &[Roll], sides: &Sides) -> bool {
    let mark = |values: Values, mover, rival| {
        let is_marked = |position: usize| *values.get(position) != [0.0; 2];
        let (mut moves, mut stalls) = (0u64, 0u64);
        sides.each_move(mover, rival, |roll, next, _| {
            moves |= 1 << roll;
            stalls |= u64::from(!is_marked(next)) << roll;
        });
        let passes = (0..rolls.len()).any(|roll| moves >> roll & 1 == 0 && !rolls[roll].repeats);
        let leaves = moves != stalls || (passes && is_marked(sides.position(rival, mover)));
        [if leaves { 0.5 } else { 0.0 }; 2]
    };
    let mut unmarked = f64::INFINITY;
    while unmarked > 0.0 {
        let both =
            |at: PairView| [mark(at.values, at.high, at.low), mark(at.values, at.low, at.high)];
        let left = layer.sweep(both).total_width;
        if left == std::mem::replace(&mut unmarked, left) {
            return false;
        }
    }
    true
}

/// Proves intervals of at most `width`, of which `share` is the layer's own, and gives the widest.
fn iterate(
    layer: &mut Layer,
    rolls: &[Roll],
    sides: &Sides,
    [share, width]: [f64; 2],
    task: &Task,
) -> Option<f64> {
    let (mut margin, mut reported) = (share / MARGINS_PER_WIDTH, 0);
    for round in 0..MAX_ROUNDS {
        let swept = sweep_at_best(layer, rolls, sides, margin);
        if swept.fall <= 0.99 * margin && swept.widest <= width {
            task.advance(layer.positions() as u64 - reported);
            return Some(swept.widest);
        }
        // Convergence is geometric, so progress is the logarithm of the change.
        let digits = (swept.change().ln() / margin.ln()).min(1.0);
        let done = reported.max((layer.positions() as f64 * digits) as u64);
        task.advance(done - std::mem::replace(&mut reported, done));
        if swept.change() <= margin {
            margin /= 4.0;
        }
        let enough = (KEPT_SHRINKAGE * swept.change()).max(margin / 2.0);
        for _ in (0..KEPT_SWEEPS).filter(|_| round < QUICK_ROUNDS && swept.change() > 4.0 * margin)
        {
            if sweep_as_picked(layer, rolls, margin).change() <= enough {
                break;
            }
        }
    }
    None
}

fn sweep_at_best(layer: &mut Layer, rolls: &[Roll], sides: &Sides, margin: f64) -> SweepResult {
    layer.sweep(|PairView { values, high, low, picks, best }| {
        let picks = picks.split_at_mut(rolls.len());
        let of_high = Outlook::at_best(rolls, sides, values, (best, picks.0), [high, low]);
        let of_low = Outlook::at_best(rolls, sides, values, (best, picks.1), [low, high]);
        of_high.with(&of_low, rolls.len(), margin)
    })
}

/// Several times quicker, since it ranks no position.
fn sweep_as_picked(layer: &mut Layer, rolls: &[Roll], margin: f64) -> SweepResult {
    layer.sweep(|PairView { values, picks, .. }| {
        let picks = picks.split_at(rolls.len());
        let of_high = Outlook::as_picked(rolls, values, picks.0);
        of_high.with(&Outlook::as_picked(rolls, values, picks.1), rolls.len(), margin)
    })
}
