//! Named rewards on states and on moves.

use crate::error::{Cause, Error, Result};
use crate::fraction::{Fraction, parse_fraction};
use crate::markov::Scalar;
use crate::note::Note;
use crate::text::quoted;

/// What is earned in states and on moves, for any number of named rewards. What is not listed
/// earns 0, and a cost may be given as a negative amount or as a reward of its own.
///
/// ```
/// use chutes::{MarkovChain, RewardOptions, Rewards, ndarray::array};
///
/// // A customer pays 10 a month, and costs 25 on leaving.
/// let churn = MarkovChain::from_dense(array![[0.9, 0.1], [0.0, 1.0]].view())?;
/// let rewards = Rewards::new().on_states("value", [(0, 10.0)])?.on_moves("value", [(0, 1, -25.0)])?;
/// let totals = churn.rewards(&rewards, &RewardOptions::new())?;
/// assert!((totals.get(0, "value").unwrap() - 75.0).abs() < 1e-12);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rewards {
    pub(crate) each: Vec<Reward>,
    pub(crate) notes: Vec<Note>,
}

/// The amounts of one reward. Each list is sorted, and has no state or move twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reward {
    pub name: String,
    pub on_states: Vec<(usize, Amount)>,
    pub on_moves: Vec<((usize, usize), Amount)>,
}

/// A number as the nearest `f64`, and exactly where that is not the decimal that it prints as.
#[derive(Clone, Debug)]
pub(crate) struct Amount {
    pub nearest: f64,
    exact: Option<Box<Fraction>>,
}

impl Amount {
    /// The range leaves room for the products and sums of amounts.
    pub fn new(nearest: f64, exact: Option<Fraction>) -> Result<Self> {
        let is_zero = nearest == 0.0 && exact.as_ref().is_none_or(Fraction::is_zero);
        if is_zero || (1e-100..=1e100).contains(&nearest.abs()) {
            return Ok(Self { nearest, exact: exact.map(Box::new) });
        }
        Err(Error::input(format!("{nearest:e} is not within the range of a reward or a rate"))
            .fix("use 0, or a number whose size is from 1e-100 to 1e100"))
    }

    pub fn value<T: Scalar>(&self) -> T {
        if T::ROUNDOFF > 0.0 {
            return T::from_f64(self.nearest);
        }
        let printed = || parse_fraction(&format!("{:e}", self.nearest)).unwrap_or_default();
        T::from_exact(&self.exact.as_deref().cloned().unwrap_or_else(printed), self.nearest)
    }
}

impl Rewards {
    /// No rewards yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the reward `name` for a step spent in each of some states. In fractions, an amount is
    /// the decimal that it prints as.
    ///
    /// # Errors
    /// An amount is not finite or is beyond 1e100, or the reward has a state twice.
    pub fn on_states(
        mut self,
        name: &str,
        amounts: impl IntoIterator<Item = (usize, f64)>,
    ) -> Result<Self> {
        let checked = |(state, amount)| Ok((state, Amount::new(amount, None)?));
        let on_states = amounts.into_iter().map(checked).collect::<Result<_>>()?;
        self.add(Reward { name: name.into(), on_states, on_moves: Vec::new() }, |s| s.to_string())?;
        Ok(self)
    }

    /// Adds the reward `name` for each of some moves, given as `(from, to, amount)`.
    ///
    /// # Errors
    /// As for [`on_states`](Self::on_states).
    pub fn on_moves(
        mut self,
        name: &str,
        amounts: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Result<Self> {
        let checked = |(from, to, amount)| Ok(((from, to), Amount::new(amount, None)?));
        let on_moves = amounts.into_iter().map(checked).collect::<Result<_>>()?;
        self.add(Reward { name: name.into(), on_states: Vec::new(), on_moves }, |s| s.to_string())?;
        Ok(self)
    }

    /// The names of the rewards, in the order in which they were first given.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.each.iter().map(|reward| reward.name.as_str())
    }

    /// What was assumed or left unused in reading the rewards.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The same rewards for a chain [without](crate::MarkovChain::without) these states.
    #[must_use]
    pub fn without(mut self, states: &[usize]) -> Self {
        let mut dropped = states.to_vec();
        dropped.sort_unstable();
        dropped.dedup();
        let renumber = |state: &mut usize| {
            dropped.binary_search(state).map_err(|below| *state -= below).is_err()
        };
        for reward in &mut self.each {
            reward.on_states.retain_mut(|(state, _)| renumber(state));
            reward.on_moves.retain_mut(|((from, to), _)| renumber(from) && renumber(to));
        }
        self
    }

    /// Joins `new` to the reward of its name, in whatever case.
    pub(crate) fn add(&mut self, new: Reward, name_of: impl Fn(usize) -> String) -> Result<()> {
        let at = self.position(&new.name).unwrap_or(self.each.len());
        if at == self.each.len() {
            self.each.push(Reward { name: new.name, ..Reward::default() });
        }
        let Reward { name, on_states, on_moves } = &mut self.each[at];
        let (state, twice) = match (join(on_states, new.on_states), join(on_moves, new.on_moves)) {
            (None, None) => return Ok(()),
            (Some(state), _) => (state, format!("the state {}", quoted(&name_of(state)))),
            (_, Some((from, to))) => (
                from,
                format!("the move from {} to {}", quoted(&name_of(from)), quoted(&name_of(to))),
            ),
        };
        Err(Error::new(
            Cause::Conflict,
            format!("the reward {} is given twice for {twice}", quoted(name)),
        )
        .in_state(name_of(state))
        .fix("give one amount, or give the two rewards different names"))
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known.to_lowercase() == name.to_lowercase())
    }
}

/// Adds `new` to the sorted `list`, and gives a key that is then there twice.
fn join<K: Copy + Ord>(list: &mut Vec<(K, Amount)>, mut new: Vec<(K, Amount)>) -> Option<K> {
    new.append(list);
    new.sort_unstable_by_key(|entry| entry.0);
    *list = new;
    list.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].0)
}
