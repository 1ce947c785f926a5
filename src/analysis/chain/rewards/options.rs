//! How rewards are counted: the discount, the horizon and the point in each step.

use std::str::FromStr;

use super::amounts::{Amount, Rewards};
use crate::error::{Cause, Error, Result};
use crate::fraction::{Fraction, parse_fraction, to_float};
use crate::note::{Note, NoteKind};
use crate::origin::Origin;
use crate::text::{listed, quoted};

/// When a step earns its state's reward. The reward on the kth move is discounted by k steps under
/// each of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RewardCount {
    /// The states after 0 to N - 1 steps.
    #[default]
    Start,
    /// The states after 1 to N steps.
    End,
    /// The mean of the two: the half-cycle correction.
    Half,
}

impl RewardCount {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::End => "end",
            Self::Half => "half",
        }
    }
}

impl FromStr for RewardCount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut all = [Self::Start, Self::End, Self::Half].into_iter();
        all.find(|count| text.eq_ignore_ascii_case(count.name())).ok_or_else(|| {
            Error::new(Cause::UnknownName, format!("{} is not a way to count", quoted(text)))
                .fix("choose one of: start, end, half")
        })
    }
}

/// How to total [`Rewards`]. The default is for ever and undiscounted, at the start of each step.
///
/// ```
/// use chutes::{RewardCount, RewardOptions};
///
/// let twenty_years = RewardOptions::new().steps(20).discount_of("cost", 0.06).count(RewardCount::Half);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RewardOptions {
    /// Each rate with its reward, or with none for all the others.
    rates: Vec<(Option<String>, f64, Option<Fraction>)>,
    pub(crate) steps: Option<u64>,
    pub(crate) count: RewardCount,
    pub(crate) target: Option<Vec<usize>>,
}

impl RewardOptions {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Divides a reward by `1 + rate` for each step that it lies ahead, unless it has its own rate.
    pub fn discount(mut self, rate: f64) -> Self {
        self.rates.push((None, rate, None));
        self
    }

    /// Gives one reward a rate of its own.
    pub fn discount_of(mut self, reward: impl Into<String>, rate: f64) -> Self {
        self.rates.push((Some(reward.into()), rate, None));
        self
    }

    /// Reads rates such as `0.03`, `3%` or `cost=0.06,years=0`.
    ///
    /// # Errors
    /// A rate is not a number.
    pub fn discounts(mut self, text: &str) -> Result<Self> {
        for part in text.split(',') {
            let (name, rate) =
                part.rsplit_once('=').map_or((None, part), |(name, rate)| (Some(name), rate));
            let rate = parse_fraction(rate).ok_or_else(|| {
                Error::input(format!("{} is not a rate", quoted(part.trim())))
                    .at(&Origin::setting("discount"))
                    .fix("write it as 0.03 or 3%, or one for each reward as in cost=0.06,years=0")
            })?;
            self.rates.push((name.map(|name| name.trim().into()), to_float(&rate), Some(rate)));
        }
        Ok(self)
    }

    /// Totals this many steps, and not for ever.
    pub fn steps(self, steps: impl Into<Option<u64>>) -> Self {
        Self { steps: steps.into(), ..self }
    }

    /// Says when a step earns its state's reward.
    pub fn count(self, count: RewardCount) -> Self {
        Self { count, ..self }
    }

    /// Stops at the first of these states. The move there earns its reward, and the state does not.
    pub fn until(self, target: &[usize]) -> Self {
        Self { target: Some(target.to_vec()), ..self }
    }

    /// The rate of each reward.
    pub(super) fn rates_for(
        &self,
        rewards: &Rewards,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Amount>> {
        // The last is the rate for all rewards without their own.
        let mut rates = vec![None; rewards.each.len() + 1];
        for (name, nearest, exact) in &self.rates {
            let at = name.as_ref().map_or(Ok(rates.len() - 1), |name| position(name, rewards))?;
            if *nearest < 0.0 {
                return Err(
                    Error::input(format!("the rate {nearest} is negative")).fix("use 0 or more")
                );
            }
            if rates[at].replace(Amount::new(*nearest, exact.clone())?).is_some() {
                let whose = name.as_ref().map_or("all rewards".into(), |name| quoted(name));
                return Err(Error::new(
                    Cause::Conflict,
                    format!("two rates are given for {whose}"),
                )
                .fix("give one, with a decimal point and not a comma"));
            }
            if *nearest >= 1.0 {
                let text = format!("the rate {nearest} was taken as {}% a step", 100.0 * nearest);
                notes.push(
                    Note::new(NoteKind::Assumed, text).suggest("discount", format!("{nearest}%")),
                );
            }
        }
        let common = rates.pop().flatten();
        let unnamed: Vec<String> = rewards
            .names()
            .zip(&rates)
            .filter(|(_, rate)| rate.is_none())
            .map(|(name, _)| quoted(name))
            .collect();
        if common.is_none() && !self.rates.is_empty() && !unnamed.is_empty() {
            notes.push(Note::new(
                NoteKind::Assumed,
                format!("not discounted, as no rate was given: {}", listed(unnamed)),
            ));
        }
        rates
            .into_iter()
            .map(|rate| rate.or(common.clone()).map_or(Amount::new(0.0, None), Ok))
            .collect()
    }
}

fn position(name: &str, rewards: &Rewards) -> Result<usize> {
    rewards.position(name).ok_or_else(|| {
        Error::new(Cause::UnknownName, format!("there is no reward {}", quoted(name)))
            .fix(format!("name one of {}", listed(rewards.names().map(quoted))))
    })
}
