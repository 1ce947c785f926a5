//! All the players at one moment of a race.

use super::tally::{Sample, Tally};
use super::{PlayerRound, Runner};
use crate::error::{Cause, Error, Result};
use crate::markov::walk::{PreparedChain, Walk};

/// A race stops when what is left is this small a part of every result.
pub(super) const TOLERANCE: f64 = 1e-16;
/// Probabilities below this are at the end of the range of `f64`.
const VANISHED: f64 = 1e-305;
/// States times different starts: 3 GB.
const MAX_STORED_VALUES: usize = 200_000_000;

#[derive(Clone)]
pub(super) struct RaceState<'a> {
    pub courses: &'a [PreparedChain<'a>],
    /// Players with the same track and start share a walk.
    pub walks: Vec<(Runner, Walk<'a>)>,
    pub seats: Vec<Seat>,
    /// Rounds played. Beyond 2^53 it is rounded.
    pub round: f64,
}

/// One player in the latest round.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub walk: usize,
    /// The probability that no other player has finished when this turn comes.
    pub gets_turn: f64,
    pub win: f64,
}

/// The different runners, and which of them each runner is.
pub(super) fn distinct(runners: &[Runner]) -> (Vec<Runner>, Vec<usize>) {
    let mut different: Vec<Runner> = Vec::new();
    let place = |runner: &Runner| {
        different.iter().position(|known| known == runner).unwrap_or_else(|| {
            different.push(*runner);
            different.len() - 1
        })
    };
    let places = runners.iter().map(place).collect();
    (different, places)
}

impl<'a> RaceState<'a> {
    pub fn new(courses: &'a [PreparedChain<'a>], runners: &[Runner]) -> Result<Self> {
        let (different, places) = distinct(runners);
        if different.iter().map(|runner| courses[runner.track].chain.states()).sum::<usize>()
            > MAX_STORED_VALUES
        {
            return Err(Error::limit(
                "this many different starts on a board this large are past the limit of 3 GB",
            )
            .fix("start more of the players on the same square"));
        }
        let walks = different
            .into_iter()
            .map(|runner| (runner, Walk::new(&courses[runner.track], runner.start)));
        let seats = places.into_iter().map(|walk| Seat { walk, gets_turn: 1.0, win: 0.0 });
        Ok(Self { courses, walks: walks.collect(), seats: seats.collect(), round: 0.0 })
    }

    /// Products from both ends make this linear in the players.
    #[inline]
    pub fn play_round(&mut self) {
        let mut later_unfinished = 1.0;
        for seat in self.seats.iter_mut().rev() {
            seat.gets_turn = later_unfinished;
            later_unfinished *= self.walks[seat.walk].1.unfinished();
        }
        self.walks.iter_mut().for_each(|(_, walk)| walk.step());
        let mut earlier_unfinished = 1.0;
        for seat in &mut self.seats {
            let walk = &self.walks[seat.walk].1;
            seat.gets_turn *= earlier_unfinished;
            seat.win = seat.gets_turn * walk.just_finished;
            earlier_unfinished *= walk.unfinished();
        }
        self.round += 1.0;
    }

    pub fn leap(&mut self, period: usize, level: usize) -> Result<()> {
        self.round += period as f64 * 2f64.powi(level as i32);
        if self.round > 1e305 {
            return Err(Error::new(
                Cause::OutOfRange,
                "the longest games here are finite, but beyond the range of f64 (1.8e308 rounds)",
            )
            .fix("`length --moments --players 1` needs only the mean to fit"));
        }
        self.walks.iter_mut().try_for_each(|(_, walk)| walk.leap(period, level))
    }

    pub fn try_to_settle(&mut self, period: usize) {
        self.walks.iter_mut().for_each(|(_, walk)| walk.try_to_settle(period));
    }

    pub fn should_leap(&self) -> bool {
        self.walks.iter().all(|(_, walk)| walk.should_leap())
    }

    fn players(&self) -> impl DoubleEndedIterator<Item = &Walk<'a>> {
        self.seats.iter().map(|seat| &self.walks[seat.walk].1)
    }

    /// The probability that the game ends in the latest round.
    pub fn probability(&self) -> f64 {
        self.seats.iter().map(|seat| seat.win).sum()
    }

    /// The probability that the game is over: `1 - prod S`, expanded so as not to subtract.
    pub fn cumulative(&self) -> f64 {
        self.players().fold(0.0, |over, walk| walk.finished + walk.unfinished() * over).min(1.0)
    }

    pub fn sample(&self, weight: f64) -> Sample {
        Sample {
            round: self.round,
            weight,
            probability: self.probability(),
            cumulative: self.cumulative(),
        }
    }

    pub fn player_rounds(&self) -> Vec<PlayerRound> {
        let round = |(seat, walk): (&Seat, &Walk)| PlayerRound {
            alone: Some((walk.just_finished, walk.finished.min(1.0))),
            win: seat.win,
        };
        self.seats.iter().zip(self.players()).map(round).collect()
    }

    /// The probability that the game is on and a token is live: `prod S - prod lost`, expanded.
    pub fn left(&self) -> f64 {
        let add = |(left, lost): (f64, f64), walk: &Walk| {
            (left * walk.unfinished() + lost * walk.live, lost * walk.lost)
        };
        self.players().fold((0.0, 1.0), add).0
    }

    pub fn all_lost(&self) -> f64 {
        self.players().map(|walk| walk.lost).product()
    }

    pub fn most_live(&self) -> f64 {
        self.players().map(|walk| walk.live).fold(0.0, f64::max)
    }

    pub fn dropped(&self) -> f64 {
        self.players().map(|walk| walk.dropped).sum()
    }

    fn can_finish(&self, runner: Runner) -> bool {
        self.courses[runner.track].reach.possible[runner.start]
    }

    pub fn can_end(&self) -> bool {
        self.walks.iter().any(|(runner, _)| self.can_finish(*runner))
    }

    fn sure_finishers(&self) -> impl Iterator<Item = &PreparedChain<'a>> {
        let course = |(runner, _): &(Runner, Walk)| {
            Some(&self.courses[runner.track]).filter(|course| course.reach.certain[runner.start])
        };
        self.walks.iter().filter_map(course)
    }

    pub fn surely_ends(&self) -> bool {
        self.sure_finishers().next().is_some()
    }

    /// Bounds the mean number of further rounds in which anything can happen.
    pub fn horizon(&self) -> f64 {
        let all_in_turn = || {
            self.seats.iter().map(|seat| self.courses[self.walks[seat.walk].0.track].horizon).sum()
        };
        self.sure_finishers()
            .map(|course| course.horizon)
            .reduce(f64::min)
            .unwrap_or_else(all_in_turn)
    }

    /// Whether all later rounds together could move no result, however small, by [`TOLERANCE`].
    pub fn is_decided(&self, tally: &Tally) -> bool {
        let left = self.left();
        if left < VANISHED {
            return true;
        }
        // No later game has a root mean square length above this.
        let longest = self.round + 2.0 * self.horizon();
        let won: f64 = tally.wins.iter().sum();
        let (weighed, ends) = if self.can_end() { (tally.weighed_rounds, won) } else { (1.0, 1.0) };
        let moves_spread =
            left / ends * (longest / (weighed / ends)) * (longest / (weighed / ends))
                > 1e3 * TOLERANCE;
        if ends == 0.0 || left * longest > TOLERANCE * weighed || moves_spread {
            return false;
        }
        self.odds_are_known(&tally.wins)
    }

    /// Whether all later rounds together could move no one's chance by a relative [`TOLERANCE`].
    pub fn odds_are_known(&self, wins: &[f64]) -> bool {
        let unfinished: f64 = self.players().map(Walk::unfinished).product();
        let is_known = |(seat, &win): (&Seat, &f64)| {
            let (runner, walk) = &self.walks[seat.walk];
            !self.can_finish(*runner)
                || unfinished == 0.0
                || walk.live / walk.unfinished() * unfinished <= (TOLERANCE * win).max(VANISHED)
        };
        self.seats.iter().zip(wins).all(is_known)
            && (self.surely_ends() || self.left() <= TOLERANCE * self.all_lost())
    }

    /// How many times the latest round all later ones add up to, if a geometric series gives
    /// everyone's chance to a relative [`TOLERANCE`]. That holds long before the rounds run out.
    pub fn geometric_rest(&self, wins: &[f64]) -> Option<f64> {
        if self.left() > 1e-7 {
            return None;
        }
        let decays: Vec<(f64, f64)> =
            self.walks.iter().map(|(_, walk)| walk.decay()).collect::<Option<_>>()?;
        let ratio: f64 = self.seats.iter().map(|seat| decays[seat.walk].0).product();
        let spread: f64 = self.seats.iter().map(|seat| decays[seat.walk].1 + f64::EPSILON).sum();
        let (rest, doubt) = (ratio / (1.0 - ratio), 2.0 * spread / (1.0 - ratio));
        let is_close =
            |(seat, &win): (&Seat, &f64)| seat.win * rest * doubt <= 4.0 * TOLERANCE * win;
        (doubt < 0.1 && self.seats.iter().zip(wins).all(is_close)).then_some(rest)
    }

    pub fn dropped_too_much(&self, tally: &Tally) -> bool {
        let hopeful = self
            .seats
            .iter()
            .zip(&tally.wins)
            .filter(|(seat, _)| self.can_finish(self.walks[seat.walk].0));
        let nobody = (!self.surely_ends()).then(|| self.all_lost());
        let dropped = self.dropped();
        hopeful.map(|(_, &win)| win).chain(nobody).any(|probability| dropped > 1e-13 * probability)
    }

    pub fn rounding_error(&self, typical_rounds: f64) -> f64 {
        self.players()
            .map(|walk| walk.error_bound(typical_rounds) + 4.0 * crate::markov::ROUNDOFF)
            .sum()
    }
}
