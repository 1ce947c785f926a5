//! Which squares, jumps and events a game can ever get to, found by playing every throw.

use hashbrown::HashSet;

use crate::analysis::endless;
use crate::board::position::{GamePosition, Step};
use crate::board::roll::{Event, Next, Token, Turn};
use crate::board::turns;
use crate::board::{Board, Occupied, Penalty};
use crate::error::{Error, Result};
use crate::model::search;
use crate::text::{listed, quoted, squares_listed};

/// The positions that the search keeps in a set, which turns of several steps give.
const MAX_POSITIONS: usize = 5_000_000;

/// Where tokens can get to. Other tokens are taken to relieve a held one, and otherwise to keep
/// out of the way.
pub(crate) struct BoardReach<'a> {
    board: &'a Board,
    /// Indexed from the start: whether a token ever arrives there, if only to jump away.
    arrived: Vec<bool>,
    /// Whether a token ever takes the jump that begins there.
    jumped: Vec<bool>,
    /// The squares whose event is ever set off.
    set_off: HashSet<u32>,
    /// Why the search was given up.
    failure: Option<Error>,
}

impl<'a> BoardReach<'a> {
    /// Costs one roll for each square, throw and step of a turn.
    pub fn of(board: &'a Board) -> Self {
        let none = vec![false; board.square_count()];
        let (arrived, jumped) = (none.clone(), none);
        let mut reach = Self { board, arrived, jumped, set_off: HashSet::new(), failure: None };
        let mut free = unhindered(board);
        free.occupied = Occupied::Share;
        // A cancelled turn returns to a square already seen, so its outcome is that of a forfeit.
        if free.penalty == Penalty::Cancel {
            free.penalty = Penalty::Forfeit;
        }
        let explored = (0..board.dice.len()).try_for_each(|dice| match board.has_choices() {
            true => reach.explore_choices(&free, dice),
            false => reach.explore(&free, dice),
        });
        reach.failure = explored.err();
        reach
    }

    /// Follows the seats that throw these dice.
    fn explore(&mut self, free: &Board, dice: usize) -> Result<()> {
        let mut stood = vec![false; self.arrived.len()];
        let seats = free.seats.iter().filter(|seat| seat.dice == dice);
        let mut pending: Vec<(u32, Option<Turn>)> = seats.map(|seat| (seat.square, None)).collect();
        let mut within_turns = HashSet::new();
        search(&mut pending, |(square, under_way), pending| {
            self.arrived[free.slot(square)] = true;
            let turn = under_way.or_else(|| free.begin_turn(&mut [Token::on(square)], 0));
            let Some(turn) = turn else { return Ok(()) };
            for throw in free.throws_in(&turn, &free.throws[dice]) {
                let (mut tokens, mut turn) = ([Token::on(square)], turn);
                let next =
                    free.roll(&mut tokens, 0, &mut turn, throw, |it| self.record(it, square));
                let to = tokens[0].square;
                match next {
                    Next::Won => {}
                    Next::GoesOn if turn != Turn::default() => {
                        pending.extend(within_turns.insert((to, turn)).then_some((to, Some(turn))));
                    }
                    _ if std::mem::replace(&mut stood[free.slot(to)], true) => {}
                    _ => pending.push((to, None)),
                }
            }
            check_size(within_turns.len())
        })
    }

    /// Follows one token of each seat with these dice, through everything that it may choose.
    fn explore_choices(&mut self, free: &Board, dice: usize) -> Result<()> {
        let Some(seat) = free.seats.iter().position(|seat| seat.dice == dice) else {
            return Ok(());
        };
        let mut lone = free.solo(seat);
        (lone.tokens, lone.seats[0].rest) = (1, Vec::new());
        let seats = free.seats.iter().filter(|seat| seat.dice == dice);
        let squares = seats.flat_map(|seat| seat.squares()).filter(|&square| !free.is_goal(square));
        let mut seen: HashSet<_> = squares.map(|square| GamePosition::new([[square]], 0)).collect();
        search(&mut seen.iter().cloned().collect(), |position: GamePosition, pending| {
            let square = position.squares(0)[0];
            self.arrived[free.slot(square)] = true;
            let mut follow = |play: &mut dyn FnMut(&mut GamePosition)| {
                let mut next = position.clone();
                play(&mut next);
                pending.extend(seen.insert(next.clone()).then_some(next));
            };
            match lone.step(&position) {
                Step::Over => {}
                Step::Pass => follow(&mut |next| lone.pass(next)),
                Step::Throw(throws) => (0..throws.len()).for_each(|throw| {
                    follow(&mut |next| lone.throw(next, throw, |it| self.record(it, square)));
                }),
                Step::Choose(choices) => choices.into_iter().for_each(|choice| {
                    follow(&mut |next| lone.choose(next, choice, |it| self.record(it, square)));
                }),
            }
            check_size(seen.len())
        })
    }

    /// Notes a part of a step that began on `stood_on`.
    fn record(&mut self, event: Event, stood_on: u32) {
        match event {
            Event::Reached(square) => self.arrived[self.board.slot(square)] = true,
            Event::Waited => drop(self.set_off.insert(stood_on)),
            Event::SetOff(square) => drop(self.set_off.insert(square)),
            Event::Jumped { mut from, to } => {
                // Each jump of a chain, unless an earlier token has been this way.
                while let Some(next) = self.board.jump_from(from).filter(|_| !self.takes_jump(from))
                {
                    let (begins, ends) = (self.board.slot(from), self.board.slot(next));
                    (self.jumped[begins], self.arrived[ends]) = (true, true);
                    if next == to {
                        break;
                    }
                    from = next;
                }
            }
            _ => {}
        }
    }

    fn takes_jump(&self, from: u32) -> bool {
        self.jumped[self.board.slot(from)]
    }

    /// A sentence for each thing that the board's maker may not have meant.
    pub fn warnings(&self) -> Vec<String> {
        let board = self.board;
        if let Some(failure) = &self.failure {
            return vec![failure.to_string()];
        }
        let mut warnings = Vec::new();
        // A board that cannot be solved can still be shown and saved.
        warnings.extend(why_endless(self.board).unwrap_or_else(|error| Some(error.to_string())));
        if board.has_choices() && !self.arrived[board.slot(board.goal)] {
            warnings.push("no token can reach the goal, however the players choose".into());
        }
        let is_missed = |&square: &u32| square != board.start && !self.arrived[board.slot(square)];
        let missed: Vec<u32> = board.squares_in_play().filter(is_missed).collect();
        if !missed.is_empty() {
            warnings.push(format!("no token can reach {}", squares_listed(&missed)));
        }
        let idle = self.board.jumps.iter().filter(|jump| !self.takes_jump(jump.0));
        let idle = listed(idle.map(|(from, to)| format!("{from} to {to}")));
        if !idle.is_empty() {
            warnings.push(format!("no token can take these jumps: {idle}"));
        }
        let idle = board.actions.events.iter().filter(|(at, _)| !self.set_off.contains(*at));
        let idle =
            listed(idle.map(|(square, event)| format!("{} on {square}", quoted(&event.words))));
        if !idle.is_empty() {
            warnings.push(format!("no token can set off these events: {idle}"));
        }
        warnings
    }
}

fn check_size(positions: usize) -> Result<()> {
    let message = "a token has too many positions to tell which squares it can reach";
    if positions > MAX_POSITIONS { Err(Error::limit(message)) } else { Ok(()) }
}

/// The board without the holds from which another token would relieve a player.
fn unhindered(board: &Board) -> Board {
    let mut free = board.clone();
    if board.players() > 1 {
        free.hold.clear();
    }
    free
}

/// Why the game may never end, if every player can get stuck. A loop is not meant to end, and
/// where players choose, it depends on how they do.
fn why_endless(board: &Board) -> Result<Option<String>> {
    if board.is_loop() || board.has_choices() {
        return Ok(None);
    }
    let free = unhindered(board);
    let mut chains = Vec::new();
    for dice in 0..free.dice.len() {
        let Some(first) = free.seats.iter().position(|seat| seat.dice == dice) else { continue };
        let mut squares =
            free.seats.iter().filter(|seat| seat.dice == dice).map(|seat| seat.square);
        let steps = turns::roll_chain::<f64>(&free, first, squares.clone())?.steps;
        let certain = steps.chain.reach(&steps.goal).certain;
        if squares.any(|square| certain[steps.seed(square)]) {
            return Ok(None);
        }
        chains.push((first, steps));
    }
    let chains: Vec<_> = chains.iter().map(|(seat, steps)| (*seat, steps)).collect();
    Ok(Some(endless::explain(&free, &chains)))
}
