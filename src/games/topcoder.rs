//! TopCoder's problem ChutesAndLadders (SRM 258), on the general engine.

use std::ops::RangeInclusive;

use crate::board::{Board, Finish};
use crate::error::{Error, Result};

const GOAL: u32 = 99;
const MAX_JUMPS: usize = 20;

/// Each player's chance of winning TopCoder's ChutesAndLadders (SRM 258).
///
/// The squares run from 0 to 99. Players throw two dice in turn, the first of `players` next, and
/// whoever reaches or passes 99 first wins. Landing on `start_ladder[i]` moves a token to
/// `end_ladder[i]`, up or down. `players` holds the square of each token.
///
/// ```
/// let chances = chutes::winning_chance(&[], &[], &[0, 0])?;
/// assert!((chances[0] - 0.606_355_782_696_883_6).abs() < 1e-12);
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// The error names the limit of the problem that is broken. [`Board`] has none of these limits.
///
/// - `start_ladder` and `end_ladder` have the same length, at most 20.
/// - Starts are from 1 to 98, distinct and never adjacent.
/// - There are 2 to 4 players.
/// - Ends and players are from 0 to 98, and never on a start.
pub fn winning_chance(
    start_ladder: &[i32],
    end_ladder: &[i32],
    players: &[i32],
) -> Result<Vec<f64>> {
    check_lengths(start_ladder.len(), end_ladder.len(), players.len())?;
    let starts = squares("start_ladder", start_ladder, 1..=GOAL - 1)?;
    let ends = squares("end_ladder", end_ladder, 0..=GOAL - 1)?;
    let tokens = squares("players", players, 0..=GOAL - 1)?;
    check_apart(&starts)?;
    check_off_starts("end_ladder", &ends, &starts)?;
    check_off_starts("players", &tokens, &starts)?;
    let board = Board::builder().goal(GOAL).dice("2d6").finish(Finish::Pass);
    let board = board.jumps(starts.into_iter().zip(ends)).at(tokens).build()?;
    Ok(crate::analysis::odds(&board)?.win)
}

fn check_lengths(starts: usize, ends: usize, players: usize) -> Result<()> {
    let broken = if starts != ends {
        format!("start_ladder and end_ladder must have the same length, not {starts} and {ends}")
    } else if starts > MAX_JUMPS {
        format!("start_ladder may hold at most {MAX_JUMPS} jumps, not {starts}")
    } else if !(2..=4).contains(&players) {
        format!("there must be 2 to 4 players, not {players}")
    } else {
        return Ok(());
    };
    Err(Error::input(broken))
}

fn squares(name: &str, values: &[i32], allowed: RangeInclusive<u32>) -> Result<Vec<u32>> {
    let square = |(index, &value): (usize, &i32)| {
        u32::try_from(value).ok().filter(|square| allowed.contains(square)).ok_or_else(|| {
            let (least, most) = (allowed.start(), allowed.end());
            Error::input(format!("{name}[{index}] is {value}, but must be from {least} to {most}"))
        })
    };
    values.iter().enumerate().map(square).collect()
}

fn check_apart(starts: &[u32]) -> Result<()> {
    for (later, &square) in starts.iter().enumerate() {
        if let Some(earlier) = starts[..later].iter().position(|other| other.abs_diff(square) < 2) {
            let other = starts[earlier];
            let rule = if other == square { "be distinct" } else { "not be adjacent" };
            return Err(Error::input(format!(
                "start_ladder[{earlier}] is {other} and start_ladder[{later}] is {square}, \
                 but starts must {rule}"
            )));
        }
    }
    Ok(())
}

fn check_off_starts(name: &str, squares: &[u32], starts: &[u32]) -> Result<()> {
    match squares.iter().enumerate().find(|(_, square)| starts.contains(square)) {
        None => Ok(()),
        Some((index, square)) => Err(Error::input(format!(
            "{name}[{index}] is {square}, but must not be on the start of a jump"
        ))),
    }
}
