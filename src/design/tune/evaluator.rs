//! Solving the boards that a search proposes, and keeping the best.

use super::jump::{Jump, with_jumps};
use super::options::Target;
use crate::analysis::{self, Request, cost};
use crate::board::Board;
use crate::design::variants::without_meetings;
use crate::error::{ErrorKind, Result};
use crate::race::Outcome;

/// The least miss of a game that may never end. It grows with the chance of not ending.
const ENDLESS_MISS: f64 = 1e200;

/// A set of jumps, solved.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub jumps: Vec<Jump>,
    /// In the target's unit.
    pub mean: f64,
    /// How far the mean is from the target.
    pub miss: f64,
    /// How far the 90th percentile is above its cap, in the target's unit.
    pub p90_excess: f64,
}

impl Candidate {
    pub fn distance(&self) -> f64 {
        self.miss + self.p90_excess
    }

    /// The cap must hold and the mean may be missed, so any board within the cap ranks first.
    fn keep_if_best(&self, best: &mut Option<Candidate>) {
        let rank = |candidate: &Candidate| {
            (candidate.miss >= ENDLESS_MISS, candidate.p90_excess > 0.0, candidate.distance())
        };
        if best.as_ref().is_none_or(|best| rank(self) < rank(best)) {
            *best = Some(self.clone());
        }
    }
}

pub(super) struct Evaluator<'a> {
    board: &'a Board,
    /// Far cheaper to solve than `board` where tokens meet, and otherwise the same.
    pub independent: Board,
    target: Target,
    /// The true mean over that of `independent`, on the latest board for which both are known.
    meeting_factor: Option<f64>,
    best: Option<Candidate>,
    /// Among the boards whose mean was only estimated through `meeting_factor`.
    best_estimate: Option<Candidate>,
    /// The least and the greatest finite mean so far.
    pub range_of_means: (f64, f64),
    /// The operations spent so far.
    pub work: f64,
}

impl<'a> Evaluator<'a> {
    pub fn new(board: &'a Board, target: Target) -> Result<Self> {
        Ok(Self {
            board,
            independent: without_meetings(board)?,
            target,
            meeting_factor: None,
            best: None,
            best_estimate: None,
            range_of_means: (f64::INFINITY, 0.0),
            work: 0.0,
        })
    }

    pub fn is_hit(&self, candidate: &Candidate) -> bool {
        candidate.miss <= self.target.tolerance && candidate.p90_excess == 0.0
    }

    /// Where tokens meet, their joint game is solved only if it may be a hit.
    pub fn evaluate(&mut self, jumps: Vec<Jump>) -> Result<Candidate> {
        let mut candidate = self.solve(jumps, false)?;
        if self.board.tokens_interact() {
            let independent_mean = candidate.mean;
            if independent_mean.is_finite() {
                candidate.mean *= self.meeting_factor.unwrap_or(1.0);
                candidate.miss = (candidate.mean - self.target.mean.value()).abs();
            }
            if self.meeting_factor.is_some() && !self.is_hit(&candidate) {
                candidate.keep_if_best(&mut self.best_estimate);
                return Ok(candidate);
            }
            candidate = self.solve(candidate.jumps, true)?;
            let factor =
                Some(candidate.mean / independent_mean).filter(|factor| factor.is_normal());
            self.meeting_factor = factor.or(self.meeting_factor).or(Some(1.0));
        }
        if candidate.mean.is_finite() {
            self.range_of_means = (
                self.range_of_means.0.min(candidate.mean),
                self.range_of_means.1.max(candidate.mean),
            );
        }
        candidate.keep_if_best(&mut self.best);
        Ok(candidate)
    }

    /// The nearest board so far.
    pub fn best(&mut self) -> Result<Option<Candidate>> {
        if let Some(estimate) = self.best_estimate.take() {
            self.solve(estimate.jumps, true)?.keep_if_best(&mut self.best);
        }
        Ok(self.best.clone())
    }

    fn solve(&mut self, jumps: Vec<Jump>, with_meetings: bool) -> Result<Candidate> {
        let rules = if with_meetings { self.board } else { &self.independent };
        self.work += cost::of_solve(rules);
        let solved = with_jumps(rules, &jumps).and_then(|board| {
            if board.players() == 1 && self.target.p90_rounds.is_none() {
                return Ok((analysis::moments(&board)?, None));
            }
            let quantiles = self.target.p90_rounds.map(|_| &[0.9][..]);
            let solution = analysis::solve(&board, Request { quantiles, ..Request::default() })?;
            Ok((solution.moments(), Some(solution.outcome)))
        });
        let (moments, outcome) = match solved {
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            // Such as a ring of move-again squares, or a mean beyond the range of `f64`.
            Err(_) => {
                return Ok(Candidate {
                    jumps,
                    mean: f64::INFINITY,
                    miss: 3.0 * ENDLESS_MISS,
                    p90_excess: 0.0,
                });
            }
            Ok(solved) => solved,
        };
        let rounds_played = outcome.as_ref().map_or(0, |outcome| outcome.samples.len());
        self.work +=
            (rounds_played * (100 + rules.square_count() * rules.throws_of(0).len() / 2)) as f64;
        let mean = self.target.mean.of(&moments);
        if mean.is_infinite() {
            let miss = ENDLESS_MISS * (2.0 - moments.finish_probability);
            return Ok(Candidate { jumps, mean, miss, p90_excess: 0.0 });
        }
        let over = self
            .target
            .p90_rounds
            .zip(outcome)
            .map_or(0.0, |(cap, game)| p90_above_cap(cap, &game));
        let miss = (mean - self.target.mean.value()).abs();
        Ok(Candidate { jumps, mean, miss, p90_excess: over * mean / moments.mean_rounds })
    }
}

/// The rounds by which the 90th percentile passes `cap`. A part of its last round is counted, so
/// that a search can see small gains.
fn p90_above_cap(cap: f64, game: &Outcome) -> f64 {
    let p90 = game.quantiles[0];
    if p90 <= cap {
        return 0.0;
    }
    let last = game.samples.iter().find(|sample| sample.round == p90 && sample.probability > 0.0);
    let unneeded = last.map_or(0.0, |last| (last.cumulative - 0.9) / last.probability);
    p90 - cap.floor() - unneeded.clamp(0.0, 0.999)
}
