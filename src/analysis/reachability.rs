//! Which squares and jumps a game can ever get to, found by playing every throw.

use hashbrown::HashSet;

use crate::analysis::endless;
use crate::board::Board;
use crate::board::roll::{Event, Next, Token};
use crate::board::turns;
use crate::error::Result;
use crate::text::{listed, squares_listed};

/// Where tokens can get to. Other tokens are taken to relieve a held one, and otherwise to keep
/// out of the way.
pub(crate) struct Reach<'a> {
    board: &'a Board,
    /// Indexed from the start: whether a token ever arrives there, if only to jump away.
    arrived: Vec<bool>,
    /// Whether a token ever takes the jump that begins there.
    jumped: Vec<bool>,
}

impl<'a> Reach<'a> {
    /// Costs one roll for each square, throw and roll of a turn.
    pub fn of(board: &'a Board) -> Self {
        let squares = (board.goal - board.start) as usize + 1;
        let mut reach = Self { board, arrived: vec![false; squares], jumped: vec![false; squares] };
        let mut free = unhindered(board);
        // A cancelled turn returns to a square already seen, so its outcome is that of a forfeit.
        if free.penalty == crate::Penalty::Cancel {
            free.penalty = crate::Penalty::Forfeit;
        }
        for dice in 0..board.dice.len() {
            reach.explore(&free, dice);
        }
        reach
    }

    /// Follows the seats that throw these dice.
    fn explore(&mut self, free: &Board, dice: usize) {
        let mut stood = vec![false; self.arrived.len()];
        let seats = free.seats.iter().filter(|seat| seat.dice == dice);
        let mut waiting: Vec<_> = seats.map(|seat| (seat.square, None)).collect();
        let mut within_turns = HashSet::new();
        while let Some((square, under_way)) = waiting.pop() {
            let slot = self.slot(square);
            self.arrived[slot] = true;
            if under_way.is_none() && std::mem::replace(&mut stood[slot], true) {
                continue;
            }
            let turn = under_way.or_else(|| free.begin_turn(&mut [Token::on(square)], 0));
            for (mut turn, throw) in
                free.throws[dice].iter().filter_map(|throw| Some((turn?, throw)))
            {
                let mut tokens = [Token::on(square)];
                let next = free.roll(&mut tokens, 0, &mut turn, throw, |event| self.record(event));
                let to = tokens[0].square;
                match next {
                    Next::Won => {}
                    Next::GoesOn if free.max_rolls.is_some() => {
                        waiting.extend(within_turns.insert((to, turn)).then_some((to, Some(turn))));
                    }
                    _ if stood[self.slot(to)] => {}
                    _ => waiting.push((to, None)),
                }
            }
        }
    }

    fn record(&mut self, event: Event) {
        match event {
            Event::Reached(square) => self.arrived[(square - self.board.start) as usize] = true,
            Event::Jumped { mut from, to } => {
                // Each jump of a chain, unless an earlier token has been this way.
                while let Some(next) = self.board.jump_from(from).filter(|_| !self.takes_jump(from))
                {
                    let (begins, ends) = (self.slot(from), self.slot(next));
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

    fn slot(&self, square: u32) -> usize {
        (square - self.board.start) as usize
    }

    pub fn takes_jump(&self, from: u32) -> bool {
        self.jumped[self.slot(from)]
    }

    /// A sentence for each thing that the board's maker may not have meant.
    pub fn warnings(&self) -> Vec<String> {
        let Board { start, goal, .. } = *self.board;
        let mut warnings = Vec::new();
        // Where a token gets to depends on how its player chooses.
        if self.board.has_choices() {
            return warnings;
        }
        // A board that cannot be solved can still be shown and saved.
        warnings.extend(why_endless(self.board).unwrap_or_else(|error| Some(error.to_string())));
        let missed: Vec<u32> =
            (start + 1..goal).filter(|&square| !self.arrived[self.slot(square)]).collect();
        if !missed.is_empty() {
            warnings.push(format!("no token can reach {}", squares_listed(&missed)));
        }
        let idle = self.board.jumps.iter().filter(|jump| !self.takes_jump(jump.0));
        let idle = listed(idle.map(|(from, to)| format!("{from} to {to}")));
        if !idle.is_empty() {
            warnings.push(format!("no token can take these jumps: {idle}"));
        }
        warnings
    }
}

/// The board without the holds from which another token would relieve a player.
fn unhindered(board: &Board) -> Board {
    let mut free = board.clone();
    if board.players() > 1 {
        free.hold.clear();
    }
    free
}

/// Why the game may never end, if every player can get stuck.
fn why_endless(board: &Board) -> Result<Option<String>> {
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
