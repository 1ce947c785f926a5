//! The expected total of each reward, from each state or for a cohort.

use std::borrow::Cow;

use super::amounts::{Amount, Reward, Rewards};
use super::options::{RewardCount, RewardOptions};
use crate::analysis::chain::passage::Arithmetic;
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::markov::mix::Mix;
use crate::markov::named::MarkovChain;
use crate::markov::rewards::{Limit, Signed, Totals, discount_factor};
use crate::markov::{Chain, Scalar};
use crate::note::{Note, NoteKind};
use crate::origin::Origin;
use crate::text::{listed, quoted};

/// Rewards times states.
const MAX_CELLS: usize = 200_000_000;

/// The expected total of each of some [`Rewards`]. One that grows without limit is infinite, and
/// one that tends to nothing is `None`.
pub struct RewardTotals<'a> {
    pub(crate) chain: &'a MarkovChain,
    pub(crate) options: RewardOptions,
    pub(crate) columns: Vec<RewardColumn>,
    pub(crate) totals: Arithmetic<Vec<Totals<f64>>, Vec<Totals<Fraction>>>,
    pub(crate) notes: Vec<Note>,
}

pub(crate) struct RewardColumn {
    pub name: String,
    pub rate: f64,
    /// With amounts of both signs, the largest. Errors are measured against at least this.
    scale: f64,
}

pub(crate) fn totals<'a>(
    chain: &'a MarkovChain,
    rewards: &Rewards,
    options: &RewardOptions,
) -> Result<RewardTotals<'a>> {
    check(chain, rewards, options)?;
    let mut notes = rewards.notes.clone();
    let rates = options
        .rates_for(rewards, &mut notes)
        .map_err(|error| error.at(&Origin::setting("discount")))?;
    notes.extend(impossible_moves(chain, rewards));
    let totals = match &chain.exact {
        Some(exact) => Arithmetic::Exact(solve(exact, rewards, &rates, options)?),
        None => Arithmetic::Float(solve(&chain.chain, rewards, &rates, options)?),
    };
    let column = |(reward, rate): (&Reward, Amount)| {
        let on_moves = reward.on_moves.iter().map(|entry| entry.1.nearest);
        let amounts = reward.on_states.iter().map(|entry| entry.1.nearest).chain(on_moves);
        let (low, high) = amounts.fold((0.0, 0.0), |(low, high), x| (x.min(low), x.max(high)));
        let scale = if low < 0.0 && high > 0.0 { high.max(-low) } else { 0.0 };
        RewardColumn { name: reward.name.clone(), rate: rate.nearest, scale }
    };
    let columns = rewards.each.iter().zip(rates).map(column).collect();
    Ok(RewardTotals { chain, options: options.clone(), columns, totals, notes })
}

fn check(chain: &MarkovChain, rewards: &Rewards, options: &RewardOptions) -> Result<()> {
    if rewards.each.is_empty() {
        return Err(Error::input("no reward was given").fix("add one on states or on moves"));
    }
    if rewards.each.len() * chain.states() > MAX_CELLS {
        return Err(Error::limit("the rewards times the states are past the limit of 200,000,000")
            .fix("total fewer rewards at a time"));
    }
    options.target.iter().try_for_each(|target| chain.check_states(target))?;
    rewards.each.iter().try_for_each(|reward| {
        let moves = reward.on_moves.iter().map(|((from, to), _)| *from.max(to));
        chain.check_states(&[reward
            .on_states
            .iter()
            .map(|entry| entry.0)
            .chain(moves)
            .max()
            .unwrap_or(0)])
    })
}

fn impossible_moves(chain: &MarkovChain, rewards: &Rewards) -> Option<Note> {
    let moves = rewards.each.iter().flat_map(|reward| &reward.on_moves);
    let is_idle = |((from, to), amount): &&((usize, usize), Amount)| {
        amount.nearest != 0.0 && chain.chain.probability(*from, *to) == 0.0
    };
    let mut idle: Vec<(usize, usize)> = moves.filter(is_idle).map(|entry| entry.0).collect();
    idle.sort_unstable();
    idle.dedup();
    let name = |state| quoted(&chain.state_name(state));
    let moves = listed(idle.iter().map(|&(from, to)| format!("{} to {}", name(from), name(to))));
    let text = format!("rewards on moves that the chain never makes have no effect: {moves}");
    (!idle.is_empty()).then(|| Note::new(NoteKind::Unused, text))
}

fn solve<T: Scalar>(
    chain: &Chain<T>,
    rewards: &Rewards,
    rates: &[Amount],
    options: &RewardOptions,
) -> Result<Vec<Totals<T>>> {
    let target = chain.mask(options.target.iter().flatten().copied());
    let chain = match options.target {
        Some(_) => Cow::Owned(chain.part_from(0..chain.states(), &target).0),
        None => Cow::Borrowed(chain),
    };
    let pairs: Vec<(&Reward, &Amount)> = rewards.each.iter().zip(rates).collect();
    let mut totals = Vec::new();
    // Rewards with one rate share a factorisation.
    for group in pairs.chunk_by(|a, b| a.1.value::<Fraction>() == b.1.value()) {
        let rate: T = group[0].1.value();
        let worth =
            |(reward, _): &(&Reward, _)| step_worth(&chain, reward, &rate, options.count, &target);
        let worths: Vec<Signed<T>> = group.iter().map(worth).collect();
        let solved = chain.reward_totals(&worths, &rate, options.steps)?.into_iter();
        totals
            .extend(solved.zip(worths).map(|(solved, worth)| solved.with_error(worth.error_bound)));
    }
    Ok(totals)
}

/// By state, the mean worth of the next step at its start.
fn step_worth<T: Scalar>(
    chain: &Chain<T>,
    reward: &Reward,
    rate: &T,
    count: RewardCount,
    target: &[bool],
) -> Signed<T> {
    let factor = discount_factor(rate);
    let (mut in_state, mut worth) = (Signed::zero(chain.states()), Signed::zero(chain.states()));
    for (state, amount) in reward.on_states.iter().filter(|(state, _)| !target[*state]) {
        in_state.add(*state, &amount.value());
    }
    let at_start = T::from_f64(match count {
        RewardCount::Start => 1.0,
        RewardCount::End => 0.0,
        RewardCount::Half => 0.5,
    });
    let at_end = T::one().minus(&at_start).times(&factor);
    for state in 0..chain.states() {
        worth.add_from(state, &at_start, &in_state, state);
        if !at_end.is_zero() {
            worth.add_next(state, &at_end, &in_state, chain);
        }
    }
    for ((from, to), amount) in reward.on_moves.iter().filter(|((from, _), _)| !target[*from]) {
        worth.add(*from, &factor.times(&chain.probability(*from, *to)).times(&amount.value()));
    }
    Signed { error_bound: chain.step_error(), ..worth }
}

impl<T: Scalar> Limit<T> {
    pub(crate) fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Finite(total, _) => Some(total.to_f64()),
            Self::Rises => Some(f64::INFINITY),
            Self::Falls => Some(f64::NEG_INFINITY),
            Self::Cancels | Self::Swings => None,
        }
    }
}

impl RewardColumn {
    /// The bound on the error of a total for a cohort of `size`, as a share of that total.
    pub fn relative_error<T: Scalar>(&self, limit: &Limit<T>, size: f64) -> f64 {
        match limit {
            Limit::Finite(total, error) if *error > 0.0 => {
                error / total.to_f64().abs().max(self.scale * size)
            }
            _ => 0.0,
        }
    }
}

impl RewardTotals<'_> {
    /// The total of `reward` from `state`. It is also `None` if there is no such state or reward.
    pub fn get(&self, state: usize, reward: &str) -> Option<f64> {
        let at = self.columns.iter().position(|column| column.name == reward)?;
        self.of_mix(&Mix::at(state)).ok()?[at]
    }

    /// The total of each reward for a whole cohort, in the order of [`Rewards::names`].
    ///
    /// # Errors
    /// The mix names a state that the chain lacks.
    pub fn of_mix(&self, mix: &Mix) -> Result<Vec<Option<f64>>> {
        fn each<T: Scalar>(totals: &[Totals<T>], start: &[(usize, T)]) -> Vec<Option<f64>> {
            totals.iter().map(|totals| totals.from(start).to_f64()).collect()
        }
        Ok(match &self.totals {
            Arithmetic::Float(totals) => each(totals, &mix.on(self.chain)?),
            Arithmetic::Exact(totals) => each(totals, &mix.on(self.chain)?),
        })
    }

    /// Bounds the relative error of every total from a state. Where gains and losses cancel to less
    /// than the reward's largest amount, it is relative to that amount.
    pub fn error_bound(&self) -> f64 {
        let Arithmetic::Float(totals) = &self.totals else { return 0.0 };
        let errors = self.columns.iter().zip(totals).flat_map(|(column, totals)| {
            (0..self.chain.states())
                .map(|state| column.relative_error(&totals.from(&[(state, 1.0)]), 1.0))
        });
        errors.fold(0.0, f64::max)
    }
}
