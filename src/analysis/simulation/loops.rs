//! A lone token's turns on a loop, where there are no games to count.
//!
//! One turn's square depends on the last, so the turns are split among independent runs, and the
//! standard errors come from the spread between those. Each run first plays a random number of
//! turns that do not count, so that neither the start nor a period favours any square.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

use super::run::RunState;
use super::serial::SerialEngine;
use super::sums::{SampleSums, VisitCounter};
use crate::board::Board;
use crate::board::roll::Token;
use crate::board::turns::roll_chain;
use crate::error::{Cause, Result};

/// The independent runs.
pub(super) const RUNS: u64 = 64;
/// The least mean of the turns that do not count. A longer run leaves out as many as it counts.
const WARM_UP: u64 = 1_000;
const TURNS_PER_REPORT: u64 = 1 << 20;

/// Refuses a loop on which a turn may never end, since no share could be counted there.
pub(super) fn check_turns_end(board: &Board) -> Result<()> {
    match board.turns_have_steps().then(|| roll_chain::<f64>(board, 0, [board.seats[0].square])) {
        Some(Err(error)) if error.cause() == Cause::EndlessMove => Err(error),
        _ => Ok(()),
    }
}

/// Plays one run of so many `turns` into the sums.
pub(super) fn play(
    engine: &SerialEngine,
    turns: u64,
    mut random: Xoshiro256PlusPlus,
    sums: &mut SampleSums,
    run: &RunState,
) -> Result<()> {
    let mean_warm_up = turns.max(WARM_UP);
    let warm_up = mean_warm_up / 2 + random.next_u64() % mean_warm_up;
    let mut serial_run = engine.serial_run(random);
    let mut token = Token::on(engine.board.seats[0].square);
    serial_run.play_alone(&mut token, warm_up, &mut ())?;
    let (mut visits, mut left) = (VisitCounter::new(engine.board), turns);
    while left > 0 {
        let batch = left.min(TURNS_PER_REPORT);
        serial_run.play_alone(&mut token, batch, &mut visits)?;
        left = if run.report(batch) { left - batch } else { 0 };
    }
    sums.add_run(&mut visits);
    Ok(())
}
