//! Finding jumps that give a game a wanted mean length.
//!
//! [`constraints`] says which sets of jumps are allowed. A [`step`] of the [`search`] takes one jump
//! away, has the [`screen`] rate every place for it at once, and has the [`evaluator`] solve the few
//! that look best. Only the ordinary solver's figures are ever reported.

mod constraints;
mod evaluator;
mod jump;
mod options;
mod screen;
mod search;
mod step;

pub use jump::JumpChange;
pub use options::{PlayTime, TuneOptions};

use super::variants::minutes;
use crate::analysis::{self, Length};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::text::grouped;
use constraints::Constraints;
use options::{Mean, Target};
use step::{BUDGET_UNIT, JumpSearch};

/// The screen forms the fundamental matrix in full at every step.
const MAX_SQUARES: usize = 2_001;

/// The result of [`tune`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The nearest board found. Its game always ends, and it is within every limit.
    pub board: Board,
    /// The length of that board's game, solved afresh.
    pub length: Length,
    /// The mean length in minutes, if the board has a pace.
    pub mean_minutes: Option<f64>,
    /// Whether the mean is within the tolerance.
    pub target_met: bool,
    /// What became of the starting board's jumps, and then the new ones.
    pub changes: Vec<JumpChange>,
    pub(crate) p90_minutes: Option<f64>,
    pub(crate) search: SearchSummary,
}

/// What a search was asked and what it did. Lengths are in the unit of `wanted`.
#[derive(Clone, Debug)]
pub(crate) struct SearchSummary {
    pub wanted: PlayTime,
    pub options: TuneOptions,
    /// In rounds or turns.
    pub tolerance: f64,
    pub miss: f64,
    /// The least and the greatest mean of the boards that were solved, if `wanted` is not between.
    pub out_of_reach: Option<(f64, f64)>,
    pub began_empty: bool,
    pub boards_screened: u64,
    pub share_of_budget: f64,
}

/// Finds jumps that give the game this `mean` length. Of the board's own jumps it changes as few as
/// it can. If the budget runs out, it gives the nearest board with [`Tuned::target_met`] false.
///
/// ```
/// use chutes::Board;
/// use chutes::design::{PlayTime, TuneOptions, tune};
///
/// let mut options = TuneOptions::default();
/// options.length = 3..=20;
/// let tuned = tune(&Board::builder().goal(40).build()?, PlayTime::Rounds(12.0), &options)?;
/// assert!((tuned.board.moments()?.mean_rounds - 12.0).abs() < 0.005);
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
/// The board has over 2,000 squares, the options contradict each other, the mean is below the
/// shortest possible game, or no board is found that surely ends and keeps to `max_p90`.
pub fn tune(board: &Board, mean: PlayTime, options: &TuneOptions) -> Result<Tuned> {
    board.check_no_choices("a search for jumps")?;
    board.check_has_goal()?;
    board.check_plays_by_rolls("tuning")?;
    let target = Target::new(board, mean, options)?;
    options.check()?;
    check_size(board)?;
    let constraints = Constraints::new(board, options)?;
    check_reach(board, &constraints, target)?;
    let mut search = JumpSearch::new(board, &constraints, target, options)?;
    let mut tuned = jump::with_jumps(board, &search.run()?)?;
    tuned.notes = board.notes.iter().cloned().chain(constraints.note()).collect();
    let length = analysis::length(&tuned)?;
    check_result(&length, target)?;
    let (wanted, found) = (target.mean.value(), target.mean.of(&length.moments));
    let target_met = (found - wanted).abs() <= target.tolerance;
    if !target_met && constraints.is_frozen() {
        return Err(nothing_to_move(&length));
    }
    let unit = minutes(board, 1.0).filter(|_| matches!(mean, PlayTime::Minutes(_))).unwrap_or(1.0);
    let (least, most) = search.evaluator.range_of_means;
    let (least, most) = (least.min(found), most.max(found));
    Ok(Tuned {
        changes: jump::changes(&board.jumps, &tuned.jumps),
        board: tuned,
        mean_minutes: minutes(board, length.moments.mean_turns),
        p90_minutes: minutes(board, length.p90_rounds * board.players() as f64),
        length,
        target_met,
        search: SearchSummary {
            wanted: mean,
            options: options.clone(),
            tolerance: target.tolerance,
            miss: (found - wanted).abs() * unit,
            out_of_reach: (wanted < least || wanted > most).then_some((least * unit, most * unit)),
            began_empty: board.jumps.is_empty(),
            boards_screened: search.boards_screened,
            share_of_budget: search.evaluator.work / BUDGET_UNIT / options.budget,
        },
    })
}

fn check_size(board: &Board) -> Result<()> {
    if board.square_count() <= MAX_SQUARES {
        return Ok(());
    }
    Err(Error::limit(format!(
        "tuning takes boards of up to {} squares, and this one has {}",
        grouped(MAX_SQUARES as u64 - 1),
        grouped(board.square_count() as u64 - 1)
    ))
    .fix("sweep the end of one jump, which can be done on a board of any size"))
}

fn nothing_to_move(length: &Length) -> Error {
    Error::input(format!(
        "these limits leave no jump to move or add, and the game takes {:.4} rounds on average",
        length.moments.mean_rounds
    ))
    .fix("allow more jumps, or keep fewer")
    .suggest("count", "N")
}

/// Refuses a target below the shortest game that the limits allow. A shortest game climbs no
/// ladder twice, so the dice must cover the distance that all the ladders together cannot.
fn check_reach(board: &Board, constraints: &Constraints, target: Target) -> Result<()> {
    let one_move_a_turn = board.moves_by_totals()
        && board.roll_again.is_never()
        && board.move_again.is_empty()
        && board.openings.is_empty();
    let stride = board.throws.iter().flatten().map(|throw| throw.total).max().unwrap_or(0);
    let lead = board.seats.iter().map(|seat| seat.square).max().unwrap_or(board.start);
    let on_foot =
        u64::from(board.goal.saturating_sub(lead)).saturating_sub(constraints.most_climb());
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
fn check_result(length: &Length, target: Target) -> Result<()> {
    if length.moments.mean_rounds.is_infinite() {
        return Err(Error::input(format!(
            "no board was found within these limits on which the game always ends; on the best, {}",
            length.moments.notes.join("; ")
        ))
        .fix("allow more jumps, or change the rule that traps tokens")
        .suggest("count", "N")
        .suggest("finish", "pass"));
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
