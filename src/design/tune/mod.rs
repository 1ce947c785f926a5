//! Finding jumps that give a game a wanted mean length.
//!
//! [`limits`] says which sets of jumps are allowed. A step of the [`search`] takes one jump away,
//! has the [`screen`] rate every place for it at once, and has the [`judge`] solve the few that look
//! best. Only the ordinary solver's figures are ever reported.

mod judge;
mod limits;
mod screen;
mod search;

pub(crate) use limits::Limits;

use crate::analysis;
use crate::analysis::{Length, Moments};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::text::grouped;
use limits::Layout;
use search::Search;

/// `(from, to)`.
pub(crate) type Jump = (u32, u32);

/// The screen forms the fundamental matrix in full at every step.
const MAX_SQUARES: usize = 2_001;

/// A mean length of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mean {
    Rounds(f64),
    /// Of all players together, which is what minutes are counted in.
    Turns(f64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub mean: Mean,
    /// How far the mean may be off, in its own unit.
    pub tolerance: f64,
    /// The round by which 90% of games must be over.
    pub p90_rounds: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub seed: u64,
    /// In billions of operations. Counting work and not time makes a search repeatable.
    pub budget: f64,
}

pub(crate) struct Tuned {
    pub board: Board,
    /// Of `board`, by the ordinary solver.
    pub length: Length,
    pub hit: bool,
    /// The starting board's jumps that are gone, each with what took its place, and then new ones.
    pub changes: Vec<(Option<Jump>, Option<Jump>)>,
    /// The least and the greatest mean among the boards that were solved, in the target's unit.
    pub seen: (f64, f64),
    pub boards_screened: u64,
    /// The part of the budget that was used.
    pub spent: f64,
}

impl Mean {
    pub fn value(self) -> f64 {
        let (Self::Rounds(value) | Self::Turns(value)) = self;
        value
    }

    /// The same kind of mean, of a solved game.
    pub fn of(self, moments: &Moments) -> f64 {
        match self {
            Self::Rounds(_) => moments.mean_rounds,
            Self::Turns(_) => moments.mean_turns,
        }
    }

    /// In rounds, were the winner always the last to move.
    fn roughly_rounds(self, players: usize) -> f64 {
        match self {
            Self::Rounds(rounds) => rounds,
            Self::Turns(turns) => turns / players as f64,
        }
    }
}

impl Board {
    /// The board nearest to `target` that the search finds within `limits`. Of this board's own
    /// jumps it changes as few as it can.
    pub(crate) fn tune(&self, target: Target, limits: &Limits, effort: Effort) -> Result<Tuned> {
        if self.square_count() > MAX_SQUARES {
            return Err(Error::limit(format!(
                "tune takes boards of up to {} squares, and this one has {}",
                grouped(MAX_SQUARES as u64 - 1),
                grouped(self.square_count() as u64 - 1)
            ))
            .fix("`chutes sweep --jump SQUARE --to A..B` moves one jump on a board of any size"));
        }
        let layout = Layout::new(self, limits)?;
        check_reach(self, &layout, target)?;
        let mut search = Search::new(self, &layout, target, effort);
        let jumps = search.run()?;
        let mut board = self.with_jumps(&jumps)?;
        board.notes =
            self.notes.iter().cloned().chain(layout.notes().into_iter().map(Into::into)).collect();
        let length = analysis::length(&board)?;
        check_promises(&length, target)?;
        let mean = target.mean.of(&length.moments);
        let hit = (mean - target.mean.value()).abs() <= target.tolerance;
        if !hit && layout.is_frozen() {
            return Err(Error::input(format!(
                "these limits leave no jump to move or add, and the game takes {:.4} rounds on average",
                length.moments.mean_rounds
            ))
            .fix("raise --count, or keep fewer jumps"));
        }
        Ok(Tuned {
            changes: changes(&self.jumps, &board.jumps),
            board,
            length,
            hit,
            seen: (search.judge.seen.0.min(mean), search.judge.seen.1.max(mean)),
            boards_screened: search.boards_screened,
            spent: search.judge.work / search::OPERATIONS,
        })
    }

    /// The same rules and players with these jumps in place of the board's own.
    fn with_jumps(&self, jumps: &[Jump]) -> Result<Board> {
        let mut settings = self.edit();
        settings.0.jumps.clear();
        settings.jumps(jumps.iter().copied()).build()
    }
}

/// Refuses a target below the shortest game that the limits allow. A shortest game climbs no
/// ladder twice, so the dice must cover the distance that all the ladders together cannot.
fn check_reach(board: &Board, layout: &Layout, target: Target) -> Result<()> {
    let one_move_a_turn =
        board.roll_again.is_never() && board.move_again.is_empty() && board.openings.is_empty();
    let stride = board.throws.iter().flatten().map(|throw| throw.total).max().unwrap_or(0);
    let lead = board.seats.iter().map(|seat| seat.square).max().unwrap_or(board.start);
    let on_foot = u64::from(board.goal - lead).saturating_sub(layout.most_climb());
    let fewest = match one_move_a_turn && stride > 0 && !board.tokens_interact() {
        true => on_foot.div_ceil(stride as u64).max(1) as f64,
        false => 1.0,
    };
    let floor = match target.mean {
        Mean::Rounds(_) => fewest,
        Mean::Turns(_) => (fewest - 1.0) * board.players() as f64 + 1.0,
    };
    let what = if target.mean.value() + target.tolerance < floor {
        "the wanted mean"
    } else if target.p90_rounds.is_some_and(|cap| cap < fewest) {
        "the cap on the 90th percentile"
    } else {
        return Ok(());
    };
    let (rounds, fix) = match fewest > 1.0 {
        true => (format!("{fewest} rounds"), "ask for more, or allow more or longer ladders"),
        false => ("1 round".into(), "ask for more"),
    };
    Err(Error::input(format!(
        "{what} is unreachable: within these limits no game is shorter than {rounds}"
    ))
    .fix(fix))
}

/// A missed mean is still a result. A game that may not end, or that breaks the cap, is not.
fn check_promises(length: &Length, target: Target) -> Result<()> {
    if length.moments.mean_rounds.is_infinite() {
        return Err(Error::input(format!(
            "no board was found within these limits on which the game always ends; on the best, {}",
            length.moments.notes.join("; ")
        ))
        .fix("allow more jumps with --count, or change the rule that traps tokens, as with --finish pass"));
    }
    match target.p90_rounds.filter(|&cap| length.p90_rounds > cap) {
        None => Ok(()),
        Some(cap) => Err(Error::input(format!(
            "no board was found on which 90% of games end by round {cap}; the nearest needs {} rounds, with a mean of {:.2}",
            length.p90_rounds, length.moments.mean_rounds
        ))
        .fix("raise the cap, lower the mean, or allow more jumps")),
    }
}

/// Pairs each jump that is gone with the new one that is most like it.
fn changes(before: &[Jump], after: &[Jump]) -> Vec<(Option<Jump>, Option<Jump>)> {
    let only_in = |these: &[Jump], those: &[Jump]| -> Vec<Jump> {
        these.iter().copied().filter(|jump| those.binary_search(jump).is_err()).collect()
    };
    let (mut gone, mut new) = (only_in(before, after), only_in(after, before));
    let unlike = |a: Jump, b: Jump| (!share_an_end(a, b), a.0.abs_diff(b.0) + a.1.abs_diff(b.1));
    let mut pairs: Vec<_> = gone.iter().flat_map(|&a| new.iter().map(move |&b| (a, b))).collect();
    pairs.sort_by_key(|&(a, b)| unlike(a, b));
    let mut changes = Vec::new();
    for (old, moved) in pairs {
        if let (Ok(a), Ok(b)) = (gone.binary_search(&old), new.binary_search(&moved)) {
            changes.push((Some(gone.remove(a)), Some(new.remove(b))));
        }
    }
    changes.extend(gone.into_iter().map(|jump| (Some(jump), None)));
    changes.sort_unstable();
    changes.extend(new.into_iter().map(|jump| (None, Some(jump))));
    changes
}

fn is_ladder(jump: Jump) -> bool {
    jump.1 > jump.0
}

/// Whether one jump becomes the other by moving one end, and stays of its kind.
fn share_an_end(a: Jump, b: Jump) -> bool {
    (a.0 == b.0 || a.1 == b.1) && is_ladder(a) == is_ladder(b)
}
