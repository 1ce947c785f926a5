//! The usual route: play rounds until the rest of the game is a geometric tail, or is nothing.

use super::curve::{Curve, Doubt};
use super::fates::Fates;
use super::flow::{Flow, NEGLIGIBLE, too_slow};
use super::game::Game;
use super::sums::{map_pieces, sum_of};
use super::{JointSolution, Question};
use crate::error::Result;
use crate::markov::ROUNDOFF;
use crate::race::{LEFT_AFTER_ROUNDS, PlayerRound, Rounds, Sample};

const PIECE: usize = 16_384;
/// Rounds times players in a table of rounds.
const MAX_ROWS: usize = 20_000_000;

/// When to give up.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub rounds: usize,
    /// In vectorised multiplications.
    pub work: f64,
}

/// A game that is being played out.
struct Run<'a> {
    flow: Flow<'a>,
    curve: Curve,
    /// The distribution after the latest round.
    latest: Vec<f64>,
    /// The sum of the distributions so far, the first and the latest included.
    summed: Vec<f64>,
    most_rounds: usize,
}

impl<'a> Run<'a> {
    fn new(game: &'a Game<'a>, fates: &Fates, with_doomed: bool, effort: Effort) -> Self {
        let mut flow = Flow::new(game, fates, with_doomed, effort.work);
        let latest = flow.distribution().to_vec();
        let curve = Curve::default();
        Self { flow, curve, summed: latest.clone(), latest, most_rounds: effort.rounds }
    }

    /// Plays a round. Gives the error bound once more rounds could not much improve it.
    fn advance(&mut self) -> Result<Option<f64>> {
        if self.curve.rounds.len() == self.most_rounds {
            return Err(too_slow());
        }
        let round = self.flow.play_round(|_, _| {})?;
        let (live, defect) = self.record(1.0 - self.curve.hazard_of(&round));
        self.curve.push(round, live);
        let doubt = self.curve.doubt(if live > 0.0 { defect } else { 0.0 }, self.flow.round_error);
        let settled = doubt.filter(|doubt| doubt.tail <= doubt.rounding / 8.0);
        Ok(settled.map(|Doubt { tail, rounding }| tail + rounding))
    }

    /// Takes in the new distribution. Gives its sum, and its largest distance from `ratio` times
    /// the one before, relative to `summed`.
    fn record(&mut self, ratio: f64) -> (f64, f64) {
        let kept = self.latest.chunks_mut(PIECE).zip(self.summed.chunks_mut(PIECE));
        let pieces = self.flow.distribution().chunks(PIECE).zip(kept);
        let parts = map_pieces(pieces, |(new, (latest, summed))| {
            let mut defect = 0.0;
            for ((&new, latest), summed) in new.iter().zip(latest).zip(summed) {
                *summed += new;
                let distance = (new - ratio * *latest).abs();
                if distance > defect * (*summed + NEGLIGIBLE) {
                    defect = distance / (*summed + NEGLIGIBLE);
                }
                *latest = new;
            }
            (sum_of(new), defect)
        });
        let (sums, defects): (Vec<f64>, Vec<f64>) = parts.into_iter().unzip();
        (sum_of(&sums), defects.into_iter().fold(0.0, f64::max))
    }

    /// The mean steps from each position in a whole game. They are linear in the distributions, so
    /// one round, played on the sum of them all, counts every round.
    fn counts(self, game: &Game) -> Result<Vec<f64>> {
        let Self { mut flow, curve, latest, summed, .. } = self;
        let later = (1.0 - curve.hazard) / curve.hazard;
        for ((all, summed), latest) in flow.distribution().iter_mut().zip(summed).zip(latest) {
            *all = summed + later * latest;
        }
        let mut counts = vec![0.0; game.positions()];
        flow.lift_limit();
        flow.play_round(|phase, steps| {
            let counts = counts[phase * game.span()..].iter_mut();
            counts.zip(steps).for_each(|(count, steps)| *count += steps);
        })?;
        Ok(counts)
    }
}

pub(super) fn solve(
    game: &Game,
    fates: &Fates,
    question: Question,
    effort: Effort,
) -> Result<JointSolution> {
    let mut run = Run::new(game, fates, question.counts, effort);
    let error_bound = loop {
        if let Some(bound) = run.advance()? {
            break bound;
        }
    };
    let mut outcome = run.curve.outcome(game.board.players(), question.shares)?;
    outcome.error_bound += error_bound + run.curve.rounds.len() as f64 * ROUNDOFF;
    let counts = if question.counts { run.counts(game)? } else { Vec::new() };
    Ok(JointSolution { outcome, counts })
}

/// At most `most` rounds, one by one.
pub(super) fn rounds(
    game: &Game,
    fates: &Fates,
    most: usize,
    by_player: bool,
    effort: Effort,
) -> Result<Rounds> {
    let mut run = Run::new(game, fates, false, effort);
    let mut rounds = Rounds { left: 1.0, ..Rounds::default() };
    let (mut tail_error, mut cumulative) = (None, 0.0);
    while rounds.game.len() < most && rounds.left >= LEFT_AFTER_ROUNDS {
        if tail_error.is_none() {
            tail_error = run.advance()?.filter(|&bound| bound <= super::GOOD_BOUND);
        }
        if by_player && rounds.game.len() * game.board.players() > MAX_ROWS {
            return Err(too_slow().fix("lower --max-rounds"));
        }
        let (played, number) = (run.curve.rounds.len(), rounds.game.len() + 1);
        let scale = match number - played {
            0 => 1.0,
            later => (later as f64 * (-run.curve.hazard).ln_1p()).exp(),
        };
        let (round, live) = &run.curve.rounds[played - 1];
        let probability = scale * round.won();
        cumulative = f64::min(cumulative + probability, 1.0);
        rounds.game.push(Sample { round: number as f64, weight: 1.0, probability, cumulative });
        if by_player {
            let player = |win: &f64| PlayerRound { alone: None, win: scale * win };
            rounds.players.push(round.wins.iter().map(player).collect());
        }
        rounds.left = scale * live;
    }
    let rounding = run.curve.rounds.len() as f64 * run.flow.round_error;
    rounds.error_bound = tail_error.unwrap_or(0.0) + rounding + rounds.game.len() as f64 * ROUNDOFF;
    Ok(rounds)
}
