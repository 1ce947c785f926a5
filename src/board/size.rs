//! How many positions a game with choices has, and the limit on them.

use hashbrown::HashSet;

use super::position::{GamePosition, Step};
use super::{Board, Choose, Occupied};
use crate::error::{Cause, Error, Result};
use crate::memory;
use crate::text::grouped;

/// The most positions to store one by one, unless the board says otherwise.
const DEFAULT_MAX_POSITIONS: u64 = 1_000_000;
/// What a position takes with the states within its turn, which are usually about this many.
const BYTES_PER_POSITION: f64 = 1_500.0;
const USUAL_STATES: f64 = 8.0;
/// States are numbered in `u32`.
const MAX_POSITIONS: f64 = 4e9 / USUAL_STATES;
/// A game near its end has few positions. They are looked for up to this many tokens' squares.
const SQUARES_FOR_SEARCH: usize = 400_000;

impl Board {
    /// Refuses a game that is too large to store, and otherwise gives the most states to allow.
    pub(crate) fn check_positions(&self) -> Result<usize> {
        let (size, limit) = (self.stored_size(self.tokens), self.position_limit());
        if size <= limit.min(MAX_POSITIONS) {
            let what = format!("solving a game of {} positions", grouped(size as u64));
            memory::check_available(size * BYTES_PER_POSITION, &what)?;
        } else if limit < DEFAULT_MAX_POSITIONS as f64 || !self.is_near_its_end() {
            let fewer = (1..self.tokens).rev().find(|&tokens| self.stored_size(tokens) <= limit);
            let bytes = size * BYTES_PER_POSITION;
            return Err(too_many_positions([size, limit, MAX_POSITIONS], bytes, fewer));
        }
        Ok((limit.clamp(1e4, MAX_POSITIONS) * USUAL_STATES) as usize)
    }

    /// How each seat can choose in a simulation of a game that is too large to solve: as it does
    /// now, with `fastest` for `best`, or at random if even a lone player's game is too large.
    pub fn choose_without_solving(&self) -> Vec<Choose> {
        let fits = self.solo(0).stored_size(self.tokens) <= self.position_limit();
        let stays = |choose| choose == Choose::Random || !fits;
        self.seats
            .iter()
            .map(|seat| if stays(seat.choose) { Choose::Random } else { Choose::Fastest })
            .collect()
    }

    fn position_limit(&self) -> f64 {
        self.max_states.unwrap_or(DEFAULT_MAX_POSITIONS) as f64
    }

    /// An upper estimate of the positions with so many tokens each. With many different throws or
    /// choices, a position counts as several.
    pub(crate) fn stored_size(&self, tokens: usize) -> f64 {
        let placings = self.seats.iter().map(|seat| {
            let home = seat.rest.iter().filter(|&&square| self.is_goal(square)).count();
            self.placings(tokens.saturating_sub(home))
        });
        let throws = match self.chooses_dice {
            true => self.throws.iter().map(|throws| throws.len() + 1).sum(),
            false => self.throws.iter().map(Vec::len).max().unwrap_or(1),
        };
        let weight = ((throws + 2) as f64 / USUAL_STATES).max(1.0);
        (placings.product::<f64>() * self.players() as f64 * weight).ceil()
    }

    /// The ways to put one player's tokens on the board.
    pub(super) fn placings(&self, tokens: usize) -> f64 {
        let jumps = if self.chained { self.jumps.len() } else { 0 };
        let between = self.square_count().saturating_sub(2 + jumps);
        if self.occupied == Occupied::Share {
            return binomial(between + 1 + tokens, tokens);
        }
        (0..=tokens.min(between))
            .map(|out| binomial(between, out) * (tokens - out + 1) as f64)
            .sum()
    }

    /// Whether a short search finds every state of the game.
    fn is_near_its_end(&self) -> bool {
        let most = SQUARES_FOR_SEARCH / (self.players() * (self.tokens + 1));
        let mut pending = vec![self.first_position()];
        let mut seen: HashSet<GamePosition> = HashSet::new();
        while let Some(position) = pending.pop().filter(|_| seen.len() <= most) {
            let next = match self.step(&position) {
                Step::Over => Vec::new(),
                Step::Pass => vec![self.after_pass(&position)],
                Step::Throw(throws) => {
                    (0..throws.len()).map(|index| self.after_throw(&position, index)).collect()
                }
                Step::Choose(choices) => {
                    choices.into_iter().map(|choice| self.after(&position, choice)).collect()
                }
            };
            pending.extend(next.into_iter().filter(|next| seen.insert(next.clone())));
        }
        seen.len() <= most
    }
}

fn binomial(n: usize, k: usize) -> f64 {
    (1..=k).fold(1.0, |ways, i| (ways * (n - k + i) as f64 / i as f64).round())
}

/// The error for a game of `size` positions, past `limit`, which may be raised up to `most`. With
/// `fewer` tokens it would be within the limit.
pub(crate) fn too_many_positions(
    [size, limit, most]: [f64; 3],
    bytes: f64,
    fewer: Option<usize>,
) -> Error {
    let figure = |value: f64| match value {
        ..1e15 => grouped(value.ceil() as u64),
        ..1e300 => format!("{value:.1e}"),
        _ => "over 1e300".into(),
    };
    let gigabytes = match (bytes / 1e9).max(0.1) {
        small @ ..100.0 => format!("{small:.1}"),
        large => figure(large),
    };
    let message = format!(
        "this game has about {} positions, past the limit of {}, and needs about {gigabytes} GB of memory",
        figure(size),
        figure(limit.min(most))
    );
    let smaller =
        if fewer.is_some() { "use fewer tokens" } else { "use fewer players, tokens or squares" };
    let error = Error::new(Cause::TooManyPositions, message);
    let error = match size <= most {
        true => error.fix(format!("{smaller}, or raise the limit")).suggest("max-states", size),
        false => error.fix(smaller),
    };
    fewer.into_iter().fold(error, |error, tokens| error.suggest("tokens", tokens))
}

/// The error for a game whose missed turns, extra rolls or cards make it larger than its estimate.
pub(crate) fn too_many_states(max_states: usize) -> Error {
    let limit = grouped(max_states as u64);
    Error::new(
        Cause::TooManyPositions,
        format!("this game is past the limit of {limit} states within its turns"),
    )
    .fix("use fewer players, tokens or squares, or raise the limit on positions")
    .suggest("max-states", "N")
}
