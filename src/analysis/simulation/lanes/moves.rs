//! Every turn of a lone token as a table, filled by [`Board::roll`], and the kernel that reads it.

use hashbrown::HashMap;

use super::dice::Die;
use super::kernel::{Kernel, LANES, LaneRow, ROUNDS, Thrower, WinLog, ZEROS};
use crate::board::Board;
use crate::board::roll::Token;

/// Larger tables miss the cache more often than the rules themselves do.
const MAX_ENTRIES: usize = 1 << 22;

/// A state is a square's distance from the start or, past the last square's, a token with turns to miss.
pub(super) struct MoveTable {
    /// The token of each state.
    tokens: Vec<Token>,
    /// For each of the board's dice, the state that follows, at `state * sides + side`.
    pub next: Vec<Vec<u32>>,
}

impl MoveTable {
    /// `None` if the tables would be too large. A turn must have one step.
    pub fn new(board: &Board, dice: &[Die]) -> Option<Self> {
        let most_states = MAX_ENTRIES / dice.iter().map(|die| die.sides.len()).sum::<usize>();
        let mut tokens: Vec<_> = board.all_squares().take(most_states + 1).map(Token::on).collect();
        let mut waiting = HashMap::new();
        let mut next = vec![Vec::new(); dice.len()];
        let mut state = 0;
        while let Some(&token) = tokens.get(state) {
            if tokens.len() > most_states {
                return None;
            }
            for ((die, throws), next) in dice.iter().zip(&board.throws).zip(&mut next) {
                for &side in &die.sides {
                    let mut lone = [token];
                    if let Some(mut turn) = board.begin_turn(&mut lone, 0) {
                        board.roll(&mut lone, 0, &mut turn, &throws[side], |_| {});
                    }
                    next.push(match lone[0] {
                        Token { square, misses: 0 } => square - board.start,
                        token => *waiting.entry(token).or_insert_with(|| {
                            tokens.push(token);
                            tokens.len() as u32 - 1
                        }),
                    });
                }
            }
            state += 1;
        }
        Some(Self { tokens, next })
    }
}

/// Looks up each lane's move in turn. The lanes do not wait on each other, so the loads overlap.
pub(super) struct TableKernel<'a> {
    board: &'a Board,
    moves: &'a MoveTable,
    /// By seat and lane.
    states: Vec<[u32; LANES]>,
    thrown: Vec<[LaneRow; ROUNDS]>,
}

impl<'a> TableKernel<'a> {
    pub fn new(board: &'a Board, moves: &'a MoveTable) -> Self {
        let states = board.seats.iter().map(|seat| [seat.square - board.start; LANES]).collect();
        Self { board, moves, states, thrown: vec![[ZEROS; ROUNDS]; board.players()] }
    }

    fn play_round(&mut self, round: usize) -> [u8; LANES] {
        let goal = self.board.goal - self.board.start;
        let mut winners = [0; LANES];
        // Every seat moves, the last first, so that the earliest at the goal is written last.
        for (seat, states) in self.states.iter_mut().enumerate().rev() {
            let next = &self.moves.next[self.board.seats[seat].dice][..];
            let sides = next.len() / self.moves.tokens.len();
            let groups = states.as_chunks_mut::<64>().0.iter_mut().zip(&self.thrown[seat][round]);
            for (states, thrown) in groups {
                for (state, &side) in states.iter_mut().zip(&thrown.0) {
                    *state = next[*state as usize * sides + usize::from(side)];
                }
            }
            for (winner, &state) in winners.iter_mut().zip(&*states) {
                *winner = if state == goal { seat as u8 + 1 } else { *winner };
            }
        }
        winners
    }
}

impl Kernel for TableKernel<'_> {
    fn play(&mut self, throw: &mut Thrower, log: &mut WinLog) {
        self.thrown.iter_mut().enumerate().for_each(|(seat, rows)| throw(seat, rows));
        let mut won = [[0; LANES / 64]; ROUNDS];
        for (round, won) in won.iter_mut().enumerate() {
            log.winners[round] = self.play_round(round);
            for (group, winners) in log.winners[round].as_chunks().0.iter().enumerate() {
                let mut bits = nonzero_bytes(winners);
                won[group] = bits;
                while bits != 0 {
                    self.restart(64 * group + bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                }
            }
        }
        log.list(&won);
    }

    fn distance(&self, seat: usize, lane: usize) -> u32 {
        self.moves.tokens[self.states[seat][lane] as usize].square - self.board.start
    }

    fn restart(&mut self, lane: usize) {
        for (states, seat) in self.states.iter_mut().zip(&self.board.seats) {
            states[lane] = seat.square - self.board.start;
        }
    }
}

/// A bit for each byte that is not 0.
fn nonzero_bytes(bytes: &[u8; 64]) -> u64 {
    let flags = bytes.map(|byte| u8::from(byte != 0));
    // The product gathers the lowest bit of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080);
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| (bits << 8) | (gather(eight) >> 56))
}
