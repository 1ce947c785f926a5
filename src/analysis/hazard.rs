//! The finishing time from every square, as a short list of hazards.
//!
//! With `h` the chance of ever finishing and `r` that of finishing in one turn, the chance of
//! finishing on turn `k` is `Q^(k-1) r` and that of finishing then or later is `Q^(k-1) h`, for
//! all squares at once. Their ratio, the hazard, settles to a constant. Each curve stops where
//! holding the hazard at that constant misplaces less than [`TOLERANCE`] of the probability.
//!
//! This backward recursion costs one pass over the chain a turn for all squares together, where a
//! forward walk would cost that for each square.

use crate::board::Board;
use crate::board::turns;
use crate::error::{Error, Result};
use crate::markov::passage::Question;
use crate::markov::{Chain, complement};

const TOLERANCE: f64 = 2e-10;
/// With less than this still to finish, a curve is at its end.
const NEGLIGIBLE: f64 = 1e-12;
const MAX_TURNS: usize = 4_000;
const MAX_MULTIPLICATIONS: usize = 400_000_000;

/// The distribution of one token's finishing time.
pub(crate) struct HazardCurve {
    pub finishes: f64,
    /// The chance of never finishing, solved for itself so that a tiny one keeps its digits.
    pub stuck: f64,
    /// From turn 1. The last holds for ever.
    pub hazards: Vec<f64>,
}

/// One turn of one curve.
#[derive(Clone, Copy)]
struct TurnPoint {
    /// The chance of finishing on this turn or a later one.
    running: f64,
    hazard: f64,
}

/// A curve for a token of `seat` on each square from the start, without a goal that is the last.
pub(crate) fn hazard_curves(board: &Board, seat: usize) -> Result<Vec<HazardCurve>> {
    board.check_has_goal()?;
    let squares = board.start..board.track.end + u32::from(board.goal < board.track.end);
    let steps = turns::turn_chain::<f64>(board, seat, squares.clone())?.steps;
    let chain = &steps.chain;
    let passage = |target| chain.passage(Question::until(target).without_spread());
    let won = passage(&steps.goal)?;
    let hopeless = complement(&won.reach.possible);
    let lost = passage(&hopeless)?;

    let states: Vec<usize> = squares.map(|square| steps.seed(square)).collect();
    let finishes = |state| if steps.goal[state] { 0.0 } else { won.probability(state) };
    let at_once = chain.flow(&complement(&steps.goal), |state| steps.goal[state]);
    let histories = follow(chain, &states, (0..chain.states()).map(finishes).collect(), at_once);
    let curve = |(&state, history): (&usize, Vec<TurnPoint>)| {
        let hazards = shortened(&history, won.mean_if_reached(state).copied().unwrap_or(0.0))
            .ok_or_else(|| Error::limit("the finishing times take too many turns to settle"))?;
        Ok(HazardCurve {
            finishes: won.probability(state),
            stuck: lost.probability(state),
            hazards,
        })
    };
    states.iter().zip(histories).map(curve).collect()
}

/// Each state's turns, until nothing is left or the budget is spent.
fn follow(
    chain: &Chain,
    states: &[usize],
    mut running: Vec<f64>,
    mut now: Vec<f64>,
) -> Vec<Vec<TurnPoint>> {
    let one_turn_earlier = |values: &[f64]| -> Vec<f64> {
        let mean = |state| chain.row(state).map(|(next, chance)| chance * values[next]).sum();
        (0..chain.states()).map(mean).collect()
    };
    let mut histories = vec![Vec::new(); states.len()];
    for _ in 0..MAX_TURNS.min(MAX_MULTIPLICATIONS / chain.entries()) {
        let mut is_over = true;
        for (&state, history) in states.iter().zip(&mut histories) {
            if running[state] > NEGLIGIBLE {
                let hazard = (now[state] / running[state]).min(1.0);
                history.push(TurnPoint { running: running[state], hazard });
                is_over = false;
            }
        }
        if is_over {
            break;
        }
        (running, now) = (one_turn_earlier(&running), one_turn_earlier(&now));
    }
    histories
}

/// The hazards up to where they have settled. `None` if they have not: where much is still to
/// come, the hazard must be steady and must give the `mean` that was solved for.
fn shortened(history: &[TurnPoint], mean: f64) -> Option<Vec<f64>> {
    let Some((first, last)) = history.first().zip(history.last()) else { return Some(vec![1.0]) };
    let left = last.running * (1.0 - last.hazard);
    if left > TOLERANCE {
        let turns = history.iter().map(|turn| turn.running).sum::<f64>() + left / last.hazard;
        let drift = |turn: &TurnPoint| (turn.hazard / last.hazard - 1.0).abs();
        let is_steady = history[history.len() / 2..].iter().all(|t| left * drift(t) < TOLERANCE);
        if !(is_steady && (turns / first.running / mean - 1.0).abs() < TOLERANCE) {
            return None;
        }
    }
    let mut misplaced = 0.0;
    let settled = history.iter().rev().take_while(|turn| {
        misplaced += turn.running * (turn.hazard - last.hazard).abs();
        misplaced < TOLERANCE
    });
    let kept = &history[..history.len() - settled.count()];
    Some(kept.iter().chain([last]).map(|turn| turn.hazard).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(curve: &HazardCurve) -> f64 {
        let (last, early) = curve.hazards.split_last().unwrap();
        let (sum, running) = early.iter().fold((0.0, 1.0), |(s, r), h| (s + r, r * (1.0 - h)));
        sum + running / last
    }

    #[test]
    fn short_curves_keep_the_classic_mean() {
        let curves = hazard_curves(&Board::builtin("classic").unwrap(), 0).unwrap();
        // Althoen, King and Schilling, 1993.
        assert!((mean(&curves[0]) - 39.225122308235).abs() < 1e-7);
        assert_eq!(curves[99].hazards.len(), 1, "only a 1 wins from 99, on any turn");
        assert!(curves.iter().all(|curve| curve.hazards.len() < 250));
    }

    #[test]
    fn a_slow_curve_that_never_settles_is_refused() {
        // The token swings between 0 and 1, and can leave only from 1.
        let board = Board::builder().goal(4).dice("1:1000000,3:1").jumps([(2, 0), (3, 1)]);
        assert!(hazard_curves(&board.build().unwrap(), 0).is_err());
    }
}
