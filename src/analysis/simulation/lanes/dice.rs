//! Exactly fair dice, 64 at a time.
//!
//! A uniform 16-bit word `x` gives a die of `n` sides as the high half of `x * n`, and the low half
//! gives the next die in the same way. After `k` dice, the word is rejected if what remains is below
//! `2^16 mod n^k`, which leaves every sequence of faces exactly as many words (Lemire's method, for
//! several dice at once). One rejected word discards all 64 dice, which needs no work by lane.

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

use super::kernel::Group;
use crate::board::throws::Throw;
use crate::fraction::Fraction;

/// The states of four xoshiro256++ generators, which the vector code steps together.
pub(super) struct Streams(pub [[u64; 4]; 4]);

impl Streams {
    pub fn new(mut random: Xoshiro256PlusPlus) -> Self {
        Self([[(); 4]; 4].map(|row| row.map(|()| random.next_u64())))
    }
}

/// One step of xoshiro256++. The crate's generator hides its state, which the vector code needs.
#[inline(always)]
fn xoshiro([a, b, c, d]: &mut [u64; 4]) -> u64 {
    let output = a.wrapping_add(*d).rotate_left(23).wrapping_add(*a);
    let shifted = *b << 17;
    *c ^= *a;
    *d ^= *b;
    *b ^= *c;
    *a ^= *d;
    *c ^= shifted;
    *d = d.rotate_left(45);
    output
}

/// Any dice as one die with equally likely sides: `2d6` has 36.
pub(super) struct Die {
    /// The index of the throw on each side.
    pub sides: Vec<usize>,
    /// The dice taken from one word: 1, 2 or 4.
    pub per_word: usize,
    /// The least remainder that is accepted.
    pub threshold: u16,
}

impl Die {
    /// `None` if it would need more than 256 sides.
    pub fn new(throws: &[Throw]) -> Option<Self> {
        let count = throws.iter().try_fold(UBig::ONE, |count, throw| {
            let denominator = throw.exact.denominator();
            let multiple = &count * denominator / (&count).gcd(denominator);
            (multiple <= UBig::from(256u16)).then_some(multiple)
        })?;
        let mut sides = Vec::new();
        for (index, throw) in throws.iter().enumerate() {
            let ways = &throw.exact * Fraction::from(count.clone());
            sides.extend(std::iter::repeat_n(index, usize::try_from(ways.numerator()).ok()?));
        }
        let threshold = |per_word: u32| (1 << 16) % (sides.len() as u64).pow(per_word);
        // The most dice from a word that leave at most one rejected word in two groups.
        let rejections_are_rare = |&k: &u32| threshold(k) * u64::from(64 / k) <= 1 << 15;
        let per_word = [4, 2].into_iter().find(rejections_are_rare).unwrap_or(1);
        Some(Self { threshold: threshold(per_word) as u16, per_word: per_word as usize, sides })
    }

    /// Fills every byte with a side's number, exactly as the vector code does.
    pub fn fill(&self, streams: &mut Streams, groups: &mut [Group]) {
        match self.per_word {
            4 => self.fill_with::<4>(streams, groups),
            2 => self.fill_with::<2>(streams, groups),
            _ => self.fill_with::<1>(streams, groups),
        }
    }

    /// Works on two words at once, each in its own half of a `u64`.
    fn fill_with<const PER_WORD: usize>(&self, streams: &mut Streams, groups: &mut [Group]) {
        const EACH: u64 = 1 | (1 << 32);
        const WORDS: u64 = 0xffff * EACH;
        let count = self.sides.len() as u64;
        // Adding this carries out of exactly those words that are accepted.
        let lift = ((1 << 16) - u64::from(self.threshold)) * EACH;
        let mut filled = 0;
        while let Some(group) = groups.get_mut(filled) {
            let mut carries = EACH << 16;
            for (slot, stream) in streams.0.iter_mut().enumerate() {
                let mut words = [0; 2];
                let mut dice = [0; 4];
                for (index, sides) in dice.iter_mut().enumerate() {
                    if index % PER_WORD == 0 {
                        let random = xoshiro(stream);
                        words = [random & WORDS, (random >> 16) & WORDS];
                    }
                    let [even, odd] = words.map(|words| words * count);
                    *sides = ((even >> 16) & WORDS) | (odd & !WORDS);
                    words = [even & WORDS, odd & WORDS];
                    if index % PER_WORD == PER_WORD - 1 {
                        carries &= (words[0] + lift) & (words[1] + lift);
                    }
                }
                let eights = group.0.as_chunks_mut().0;
                eights[slot] = (dice[0] | (dice[1] << 8)).to_le_bytes();
                eights[slot + 4] = (dice[2] | (dice[3] << 8)).to_le_bytes();
            }
            filled += usize::from(carries == EACH << 16);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand_xoshiro::rand_core::SeedableRng;

    use super::*;
    use crate::board::Board;

    fn die(dice: &str) -> Option<Die> {
        Die::new(Board::builder().dice(dice).build().unwrap().throws_of(0))
    }

    #[test]
    fn every_sequence_of_sides_has_equally_many_words() {
        for count in 1..=256u32 {
            let die = die(&format!("d{count}")).unwrap();
            let mut words_giving = HashMap::new();
            for word in 0..1u32 << 16 {
                let (mut rest, mut sequence) = (word, 0);
                for _ in 0..die.per_word {
                    sequence = sequence * count + ((rest * count) >> 16);
                    rest = rest * count % (1 << 16);
                }
                if rest >= die.threshold.into() {
                    *words_giving.entry(sequence).or_insert(0) += 1;
                }
            }
            assert_eq!(words_giving.len() as u32, count.pow(die.per_word as u32));
            assert!(words_giving.values().all(|words| *words == words_giving[&0]), "d{count}");
        }
    }

    #[test]
    fn weights_become_repeated_sides() {
        assert_eq!(die("2d2").unwrap().sides, [0, 1, 1, 2]);
        assert_eq!(die("1:1/2,2:1/3,3:1/6").unwrap().sides, [0, 0, 0, 1, 1, 2]);
        assert!(die("d257").is_none());
    }

    #[test]
    fn each_stream_is_xoshiro() {
        let mut state = [1, 2, 3, 4];
        let seed = state.map(u64::to_le_bytes).as_flattened().try_into().unwrap();
        let mut reference = Xoshiro256PlusPlus::from_seed(seed);
        for _ in 0..100 {
            assert_eq!(xoshiro(&mut state), reference.next_u64());
        }
    }
}
