//! Undiscounted totals for ever: the limit of the expected total over `n` steps.
//!
//! In a closed class with stationary distribution `π`, the total grows by `π b` a step. Where that
//! mean is 0, the total tends to the solution `h` of `h = b + P h` with `π h = 0`, provided that the
//! mean is 0 in each phase of the class's period too. Otherwise it swings for ever. A transient
//! state earns `b` on its way, and then what its class does.

use std::cmp::Ordering;

use super::series::solve_each;
use super::signed::Signed;
use crate::error::Result;
use crate::markov::long_run::Equilibrium;
use crate::markov::{Chain, Scalar, complement, members};

/// What an expected total tends to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Limit<T> {
    /// With a bound on the absolute error.
    Finite(T, f64),
    Rises,
    Falls,
    /// Some runs gain without limit and others lose, and neither outweighs the other.
    Cancels,
    /// It goes up and down with the period of a class.
    Swings,
}

/// The totals of one reward from every state.
pub(crate) struct Totals<T> {
    /// Without meaning for a state that leads to a class with no limit.
    values: Signed<T>,
    /// `None` where no closed class earns anything.
    endless: Option<Endless<T>>,
}

/// By state, which kinds of closed class it leads to.
struct Endless<T> {
    rises: Vec<bool>,
    falls: Vec<bool>,
    swings: Vec<bool>,
    /// The mean reward of a step in the long run, where some classes rise and others fall.
    drift: Option<Signed<T>>,
    /// The first state of a class whose gains and losses were found to balance.
    balanced: Option<usize>,
}

impl<T: Scalar> Totals<T> {
    pub(super) fn finite(values: Signed<T>) -> Self {
        Self { values, endless: None }
    }

    /// The total of a cohort with these amounts, which are above 0.
    pub fn from(&self, start: &[(usize, T)]) -> Limit<T> {
        let weights = || start.iter().map(|(state, amount)| (*state, amount));
        let meets = |states: &[bool]| start.iter().any(|(state, _)| states[*state]);
        if let Some(Endless { rises, falls, swings, drift, .. }) = &self.endless {
            let trend = match (meets(rises), meets(falls), drift) {
                (true, true, Some(drift)) => Some(drift.weighted(weights()).sign()),
                (rises, falls, _) => (rises || falls).then_some(rises.cmp(&falls)),
            };
            match trend {
                Some(Ordering::Greater) => return Limit::Rises,
                Some(Ordering::Less) => return Limit::Falls,
                Some(Ordering::Equal) => return Limit::Cancels,
                None if meets(swings) => return Limit::Swings,
                None => {}
            }
        }
        let balance = self.values.weighted(weights());
        Limit::Finite(balance.net(), balance.error())
    }

    /// The first state of a closed class with gains and losses whose mean is 0, or too near 0 to tell.
    pub fn balanced_class(&self) -> Option<usize> {
        self.endless.as_ref()?.balanced
    }

    /// Adds the relative error that the rewards had before they were summed.
    pub fn with_error(mut self, error: f64) -> Self {
        self.values.error_bound += error;
        self
    }
}

pub(super) fn undiscounted<T: Scalar>(
    chain: &Chain<T>,
    worths: &[Signed<T>],
) -> Result<Vec<Totals<T>>> {
    let classes = chain.closed_classes();
    let transient = complement(&chain.mask(classes.iter().flatten().copied()));
    let earning = |b: &Signed<T>| -> Vec<Vec<usize>> {
        let earns = |class: &&Vec<usize>| b.parts().iter().any(|part| has_any(part, class));
        classes.iter().filter(earns).cloned().collect()
    };
    // The rewards that end with the transient states share one solver.
    let ending = worths.iter().filter(|b| earning(b).is_empty());
    let parts: Vec<&[T]> = ending.flat_map(Signed::parts).collect();
    let mut ending = Signed::paired(solve_each(chain, &transient, &parts)?).into_iter();
    let totals = |b: &Signed<T>| {
        let earning = earning(b);
        match earning.is_empty().then(|| ending.next()).flatten() {
            Some(values) => Ok(Totals::finite(values)),
            None => with_earning_classes(chain, b, earning, &transient),
        }
    };
    worths.iter().map(totals).collect()
}

fn has_any<T: Scalar>(part: &[T], states: &[usize]) -> bool {
    states.iter().any(|&state| !part[state].is_zero())
}

/// The closed classes that earn something, sorted by what their totals do.
#[derive(Default)]
struct Trends<'a> {
    rising: Vec<usize>,
    falling: Vec<usize>,
    swinging: Vec<usize>,
    level: Vec<&'a [usize]>,
}

fn with_earning_classes<T: Scalar>(
    chain: &Chain<T>,
    b: &Signed<T>,
    classes: Vec<Vec<usize>>,
    transient: &[bool],
) -> Result<Totals<T>> {
    let earning = classes.concat();
    let signs = b.parts().map(|part| has_any(part, &earning));
    // With one sign the graph alone tells which totals are infinite.
    let equilibrium = (signs == [true; 2]).then(|| chain.equilibrium_of(classes)).transpose()?;
    let trends = match &equilibrium {
        Some(equilibrium) => trends(chain, b, equilibrium),
        None if signs[0] => Trends { rising: earning, ..Trends::default() },
        None => Trends { falling: earning, ..Trends::default() },
    };
    let [rises, falls, swings] = [&trends.rising, &trends.falling, &trends.swinging]
        .map(|states| chain.leading_to(chain.mask(states.iter().copied()), &chain.mask([])));
    let (mut in_classes, mut drift) = (Signed::zero(chain.states()), None);
    if let Some(equilibrium) = &equilibrium {
        in_classes = level_totals(chain, b, &trends.level, equilibrium)?;
        if !trends.rising.is_empty() && !trends.falling.is_empty() {
            let means = class_means(b, equilibrium.classes.iter().map(Vec::as_slice), equilibrium);
            drift = Some(extended(chain, Signed::zero(chain.states()), means, transient)?);
        }
    }
    let is_finite =
        |state: usize| transient[state] && !(rises[state] || falls[state] || swings[state]);
    let finite: Vec<bool> = (0..chain.states()).map(is_finite).collect();
    let values = extended(chain, b.clone(), in_classes, &finite)?;
    let balanced = trends.level.first().map(|class| class[0]);
    Ok(Totals { values, endless: Some(Endless { rises, falls, swings, drift, balanced }) })
}

fn trends<'a, T: Scalar>(
    chain: &Chain<T>,
    b: &Signed<T>,
    equilibrium: &'a Equilibrium<T>,
) -> Trends<'a> {
    let Equilibrium { classes, periods, shares } = equilibrium;
    let sign = |states: &[usize]| {
        let mut mean = b.weighted(states.iter().map(|&state| (state, &shares.values[state])));
        mean.error_bound += shares.error_bound;
        // A share may be too small for `f64`, so one sign is told without it.
        match b.parts().map(|part| has_any(part, states)) {
            [true, true] => mean.sign(),
            [gains, losses] => gains.cmp(&losses),
        }
    };
    let depths = chain.distances(classes.iter().map(|class| class[0]), &chain.mask([]));
    let mut trends = Trends::default();
    for (class, &period) in classes.iter().zip(periods) {
        let mut phases = vec![Vec::new(); period as usize];
        class
            .iter()
            .for_each(|&state| phases[(depths[state].unwrap_or(0) % period) as usize].push(state));
        match sign(class) {
            Ordering::Greater => trends.rising.extend(class),
            Ordering::Less => trends.falling.extend(class),
            Ordering::Equal if phases.iter().all(|phase| sign(phase).is_eq()) => {
                trends.level.push(class)
            }
            Ordering::Equal => trends.swinging.extend(class),
        }
    }
    trends
}

/// For each state of `classes`, the stationary mean of `values` over its class.
fn class_means<'a, T: Scalar>(
    values: &Signed<T>,
    classes: impl Iterator<Item = &'a [usize]>,
    equilibrium: &Equilibrium<T>,
) -> Signed<T> {
    let (shares, mut means) = (&equilibrium.shares, Signed::<T>::zero(values.gains.len()));
    for class in classes {
        let mean = values.weighted(class.iter().map(|&state| (state, &shares.values[state])));
        for &state in class {
            (means.gains[state], means.losses[state]) = (mean.gains.clone(), mean.losses.clone());
        }
        means.error_bound = means.error_bound.max(mean.error_bound + shares.error_bound);
    }
    means
}

/// The totals within classes whose mean is 0: what is earned until the class's commonest state,
/// less the stationary mean of that.
fn level_totals<T: Scalar>(
    chain: &Chain<T>,
    b: &Signed<T>,
    classes: &[&[usize]],
    equilibrium: &Equilibrium<T>,
) -> Result<Signed<T>> {
    let share = |state: &&usize| equilibrium.shares.values[**state].to_f64();
    let mut inner = chain.mask(classes.iter().copied().flatten().copied());
    let commonest = classes
        .iter()
        .filter_map(|class| class.iter().max_by(|a, b| share(a).total_cmp(&share(b))));
    commonest.for_each(|&state| inner[state] = false);
    let mut totals = extended(chain, b.clone(), Signed::zero(chain.states()), &inner)?;
    let Signed { gains, losses, error_bound } =
        class_means(&totals, classes.iter().copied(), equilibrium);
    let negated = Signed { gains: losses, losses: gains, error_bound };
    (0..chain.states()).for_each(|state| totals.add_from(state, &T::one(), &negated, state));
    totals.error_bound = error_bound + T::ROUNDOFF;
    Ok(totals)
}

/// Solves `x = b + P x` on the `inner` states, where `x` is `outside` on the others.
fn extended<T: Scalar>(
    chain: &Chain<T>,
    mut b: Signed<T>,
    mut outside: Signed<T>,
    inner: &[bool],
) -> Result<Signed<T>> {
    members(inner).for_each(|state| b.add_next(state, &T::one(), &outside, chain));
    for solved in Signed::paired(solve_each(chain, inner, &b.parts())?) {
        members(inner).for_each(|state| outside.add_from(state, &T::one(), &solved, state));
        outside.error_bound += solved.error_bound + chain.step_error();
    }
    Ok(outside)
}
