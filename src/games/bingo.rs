//! The number of calls until the first bingo in a hall of random 75-ball cards.
//!
//! Cards share the calls, so they are not independent. They are once it is known how many numbers
//! `c = (c1, .., c5)` have been called in each column: which numbers those are makes no difference
//! to a random card. With `q(c)` the chance that one card has not yet won, `K` cards give
//!
//! ```text
//! P(T > n) = sum over c1 + .. + c5 = n of  q(c)^K * prod C(15, cj) / C(75, n)
//! ```
//!
//! `q` is counted exactly, in integers, for all 16^5 values of `c`. The sums have only positive
//! terms and each tail is summed by itself, so every probability above 1e-280 keeps about 12 digits.

use std::array;

use crate::error::{Error, Result};
use crate::origin::Origin;

const MAX_CARDS: u32 = 100_000;
pub(crate) const BALLS: usize = SIDE * PER_COLUMN;
/// The cells along one side of a card.
const SIDE: usize = 5;
/// The numbers from which one column is drawn.
const PER_COLUMN: usize = 15;

/// A set of a card's cells, with the bit `5 * column + row` for each.
type Cells = u32;
const FIRST_COLUMN: Cells = 0b11111;
const CENTRE: Cells = 1 << 12;

/// What a card must cover to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Any of the five rows, five columns and two diagonals.
    Line,
    /// The four corners.
    Corners,
    /// The whole card.
    Blackout,
}

impl Pattern {
    /// The sets of cells of which any one wins.
    fn shapes(self) -> Vec<Cells> {
        let cell = |column: usize, row: usize| -> Cells { 1 << (SIDE * column + row) };
        let across = |row: &dyn Fn(usize) -> usize| (0..SIDE).map(|at| cell(at, row(at))).sum();
        let last = SIDE - 1;
        match self {
            Self::Line => (0..SIDE)
                .flat_map(|line| [across(&|_| line), FIRST_COLUMN << (SIDE * line)])
                .chain([across(&|column| column), across(&|column| last - column)])
                .collect(),
            Self::Corners => vec![cell(0, 0) | cell(0, last) | cell(last, 0) | cell(last, last)],
            Self::Blackout => vec![(1 << (SIDE * SIDE)) - 1],
        }
    }
}

/// One game of bingo, for any number of cards.
///
/// ```
/// use chutes::games::bingo::{Bingo, Pattern};
///
/// let hall = Bingo::new(Pattern::Line, true).first_win(100)?;
/// assert_eq!(format!("{:.2}", hall.mean()), "16.15");
/// # Ok::<(), chutes::Error>(())
/// ```
pub struct Bingo {
    pattern: Pattern,
    free_centre: bool,
    /// For each number of calls from 0, the ways in which they can fall into the columns.
    splits: Vec<Vec<Split>>,
}

/// One value of `c`.
#[derive(Clone, Copy)]
struct Split {
    /// The number of sets of balls that fall so.
    ways: f64,
    /// `ln q(c)`.
    ln_waiting: f64,
}

impl Bingo {
    /// Counts the cards that are still waiting after any calls. `free_centre` covers the middle cell.
    pub fn new(pattern: Pattern, free_centre: bool) -> Self {
        let free = if free_centre { CENTRE } else { 0 };
        let shapes: Vec<Cells> = pattern.shapes().iter().map(|shape| shape & !free).collect();
        let all_cards = falling(PER_COLUMN, SIDE).pow(SIDE as u32);
        let choices: [f64; PER_COLUMN + 1] =
            array::from_fn(|called| (falling(PER_COLUMN, called) / falling(called, called)) as f64);
        let mut splits = vec![Vec::new(); BALLS + 1];
        for (index, waiting) in waiting_cards(&shapes).into_iter().enumerate() {
            let called: [usize; SIDE] =
                array::from_fn(|column| index / choices.len().pow(column as u32) % choices.len());
            // Whichever of q and 1 - q is the smaller holds the digits.
            let ln_waiting = if 2 * waiting < all_cards {
                (waiting as f64 / all_cards as f64).ln()
            } else {
                ((waiting - all_cards) as f64 / all_cards as f64).ln_1p()
            };
            let ways = called.iter().map(|&count| choices[count]).product();
            splits[called.iter().sum::<usize>()].push(Split { ways, ln_waiting });
        }
        Self { pattern, free_centre, splits }
    }

    /// The call by which every card has won.
    fn latest_win(&self) -> usize {
        let may_wait = |split: &Split| split.ln_waiting > f64::NEG_INFINITY;
        self.splits.partition_point(|splits| splits.iter().any(may_wait))
    }

    /// The distribution of the call on which the first of `cards` cards wins.
    ///
    /// # Errors
    /// `cards` is not from 1 to 100,000.
    pub fn first_win(&self, cards: u32) -> Result<FirstWin> {
        if !(1..=MAX_CARDS).contains(&cards) {
            return Err(Error::input(format!("bingo cannot be played with {cards} cards"))
                .at(&Origin::setting("cards"))
                .fix("give a number from 1 to 100000"));
        }
        let tails = self.splits.iter().map(|splits| {
            let (won, waiting) = won_and_waiting(splits, cards.into());
            // Near 1e-308 an `f64` begins to lose digits, and differences their sign.
            let share = |ways: f64| Some(ways / (won + waiting)).filter(|&share| share >= 1e-300);
            (share(won).unwrap_or(0.0), share(waiting).unwrap_or(0.0))
        });
        let (won, waiting) = tails.unzip();
        let (pattern, free_centre, latest) = (self.pattern, self.free_centre, self.latest_win());
        Ok(FirstWin { cards, pattern, free_centre, latest, won, waiting })
    }

    /// Halls of 1 to 100,000 cards and one of `cards`, ascending.
    #[cfg(feature = "report")]
    pub(crate) fn halls(&self, cards: u32) -> Result<Vec<FirstWin>> {
        let sizes = std::collections::BTreeSet::from([1, 10, 100, 1_000, MAX_CARDS, cards]);
        sizes.into_iter().map(|cards| self.first_win(cards)).collect()
    }
}

/// The ways with and without a winner. Summing by halves keeps rounding from building up.
fn won_and_waiting(splits: &[Split], cards: f64) -> (f64, f64) {
    if splits.len() > 32 {
        let (left, right) = splits.split_at(splits.len() / 2);
        let (left, right) = (won_and_waiting(left, cards), won_and_waiting(right, cards));
        return (left.0 + right.0, left.1 + right.1);
    }
    splits.iter().fold((0.0, 0.0), |(won, waiting), split| {
        let ln_all_waiting = cards * split.ln_waiting;
        (won - split.ways * ln_all_waiting.exp_m1(), waiting + split.ways * ln_all_waiting.exp())
    })
}

/// For each `c`, as the digits of an index in base 16, the number of cards that cover no shape.
///
/// By inclusion and exclusion this is a signed sum, over all sets of shapes, of the cards that
/// cover their union. That count is a product over the columns, so the sum is taken one column at
/// a time. It cancels heavily, which integers survive: 4,096 terms of at most 6.1e27 fit `i128`.
fn waiting_cards(shapes: &[Cells]) -> Vec<i128> {
    // Indexed by the number of cells needed in each column, in base 6.
    let mut counts = vec![0i128; (SIDE + 1).pow(SIDE as u32)];
    for chosen in 0..1u32 << shapes.len() {
        let members = shapes.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
        let union = members.fold(0, |union, (_, shape)| union | shape);
        let needed = (0..SIDE).map(|column| (union >> (SIDE * column) & FIRST_COLUMN).count_ones());
        let index = needed.fold(0, |index, cells| index * (SIDE + 1) + cells as usize);
        counts[index] += if chosen.count_ones() % 2 == 0 { 1 } else { -1 };
    }
    for _ in 0..SIDE {
        // The lowest digit, cells needed, becomes the highest, numbers called.
        let mut next = Vec::with_capacity(counts.len() / (SIDE + 1) * (PER_COLUMN + 1));
        for called in 0..=PER_COLUMN {
            let covering: [i128; SIDE + 1] = array::from_fn(|needed| {
                falling(called, needed) * falling(PER_COLUMN - needed, SIDE - needed)
            });
            next.extend(counts.chunks(SIDE + 1).map(|by_needed| {
                by_needed.iter().zip(covering).map(|(count, ways)| count * ways).sum::<i128>()
            }));
        }
        counts = next;
    }
    counts
}

/// `n (n - 1) .. (n - k + 1)`: the ways to fill `k` cells from `n` numbers.
fn falling(n: usize, k: usize) -> i128 {
    (0..k).map(|taken| n.saturating_sub(taken) as i128).product()
}

/// The distribution of `T`, the call that brings the first bingo.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FirstWin {
    /// The number of cards in play.
    pub cards: u32,
    pub(crate) pattern: Pattern,
    pub(crate) free_centre: bool,
    /// The call by which every card has won.
    pub(crate) latest: usize,
    /// `P(T <= n)` for `n` from 0 to 75.
    won: Vec<f64>,
    /// `P(T > n)`.
    waiting: Vec<f64>,
}

impl FirstWin {
    /// `P(T = call)`. Differences within the smaller tail lose about one digit.
    pub fn probability(&self, call: usize) -> f64 {
        if !(1..=BALLS).contains(&call) {
            0.0
        } else if self.won[call] < 0.5 {
            self.won[call] - self.won[call - 1]
        } else {
            self.waiting[call - 1] - self.waiting[call]
        }
    }

    /// `P(T <= call)`.
    pub fn cumulative(&self, call: usize) -> f64 {
        self.won[call.min(BALLS)]
    }

    /// The mean number of calls.
    pub fn mean(&self) -> f64 {
        self.waiting.iter().sum()
    }

    /// The standard deviation of the number of calls.
    pub fn sd(&self) -> f64 {
        let mean = self.mean();
        let terms = (1..=BALLS).map(|call| self.probability(call) * (call as f64 - mean).powi(2));
        terms.sum::<f64>().sqrt()
    }

    /// The first call by which the chance of a bingo reaches `level`.
    pub fn quantile(&self, level: f64) -> usize {
        self.won.partition_point(|&won| won < level).min(BALLS)
    }

    /// The earliest call that can win.
    pub fn shortest(&self) -> usize {
        self.quantile(f64::MIN_POSITIVE)
    }

    /// The mean if each of `cards` cards like this one had a caller of its own.
    #[cfg(feature = "report")]
    pub(crate) fn mean_if_independent(&self, cards: u32) -> f64 {
        self.waiting.iter().map(|waiting| waiting.powf(cards.into())).sum()
    }
}
