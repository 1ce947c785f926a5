//! One game at a time, under any rules.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

use super::alias::Alias;
use super::endless::{Hopeless, Referee};
use super::observer::{GameEnd, Observer};
use super::run::{MAX_STEPS, RunState, too_long};
use super::shortcuts::Shortcuts;
use super::sums::{SampleSums, VisitCounter};
use crate::board::Board;
use crate::board::roll::{Next, Token};
use crate::board::throws::Throw;
use crate::error::Result;

/// A rough speed, for forecasts. A step is a turn or an extra roll.
pub(super) const STEPS_PER_SECOND: f64 = 1.5e8;
/// The round after which a game is first suspected of being endless.
const FIRST_CHECK: u64 = 64;

/// A board's tables for playing one game at a time.
pub(super) struct SerialEngine<'a> {
    pub board: &'a Board,
    pub hopeless: Hopeless,
    /// One for each of the board's dice.
    dice: Vec<PreparedDice<'a>>,
}

/// Dice, ready to throw.
struct PreparedDice<'a> {
    throws: &'a [Throw],
    alias: Alias,
    shortcuts: Shortcuts,
}

impl<'a> SerialEngine<'a> {
    pub fn new(board: &'a Board) -> Self {
        let dice = board.throws.iter().map(|throws| PreparedDice {
            throws,
            alias: Alias::new(throws),
            shortcuts: Shortcuts::new(board, throws),
        });
        Self { board, hopeless: Hopeless::new(board), dice: dice.collect() }
    }

    pub fn serial_run(&self, random: Xoshiro256PlusPlus) -> SerialRun<'_> {
        SerialRun {
            board: self.board,
            dice_by_seat: self.board.seats.iter().map(|seat| &self.dice[seat.dice]).collect(),
            referee: Referee::new(self.board, &self.hopeless),
            random,
            tokens: Vec::new(),
            steps: 0,
        }
    }

    /// Plays a block of games into the sums.
    pub fn play_many(
        &self,
        games: u64,
        random: Xoshiro256PlusPlus,
        mut visit_counter: Option<&mut VisitCounter>,
        sums: &mut SampleSums,
        run: &RunState,
    ) -> Result<()> {
        let mut serial_run = self.serial_run(random);
        let mut unreported = 0;
        for _ in 0..games {
            let outcome = match visit_counter.as_deref_mut() {
                Some(visit_counter) => serial_run
                    .play(visit_counter)
                    .inspect(|end| sums.add_visits(visit_counter, *end))?,
                None => serial_run.play(&mut ())?,
            };
            sums.add(outcome, 1);
            unreported += 1;
            if serial_run.steps > 1 << 20 {
                serial_run.steps = 0;
                if !run.report(std::mem::take(&mut unreported)) {
                    break;
                }
            }
        }
        run.report(unreported);
        Ok(())
    }
}

/// Plays games one after another from one random stream.
pub(super) struct SerialRun<'a> {
    board: &'a Board,
    /// By seat.
    dice_by_seat: Vec<&'a PreparedDice<'a>>,
    referee: Referee<'a>,
    random: Xoshiro256PlusPlus,
    tokens: Vec<Token>,
    /// The work done so far.
    pub steps: u64,
}

impl SerialRun<'_> {
    /// Plays a game until it is won or proved endless.
    pub fn play<W: Observer>(&mut self, observer: &mut W) -> Result<GameEnd> {
        let board = self.board;
        self.tokens.clear();
        self.tokens.extend(board.seats.iter().map(|seat| Token::on(seat.square)));
        let tokens = &mut self.tokens[..];
        // A copy stays in registers.
        let mut random = self.random.clone();
        let mut counter = StepCounter::new(&self.referee, tokens);
        let mut round = 0;
        let outcome = 'game: loop {
            round += 1;
            if counter.is_endless(&mut self.referee, tokens, 0)? {
                break GameEnd::Endless;
            }
            for (seat, dice) in self.dice_by_seat.iter().enumerate() {
                counter.steps += 1;
                observer.turn(round, seat, tokens[seat]);
                let mut thrown = dice.alias.pick(random.next_u64());
                if !W::OBSERVES_ROLLS && dice.shortcuts.take(tokens, seat, thrown) {
                    continue;
                }
                let Some(mut turn) = board.begin_turn(tokens, seat) else { continue };
                loop {
                    let throw = &dice.throws[thrown];
                    let next = board.roll(tokens, seat, &mut turn, throw, |e| observer.event(e));
                    observer.rolled(throw, tokens[seat], next);
                    match next {
                        Next::TurnOver => break,
                        Next::Won => break 'game GameEnd::Won { seat, round },
                        Next::GoesOn => counter.steps += 1,
                    }
                    // Only a turn without a limit on its rolls can be endless, and there another
                    // roll has the same future as a new turn.
                    let unlimited = board.max_rolls.is_none();
                    if unlimited && counter.is_endless(&mut self.referee, tokens, seat)? {
                        break 'game GameEnd::Endless;
                    }
                    thrown = dice.alias.pick(random.next_u64());
                }
            }
        };
        self.random = random;
        self.steps += counter.steps;
        Ok(outcome)
    }
}

/// Counts a game's steps, and calls the referee each time that they have doubled.
struct StepCounter {
    steps: u64,
    next_check: u64,
}

impl StepCounter {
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
