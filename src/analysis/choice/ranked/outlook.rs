//! One step of the Bellman operator, on lower bounds for the chances of winning and of losing.

use super::rules::{MAX_ROLLS, Roll};
use super::sides::Sides;
use crate::markov::ROUNDOFF;

/// At least the mover's chance of winning, and at least that of losing.
pub(super) type Chances = [f64; 2];
/// With the high side to move, and with the low side.
pub(super) type BothMovers = [Chances; 2];
/// For each roll, the best of the moves seen so far.
pub(super) type BestByRoll = [Chances; MAX_ROLLS];
pub(super) const UNSEEN: Chances = [-1.0, 2.0];

/// A move as twice the position after it, and one more if the mover rolls again.
pub(super) type Pick = u32;
const NO_MOVE: Pick = Pick::MAX;

/// The chances in every position, where those of one row are newer than the stored ones.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub stored: &'a [Chances],
    pub row: &'a [Chances],
    /// The row's first position.
    pub first: usize,
}

impl<'a> Values<'a> {
    #[inline(always)]
    pub fn get(self, position: usize) -> &'a Chances {
        self.row.get(position.wrapping_sub(self.first)).unwrap_or_else(|| &self.stored[position])
    }
}

/// What one roll holds for the mover.
#[derive(Default)]
pub(super) struct Outlook {
    /// The chances of winning and of losing by way of a move.
    chances: Chances,
    /// The probability of having a move.
    moves: f64,
    /// The probability of having none, and losing the turn.
    passes: f64,
}

impl Outlook {
    /// With the best move for each roll, which goes into `picks`. `best` is left as it is found.
    #[inline(always)]
    pub fn at_best(
        rolls: &[Roll],
        sides: &Sides,
        values: Values,
        (best, picks): (&mut BestByRoll, &mut [Pick]),
        [mover, rival]: [usize; 2],
    ) -> Self {
        sides.each_move(mover, rival, |roll, next, rolls_again| {
            let pick = 2 * next as Pick + Pick::from(rolls_again);
            let [win, loss] = after(values, pick);
            let (best, kept) = (&mut best[usize::from(roll)], &mut picks[usize::from(roll)]);
            *kept = std::hint::select_unpredictable(win > best[0], pick, *kept);
            *best = [higher(best[0], win), lower(best[1], loss)];
        });
        let mut outlook = Self::default();
        for ((roll, best), pick) in rolls.iter().zip(best).zip(picks) {
            let found = Some(std::mem::replace(best, UNSEEN)).filter(|best| best[0] >= 0.0);
            *pick = found.map_or(NO_MOVE, |_| *pick);
            outlook.add(roll, found);
        }
        outlook
    }

    /// With the moves that were picked before.
    #[inline(always)]
    pub fn as_picked(rolls: &[Roll], values: Values, picks: &[Pick]) -> Self {
        let mut outlook = Self::default();
        for (roll, &pick) in rolls.iter().zip(picks) {
            outlook.add(roll, (pick != NO_MOVE).then(|| after(values, pick)));
        }
        outlook
    }

    #[inline(always)]
    fn add(&mut self, roll: &Roll, after_move: Option<Chances>) {
        if let Some([win, loss]) = after_move {
            self.chances[0] += roll.probability * win;
            self.chances[1] += roll.probability * loss;
            self.moves += roll.probability;
        } else if !roll.repeats {
            self.passes += roll.probability;
        }
    }

    /// The chances of this player and of `rival`, with their passes to and fro summed exactly.
    /// They are rounded down, and lowered by `margin`.
    #[inline(always)]
    pub fn with(&self, rival: &Self, rolls: usize, margin: f64) -> BothMovers {
        let someone_moves = self.moves * (rival.moves + rival.passes) + self.passes * rival.moves;
        let scale = (1.0 - (4 * rolls + 26) as f64 * ROUNDOFF) / someone_moves;
        let chances = |own: &Self, other: &Self| {
            let by_moving = own.chances.map(|chance| chance * (other.moves + other.passes));
            let total = |end: usize| by_moving[end] + own.passes * other.chances[1 - end];
            [0, 1].map(|end| higher(total(end) * scale - margin, 0.0))
        };
        [chances(self, rival), chances(rival, self)]
    }
}

/// Unlike `f64::max`, this is one instruction. No chance is ever NaN.
#[inline(always)]
pub(super) fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lower(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The chances of the player who makes this move.
#[inline(always)]
fn after(values: Values, pick: Pick) -> Chances {
    let (chances, rolls_again) = (values.get(pick as usize / 2), pick as usize % 2);
    [chances[1 - rolls_again], chances[rolls_again]]
}
