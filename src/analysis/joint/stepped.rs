//! The usual route: play rounds until the rest of the game is a geometric tail, or is nothing.

use super::curve::{EndingCurve, ErrorParts};
use super::flow::{Flow, JointDistribution, NEGLIGIBLE, too_slow};
use super::game::JointGame;
use super::reachability::Reachability;
use super::request::{GOOD_BOUND, JointSolution, RouteRequest};
use super::sums::{map_pieces, sum_of};
use crate::error::Result;
use crate::markov::ROUNDOFF;
use crate::race::{LEFT_AFTER_ROUNDS, Outcome, PlayerRound, Rounds, Sample};

const PIECE: usize = 16_384;
/// Rounds times players in a table of rounds.
const MAX_ROWS: usize = 20_000_000;

/// When to give up.
#[derive(Clone, Copy)]
pub(crate) struct WorkLimit {
    pub rounds: usize,
    /// In vectorised multiplications.
    pub work: f64,
}

/// A game that is being played out.
struct SteppedGame<F> {
    flow: F,
    curve: EndingCurve,
    /// The distribution after the latest round.
    latest: Vec<f64>,
    /// The sum of the distributions so far, the first and the latest included.
    summed: Vec<f64>,
    max_rounds: usize,
}

impl<F: Flow> SteppedGame<F> {
    fn new(mut flow: F, limit: WorkLimit) -> Self {
        let latest = flow.distribution().to_vec();
        let curve = EndingCurve::default();
        Self { flow, curve, summed: latest.clone(), latest, max_rounds: limit.rounds }
    }

    /// Plays a round. Gives the error bound once more rounds could not much improve it.
    fn advance(&mut self) -> Result<Option<f64>> {
        if self.curve.rounds.len() == self.max_rounds {
            return Err(too_slow());
        }
        let round = self.flow.play_round()?;
        let (live, defect) = self.record(1.0 - self.curve.hazard_of(&round));
        self.curve.push(round, live);
        let error_parts =
            self.curve.error_parts(if live > 0.0 { defect } else { 0.0 }, self.flow.round_error());
        let settled =
            error_parts.filter(|error_parts| error_parts.tail <= error_parts.rounding / 8.0);
        Ok(settled.map(|ErrorParts { tail, rounding }| tail + rounding))
    }

    /// Plays on until the rest is a geometric tail, and gives the error bound.
    fn play_to_tail(&mut self) -> Result<f64> {
        loop {
            if let Some(bound) = self.advance()? {
                return Ok(bound);
            }
        }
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
}

/// A game that has been played out.
pub(crate) struct PlayedOut<F> {
    pub flow: F,
    pub outcome: Outcome,
    /// The sum of the distributions before every round, the tail included.
    pub summed: Vec<f64>,
}

pub(crate) fn play_out<F: Flow>(
    flow: F,
    limit: WorkLimit,
    shares: Option<&[f64]>,
) -> Result<PlayedOut<F>> {
    let mut run = SteppedGame::new(flow, limit);
    let error_bound = run.play_to_tail()?;
    let SteppedGame { flow, curve, latest, mut summed, .. } = run;
    let mut outcome = curve.outcome(flow.players(), shares)?;
    outcome.error_bound += error_bound + curve.rounds.len() as f64 * ROUNDOFF;
    let later = curve.tail().rest();
    summed.iter_mut().zip(latest).for_each(|(summed, latest)| *summed += later * latest);
    Ok(PlayedOut { flow, outcome, summed })
}

pub(super) fn solve(
    game: &JointGame,
    reachability: &Reachability,
    question: RouteRequest,
    limit: WorkLimit,
) -> Result<JointSolution> {
    let flow = JointDistribution::new(game, reachability, question.counts, limit.work);
    let PlayedOut { flow, outcome, summed } = play_out(flow, limit, question.shares)?;
    let counts = if question.counts { flow.counts(&summed)? } else { Vec::new() };
    Ok(JointSolution { outcome, counts })
}

/// At most `max_rounds` rounds, one by one.
pub(crate) fn rounds_of(
    flow: impl Flow,
    limit: WorkLimit,
    surely_ends: bool,
    max_rounds: usize,
    by_player: bool,
) -> Result<Rounds> {
    let mut run = SteppedGame::new(flow, limit);
    let mut rounds = Rounds { left: 1.0, ..Rounds::default() };
    let (mut tail_error, mut cumulative) = (None, 0.0);
    while rounds.game.len() < max_rounds && rounds.left >= LEFT_AFTER_ROUNDS {
        if tail_error.is_none() {
            tail_error = run.advance()?.filter(|&bound| bound <= GOOD_BOUND);
        }
        if by_player && rounds.game.len() * run.flow.players() > MAX_ROWS {
            return Err(too_slow().fix("ask for fewer rounds").suggest("max-rounds", "N"));
        }
        let (played, number) = (run.curve.rounds.len(), rounds.game.len() + 1);
        let scale = run.curve.tail().survival((number - played) as f64);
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
    let rounding = run.curve.rounds.len() as f64 * run.flow.round_error();
    rounds.error_bound = tail_error.unwrap_or(0.0) + rounding + rounds.game.len() as f64 * ROUNDOFF;
    // Some of what is still in play may never finish. Where that is past the limit on work to find
    // out, all of it stays as an upper bound.
    if rounds.left >= LEFT_AFTER_ROUNDS
        && !surely_ends
        && (tail_error.is_some() || run.play_to_tail().is_ok())
    {
        rounds.left = run.curve.won_after(rounds.game.len());
    }
    rounds.notes.extend(by_player.then(|| {
        "finish_probability and cumulative are left empty: where tokens affect each other, no player has a finishing time of their own".into()
    }));
    Ok(rounds)
}
