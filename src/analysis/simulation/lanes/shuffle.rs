//! The AVX2 kernel: a token is a byte, and the board is read by byte shuffles, 32 tokens at once.

use std::arch::x86_64::__m256i;
use std::array::from_fn;

use pulp::bytemuck::{bytes_of, bytes_of_mut};
use pulp::x86::V3;
use pulp::{NullaryFnOnce, cast};

use super::dice::Die;
use super::kernel::{Kernel, LANES, LaneRow, ROUNDS, Thrower, WinLog, ZEROS};
use super::moves::MoveTable;
use crate::board::Board;

const VECTORS: usize = LANES / 32;

/// In place of a landing: the token does not move.
const STAY: u8 = u8::MAX;

/// A board on which a move depends only on the square plus the total.
pub(super) struct ByteBoard {
    /// The distance from the start after a move, by the distance before plus the stride.
    landings: Lookup,
    has_stays: bool,
    goal: u8,
    seats: Vec<ByteSeat>,
}

struct ByteSeat {
    first_square: u8,
    /// Each side's total less the least total of any dice, unless that is the side's own number.
    strides: Option<Lookup>,
}

impl ByteBoard {
    /// Folds the table of moves. `None` if some rule does not fold, or a byte is too small.
    pub fn new(board: &Board, moves: &MoveTable, dice: &[Die]) -> Option<Self> {
        let last = u8::try_from(board.track.end - board.start).ok().filter(|&last| last < STAY)?;
        let goal = (board.goal - board.start) as u8;
        let least = board.throws.iter().flatten().map(|throw| throw.total).min()?;
        let mut strides: Vec<Vec<u8>> = Vec::new();
        // The moves, as `(from, to)`, that meet at each sum of square and stride.
        let mut meeting = vec![Vec::new(); 256];
        for ((die, throws), next) in dice.iter().zip(&board.throws).zip(&moves.next) {
            let stride = |&side: &usize| u8::try_from(throws[side].total - least).ok();
            let of_sides: Vec<u8> = die.sides.iter().map(stride).collect::<Option<_>>()?;
            let rows = (0..=last).zip(next.chunks(of_sides.len()));
            for (from, next) in rows.filter(|&(from, _)| from != goal) {
                for (&stride, &to) in of_sides.iter().zip(next) {
                    let to = u8::try_from(to).ok().filter(|&to| to <= last)?;
                    meeting[usize::from(from.checked_add(stride)?)].push((from, to));
                }
            }
            strides.push(of_sides);
        }
        meeting.truncate(meeting.iter().rposition(|moves| !moves.is_empty())? + 1);
        let landings: Vec<u8> =
            meeting.iter().map(|moves| landing(moves)).collect::<Option<_>>()?;
        let seats = board.seats.iter().map(|seat| {
            let strides = &strides[seat.dice];
            let plain =
                strides.iter().enumerate().all(|(side, &stride)| side == usize::from(stride));
            ByteSeat {
                first_square: (seat.square - board.start) as u8,
                strides: (!plain).then(|| Lookup::new(strides)),
            }
        });
        Some(Self {
            has_stays: landings.contains(&STAY),
            landings: Lookup::new(&landings),
            goal,
            seats: seats.collect(),
        })
    }
}

/// The one entry that describes all these moves, if there is one.
fn landing(moves: &[(u8, u8)]) -> Option<u8> {
    let first = moves.first().map_or(0, |&(_, to)| to);
    if moves.iter().all(|&(_, to)| to == first) {
        Some(first)
    } else {
        moves.iter().all(|(from, to)| from == to).then_some(STAY)
    }
}

/// A table of up to 256 bytes.
///
/// A shuffle reads one row of 16, and gives 0 for a negative index. With 16 taken off the index
/// for each row, the rows up to the index's own answer. Each is stored XORed with the one before, so
/// that their answers XOR to the entry. The rows for indices from 128 form a second such chain.
struct Lookup {
    rows: [__m256i; 16],
    rows_used: usize,
}

impl Lookup {
    fn new(entries: &[u8]) -> Self {
        let entry = |index: usize| entries.get(index).copied().unwrap_or(0);
        let change = |index| entry(index) ^ if index % 128 < 16 { 0 } else { entry(index - 16) };
        let row = |row: usize| cast::<[u8; 32], _>(from_fn(|i| change(16 * row + i % 16)));
        Self { rows: from_fn(row), rows_used: entries.len().div_ceil(16) }
    }

    /// `rows` is at least `rows_used`. Where it is a constant, the loop unrolls.
    #[inline(always)]
    fn get(&self, simd: V3, rows: usize, indices: __m256i) -> __m256i {
        let avx2 = simd.avx2;
        let mut entries = avx2._mm256_shuffle_epi8(self.rows[0], indices);
        let mut lowered = indices;
        for row in 1..rows.min(16) {
            lowered = match row {
                8 => avx2._mm256_xor_si256(indices, splat(simd, 128)),
                _ => avx2._mm256_subs_epi8(lowered, splat(simd, 16)),
            };
            let answer = avx2._mm256_shuffle_epi8(self.rows[row], lowered);
            entries = avx2._mm256_xor_si256(entries, answer);
        }
        entries
    }
}

#[inline(always)]
fn splat(simd: V3, byte: u8) -> __m256i {
    simd.avx._mm256_set1_epi8(byte as i8)
}

pub(super) struct ShuffleKernel<'a> {
    simd: V3,
    board: &'a ByteBoard,
    players: Vec<Player>,
}

/// One seat in every lane. Its parts lie together so that one pointer reaches them all.
struct Player {
    strides: [LaneRow; ROUNDS],
    /// Distances from the start.
    tokens: [__m256i; VECTORS],
    first_square: __m256i,
    /// The seat, counted from 1.
    number: __m256i,
}

impl<'a> ShuffleKernel<'a> {
    pub fn new(simd: V3, board: &'a ByteBoard) -> Self {
        let players = (1..=u8::MAX).zip(&board.seats).map(|(number, seat)| Player {
            strides: [ZEROS; ROUNDS],
            tokens: cast([seat.first_square; LANES]),
            first_square: cast([seat.first_square; 32]),
            number: cast([number; 32]),
        });
        Self { simd, board, players: players.collect() }
    }

    #[inline(always)]
    fn sides_to_strides(&mut self) {
        for (player, seat) in self.players.iter_mut().zip(&self.board.seats) {
            let Some(strides) = &seat.strides else { continue };
            for group in player.strides.as_flattened_mut() {
                for sides in group.0.as_chunks_mut::<32>().0 {
                    *sides = cast(strides.get(self.simd, strides.rows_used, cast(*sides)));
                }
            }
        }
    }

    #[inline(always)]
    fn play_with_rows<const ROWS: usize>(&mut self, log: &mut WinLog) {
        if self.board.has_stays {
            self.play_rounds::<ROWS, true>(log);
        } else {
            self.play_rounds::<ROWS, false>(log);
        }
    }

    #[inline(always)]
    fn play_rounds<const ROWS: usize, const HAS_STAYS: bool>(&mut self, log: &mut WinLog) {
        let (simd, avx2, board) = (self.simd, self.simd.avx2, self.board);
        // A copy stays in registers.
        let landings = Lookup { ..board.landings };
        let (zero, goal) = (splat(simd, 0), splat(simd, board.goal));
        // A lane with a winner is restarted as its tokens are next read.
        let mut going_on = [splat(simd, u8::MAX); VECTORS];
        let mut won = [[0u32; VECTORS]; ROUNDS];
        for (round, won) in won.iter_mut().enumerate() {
            for (vector, going_on) in going_on.iter_mut().enumerate() {
                let mut winners = zero;
                // Every seat moves, the last first, so that the earliest at the goal is written last.
                for player in self.players.iter_mut().rev() {
                    let token = &mut player.tokens[vector];
                    let from = avx2._mm256_blendv_epi8(player.first_square, *token, *going_on);
                    let group = &player.strides[round][vector / 2];
                    let stride = cast(group.0.as_chunks::<32>().0[vector % 2]);
                    let mut to = landings.get(simd, ROWS, avx2._mm256_add_epi8(from, stride));
                    let at_goal = avx2._mm256_cmpeq_epi8(to, goal);
                    winners = avx2._mm256_blendv_epi8(winners, player.number, at_goal);
                    if HAS_STAYS {
                        let stays = avx2._mm256_cmpeq_epi8(to, splat(simd, STAY));
                        to = avx2._mm256_blendv_epi8(to, from, stays);
                    }
                    *token = to;
                }
                log.winners[round].as_chunks_mut::<32>().0[vector] = cast(winners);
                *going_on = avx2._mm256_cmpeq_epi8(winners, zero);
                won[vector] = !avx2._mm256_movemask_epi8(*going_on) as u32;
            }
        }
        for player in &mut self.players {
            for (token, going_on) in player.tokens.iter_mut().zip(going_on) {
                *token = avx2._mm256_blendv_epi8(player.first_square, *token, going_on);
            }
        }
        log.list(&cast(won));
    }
}

struct Play<'a, 'board>(&'a mut ShuffleKernel<'board>, &'a mut WinLog);

impl NullaryFnOnce for Play<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn call(self) {
        let Self(kernel, log) = self;
        kernel.sides_to_strides();
        match kernel.board.landings.rows_used {
            ..=4 => kernel.play_with_rows::<4>(log),
            5..=7 => kernel.play_with_rows::<7>(log),
            8..=10 => kernel.play_with_rows::<10>(log),
            _ => kernel.play_with_rows::<16>(log),
        }
    }
}

impl Kernel for ShuffleKernel<'_> {
    fn play(&mut self, throw: &mut Thrower, log: &mut WinLog) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            throw(seat, &mut player.strides);
        }
        self.simd.vectorize(Play(self, log));
    }

    fn distance(&self, seat: usize, lane: usize) -> u32 {
        bytes_of(&self.players[seat].tokens)[lane].into()
    }

    fn restart(&mut self, lane: usize) {
        for (player, seat) in self.players.iter_mut().zip(&self.board.seats) {
            bytes_of_mut(&mut player.tokens)[lane] = seat.first_square;
        }
    }
}
