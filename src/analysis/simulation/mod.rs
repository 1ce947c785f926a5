//! Plays real games, as a check on the algebra that shares only [`Board::roll`] with it.
//!
//! A run is cut into blocks, each with its own random stream, and every total is a whole number.
//! So a seed gives the same result whichever threads play the blocks, in whatever order.

mod alias;
mod endless;
pub(crate) mod exact;
mod game;
mod lanes;
pub(crate) mod replay;
mod shortcuts;
pub(crate) mod tally;

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::progress::Task;
use crate::text::grouped;
use game::Game;
use lanes::Lanes;
use tally::{Tally, Trail};

/// The turns and extra rolls after which one game stops the whole run with an error.
const MAX_STEPS: u64 = 250_000_000;
const DAY: f64 = 86_400.0;
/// The longest run that is begun.
const MAX_SECONDS: f64 = DAY;

/// What to play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub games: u64,
    pub seed: u64,
    pub threads: usize,
    /// Whether to count the turns begun on each square.
    pub count_visits: bool,
    /// Whether to use AVX2 where the processor has it. The result is the same.
    pub allow_avx2: bool,
}

/// A run that is ready, and known to be of bearable length.
pub(crate) struct Simulator<'a> {
    plan: Plan,
    game: Game<'a>,
    lanes: Option<Lanes<'a>>,
    /// A rough forecast of the run's length.
    pub seconds: f64,
}

impl<'a> Simulator<'a> {
    /// Plays a few trial games, and refuses a run that would take more than a day.
    pub fn new(board: &'a Board, plan: Plan) -> Result<Self> {
        let game = Game::new(board);
        let fills_lanes = plan.games >= lanes::LANES as u64 && !plan.count_visits;
        let lanes = fills_lanes.then(|| Lanes::new(board, plan.allow_avx2)).flatten();
        let speed = lanes.as_ref().map_or(game::STEPS_PER_SECOND, Lanes::steps_per_second);
        let steps = steps_per_game(&game, plan)?;
        // Beginning and counting a game costs about as much as twenty steps.
        let work = plan.games as f64 * (steps + 20.0);
        let seconds = work / speed / plan.threads.min(processors()) as f64;
        if seconds > MAX_SECONDS {
            return Err(Error::limit(format!(
                "{} games would take about {}, and the limit is a day",
                grouped(plan.games),
                duration(seconds)
            ))
            .fix("ask for fewer --games"));
        }
        Ok(Self { plan, game, lanes, seconds })
    }

    /// How the games are played, in a few words.
    pub fn method(&self) -> &'static str {
        self.lanes.as_ref().map_or("one game at a time", Lanes::method)
    }

    /// The threads that have work to do.
    pub fn threads(&self) -> usize {
        self.plan.games.div_ceil(self.block_size()).min(self.plan.threads as u64) as usize
    }

    /// Plays every game to its end, or until it is proved to have none.
    pub fn run(&self) -> Result<Tally> {
        let shared = Shared {
            task: Task::new("playing", Some(self.plan.games)),
            next_block: AtomicU64::new(0),
            failed: AtomicBool::new(false),
        };
        let work = || {
            self.play_blocks(&shared).inspect_err(|_| shared.failed.store(true, Ordering::Relaxed))
        };
        thread::scope(|scope| {
            // A thread that the system refuses leaves its blocks to the others.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..self.threads()).filter_map(spawn).collect();
            let mut tally = work()?;
            for other in others {
                let joined = other.join();
                tally.merge(&joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(tally)
        })
    }

    /// Games in a block. It must not depend on the threads or the processor.
    fn block_size(&self) -> u64 {
        // Lanes idle while a block's last games end, so their blocks are longer.
        let least = if self.lanes.is_some() { 8 * lanes::LANES as u64 } else { 1 };
        self.plan.games.div_ceil(64).clamp(least, 1 << 20)
    }

    fn play_blocks(&self, shared: &Shared) -> Result<Tally> {
        let board = self.game.board;
        let mut tally = Tally::new(board, self.plan.count_visits);
        let mut trail = self.plan.count_visits.then(|| Trail::new(board));
        let size = self.block_size();
        loop {
            let block = shared.next_block.fetch_add(1, Ordering::Relaxed);
            let games = size.min(self.plan.games.saturating_sub(block * size));
            if games == 0 || !shared.report(0) {
                return Ok(tally);
            }
            let random = stream(self.plan.seed, block);
            match &self.lanes {
                Some(lanes) => {
                    lanes.play(games, random, &self.game.hopeless, &mut tally, shared)?
                }
                None => self.game.play_many(games, random, trail.as_mut(), &mut tally, shared)?,
            }
        }
    }
}

/// What the threads of a run share.
struct Shared {
    task: Task,
    next_block: AtomicU64,
    failed: AtomicBool,
}

impl Shared {
    /// Counts `games` more as played, and says whether the run goes on.
    fn report(&self, games: u64) -> bool {
        self.task.advance(games);
        !self.failed.load(Ordering::Relaxed)
    }
}

/// The threads that the machine can run at once.
pub(crate) fn processors() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The random numbers of one block. The seed is hashed so that near seeds share no block.
fn stream(seed: u64, block: u64) -> Xoshiro256PlusPlus {
    let key = SplitMix64::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(key.wrapping_add(block))
}

/// The mean work of a few games, which count for nothing else.
fn steps_per_game(game: &Game, plan: Plan) -> Result<f64> {
    let mut dealer = game.dealer(stream(plan.seed, u64::MAX));
    let mut played = 0;
    while played < plan.games.min(64) && dealer.steps < 4_000_000 {
        dealer.play(&mut ())?;
        played += 1;
    }
    Ok(dealer.steps as f64 / played as f64)
}

/// The error for games that neither end nor can be proved endless in [`MAX_STEPS`].
fn too_long() -> Error {
    Error::limit(format!(
        "these games are too long to play out: the limit is {} turns and extra rolls in one game",
        grouped(MAX_STEPS)
    ))
    .fix("`chutes length` and `chutes odds` answer without playing")
}

/// A rough length of time, from two minutes upwards.
pub(crate) fn duration(seconds: f64) -> String {
    let units = [(365.25 * DAY, "years"), (DAY, "days"), (3600.0, "hours")];
    let fitting = units.into_iter().find(|(size, _)| seconds >= 2.0 * size);
    let (size, unit) = fitting.unwrap_or((60.0, "minutes"));
    format!("{} {unit}", grouped((seconds / size).round() as u64))
}
