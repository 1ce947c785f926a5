//! Solving the boards that a search proposes, and keeping the best.

use super::{Jump, Target};
use crate::analysis;
use crate::analysis::Request;
use crate::board::Board;
use crate::error::{ErrorKind, Result};
use crate::race::Outcome;

/// A game that may never end is further from any target than this, and more so the likelier that is.
const ENDLESS: f64 = 1e200;

/// A set of jumps, solved.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub jumps: Vec<Jump>,
    /// In the target's unit.
    pub mean: f64,
    /// How far the mean is from the target.
    pub miss: f64,
    /// How far the 90th percentile is above its cap, in the target's unit.
    pub drag: f64,
}

impl Trial {
    pub fn distance(&self) -> f64 {
        self.miss + self.drag
    }

    /// The cap is a limit and the mean only a wish, so any board within the cap comes first.
    fn keep_if_best(&self, best: &mut Option<Trial>) {
        let rank = |trial: &Trial| (trial.miss >= ENDLESS, trial.drag > 0.0, trial.distance());
        if best.as_ref().is_none_or(|best| rank(self) < rank(best)) {
            *best = Some(self.clone());
        }
    }
}

pub(super) struct Judge<'a> {
    board: &'a Board,
    /// Far cheaper to solve than `board` where tokens meet, and otherwise the same.
    pub independent: Board,
    target: Target,
    /// The true mean over that of `independent`, on the latest board for which both are known.
    meeting_factor: Option<f64>,
    best: Option<Trial>,
    /// Among the boards whose mean was only estimated through `meeting_factor`.
    best_estimate: Option<Trial>,
    /// The least and the greatest finite mean so far.
    pub seen: (f64, f64),
    pub work: f64,
}

impl<'a> Judge<'a> {
    pub fn new(board: &'a Board, target: Target) -> Self {
        Self {
            board,
            independent: board.ignoring_meetings(),
            target,
            meeting_factor: None,
            best: None,
            best_estimate: None,
            seen: (f64::INFINITY, 0.0),
            work: 0.0,
        }
    }

    pub fn is_hit(&self, trial: &Trial) -> bool {
        trial.miss <= self.target.tolerance && trial.drag == 0.0
    }

    /// Where tokens meet, their joint game is solved only if it may be a hit.
    pub fn try_out(&mut self, jumps: Vec<Jump>) -> Result<Trial> {
        let mut trial = self.solve(jumps, false)?;
        if self.board.tokens_interact() {
            let independent_mean = trial.mean;
            if independent_mean.is_finite() {
                trial.mean *= self.meeting_factor.unwrap_or(1.0);
                trial.miss = (trial.mean - self.target.mean.value()).abs();
            }
            if self.meeting_factor.is_some() && !self.is_hit(&trial) {
                trial.keep_if_best(&mut self.best_estimate);
                return Ok(trial);
            }
            trial = self.solve(trial.jumps, true)?;
            let factor = Some(trial.mean / independent_mean).filter(|factor| factor.is_normal());
            self.meeting_factor = factor.or(self.meeting_factor).or(Some(1.0));
        }
        if trial.mean.is_finite() {
            self.seen = (self.seen.0.min(trial.mean), self.seen.1.max(trial.mean));
        }
        trial.keep_if_best(&mut self.best);
        Ok(trial)
    }

    /// The nearest board so far.
    pub fn best(&mut self) -> Result<Option<Trial>> {
        if let Some(estimate) = self.best_estimate.take() {
            self.solve(estimate.jumps, true)?.keep_if_best(&mut self.best);
        }
        Ok(self.best.clone())
    }

    fn solve(&mut self, jumps: Vec<Jump>, with_meetings: bool) -> Result<Trial> {
        let rules = if with_meetings { self.board } else { &self.independent };
        self.work += rules.solve_work();
        let solved = rules.with_jumps(&jumps).and_then(|board| {
            if board.players() == 1 && self.target.p90_rounds.is_none() {
                return Ok((analysis::moments(&board)?, None));
            }
            let landmarks = self.target.p90_rounds.map(|_| &[0.9][..]);
            let played = analysis::solve(&board, Request { landmarks, ..Request::default() })?;
            Ok((played.moments(), Some(played.outcome)))
        });
        let (moments, outcome) = match solved {
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            // Such as a ring of move-again squares, or a mean beyond the range of `f64`.
            Err(_) => {
                return Ok(Trial { jumps, mean: f64::INFINITY, miss: 3.0 * ENDLESS, drag: 0.0 });
            }
            Ok(solved) => solved,
        };
        let rounds_played = outcome.as_ref().map_or(0, |outcome| outcome.samples.len());
        self.work +=
            (rounds_played * (100 + rules.square_count() * rules.throws_of(0).len() / 2)) as f64;
        let mean = self.target.mean.of(&moments);
        if mean.is_infinite() {
            let miss = ENDLESS * (2.0 - moments.finish_probability);
            return Ok(Trial { jumps, mean, miss, drag: 0.0 });
        }
        let over = self.target.p90_rounds.zip(outcome).map_or(0.0, |(cap, game)| over(cap, &game));
        let miss = (mean - self.target.mean.value()).abs();
        Ok(Trial { jumps, mean, miss, drag: over * mean / moments.mean_rounds })
    }
}

/// The rounds by which the 90th percentile passes `cap`. A part of its last round is counted, so
/// that a search can see small gains.
fn over(cap: f64, game: &Outcome) -> f64 {
    let p90 = game.quantiles[0];
    if p90 <= cap {
        return 0.0;
    }
    let last = game.samples.iter().find(|sample| sample.round == p90 && sample.probability > 0.0);
    let unneeded = last.map_or(0.0, |last| (last.cumulative - 0.9) / last.probability);
    p90 - cap.floor() - unneeded.clamp(0.0, 0.999)
}
