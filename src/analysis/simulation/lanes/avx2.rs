//! The dice in AVX2, and the door to the rest of the vector code.
//!
//! `pulp`'s token proves that the processor has the instructions, so none of this is `unsafe`.
//! They are only emitted in code that is inlined into `vectorize`, and other code runs 30 times
//! slower. Hence `#[inline(always)]`, and no closures, whose inlining cannot be forced.

use std::arch::x86_64::__m256i;
use std::hint::black_box;

use pulp::x86::V3;
use pulp::{NullaryFnOnce, cast};

use super::dice::{Die, Streams};
use super::kernel::{Group, Kernel};
use super::moves::MoveTable;
use super::shuffle::{ByteBoard, ShuffleKernel};
use crate::board::Board;

pub(super) struct Avx2 {
    simd: V3,
    /// The board, where it fits byte lanes.
    bytes: Option<ByteBoard>,
}

impl Avx2 {
    /// `None` if the processor lacks AVX2.
    pub fn detect(board: &Board, moves: &MoveTable, dice: &[Die]) -> Option<Self> {
        Some(Self { simd: V3::try_new()?, bytes: ByteBoard::new(board, moves, dice) })
    }

    pub fn kernel(&self) -> Option<Box<dyn Kernel + '_>> {
        Some(Box::new(ShuffleKernel::new(self.simd, self.bytes.as_ref()?)))
    }

    /// Does what [`Die::fill`] does.
    pub fn fill(&self, die: &Die, streams: &mut Streams, groups: &mut [Group]) {
        self.simd.vectorize(Fill(self.simd, die, streams, groups));
    }
}

struct Fill<'a>(V3, &'a Die, &'a mut Streams, &'a mut [Group]);

impl NullaryFnOnce for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn call(self) {
        let Self(simd, die, streams, groups) = self;
        match die.per_word {
            4 => fill::<4>(simd, die, streams, groups),
            2 => fill::<2>(simd, die, streams, groups),
            _ => fill::<1>(simd, die, streams, groups),
        }
    }
}

#[inline(always)]
fn fill<const PER_WORD: usize>(simd: V3, die: &Die, streams: &mut Streams, groups: &mut [Group]) {
    let V3 { avx, avx2, .. } = simd;
    let count = avx._mm256_set1_epi16(die.sides.len() as i16);
    let threshold = avx._mm256_set1_epi16(die.threshold as i16);
    let zero = avx._mm256_setzero_si256();
    let mut state: [__m256i; 4] = cast(transposed(streams.0));
    let mut filled = 0;
    while let Some(group) = groups.get_mut(filled) {
        // Where LLVM can hoist this factor, it turns each `mulhi` into five instructions.
        let count = *black_box(&count);
        let (mut dice, mut words, mut shortfall) = ([zero; 4], zero, zero);
        for (index, sides) in dice.iter_mut().enumerate() {
            if index % PER_WORD == 0 {
                words = xoshiro(simd, &mut state);
            }
            *sides = avx2._mm256_mulhi_epu16(words, count);
            words = avx2._mm256_mullo_epi16(words, count);
            if index % PER_WORD == PER_WORD - 1 {
                let below = avx2._mm256_subs_epu16(threshold, words);
                shortfall = avx2._mm256_or_si256(shortfall, below);
            }
        }
        // A shift of whole bytes, because LLVM would fold a shift of bits into a slower `mulhi`.
        group.0 = cast([
            avx2._mm256_or_si256(dice[0], avx2._mm256_slli_si256::<1>(dice[1])),
            avx2._mm256_or_si256(dice[2], avx2._mm256_slli_si256::<1>(dice[3])),
        ]);
        // A rejected group is overwritten by the next.
        filled += avx._mm256_testz_si256(shortfall, shortfall) as usize;
    }
    streams.0 = transposed(cast(state));
}

#[inline(always)]
fn transposed(words: [[u64; 4]; 4]) -> [[u64; 4]; 4] {
    std::array::from_fn(|column| words.map(|row| row[column]))
}

/// One step of four xoshiro256++ generators (Blackman and Vigna).
#[inline(always)]
fn xoshiro(simd: V3, [a, b, c, d]: &mut [__m256i; 4]) -> __m256i {
    let avx2 = simd.avx2;
    let sum = avx2._mm256_add_epi64(*a, *d);
    let output = avx2._mm256_add_epi64(rotate::<23, 41>(simd, sum), *a);
    let shifted = avx2._mm256_slli_epi64::<17>(*b);
    *c = avx2._mm256_xor_si256(*c, *a);
    *d = avx2._mm256_xor_si256(*d, *b);
    *b = avx2._mm256_xor_si256(*b, *c);
    *a = avx2._mm256_xor_si256(*a, *d);
    *c = avx2._mm256_xor_si256(*c, shifted);
    *d = rotate::<45, 19>(simd, *d);
    output
}

#[inline(always)]
fn rotate<const LEFT: i32, const RIGHT: i32>(V3 { avx2, .. }: V3, words: __m256i) -> __m256i {
    let (high, low) =
        (avx2._mm256_slli_epi64::<LEFT>(words), avx2._mm256_srli_epi64::<RIGHT>(words));
    avx2._mm256_or_si256(high, low)
}
