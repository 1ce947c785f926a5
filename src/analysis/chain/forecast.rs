//! Where a token or a cohort is after some steps.

use std::ops::RangeInclusive;

use ndarray::{Array2, ArrayView2};

use crate::error::{Error, Result};
use crate::fraction::{Fraction, to_float};
use crate::markov::fundamental::MAX_DENSE_STATES;
use crate::markov::mix::Mix;
use crate::markov::named::MarkovChain;
use crate::markov::steps::Stepping;
use crate::markov::{Chain, Scalar};
use crate::memory;
use crate::text::{counted, grouped};

const MAX_CELLS: usize = MAX_DENSE_STATES * MAX_DENSE_STATES;
/// The bound grows with the steps, and past this says more about the worst chain than this one.
pub(super) const MAX_USEFUL_BOUND: f64 = 1e-6;

/// The amount in each state after each of some numbers of steps.
///
/// ```
/// use chutes::{MarkovChain, Mix, ndarray::array};
///
/// // Each month half of the customers leave.
/// let churn = MarkovChain::from_dense(array![[0.5, 0.5], [0.0, 1.0]].view())?;
/// let forecast = churn.after(&Mix::new([(0, 800.0)])?, 2..=3)?;
/// assert_eq!(forecast.amounts(), array![[200.0, 600.0], [100.0, 700.0]]);
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Forecast<'a> {
    pub(crate) chain: &'a MarkovChain,
    pub(crate) start: Mix,
    pub(crate) first_step: u64,
    pub(super) amounts: Array2<f64>,
    pub(crate) exact: Option<Array2<Fraction>>,
    error_bound: f64,
}

impl<'a> Forecast<'a> {
    /// In fractions, for a chain that has them.
    pub(crate) fn of(
        chain: &'a MarkovChain,
        start: &Mix,
        steps: RangeInclusive<u64>,
    ) -> Result<Self> {
        let Some(exact) = &chain.exact else { return Self::in_decimals(chain, start, steps) };
        let (exact, error_bound) = amounts_after(exact, &start.on(chain)?, &steps)?;
        let (amounts, first_step) = (exact.map(to_float), *steps.start());
        Ok(Self {
            chain,
            start: start.clone(),
            first_step,
            amounts,
            exact: Some(exact),
            error_bound,
        })
    }

    pub(super) fn in_decimals(
        chain: &'a MarkovChain,
        start: &Mix,
        steps: RangeInclusive<u64>,
    ) -> Result<Self> {
        let (amounts, error_bound) = amounts_after(&chain.chain, &start.on(chain)?, &steps)?;
        let first_step = *steps.start();
        Ok(Self { chain, start: start.clone(), first_step, amounts, exact: None, error_bound })
    }

    /// A row for each number of steps, and a column for each state. A row sums to the start's total.
    pub fn amounts(&self) -> ArrayView2<'_, f64> {
        self.amounts.view()
    }

    /// Bounds the relative error of every amount within the range of `f64`. `None` after so many
    /// steps that no bound under 1e-6 is proved.
    pub fn error_bound(&self) -> Option<f64> {
        Some(self.error_bound).filter(|&bound| bound <= MAX_USEFUL_BOUND)
    }

    /// Whether the amounts are probabilities, and not a head count.
    pub(crate) fn is_distribution(&self) -> bool {
        (self.start.total() - 1.0).abs() < 1e-12
    }
}

/// A row for each of `steps`, and a bound on the relative error of the amounts.
pub(crate) fn amounts_after<T: Scalar>(
    chain: &Chain<T>,
    start: &[(usize, T)],
    steps: &RangeInclusive<u64>,
) -> Result<(Array2<T>, f64)> {
    let (rows, states) = (row_count(steps, chain.states())?, chain.states());
    memory::check_available((rows * states * size_of::<T>()) as f64, "this table of steps")?;
    let mut stepping = Stepping::new(chain)?;
    let mut first = Array2::from_elem((1, states), T::zero());
    start.iter().for_each(|(state, amount)| first[(0, *state)] = amount.clone());
    let first = stepping.leap(first, *steps.start())?.row(0).to_vec();
    let mut cohort = stepping.cohort(&first)?;
    stepping.check_steps(&cohort, rows as u64 - 1)?;
    let mut amounts = Array2::from_elem((rows, states), T::zero());
    for (index, mut row) in amounts.rows_mut().into_iter().enumerate() {
        stepping.step(&mut cohort, u64::from(index > 0))?;
        row.iter_mut().zip(stepping.amounts(&cohort)?).for_each(|(cell, amount)| *cell = amount);
    }
    Ok((amounts, stepping.error_bound(*steps.end())))
}

fn row_count(steps: &RangeInclusive<u64>, states: usize) -> Result<usize> {
    let (first, last) = (*steps.start(), *steps.end());
    let Some(later) = last.checked_sub(first) else {
        return Err(Error::input(format!("the steps from {first} to {last} run backwards"))
            .fix("give the smaller number first"));
    };
    if later > 0 && later >= (MAX_CELLS / states) as u64 {
        return Err(Error::limit(format!(
            "the steps from {first} to {last} for {} are past the limit of {} cells",
            counted(states, "state"),
            grouped(MAX_CELLS as u64)
        ))
        .fix("ask for fewer steps at a time"));
    }
    Ok(later as usize + 1)
}
