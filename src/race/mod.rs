//! Independent tokens that take turns, and who gets to the goal first. Knows no board.
//!
//! With `f_i(k)` the chance that player `i` finishes on turn `k`, and `S_i(k)` the chance of not
//! having finished by then, player `i` wins in round `k` with probability
//! `f_i(k) * prod_{j<i} S_j(k) * prod_{j>i} S_j(k-1)`. The sums over `k` go round by round at
//! first and by extrapolated blocks later ([`blocks`]), until what is left can move no result.

mod blocks;
mod field;
mod landmarks;
mod outcome;
mod tally;

use crate::error::{Error, Result};
use crate::markov::Chain;
use crate::markov::walk::{Follow, MAX_WORK, PreparedChain};
use crate::progress::Task;
use crate::text::grouped;
use field::RaceState;
use landmarks::QuantileSearch;
use outcome::conclude;
pub(crate) use outcome::{LEFT_AFTER_ROUNDS, Outcome, PlayerRound, Rounds};
use tally::Tally;
pub(crate) use tally::{Sample, Spread};

/// Fast games end before the tests for leaping would have paid for themselves.
const FIRST_SETTLING_ROUND: f64 = 300.0;
const FIRST_LEAPING_PERIOD: f64 = 2_048.0;
const ROUNDS_BETWEEN_CHECKS: u64 = 8;
pub(crate) const MAX_QUICK_STATES: usize = 500;
const MAX_QUICK_ROUNDS: f64 = 1_000.0;
const MAX_SAMPLES: usize = 20_000_000;

/// A chain with the states that win, which must be absorbing.
#[derive(Clone, Copy)]
pub(crate) struct Track<'a> {
    pub chain: &'a Chain,
    pub goal: &'a [bool],
}

/// A player: which track, and where on it. Nobody starts on a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Runner {
    pub track: usize,
    pub start: usize,
}

/// The players, in turn order, and their tracks.
pub(crate) struct Race<'a> {
    pub tracks: Vec<Track<'a>>,
    pub runners: Vec<Runner>,
}

impl Race<'_> {
    /// The odds and the length, with the quantiles at `shares`, which are ascending.
    pub fn outcome(&self, shares: &[f64]) -> Result<Outcome> {
        Ok(self.run(Follow::Finishers, Some(shares), false)?.0)
    }

    /// As [`outcome`](Self::outcome), without the mode and quantiles.
    pub fn odds(&self) -> Result<Outcome> {
        Ok(self.run(Follow::Finishers, None, false)?.0)
    }

    /// The odds alone of a small race that is soon over, without the set-up that slow races and
    /// lengths need. `None` for any other race.
    pub fn quick_odds(&self) -> Result<Option<Outcome>> {
        if self.tracks.iter().any(|track| track.chain.states() > MAX_QUICK_STATES) {
            return Ok(None);
        }
        let courses: Vec<PreparedChain> = self
            .tracks
            .iter()
            .map(|track| PreparedChain::without_horizon(track.chain, track.goal))
            .collect::<Result<_>>()?;
        let mut field = RaceState::new(&courses, &self.runners)?;
        let mut tally = Tally::new(&field, false);
        while field.round < MAX_QUICK_ROUNDS {
            for _ in 0..ROUNDS_BETWEEN_CHECKS {
                field.play_round();
                tally.add_wins(&field, 1.0);
            }
            let rest = field.geometric_rest(&tally.wins);
            if rest.is_some() || field.odds_are_known(&tally.wins) {
                tally.add_wins(&field, rest.unwrap_or(0.0));
                return Ok(Some(conclude(&field, tally, None)?.0));
            }
        }
        Ok(None)
    }

    /// The odds, and for each track the turns begun on each state in one game by all its players.
    pub fn visits(&self) -> Result<(Outcome, Vec<Vec<f64>>)> {
        if self.surely_ends() {
            return self.run(Follow::All, None, true);
        }
        // Every player may get stuck, so the game may stay in any closed class for ever.
        let (outcome, mut visits) = self.run(Follow::Transient, None, true)?;
        for (index, (track, visits)) in self.tracks.iter().zip(&mut visits).enumerate() {
            let distances = track.chain.distances(self.starts_on(index), track.goal);
            let endless = track.chain.closed_classes().into_iter().flatten();
            endless
                .filter(|&state| !track.goal[state] && distances[state].is_some())
                .for_each(|state| visits[state] = f64::INFINITY);
        }
        Ok((outcome, visits))
    }

    /// Whether some player finishes with probability 1.
    pub fn surely_ends(&self) -> bool {
        let reaches: Vec<_> =
            self.tracks.iter().map(|track| track.chain.reach(track.goal)).collect();
        self.runners.iter().any(|runner| reaches[runner.track].certain[runner.start])
    }

    /// The fewest rounds in which the game can end.
    pub fn shortest(&self) -> Option<u32> {
        let on_track = |(index, track): (usize, &Track)| {
            let distances = track.chain.distances(self.starts_on(index), track.goal);
            distances
                .into_iter()
                .zip(track.goal)
                .filter_map(|(distance, &won)| distance.filter(|_| won))
                .min()
        };
        self.tracks.iter().enumerate().filter_map(on_track).min()
    }

    /// At most `most` rounds. With `by_player`, they go on until each player alone has finished.
    pub fn rounds(&self, most: usize, by_player: bool) -> Result<Rounds> {
        let courses = self.courses(Follow::Finishers, true)?;
        let mut field = RaceState::new(&courses, &self.runners)?;
        let task = Task::new("playing rounds", Some(most as u64));
        let mut rounds = Rounds { left: 1.0, ..Rounds::default() };
        while rounds.game.len() < most && rounds.left >= LEFT_AFTER_ROUNDS {
            field.play_round();
            rounds.game.push(field.sample(1.0));
            rounds.left = field.left();
            if by_player {
                rounds.players.push(field.player_rounds());
                rounds.left = field.most_live();
            }
            check_work(
                &courses,
                rounds.game.len() * if by_player { self.runners.len() } else { 1 },
            )?;
            task.advance(1);
        }
        rounds.error_bound = field.rounding_error(field.round);
        Ok(rounds)
    }

    fn starts_on(&self, track: usize) -> impl Iterator<Item = usize> {
        self.runners.iter().filter(move |runner| runner.track == track).map(|runner| runner.start)
    }

    fn courses(&self, follow: Follow, thorough: bool) -> Result<Vec<PreparedChain<'_>>> {
        self.tracks
            .iter()
            .map(|track| PreparedChain::new(track.chain, track.goal, follow, thorough))
            .collect()
    }

    /// Refuses a race whose shortest game alone is past the limit on work.
    fn check_size(&self) -> Result<()> {
        let largest =
            self.tracks.iter().map(|track| track.chain.entries()).max().unwrap_or(0) as f64;
        let walks = if largest > 1e4 {
            field::distinct(&self.runners).0.len() as f64
        } else {
            return Ok(());
        };
        let rounds = f64::from(self.shortest().unwrap_or(0)).max(FIRST_SETTLING_ROUND);
        if rounds * largest * walks > MAX_WORK { Err(too_much_work()) } else { Ok(()) }
    }

    fn run(
        &self,
        follow: Follow,
        shares: Option<&[f64]>,
        visits: bool,
    ) -> Result<(Outcome, Vec<Vec<f64>>)> {
        self.check_size()?;
        let mut thorough = false;
        loop {
            let courses = self.courses(follow, thorough)?;
            let mut field = RaceState::new(&courses, &self.runners)?;
            let mut tally = Tally::new(&field, visits);
            let mut landmarks = shares.map(QuantileSearch::new);
            play_out(&courses, &mut field, &mut tally, &mut landmarks)?;
            // A long shot's few digits may have been in what was dropped.
            if thorough || !field.dropped_too_much(&tally) {
                return conclude(&field, tally, landmarks);
            }
            thorough = true;
        }
    }
}

fn play_out<'a>(
    courses: &[PreparedChain],
    field: &mut RaceState<'a>,
    tally: &mut Tally,
    landmarks: &mut Option<QuantileSearch<'a>>,
) -> Result<()> {
    let task = Task::new("playing rounds", None);
    let mut period = None;
    let mut next_try = FIRST_SETTLING_ROUND;
    while !field.is_decided(tally) {
        for _ in 0..ROUNDS_BETWEEN_CHECKS {
            field.play_round();
            tally.add(field, 1.0);
            landmarks.iter_mut().for_each(|landmarks| landmarks.see_round(field));
        }
        task.advance(ROUNDS_BETWEEN_CHECKS);
        if field.round >= next_try {
            check_work(courses, tally.samples.len())?;
            let period = *period.get_or_insert_with(|| {
                courses.iter().fold(1, |period, course| course.common_period(period))
            });
            next_try =
                field.round + (field.round / 16.0).clamp(32.0, 4_096.0).max(8.0 * period as f64);
            field.try_to_settle(period);
            if field.round >= FIRST_LEAPING_PERIOD.max(256.0 * period as f64) && field.should_leap()
            {
                return blocks::play_out(courses, field, period, tally, landmarks);
            }
        }
    }
    Ok(())
}

fn check_work(courses: &[PreparedChain], samples: usize) -> Result<()> {
    let work: f64 = courses.iter().map(PreparedChain::work).sum();
    if work > MAX_WORK || samples > MAX_SAMPLES { Err(too_much_work()) } else { Ok(()) }
}

fn too_much_work() -> Error {
    Error::limit(format!(
        "following this game round by round is past the limit of {MAX_WORK:e} operations or {} rows",
        grouped(MAX_SAMPLES as u64)
    ))
    .fix("one player's mean and spread need no rounds: use `length --moments --players 1`, or plain `chain`; `simulate` estimates the rest")
}
