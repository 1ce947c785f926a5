//! Where a chain spends its time in the long run.
//!
//! Each closed class has a stationary distribution of its own. From a start, the share of all time
//! is that times the probability of ending in the class. Both are averages over time, so they
//! exist for periodic classes too.

use dashu_int::ops::Gcd;

use super::chain::{Chain, ChainBuilder, complement, members};
use super::graph::renumbered;
use super::scalar::Scalar;
use super::stationary::{Shares, stationary};
use crate::error::Result;

/// The stationary distribution of every closed class.
pub(crate) struct Equilibrium<T = f64> {
    /// The closed classes, by their first states.
    pub classes: Vec<Vec<usize>>,
    /// The period of each.
    pub periods: Vec<u32>,
    /// By state: its share of the time within its own class, and 0 if it is transient.
    pub shares: Shares<T>,
}

impl<T: Scalar> Chain<T> {
    /// Solves each closed class. The cost is that of one elimination, or of iteration where the
    /// factors would fill in.
    pub fn equilibrium(&self) -> Result<Equilibrium<T>> {
        self.equilibrium_of(self.closed_classes())
    }

    /// As [`equilibrium`](Self::equilibrium), where all the closed `classes` are known.
    pub fn equilibrium_of(&self, classes: Vec<Vec<usize>>) -> Result<Equilibrium<T>> {
        let mut shares = Shares::new(vec![T::zero(); self.states()], 0.0);
        let mut places = vec![0; self.states()];
        let mut periods = Vec::with_capacity(classes.len());
        for class in &classes {
            if let [absorbing] = class[..] {
                shares.values[absorbing] = T::one();
                periods.push(1);
                continue;
            }
            let part = (class.len() < self.states()).then(|| {
                class.iter().zip(0..).for_each(|(&state, place)| places[state] = place);
                let row = |&state| self.row(state).map(|(to, p)| (places[to], p.clone())).collect();
                Self::from_rows(class.iter().map(row)).with_errors_of(self)
            });
            let part = part.as_ref().unwrap_or(self);
            let own = stationary(part, 0..class.len())?;
            class.iter().zip(own.values).for_each(|(&state, share)| shares.values[state] = share);
            shares.error_bound = shares.error_bound.max(own.error_bound);
            shares.underflows |= own.underflows;
            periods.push(period(part));
        }
        Ok(Equilibrium { classes, periods, shares })
    }
}

impl<T: Scalar> Equilibrium<T> {
    /// By state, the share of all time that `chain` spends there after `start`, whose weights are
    /// above 0 and may have any sum.
    pub fn shares_from(&self, chain: &Chain<T>, start: &[(usize, T)]) -> Result<Shares<T>> {
        let (reached, chances) = self.chances_of_classes(chain, start)?;
        let (mut values, mut underflows) = (vec![T::zero(); chain.states()], false);
        for (class, chance) in reached.into_iter().zip(&chances.values) {
            for &state in class {
                values[state] = self.shares.values[state].times(chance);
                underflows |= values[state].underflows();
            }
        }
        let error_bound = self.shares.error_bound + chances.error_bound + T::ROUNDOFF;
        Ok(Shares { values, error_bound, underflows })
    }

    /// The closed classes that `start` leads to, and the probability of ending in each.
    ///
    /// If each class were one state that leads back to the start, the chain would be irreducible,
    /// and those states' shares in proportion to the probabilities. So one solve gives them all.
    fn chances_of_classes(
        &self,
        chain: &Chain<T>,
        start: &[(usize, T)],
    ) -> Result<(Vec<&[usize]>, Shares<T>)> {
        let certain = Shares::new(vec![T::one()], 0.0);
        if let [only] = &self.classes[..] {
            return Ok((vec![only], certain));
        }
        let recurrent = chain.mask(self.classes.iter().flatten().copied());
        let distances = chain.distances(start.iter().map(|entry| entry.0), &recurrent);
        let is_reached = |state: &usize| distances[*state].is_some();
        let classes = self.classes.iter().map(Vec::as_slice);
        let reached: Vec<&[usize]> = classes.filter(|class| class.iter().any(is_reached)).collect();
        if reached.len() == 1 {
            return Ok((reached, certain));
        }
        // State 0 is the new start. The transient states follow, and then the classes.
        let transient: Vec<usize> = members(&complement(&recurrent)).filter(is_reached).collect();
        let mut places = renumbered(chain.states(), transient.iter().copied());
        for (class, place) in reached.iter().zip(transient.len() as u32..) {
            class.iter().for_each(|&state| places[state] = place);
        }
        let ends = 1 + transient.len()..1 + transient.len() + reached.len();
        let mut renewed = ChainBuilder::with_capacity(ends.end, 0);
        let total = T::sum(start.iter().map(|entry| &entry.1));
        let mut row =
            start.iter().map(|(to, weight)| (places[*to] + 1, weight.over(&total))).collect();
        renewed.push_row(&mut row);
        for &state in &transient {
            row.extend(chain.row(state).map(|(to, p)| (places[to] + 1, p.clone())));
            renewed.push_row(&mut row);
        }
        ends.clone().for_each(|_| renewed.push_row(&mut vec![(0, T::one())]));
        let renewed = renewed.finish();
        let entry_error = renewed.entry_error + chain.entry_error;
        Ok((reached, stationary(&renewed.with_entry_error(entry_error), ends)?))
    }
}

/// The period of an irreducible chain. The search ends as soon as that is known to be 1.
fn period<T: Scalar>(chain: &Chain<T>) -> u32 {
    let mut depths = vec![None; chain.states()];
    depths[0] = Some(0);
    let (mut pending, mut period) = (vec![(0, 0u32)], 0);
    while let Some((state, depth)) = pending.pop().filter(|_| period != 1) {
        for next in chain.successors(state).iter().map(|&next| next as usize) {
            match depths[next] {
                None => {
                    depths[next] = Some(depth + 1);
                    pending.push((next, depth + 1));
                }
                Some(known) if known != depth + 1 => {
                    period = (depth + 1).abs_diff(known).gcd(period)
                }
                Some(_) => {}
            }
        }
    }
    period
}
