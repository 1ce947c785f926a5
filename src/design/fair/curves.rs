//! The odds of any seating of independent players, from one curve for each square.
//!
//! This is the sum of [`crate::race`] over stored curves, so a seating costs a few operations for
//! each player and round. It is cut off with under 1e-12 of probability left.

use super::seatings::{SeatingOdds, gap};
use crate::analysis::{self, cost};
use crate::board::Board;
use crate::design::variants::solve_each;
use crate::error::{Error, Result};
use crate::race::LEFT_AFTER_ROUNDS;
use crate::race::turn_order::chances_of_turn;
use crate::text::counted;

const MAX_ROUNDS: usize = 50_000;
/// Over all curves: 320 MB.
const MAX_STORED_ROUNDS: usize = 20_000_000;

/// A lone token in one round.
#[derive(Clone, Copy)]
struct RoundPoint {
    finishes: f64,
    /// Before its turn.
    unfinished: f64,
}

pub(super) struct Curves {
    /// By dice and then by square, all of one length.
    curves: Vec<Vec<RoundPoint>>,
    /// For each seat, the first of the curves for its dice.
    first_curve: Vec<usize>,
    /// Added to each seat's odds.
    corrections: Vec<f64>,
    /// About how many rounds a seating takes.
    rounds: usize,
    gets_turn: Vec<f64>,
}

impl Curves {
    /// `None` where the game is too slow to follow round by round.
    pub fn new(board: &Board, squares: &[u32]) -> Result<Option<Self>> {
        let on_each = |dice| squares.iter().map(move |&square| (dice, square));
        let starts: Vec<(usize, u32)> = (0..board.dice.len()).flat_map(on_each).collect();
        let work = cost::of_solve(board);
        check_work(squares.len(), work * board.dice.len() as f64)?;
        let most = MAX_ROUNDS.min(MAX_STORED_ROUNDS / starts.len());
        let curves = solve_each("following each square", &starts, work, |&(dice, square)| {
            let mut lone = board.solo(0);
            (lone.seats[0].dice, lone.seats[0].square) = (dice, square);
            let rounds = analysis::rounds(&lone, most, false)?;
            let mut unfinished = 1.0;
            let steps = rounds.game.iter().map(|sample| RoundPoint {
                finishes: sample.probability,
                unfinished: std::mem::replace(&mut unfinished, 1.0 - sample.cumulative),
            });
            Ok((rounds.left < LEFT_AFTER_ROUNDS).then(|| steps.collect::<Vec<RoundPoint>>()))
        })?;
        let Some(mut curves) = curves.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let longest = curves.iter().map(Vec::len).max().unwrap_or(0);
        for curve in &mut curves {
            let stuck = curve.last().map_or(1.0, |last| last.unfinished - last.finishes);
            curve.resize(longest, RoundPoint { finishes: 0.0, unfinished: stuck.max(0.0) });
        }
        let players = board.players();
        let goes_on = |step: &RoundPoint| step.unfinished.powi(players as i32) > LEFT_AFTER_ROUNDS;
        Ok(Some(Self {
            rounds: curves[0].partition_point(goes_on),
            curves,
            first_curve: board.seats.iter().map(|seat| seat.dice * squares.len()).collect(),
            corrections: vec![0.0; players],
            gets_turn: vec![0.0; players],
        }))
    }

    /// Shifts each seat's odds, in every seating, so that this one has `wins`.
    pub fn correct(&mut self, seating: &[usize], wins: &[f64]) {
        let mut own = vec![0.0; wins.len()];
        self.sum(seating, f64::INFINITY, &mut own);
        for ((correction, win), own) in self.corrections.iter_mut().zip(wins).zip(own) {
            *correction += win - own;
        }
    }

    fn sum(&mut self, seating: &[usize], cutoff: f64, wins: &mut [f64]) {
        wins.copy_from_slice(&self.corrections);
        let curve = |(choice, first): (&usize, &usize)| &self.curves[first + choice][..];
        let seats: Vec<&[RoundPoint]> = seating.iter().zip(&self.first_curve).map(curve).collect();
        let rounds = self.curves[0].len();
        #[expect(clippy::needless_range_loop, reason = "`round` indexes each seat's curve")]
        for round in 0..rounds {
            let before = |seat: usize| seats[seat][round].unfinished;
            let finishes = |seat: usize| seats[seat][round].finishes;
            let left =
                chances_of_turn(&mut self.gets_turn, before, |seat| before(seat) - finishes(seat));
            // What is left could close the gap by no more than itself.
            if left < LEFT_AFTER_ROUNDS || (left < 0.5 && gap(wins) - left > cutoff) {
                return;
            }
            for (seat, (win, gets_turn)) in wins.iter_mut().zip(&self.gets_turn).enumerate() {
                *win += gets_turn * finishes(seat);
            }
        }
    }
}

impl SeatingOdds for Curves {
    const BUDGET: f64 = cost::A_MINUTE_OR_TWO / 10.0;

    fn work(&self) -> f64 {
        50.0 + 2.0 * (self.rounds * self.first_curve.len()) as f64
    }

    fn odds(&mut self, seating: &[usize], cutoff: f64, wins: &mut [f64]) -> Result<()> {
        self.sum(seating, cutoff, wins);
        Ok(())
    }
}

fn check_work(squares: usize, work: f64) -> Result<()> {
    let most = (cost::A_MINUTE_OR_TWO / work) as usize;
    if squares <= most {
        return Ok(());
    }
    Err(Error::limit(format!(
        "following this game from {} is past the limit on work",
        counted(squares, "square")
    ))
    .fix("choose among fewer squares")
    .suggest("within", most.saturating_sub(1)))
}
