//! The turns that are one plain move, remembered from [`Board::roll`]. Most turns are.

use crate::board::Board;
use crate::board::roll::{Next, Token};
use crate::board::throws::Throw;

/// Larger tables miss the cache more often than the rules themselves do.
const MAX_ENTRIES: usize = 1 << 20;
/// In place of a square: the turn needs the rules.
const EVENTFUL: u32 = u32::MAX;

pub(super) struct Shortcuts {
    start: u32,
    throws: usize,
    tokens_interact: bool,
    /// Where a lone token ends its turn, by square and throw. Empty on a large board.
    ends: Vec<u32>,
}

impl Shortcuts {
    pub fn new(board: &Board, throws: &[Throw]) -> Self {
        let all_throws: usize = board.throws.iter().map(Vec::len).sum();
        let fits = board.square_count() * all_throws <= MAX_ENTRIES;
        let squares = board.all_squares().take_while(|_| fits);
        let ends = squares.flat_map(|square| {
            throws.iter().map(move |throw| plain_move(board, square, throw).unwrap_or(EVENTFUL))
        });
        Self {
            start: board.start,
            throws: throws.len(),
            tokens_interact: board.tokens_interact(),
            ends: ends.collect(),
        }
    }

    /// Plays the mover's whole turn, if that throw is a plain move and meets no token that matters.
    #[inline(always)]
    pub fn take(&self, tokens: &mut [Token], mover: usize, throw: usize) -> bool {
        let Token { square, misses: 0 } = tokens[mover] else { return false };
        let index = (square - self.start) as usize * self.throws + throw;
        let end = self.ends.get(index).copied().unwrap_or(EVENTFUL);
        let meets = || tokens.iter().any(|token| token.square == end);
        if end == EVENTFUL || (self.tokens_interact && meets()) {
            return false;
        }
        tokens[mover].square = end;
        true
    }
}

fn plain_move(board: &Board, square: u32, throw: &Throw) -> Option<u32> {
    let mut lone = [Token::on(square)];
    let mut turn = board.begin_turn(&mut lone, 0)?;
    let next = board.roll(&mut lone, 0, &mut turn, throw, |_| {});
    (next == Next::TurnOver && lone[0].misses == 0).then_some(lone[0].square)
}
