//! One game at a time, under any rules.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

use super::alias::Alias;
use super::endless::{Hopeless, Referee};
use super::shortcuts::Shortcuts;
use super::tally::{Tally, Trail};
use super::{MAX_STEPS, Shared, too_long};
use crate::board::Board;
use crate::board::roll::{Event, Next, Token};
use crate::board::throws::Throw;
use crate::error::Result;

/// A rough speed, for forecasts. A step is a turn or an extra roll.
pub(super) const STEPS_PER_SECOND: f64 = 1.5e8;
/// The round after which a game is first suspected of being endless.
const FIRST_CHECK: u64 = 64;

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Seats count from 0 and rounds from 1.
    Won {
        seat: usize,
        round: u64,
    },
    Endless,
}

/// Follows a game as it is played.
pub(super) trait Watcher {
    /// Whether it must hear of every roll, and not only of turns.
    const HEARS_ROLLS: bool = false;

    /// A turn is about to begin, though it may be one without a roll.
    fn turn(&mut self, _round: u64, _seat: usize, _token: Token) {}
    /// A part of the roll that [`Watcher::rolled`] reports next.
    fn event(&mut self, _event: Event) {}
    fn rolled(&mut self, _throw: &Throw, _token: Token, _next: Next) {}
}

impl Watcher for () {}

/// What all the games on a board share.
pub(super) struct Game<'a> {
    pub board: &'a Board,
    pub hopeless: Hopeless,
    /// One for each of the board's dice.
    dice: Vec<Cup<'a>>,
}

/// Dice, ready to throw.
struct Cup<'a> {
    throws: &'a [Throw],
    alias: Alias,
    shortcuts: Shortcuts,
}

impl<'a> Game<'a> {
    pub fn new(board: &'a Board) -> Self {
        let dice = board.throws.iter().map(|throws| Cup {
            throws,
            alias: Alias::new(throws),
            shortcuts: Shortcuts::new(board, throws),
        });
        Self { board, hopeless: Hopeless::new(board), dice: dice.collect() }
    }

    pub fn dealer(&self, random: Xoshiro256PlusPlus) -> Dealer<'_> {
        Dealer {
            board: self.board,
            cups: self.board.seats.iter().map(|seat| &self.dice[seat.dice]).collect(),
            referee: Referee::new(self.board, &self.hopeless),
            random,
            tokens: Vec::new(),
            steps: 0,
        }
    }

    /// Plays a block of games into the tally.
    pub fn play_many(
        &self,
        games: u64,
        random: Xoshiro256PlusPlus,
        mut trail: Option<&mut Trail>,
        tally: &mut Tally,
        shared: &Shared,
    ) -> Result<()> {
        let mut dealer = self.dealer(random);
        let mut unreported = 0;
        for _ in 0..games {
            let outcome = match trail.as_deref_mut() {
                Some(trail) => dealer.play(trail).inspect(|end| tally.add_trail(trail, *end))?,
                None => dealer.play(&mut ())?,
            };
            tally.add(outcome, 1);
            unreported += 1;
            if dealer.steps > 1 << 20 {
                dealer.steps = 0;
                if !shared.report(std::mem::take(&mut unreported)) {
                    break;
                }
            }
        }
        shared.report(unreported);
        Ok(())
    }
}

/// Plays games one after another from one random stream.
pub(super) struct Dealer<'a> {
    board: &'a Board,
    /// By seat.
    cups: Vec<&'a Cup<'a>>,
    referee: Referee<'a>,
    random: Xoshiro256PlusPlus,
    tokens: Vec<Token>,
    /// The work done so far.
    pub steps: u64,
}

impl Dealer<'_> {
    /// Plays a game until it is won or proved endless.
    pub fn play<W: Watcher>(&mut self, watcher: &mut W) -> Result<Outcome> {
        let board = self.board;
        self.tokens.clear();
        self.tokens.extend(board.seats.iter().map(|seat| Token::on(seat.square)));
        let tokens = &mut self.tokens[..];
        // A copy stays in registers.
        let mut random = self.random.clone();
        let mut clock = Clock::new(&self.referee, tokens);
        let mut round = 0;
        let outcome = 'game: loop {
            round += 1;
            if clock.is_endless(&mut self.referee, tokens, 0)? {
                break Outcome::Endless;
            }
            for (seat, cup) in self.cups.iter().enumerate() {
                clock.steps += 1;
                watcher.turn(round, seat, tokens[seat]);
                let mut thrown = cup.alias.pick(random.next_u64());
                if !W::HEARS_ROLLS && cup.shortcuts.take(tokens, seat, thrown) {
                    continue;
                }
                let Some(mut turn) = board.begin_turn(tokens, seat) else { continue };
                loop {
                    let throw = &cup.throws[thrown];
                    let next = board.roll(tokens, seat, &mut turn, throw, |e| watcher.event(e));
                    watcher.rolled(throw, tokens[seat], next);
                    match next {
                        Next::TurnOver => break,
                        Next::Won => break 'game Outcome::Won { seat, round },
                        Next::RollAgain => clock.steps += 1,
                    }
                    // Only a turn without a limit on its rolls can be endless, and there another
                    // roll has the same future as a new turn.
                    let unlimited = board.max_rolls.is_none();
                    if unlimited && clock.is_endless(&mut self.referee, tokens, seat)? {
                        break 'game Outcome::Endless;
                    }
                    thrown = cup.alias.pick(random.next_u64());
                }
            }
        };
        self.random = random;
        self.steps += clock.steps;
        Ok(outcome)
    }
}

/// Counts a game's steps, and calls the referee each time that they have doubled.
struct Clock {
    steps: u64,
    next_check: u64,
}

impl Clock {
    fn new(referee: &Referee, tokens: &[Token]) -> Self {
        let patience = if referee.all_hopeless(tokens) { 0 } else { FIRST_CHECK };
        Self { steps: 0, next_check: patience * tokens.len() as u64 }
    }

    #[inline(always)]
    fn is_endless(
        &mut self,
        referee: &mut Referee,
        tokens: &[Token],
        mover: usize,
    ) -> Result<bool> {
        if self.steps < self.next_check {
            return Ok(false);
        }
        self.next_check = MAX_STEPS.min(2 * self.steps);
        // A tried roll costs the referee about as much as ten played ones.
        match referee.proves_endless(tokens, mover, self.steps / 32) {
            false if self.steps >= MAX_STEPS => Err(too_long()),
            verdict => Ok(verdict),
        }
    }
}
