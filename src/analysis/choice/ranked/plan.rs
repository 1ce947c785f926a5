//! What a solve will cost, and its result.

use super::layers;
use super::outlook::{BothMovers, Chances, Pick};
use super::probe::rules_of;
use super::rules::Rules;
use super::sides::{Side, Sides};
use super::sweep::ROWS_PER_FRONT;
use crate::board::Board;
use crate::error::{Cause, Error, Result};
use crate::markov::ROUNDOFF;
use crate::memory;
use crate::text::grouped;

/// Twice a position must fit in a [`Pick`].
const MAX_POSITIONS: u64 = 2_000_000_000;

/// A game that the ranked kernel can solve. Making one is quick, whatever the game's size.
pub(crate) struct Plan {
    rules: Rules,
    start: u32,
}

impl Plan {
    /// `None` unless two `best` players with the same dice race several tokens over at most 64
    /// squares, one to a square, and the tokens are all that a position holds between two rolls.
    /// So there are no missed turns, counted rolls, cards, events that move, or dice to choose.
    pub fn of(board: &Board) -> Option<Self> {
        let plan = Self { rules: rules_of(board)?, start: board.start };
        plan.sides(&board.seats[0].squares(), &board.seats[1].squares())?;
        Some(plan)
    }

    /// The positions before a roll, counting those that differ only by the seats as one.
    pub fn positions(&self) -> f64 {
        self.rules.size().positions
    }

    /// About the most memory that the solve holds.
    pub fn bytes(&self) -> f64 {
        let (rules, size) = (&self.rules, self.rules.size());
        let moves = rules.tokens * rules.moves.iter().map(Vec::len).max().unwrap_or(0);
        let front = ROWS_PER_FRONT * size_of::<BothMovers>();
        let per_side = 150 + 16 * moves + 8 * rules.clashes.len() + front;
        size.positions * size_of::<Chances>() as f64
            + size.largest_layer * (rules.rolls.len() * size_of::<Pick>()) as f64
            + size.sides * (per_side as f64 + 8.0 * size.footprints)
    }

    /// `None` if play may never end from some position, even one that no game comes to, or lasts
    /// too long for iteration. The general solver decides those games.
    pub fn solve(self) -> Result<Option<Ranked>> {
        memory::check_available(self.bytes(), "solving this game")?;
        if self.positions() > MAX_POSITIONS as f64 {
            let message =
                format!("this game is past the limit of {} positions", grouped(MAX_POSITIONS));
            return Err(Error::new(Cause::TooManyPositions, message).fix("use fewer tokens"));
        }
        let sides = Sides::new(&self.rules);
        let solved = layers::solve(&self.rules, &sides);
        Ok(solved.map(|(values, width)| Ranked { plan: self, sides, values, width }))
    }

    /// `None` unless the tokens can stand so.
    fn sides(&self, mover: &[u32], rival: &[u32]) -> Option<[Side; 2]> {
        let side = |squares: &[u32]| {
            let counted = squares.iter().map(|s| Some(s.checked_sub(self.start)? as usize));
            Side::of(&self.rules, &counted.collect::<Option<Vec<_>>>()?)
        };
        let sides = [side(mover)?, side(rival)?];
        (self.rules.footprint(sides[0].on_the_way) & sides[1].on_the_way == 0).then_some(sides)
    }
}

/// The value of every position under the best play of both.
pub(crate) struct Ranked {
    plan: Plan,
    sides: Sides,
    values: Vec<Chances>,
    width: f64,
}

impl Ranked {
    /// The chance that the player who is about to roll wins. `None` unless the tokens can stand so.
    pub fn value(&self, mover: &[u32], rival: &[u32]) -> Option<f64> {
        let [mover, rival] = self.plan.sides(mover, rival)?.map(|side| self.sides.number(side));
        let [win, loss] = self.values[self.sides.position(mover, rival)];
        Some((win + (1.0 - loss)) / 2.0)
    }

    /// Bounds the absolute error of every value.
    pub fn error_bound(&self) -> f64 {
        self.width / 2.0 + 4.0 * ROUNDOFF
    }
}
