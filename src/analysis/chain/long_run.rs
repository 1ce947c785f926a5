//! The share of its time that a chain spends in each state.

use ndarray::ArrayView1;

use crate::error::Result;
use crate::fraction::Fraction;
use crate::markov::mix::Mix;
use crate::markov::named::MarkovChain;
use crate::markov::{Chain, Scalar};

/// Where a chain spends its time in the long run, averaged over the steps.
///
/// ```
/// use chutes::{MarkovChain, ndarray::array};
///
/// // A machine fails on one day in ten, and is mended on two days in five.
/// let machine = MarkovChain::from_dense(array![[0.9, 0.1], [0.4, 0.6]].view())?;
/// let long_run = machine.long_run()?;
/// assert!((long_run.shares()[0] - 0.8).abs() < 1e-15);
/// assert!((long_run.mean_return_steps()[1] - 5.0).abs() < 1e-14);
/// assert_eq!(long_run.period(0), Some(1));
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LongRun<'a> {
    pub(crate) chain: &'a MarkovChain,
    pub(crate) start: Option<Mix>,
    /// By state: the first state of its class, and the period if that class is closed.
    pub(crate) classes: Vec<(u32, Option<u32>)>,
    pub(crate) closed_classes: usize,
    shares: Vec<f64>,
    returns: Vec<f64>,
    /// The shares and the return times, with 0 for an infinite one.
    pub(crate) exact: Option<Vec<[Fraction; 2]>>,
    /// Whether a share that is above 0 is below the range of `f64`.
    pub(crate) underflows: bool,
    error_bound: f64,
}

impl<'a> LongRun<'a> {
    /// In fractions, for a chain that has them.
    pub(crate) fn of(chain: &'a MarkovChain, start: Option<&Mix>) -> Result<Self> {
        match &chain.exact {
            Some(exact) => Self::solved(chain, exact, start),
            None => Self::solved(chain, &chain.chain, start),
        }
    }

    pub(super) fn solved<T: Scalar>(
        chain: &'a MarkovChain,
        steps: &Chain<T>,
        start: Option<&Mix>,
    ) -> Result<Self> {
        let amounts = start.map(|start| start.on::<T>(chain)).transpose()?;
        let (mut classes, mut closed) = (vec![(0, None); chain.states()], Vec::new());
        for (states, is_closed) in steps.classes() {
            states.iter().for_each(|&state| classes[state].0 = states[0] as u32);
            closed.extend(is_closed.then_some(states));
        }
        let equilibrium = steps.equilibrium_of(closed)?;
        for (states, &period) in equilibrium.classes.iter().zip(&equilibrium.periods) {
            states.iter().for_each(|&state| classes[state].1 = Some(period));
        }
        let of_all_time =
            amounts.map(|start| equilibrium.shares_from(steps, &start)).transpose()?;
        let own = &equilibrium.shares;
        let shares = of_all_time.as_ref().unwrap_or(own);
        // Kac's formula.
        let returns = own
            .values
            .iter()
            .map(|share| (!share.is_zero() && !share.underflows()).then(|| T::one().over(share)));
        let exact = |(share, steps): (&T, Option<T>)| {
            Some([share.exact()?.clone(), steps.unwrap_or_else(T::zero).exact()?.clone()])
        };
        Ok(Self {
            chain,
            start: start.cloned(),
            classes,
            closed_classes: equilibrium.classes.len(),
            shares: shares.values.iter().map(T::to_f64).collect(),
            exact: shares.values.iter().zip(returns.clone()).map(exact).collect(),
            returns: returns.map(|steps| steps.map_or(f64::INFINITY, |s| s.to_f64())).collect(),
            underflows: own.underflows || shares.underflows,
            error_bound: shares.error_bound + T::ROUNDOFF,
        })
    }

    /// Each state's share of the time within its own closed class, and 0 for a transient state.
    /// From a start, its share of all time.
    pub fn shares(&self) -> ArrayView1<'_, f64> {
        ArrayView1::from(&self.shares)
    }

    /// The mean steps from each state until the chain is there again. Infinite for a transient
    /// state, and where the mean is beyond the range of `f64`.
    pub fn mean_return_steps(&self) -> ArrayView1<'_, f64> {
        ArrayView1::from(&self.returns)
    }

    /// The largest number that divides every time of return to `state`. `None` unless the state
    /// is in a closed class.
    pub fn period(&self, state: usize) -> Option<u32> {
        self.classes.get(state)?.1
    }

    /// Bounds the relative error of every share and return time within the range of `f64`.
    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }

    /// The longest period among the states that have a share.
    pub(crate) fn longest_period(&self) -> u32 {
        let visited = self.classes.iter().zip(&self.shares).filter(|(_, share)| **share > 0.0);
        visited.filter_map(|(class, _)| class.1).max().unwrap_or(1)
    }
}
