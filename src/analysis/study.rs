//! The questions that people ask of a chain of their own.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::markov::passage::Question;
use crate::markov::{Chain, Scalar, complement, members};
use crate::race::{Outcome, Race, Rounds, Runner, Track};
use crate::text::{counted, grouped};

/// Cells in the table of absorption probabilities.
const MAX_ABSORPTION_CELLS: usize = 25_000_000;
/// Closed classes times the chain's entries, since each class takes a solve.
const MAX_ABSORPTION_WORK: usize = 2_000_000_000;

/// A chain and the states at which it is stopped.
pub(crate) struct Study<'a, T: Clone = f64> {
    /// With a chosen target made absorbing.
    pub chain: Cow<'a, Chain<T>>,
    pub target: Vec<bool>,
    /// Whether the target was chosen. Otherwise it is every closed class.
    pub is_targeted: bool,
    /// The closed classes of `chain`, by their first state.
    pub classes: Vec<Vec<usize>>,
    pub transient: Vec<bool>,
}

impl<'a, T: Scalar> Study<'a, T> {
    /// Stops the chain at the `target` states, or without them on entering any closed class.
    pub fn new(chain: &'a Chain<T>, target: Option<&[usize]>) -> Result<Self> {
        let chosen = target.map(|states| chain.mask(states.iter().copied()));
        let chain = match &chosen {
            Some(target) => Cow::Owned(chain.part_from(0..chain.states(), target).0),
            None => Cow::Borrowed(chain),
        };
        let classes = chain.closed_classes();
        let closed = chain.mask(classes.iter().flatten().copied());
        if chosen.is_none() && !closed.contains(&false) {
            return Err(Error::input(
                "this chain has no transient state, so nothing is ever absorbed",
            )
            .fix("name the states to reach with --target, to get the time until then"));
        }
        Ok(Self {
            transient: complement(&closed),
            is_targeted: chosen.is_some(),
            target: chosen.unwrap_or(closed),
            classes,
            chain,
        })
    }

    /// The time to the target and, unless that was chosen, the chance of each closed class.
    pub fn question(&self) -> Result<Question<'_>> {
        if self.is_targeted {
            return Ok(Question::until(&self.target));
        }
        let (classes, states) = (self.classes.len(), self.chain.states());
        if classes > 8
            && (classes * states > MAX_ABSORPTION_CELLS
                || classes * self.chain.entries() > MAX_ABSORPTION_WORK)
        {
            return Err(Error::limit(format!(
                "{} by {} closed classes are past the limit of {} cells, or of {} classes times transitions",
                counted(states, "state"),
                grouped(classes as u64),
                grouped(MAX_ABSORPTION_CELLS as u64),
                grouped(MAX_ABSORPTION_WORK as u64),
            ))
            .fix("ask about the classes that matter with --target, or about the time alone with --from STATE --quantiles"));
        }
        Ok(Question { outcomes: &self.classes, ..Question::until(&self.target) })
    }

    /// The states that are neither absorbed nor on the target.
    pub fn running(&self) -> impl Iterator<Item = usize> {
        members(&self.transient)
    }
}

/// Tokens that race on a study's chain, cut down to the states that they can reach.
pub(crate) struct ChainRace {
    chain: Chain,
    goal: Vec<bool>,
    starts: Vec<usize>,
}

impl Study<'_> {
    /// One token on each of `starts`, in turn order. `name` is for messages.
    pub fn race(&self, starts: &[usize], name: impl Fn(usize) -> String) -> Result<ChainRace> {
        if let Some(&there) = starts.iter().find(|&&start| self.target[start]) {
            let place = if self.is_targeted { "the target" } else { "in a closed class" };
            return Err(Error::input(format!(
                "state {} is {place} already, so the time from there is 0",
                name(there)
            ))
            .fix("start from another state"));
        }
        let (chain, kept) = self.chain.part_from(starts.iter().copied(), &self.target);
        Ok(ChainRace {
            goal: kept.iter().map(|&state| self.target[state]).collect(),
            starts: starts
                .iter()
                .map(|start| kept.partition_point(|state| state < start))
                .collect(),
            chain,
        })
    }
}

impl ChainRace {
    /// With the quantiles at the ascending `shares`.
    pub fn outcome(&self, shares: &[f64]) -> Result<Outcome> {
        self.race().outcome(shares)
    }

    pub fn shortest(&self) -> Option<u32> {
        self.race().shortest()
    }

    pub fn rounds(&self, most: usize) -> Result<Rounds> {
        self.race().rounds(most, false)
    }

    fn race(&self) -> Race<'_> {
        Race {
            tracks: vec![Track { chain: &self.chain, goal: &self.goal }],
            runners: self.starts.iter().map(|&start| Runner { track: 0, start }).collect(),
        }
    }
}
