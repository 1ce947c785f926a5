//! Filling the kernel's tables by playing single moves on the board, whose rules it never copies.

use super::rules::{Clash, MAX_ROLLS, Roll, Rules, SquareBits, TokenMove};
use crate::board::position::{Choice, GamePosition};
use crate::board::{Board, Occupied};

/// Two tokens a side show all that a move can do, so the probes use no more.
const PROBE_TOKENS: usize = 2;

/// `None` unless the board is one that [`Plan::of`](super::Plan::of) describes.
pub(super) fn rules_of(board: &Board) -> Option<Rules> {
    is_plain_duel(board).then_some(())?;
    let throws = &board.throws[board.seats[0].dice];
    let rolls =
        throws.iter().map(|throw| Roll { probability: throw.probability, repeats: throw.again });
    let mut rules = Rules {
        tokens: board.tokens,
        goal: (board.goal - board.start) as usize,
        meets: meetings(board)?,
        rolls: rolls.collect(),
        moves: Vec::new(),
        clashes: Vec::new(),
    };
    for from in board.start..board.goal {
        let mut moves = Vec::new();
        for (roll, throw) in throws.iter().enumerate() {
            for choice in board.moves(&position(board, from, board.start), throw) {
                if matches!(choice, Choice::Move { from: moved, .. } if moved == from) {
                    moves.push(Probe { board, from, roll, choice }.token_move(&mut rules)?);
                }
            }
        }
        rules.moves.push(moves);
    }
    Some(rules)
}

/// Whether the seats are alike, and a roll leads straight to the next.
fn is_plain_duel(board: &Board) -> bool {
    let actions = &board.actions;
    board.players() == 2
        && board.best_players() == 2
        && board.tokens >= PROBE_TOKENS
        && board.goal - board.start <= SquareBits::BITS
        && board.occupied != Occupied::Share
        && board.seats[0].dice == board.seats[1].dice
        && board.throws[board.seats[0].dice].len() <= MAX_ROLLS
        && !board.chooses_dice
        && board.max_rolls.is_none()
        && actions.draw.is_none()
        && actions.events.values().all(|event| event.action.movement.is_none())
}

/// `None` if the seats see each other differently, or a token on the way can meet one on its start.
fn meetings(board: &Board) -> Option<Vec<Option<usize>>> {
    let meeting = |square: u32| {
        let seen = board.meeting.seen_by(1, 0, square);
        let is_regular = seen == board.meeting.seen_by(0, 1, square)
            && seen.is_none_or(|seen| (seen == board.start) == (square == board.start));
        let on_the_way = seen.filter(|_| square != board.start);
        is_regular.then(|| on_the_way.map(|seen| (seen - board.start) as usize))
    };
    (board.start..board.goal).map(meeting).collect()
}

/// Each player has a token on the given square, and one on the start so that nobody wins.
fn position(board: &Board, mover: u32, rival: u32) -> GamePosition {
    GamePosition::new(
        [mover, rival].map(|square| -> [u32; PROBE_TOKENS] { [board.start, square] }),
        0,
    )
}

/// One move of one token.
struct Probe<'a> {
    board: &'a Board,
    from: u32,
    roll: usize,
    choice: Choice,
}

impl Probe<'_> {
    /// `None` for a move that costs turns, or that ends on a start where it could be blocked.
    fn token_move(&self, rules: &mut Rules) -> Option<TokenMove> {
        let start = self.board.start;
        let reached = |after: &GamePosition, seat| (after.squares(seat)[1] - start) as usize;
        let after = self.play(start).filter(|after| after.misses(0) == 0)?;
        let to = reached(&after, 0);
        (to > 0 || self.board.occupied != Occupied::Block).then_some(())?;
        let stays = to == (self.from - start) as usize;
        let clash = match rules.meets.get(to).copied().flatten().filter(|_| !stays) {
            None => Clash::Never,
            Some(met) => match self.play(start + met as u32) {
                None => Clash::Blocks(met),
                Some(after) => Clash::Displaces { from: met, to: reached(&after, 1) },
            },
        };
        if !rules.clashes.contains(&clash) {
            rules.clashes.push(clash);
        }
        let clash = rules.clashes.iter().position(|&known| known == clash)? as u16;
        Some(TokenMove { roll: self.roll as u8, to, rolls_again: after.mover == 0, clash })
    }

    /// The position after the move, if it is offered with a rival's token on `rival`.
    fn play(&self, rival: u32) -> Option<GamePosition> {
        let board = self.board;
        let mut position = position(board, self.from, rival);
        let offered = board.moves(&position, &board.throws[board.seats[0].dice][self.roll]);
        offered.contains(&self.choice).then_some(())?;
        board.throw(&mut position, self.roll, |_| {});
        if offered.len() > 1 {
            board.choose(&mut position, self.choice, |_| {});
        }
        Some(position)
    }
}
