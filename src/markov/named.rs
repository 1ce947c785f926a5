//! The public chain: a transition matrix with the names of its states.

use std::path::PathBuf;

use ndarray::ArrayView2;
use sprs::CsMatView;

use super::{Chain, ChainBuilder};
use crate::error::{Cause, Error, Result};
use crate::fraction::Fraction;
use crate::note::Note;
use crate::text::{listed, nearest, quoted, unguarded};

/// How far a row's sum may be from 1 by floating-point error.
const SUM_TOLERANCE: f64 = 1e-9;
const MAX_STATES: usize = 100_000_000;

/// A Markov chain in discrete time. Its states count from 0, and may have names.
///
/// ```
/// use chutes::{MarkovChain, ndarray::array};
///
/// // Each month a customer leaves with probability 0.1.
/// let churn = MarkovChain::from_dense(array![[0.9, 0.1], [0.0, 1.0]].view())?;
/// let until_gone = churn.until_absorbed()?;
/// assert!((until_gone.times()?.mean[0] - 10.0).abs() < 1e-12);
/// assert_eq!(until_gone.quantile(0, 0.5)?, 7.0);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MarkovChain {
    pub(crate) chain: Chain,
    /// The same chain in fractions. Where it is there, tables show fractions.
    pub(crate) exact: Option<Chain<Fraction>>,
    pub(crate) names: Names,
    /// Named sets of states, each ascending.
    pub(crate) labels: Vec<(String, Vec<usize>)>,
    pub(crate) name: String,
    pub(crate) description: Option<String>,
    pub(crate) notes: Vec<Note>,
    /// The files that it was read from.
    pub(crate) inputs: Vec<PathBuf>,
}

/// The names of a chain's states.
#[derive(Clone, Debug)]
pub(crate) enum Names {
    /// Numbers that count up from this one.
    Counted(usize),
    Listed(Vec<String>),
}

impl Names {
    pub fn of(&self, state: usize) -> String {
        match self {
            Self::Counted(first) => (first + state).to_string(),
            Self::Listed(names) => names.get(state).cloned().unwrap_or_else(|| state.to_string()),
        }
    }

    pub fn listed(&self) -> &[String] {
        match self {
            Self::Counted(_) => &[],
            Self::Listed(names) => names,
        }
    }

    /// The state that `word` names. It may be typed in another Unicode form, or copied from a
    /// spreadsheet's cell.
    pub fn find(&self, word: &str, states: usize) -> Option<usize> {
        use unicode_normalization::UnicodeNormalization;
        match self {
            Self::Counted(first) => {
                word.parse::<usize>().ok()?.checked_sub(*first).filter(|&state| state < states)
            }
            Self::Listed(names) => {
                let position = |word: &str| names.iter().position(|name| name == word);
                position(word)
                    .or_else(|| position(&unguarded(word).nfc().collect::<String>()))
                    .or_else(|| position(&word.parse::<f64>().ok()?.to_string()))
            }
        }
    }
}

/// States that all lead to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// Ascending.
    pub states: Vec<usize>,
    /// Whether no step leaves the class. The states of the other classes are transient.
    pub closed: bool,
}

impl MarkovChain {
    /// A chain called `chain`, with no labels and no notes.
    pub(crate) fn new(chain: Chain, names: Names) -> Self {
        Self {
            chain,
            exact: None,
            names,
            labels: Vec::new(),
            name: "chain".into(),
            description: None,
            notes: Vec::new(),
            inputs: Vec::new(),
        }
    }

    /// From a square matrix whose row `i` holds the probabilities of the steps from state `i`.
    /// A row of zeros is an absorbing state.
    ///
    /// # Errors
    /// The matrix is empty or not square, an entry is negative or not finite, or a row's sum is
    /// further than 1e-9 from 1.
    pub fn from_dense(matrix: ArrayView2<f64>) -> Result<Self> {
        check_shape(matrix.dim())?;
        let rows = matrix.rows().into_iter();
        Self::from_rows(rows.map(|row| row.iter().copied().enumerate().collect()))
    }

    /// As [`from_dense`](Self::from_dense), from a sparse matrix in either storage order.
    ///
    /// # Errors
    /// As for [`from_dense`](Self::from_dense).
    pub fn from_sparse(matrix: CsMatView<f64>) -> Result<Self> {
        check_shape(matrix.shape())?;
        let by_rows = matrix.to_csr();
        let rows = by_rows.outer_iterator();
        Self::from_rows(rows.map(|row| row.iter().map(|(to, &value)| (to, value)).collect()))
    }

    fn from_rows(rows: impl Iterator<Item = Vec<(usize, f64)>>) -> Result<Self> {
        let mut chain = ChainBuilder::with_capacity(rows.size_hint().0, 0);
        for (from, row) in rows.enumerate() {
            let sum = checked_sum(from, &row).map_err(|error| error.in_state(from))?;
            let moves = row.iter().filter(|entry| entry.1 > 0.0);
            chain.push_row(&mut moves.map(|&(to, value)| (to as u32, value / sum)).collect());
        }
        Ok(Self::new(chain.finish(), Names::Counted(0)))
    }

    /// The same chain with a name for each state, which its tables and errors then use.
    ///
    /// # Errors
    /// There is not one name for each state, or a name is given twice.
    pub fn with_names(self, names: impl IntoIterator<Item = impl ToString>) -> Result<Self> {
        let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
        if names.len() != self.states() {
            let (given, states) = (names.len(), self.states());
            return Err(Error::input(format!("there are {given} names for {states} states")));
        }
        let mut seen = hashbrown::HashSet::new();
        if let Some(twice) = names.iter().find(|&name| !seen.insert(name)) {
            let message = format!("two states have the name {}", quoted(twice));
            return Err(Error::new(Cause::Conflict, message).in_state(twice));
        }
        drop(seen);
        Ok(Self { names: Names::Listed(names), ..self })
    }

    /// The chain's name: that of its file or board, or else `chain`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A few words on the chain, where its file or board has them.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.chain.states()
    }

    /// The name of each state, in order. A state without one goes by its number.
    pub fn state_names(&self) -> impl ExactSizeIterator<Item = String> {
        (0..self.states()).map(|state| self.names.of(state))
    }

    /// The state with this name, or else the states with this label of a PRISM or Storm model.
    ///
    /// # Errors
    /// There is neither. The error suggests the nearest name.
    pub fn states_named(&self, word: &str) -> Result<Vec<usize>> {
        let word = word.trim();
        if let Some(state) = self.names.find(word, self.states()) {
            return Ok(vec![state]);
        }
        match self.labelled(word.trim_matches('"')) {
            Some([]) => Err(Error::new(
                Cause::UnknownName,
                format!("no state has the label {}", quoted(word)),
            )
            .fix("name another label, or a state")),
            Some(states) => Ok(states.to_vec()),
            None => Err(self.unknown_state(word)),
        }
    }

    /// What was assumed or left unused in making this chain.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The files that the chain was read from, such as a `.tra` and its `.lab`.
    pub fn files(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// The communicating classes, in the order of their first states.
    pub fn classes(&self) -> Vec<Class> {
        self.chain.classes().into_iter().map(|(states, closed)| Class { states, closed }).collect()
    }

    pub(crate) fn state_name(&self, state: usize) -> String {
        self.names.of(state)
    }

    pub(crate) fn names_of(&self, states: impl IntoIterator<Item = usize>) -> Vec<String> {
        states.into_iter().map(|state| self.names.of(state)).collect()
    }

    pub(crate) fn labelled(&self, label: &str) -> Option<&[usize]> {
        self.labels.iter().find(|(known, _)| known == label).map(|(_, states)| states.as_slice())
    }

    /// Refuses an empty list, and a number that is no state.
    pub(crate) fn check_states(&self, states: &[usize]) -> Result<()> {
        let count = self.states();
        match states.iter().max() {
            None => Err(Error::input("no state was given")),
            Some(&state) if state >= count => {
                let message = format!("there is no state {state}: they go from 0 to {}", count - 1);
                Err(Error::new(Cause::UnknownName, message).in_state(state))
            }
            Some(_) => Ok(()),
        }
    }

    fn unknown_state(&self, word: &str) -> Error {
        let labels = self.labels.iter().map(|(label, _)| label.as_str());
        let names = self.names.listed().iter().take(100_000).map(String::as_str);
        let states = || match &self.names {
            Names::Counted(first) => format!("{first} to {}", first + self.states() - 1),
            Names::Listed(names) => listed(names.iter().map(|name| quoted(name))),
        };
        let fix = match (nearest(word, names.chain(labels.clone())), listed(labels.map(quoted))) {
            (Some(meant), _) => format!("did you mean {}?", quoted(meant)),
            (None, labels) if labels.is_empty() => format!("the states are {}", states()),
            (None, labels) => format!("the states are {}, and the labels {labels}", states()),
        };
        Error::new(Cause::UnknownName, format!("there is no state or label {}", quoted(word)))
            .in_state(word)
            .fix(fix)
    }
}

fn check_shape((rows, columns): (usize, usize)) -> Result<()> {
    if rows != columns || rows == 0 {
        return Err(Error::new(
            Cause::NotSquare,
            format!(
                "a transition matrix is square and not empty, and this one is {rows} by {columns}"
            ),
        ));
    }
    if rows > MAX_STATES {
        return Err(Error::limit(format!("{rows} states are past the limit of 100,000,000")));
    }
    Ok(())
}

/// The sum of a row of probabilities, which must be 0 or nearly 1.
fn checked_sum(from: usize, row: &[(usize, f64)]) -> Result<f64> {
    if let Some((to, value)) = row.iter().find(|(_, value)| !(value.is_finite() && *value >= 0.0)) {
        let message =
            format!("the step from state {from} to state {to} has the probability {value}");
        return Err(Error::input(message).fix("use numbers from 0 to 1"));
    }
    let sum: f64 = row.iter().map(|entry| entry.1).sum();
    if sum != 0.0 && (sum - 1.0).abs() > SUM_TOLERANCE {
        return Err(Error::new(
            Cause::RowSum,
            format!("the row of state {from} sums to {sum}, not 1"),
        )
        .fix("divide each row by its sum, or transpose a matrix that is by columns"));
    }
    Ok(sum)
}
