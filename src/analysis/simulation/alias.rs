//! Any dice from one random word, by Walker's alias method.

use crate::board::throws::Throw;

/// Equally likely columns, each split between two throws.
///
/// A draw costs one multiplication. Each chance is right to within 2^-39: it is rounded to 53
/// bits, and at most 2^14 such errors meet in one column.
pub(super) struct Alias(Vec<AliasColumn>);

#[derive(Clone, Copy)]
struct AliasColumn {
    /// The part of the column, out of 2^64, that is its own throw's.
    own_share: u64,
    other: usize,
}

impl Alias {
    pub fn new(throws: &[Throw]) -> Self {
        const FULL: u128 = 1 << 64;
        let count = throws.len();
        let share = |throw: &Throw| (throw.probability * FULL as f64) as u128 * count as u128;
        let mut shares: Vec<u128> = throws.iter().map(share).collect();
        let mut columns: Vec<_> =
            (0..count).map(|other| AliasColumn { own_share: 0, other }).collect();
        let (mut short, mut tall): (Vec<_>, Vec<_>) = (0..count).partition(|&i| shares[i] < FULL);
        while let (Some(taker), Some(&giver)) = (short.pop(), tall.last()) {
            columns[taker] = AliasColumn { own_share: shares[taker] as u64, other: giver };
            shares[giver] -= FULL - shares[taker];
            if shares[giver] < FULL {
                short.extend(tall.pop());
            }
        }
        Self(columns)
    }

    /// The index of the throw that a uniform `word` stands for.
    #[inline]
    pub fn pick(&self, word: u64) -> usize {
        let scaled = u128::from(word) * self.0.len() as u128;
        let own = (scaled >> 64) as usize;
        let AliasColumn { own_share, other } = self.0[own];
        std::hint::select_unpredictable((scaled as u64) < own_share, own, other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn the_columns_add_up_to_each_chance() {
        for dice in ["d6", "2d6", "10d20", "d10000", "1:1e-9,2:1,3:0.37", "5:1"] {
            let board = Board::builder().dice(dice).build().unwrap();
            let throws = board.throws_of(0);
            let mut chances = vec![0.0; throws.len()];
            for (own, column) in Alias::new(throws).0.iter().enumerate() {
                let share = column.own_share as f64 / 2f64.powi(64);
                chances[own] += share / throws.len() as f64;
                chances[column.other] += (1.0 - share) / throws.len() as f64;
            }
            for (chance, throw) in chances.iter().zip(throws) {
                assert!((chance - throw.probability).abs() < 2f64.powi(-39), "{dice}");
            }
        }
    }
}
