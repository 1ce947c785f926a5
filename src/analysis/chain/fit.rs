//! A chain estimated from observed moves, by maximum likelihood.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::markov::named::{MarkovChain, Names};
use crate::markov::{Chain, Scalar};
use crate::note::{Note, NoteKind};
use crate::text::{listed, quoted};

/// The standard normal's quantile at 0.975.
const Z_95: f64 = 1.959_963_984_540_054;

/// How often each move was seen, and the chain that makes those counts most likely.
///
/// ```
/// use chutes::Fit;
///
/// let fit = Fit::from_sequences([vec!["ad", "site", "sale"], vec!["ad", "site", "ad", "gone"]])?;
/// assert_eq!(fit.states(), ["ad", "site", "sale", "gone"]);
/// assert_eq!((fit.moves()[0].count, fit.moves()[0].probability()), (2, 2.0 / 3.0));
/// assert_eq!(fit.never_left(), [2, 3]);
/// assert!((fit.chain().absorption_probabilities()?[(0, 0)] - 0.5).abs() < 1e-15);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fit {
    states: Vec<String>,
    moves: Vec<ObservedMove>,
    pub(crate) sequences: u64,
    pub(crate) name: String,
    pub(crate) notes: Vec<Note>,
    pub(crate) is_exact: bool,
}

/// A move that was seen at least once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObservedMove {
    /// An index into [`Fit::states`].
    pub from: usize,
    /// An index into [`Fit::states`].
    pub to: usize,
    /// How often it was seen.
    pub count: u64,
    /// How many moves were seen from the same state.
    pub out_of: u64,
}

impl ObservedMove {
    /// Its share of the moves from its state.
    pub fn probability(&self) -> f64 {
        self.count as f64 / self.out_of as f64
    }

    /// Wilson's 95% interval for the probability: the roots `p` of `(k - np)² = z² np(1 - p)`, for
    /// `k` moves out of `n`.
    pub fn interval(&self) -> (f64, f64) {
        let (k, n, z2) = (self.count as f64, self.out_of as f64, Z_95 * Z_95);
        let upper = k + z2 / 2.0 + Z_95 * (k * (n - k) / n + z2 / 4.0).sqrt();
        let high = if self.count == self.out_of { 1.0 } else { upper / (n + z2) };
        // The product of the roots gives the lower one without cancellation.
        (k * k / (n * upper), high)
    }

    pub(crate) fn exact_probability(&self) -> Fraction {
        Fraction::from(self.count) / Fraction::from(self.out_of)
    }
}

/// The moves seen so far, between numbered states.
#[derive(Default)]
pub(crate) struct MoveCounts {
    counts: HashMap<(u32, u32), u64>,
    pub sequences: u64,
}

impl MoveCounts {
    #[inline]
    pub fn add(&mut self, from: u32, to: u32, times: u64) {
        if times > 0 {
            *self.counts.entry((from, to)).or_default() += times;
        }
    }

    /// `states` lists each state's number and name, in the order in which they are to be shown.
    pub fn finish(self, states: Vec<(u32, String)>, mut notes: Vec<Note>) -> Result<Fit> {
        if self.counts.is_empty() {
            return Err(Error::input("no move was found: no sequence has two states in a row")
                .fix("write each sequence on a line of its own, as in a > b > c"));
        }
        let (mut out_of, mut is_used) = (vec![0; states.len()], vec![false; states.len()]);
        for (&(from, to), count) in &self.counts {
            out_of[from as usize] += count;
            (is_used[from as usize], is_used[to as usize]) = (true, true);
        }
        let mut places = vec![0; states.len()];
        let (used, alone): (Vec<_>, Vec<_>) =
            states.into_iter().partition(|(state, _)| is_used[*state as usize]);
        used.iter().enumerate().for_each(|(place, (state, _))| places[*state as usize] = place);
        let observed = |((from, to), count): ((u32, u32), u64)| ObservedMove {
            from: places[from as usize],
            to: places[to as usize],
            count,
            out_of: out_of[from as usize],
        };
        let mut moves: Vec<ObservedMove> = self.counts.into_iter().map(observed).collect();
        moves.sort_unstable_by_key(|seen| (seen.from, seen.to));
        if !alone.is_empty() {
            let names = listed(alone.iter().map(|(_, name)| quoted(name)));
            notes.push(Note::new(NoteKind::Unused, format!("in no move, so left out: {names}")));
        }
        let states = used.into_iter().map(|(_, name)| name).collect();
        let (sequences, name) = (self.sequences, "fit".into());
        let mut fit = Fit { states, moves, sequences, name, notes, is_exact: false };
        fit.notes.extend(fit.look_alikes().into_iter().chain(fit.never_left_note()));
        Ok(fit)
    }
}

impl Fit {
    /// Counts the moves within each sequence of states. States are ordered by their first mention.
    ///
    /// # Errors
    /// No sequence has two states.
    pub fn from_sequences<S: ToString>(
        sequences: impl IntoIterator<Item = impl IntoIterator<Item = S>>,
    ) -> Result<Self> {
        let (mut counts, mut numbers) = (MoveCounts::default(), HashMap::new());
        for sequence in sequences {
            let mut previous = None;
            for name in sequence {
                let next = numbers.len() as u32;
                let state = *numbers.entry(name.to_string()).or_insert(next);
                match previous.replace(state) {
                    Some(from) => counts.add(from, state, 1),
                    None => counts.sequences += 1,
                }
            }
        }
        let mut states: Vec<_> = numbers.into_iter().map(|(name, state)| (state, name)).collect();
        states.sort_unstable();
        counts.finish(states, Vec::new())
    }

    /// The same fit, whose table and chain are in exact fractions.
    #[must_use]
    pub fn exact(self, exact: bool) -> Self {
        Self { is_exact: exact, ..self }
    }

    /// The names of the states that are in some move.
    pub fn states(&self) -> &[String] {
        &self.states
    }

    /// The moves that were seen, ordered by their states.
    pub fn moves(&self) -> &[ObservedMove] {
        &self.moves
    }

    /// The states from which no move to another state was seen. They are absorbing in the
    /// [`chain`](Self::chain), though the observations may merely have ended there.
    pub fn never_left(&self) -> Vec<usize> {
        let mut is_left = vec![false; self.states.len()];
        self.moves.iter().for_each(|seen| is_left[seen.from] |= seen.to != seen.from);
        (0..is_left.len()).filter(|&state| !is_left[state]).collect()
    }

    /// What was assumed or left unused, and which states were never left.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The estimated chain, with the states in the order of [`states`](Self::states).
    pub fn chain(&self) -> MarkovChain {
        let names = Names::Listed(self.states.clone());
        MarkovChain {
            exact: self.is_exact.then(|| self.matrix(ObservedMove::exact_probability)),
            name: self.name.clone(),
            notes: self.notes.clone(),
            ..MarkovChain::new(self.matrix(ObservedMove::probability), names)
        }
    }

    fn matrix<T: Scalar>(&self, probability: impl Fn(&ObservedMove) -> T) -> Chain<T> {
        let mut rows = vec![Vec::new(); self.states.len()];
        self.moves
            .iter()
            .for_each(|seen| rows[seen.from].push((seen.to as u32, probability(seen))));
        Chain::from_rows(rows)
    }

    fn never_left_note(&self) -> Option<Note> {
        let ends = self.never_left();
        let names = listed(ends.iter().map(|&state| quoted(&self.states[state])));
        let (was, is) = if ends.len() == 1 { ("was", "it is") } else { ("were", "they are") };
        let text = format!("{names} {was} never left, so {is} absorbing in the chain");
        (!ends.is_empty()).then(|| Note::new(NoteKind::Assumed, text))
    }

    /// The first two names that differ only in case, width, spaces or a last full stop.
    fn look_alikes(&self) -> Option<Note> {
        let bare = |name: &str| {
            let plain = name.nfkc().collect::<String>().to_lowercase();
            plain.trim_end_matches('.').replace(char::is_whitespace, "")
        };
        let mut seen = HashMap::new();
        let (first, second) =
            (self.states.iter()).find_map(|name| Some((seen.insert(bare(name), name)?, name)))?;
        let text = format!("{} and {} were taken as two states", quoted(first), quoted(second));
        Some(Note::new(NoteKind::Assumed, text))
    }
}
