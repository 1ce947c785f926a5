//! A Gauss-Seidel sweep from the highest state down, packed to be run many times.
//!
//! On a board most of a row is a few steps upwards with the same chances as in many other rows.
//! Those are stored once, as a *pattern*, and applied to values that are still in registers. The
//! other entries lead to few states, the *anchors*, whose values are kept side by side. So a
//! sweep reads about a fifth of the matrix's bytes, and looks up only what stays in the cache.

use hashbrown::HashMap;
use ndarray::{Array1, ArrayView1};

use super::chain::{Chain, members};
use super::graph::renumbered;

/// Steps of up to this many states upwards can be part of a pattern.
const WINDOW: usize = 6;
const MAX_PATTERNS: usize = 256;

struct PackedRow {
    pattern: u8,
    /// How many entries it has beside its pattern.
    others: u32,
    /// Its slot among the anchors. Rows that are not anchors share a spare slot, the last.
    anchor: u32,
}

/// Rows are scaled by their chance of moving, and listed from the highest state down.
pub(super) struct GaussSeidel {
    patterns: Box<[[f64; WINDOW]; MAX_PATTERNS]>,
    rows: Vec<PackedRow>,
    /// Each leads to an anchor.
    others: Vec<(u32, f64)>,
    anchors: usize,
    /// By state: the mean steps until it is left, or 0 if it is not inner.
    pub stay: Vec<f64>,
    /// The anchors that a higher state steps to, whose values a sweep needs beforehand.
    stepped_back_to: Vec<u32>,
}

impl GaussSeidel {
    pub fn new(chain: &Chain, inner: &[bool]) -> Self {
        let states = chain.states();
        let mut patterns = Box::new([[0.0; WINDOW]; MAX_PATTERNS]);
        let mut known: HashMap<_, _> = HashMap::from([([0; WINDOW], 0u8)]);
        let mut rows = Vec::with_capacity(states);
        let (mut others, mut stay, mut stepped_back_to) =
            (Vec::new(), vec![0.0; states], vec![false; states]);
        for state in (0..states).rev() {
            let (mut near, first) = ([0.0; WINDOW], others.len());
            if inner[state] {
                let moves = chain.row(state).filter(|&(next, _)| next != state);
                stay[state] =
                    moves.clone().map(|(_, probability)| probability).sum::<f64>().recip();
                for (next, probability) in moves {
                    match near.get_mut(next.wrapping_sub(state + 1)) {
                        Some(weight) => *weight = probability * stay[state],
                        None => {
                            others.push((next as u32, probability * stay[state]));
                            stepped_back_to[next] |= next < state && inner[next];
                        }
                    }
                }
            }
            let (key, count) = (near.map(f64::to_bits), known.len());
            let pattern = known.get(&key).copied().or_else(|| {
                *patterns.get_mut(count)? = near;
                Some(*known.entry(key).or_insert(count as u8))
            });
            if pattern.is_none() {
                others.extend((state as u32 + 1..).zip(near).filter(|&(_, weight)| weight > 0.0));
            }
            rows.push(PackedRow {
                pattern: pattern.unwrap_or(0),
                others: (others.len() - first) as u32,
                anchor: 0,
            });
        }
        let is_anchor = chain.mask(others.iter().map(|&(next, _)| next as usize));
        let anchors = members(&is_anchor).count();
        let anchor_of = renumbered(states, members(&is_anchor));
        others.iter_mut().for_each(|(next, _)| *next = anchor_of[*next as usize]);
        let stepped_back_to = members(&stepped_back_to).map(|state| anchor_of[state]).collect();
        rows.iter_mut()
            .rev()
            .zip(anchor_of)
            .for_each(|(row, anchor)| row.anchor = anchor.min(anchors as u32));
        Self { patterns, rows, others, anchors, stay, stepped_back_to }
    }

    /// The length of a guess.
    pub fn unknowns(&self) -> usize {
        self.stepped_back_to.len()
    }

    /// From a `guess` for the states that are stepped back to, gives the next one. Each state's
    /// value is `scaled_b` there plus its row's weighted values, and is shown to `found`.
    #[inline]
    pub fn run(
        &self,
        guess: ArrayView1<f64>,
        scaled_b: impl Fn(usize) -> f64,
        mut found: impl FnMut(usize, f64),
    ) -> Array1<f64> {
        let mut values = vec![0.0; self.anchors + 1];
        self.stepped_back_to
            .iter()
            .zip(guess)
            .for_each(|(&anchor, &value)| values[anchor as usize] = value);
        let (mut a, mut b, mut c, mut d, mut e, mut f) = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
        // Apart from the rest, so that the compiler does not pair it with a slower product.
        let nearest = self.patterns.map(|weights| weights[0]);
        let mut others = self.others.iter();
        for (state, row) in (0..self.rows.len()).rev().zip(&self.rows) {
            let mut far = scaled_b(state);
            for other in others.by_ref().take(row.others as usize) {
                far += other.1 * values[other.0 as usize];
            }
            let w = &self.patterns[usize::from(row.pattern)];
            // The value found last is added last, so that the next row need not wait long for it.
            let rest = (w[5] * f + w[4] * e) + (w[3] * d + far) + w[2] * c + w[1] * b;
            let value = rest + nearest[usize::from(row.pattern)] * a;
            (a, b, c, d, e, f) = (value, a, b, c, d, e);
            values[row.anchor as usize] = value;
            found(state, value);
        }
        self.stepped_back_to.iter().map(|&anchor| values[anchor as usize]).collect()
    }
}
