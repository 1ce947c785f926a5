//! What each state adds to the chance of a target, and a chain without some states.

use ndarray::Array1;

use super::passage::{Arithmetic, FirstPassage};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::markov::named::{MarkovChain, Names};
use crate::markov::removal::RemovalEffects;
use crate::markov::{Chain, ChainBuilder, Scalar, complement, members};
use crate::note::{Note, NoteKind};
use crate::text::{listed, quoted};

/// For each state, the chance of reaching a target if a visit to that state meant failure.
///
/// ```
/// use chutes::Fit;
///
/// let journeys = [vec!["start", "ad", "sale"], vec!["start", "sale"], vec!["start", "gone"]];
/// let chain = Fit::from_sequences(journeys)?.chain();
/// let until_sale = chain.until(&chain.states_named("sale")?)?;
/// // Half of the sales come by way of the ad.
/// assert!((until_sale.removal(0)?.effects()[1] - 0.5).abs() < 1e-15);
/// # Ok::<(), chutes::Error>(())
/// ```
pub struct Removal<'a> {
    pub(crate) question: &'a FirstPassage<'a>,
    pub(crate) start: usize,
    pub(crate) result: Arithmetic<RemovalEffects<f64>, RemovalEffects<Fraction>>,
}

impl FirstPassage<'_> {
    /// The effect of removing each state, for a chain that starts in `from`. It costs one elimination.
    ///
    /// # Errors
    /// `from` is no state, is in the target or cannot reach it; or the elimination is past its limit.
    pub fn removal(&self, from: usize) -> Result<Removal<'_>> {
        self.source.check_states(&[from])?;
        let target = &self.stopped.target;
        let result = match &self.exact {
            Some(exact) => exact.chain.removal_effects(from, target)?.map(Arithmetic::Exact),
            None => self.stopped.chain.removal_effects(from, target)?.map(Arithmetic::Float),
        };
        let result = result.ok_or_else(|| {
            let name = self.source.state_name(from);
            let why =
                if target[from] { "is in the target already" } else { "cannot reach the target" };
            Error::input(format!("the start {} {why}, so no removal has an effect", quoted(&name)))
                .in_state(name)
                .fix("start from a state that leads to the target")
                .suggest("from", "STATE")
        })?;
        Ok(Removal { question: self, start: from, result })
    }
}

impl Removal<'_> {
    /// The chance of reaching the target with every state in place.
    pub fn probability(&self) -> f64 {
        match &self.result {
            Arithmetic::Float(result) => result.probability,
            Arithmetic::Exact(result) => Scalar::to_f64(&result.probability),
        }
    }

    /// By state, the chance without it. The target's own states are not removed.
    pub fn probabilities_without(&self) -> Array1<f64> {
        match &self.result {
            Arithmetic::Float(result) => result.without.iter().copied().collect(),
            Arithmetic::Exact(result) => result.without.iter().map(Scalar::to_f64).collect(),
        }
    }

    /// By state, the share of the chance that is lost without it.
    pub fn effects(&self) -> Array1<f64> {
        match &self.result {
            Arithmetic::Float(result) => result.effects.iter().copied().collect(),
            Arithmetic::Exact(result) => result.effects.iter().map(Scalar::to_f64).collect(),
        }
    }

    /// Bounds the relative error of every effect. The error of a chance without a state is at most
    /// this share of the [`probability`](Self::probability).
    pub fn error_bound(&self) -> f64 {
        match &self.result {
            Arithmetic::Float(result) => result.error_bound,
            Arithmetic::Exact(_) => 0.0,
        }
    }
}

/// Each state's number once those in `dropped` are gone.
fn numbers_without(dropped: &[bool]) -> Vec<Option<u32>> {
    let mut kept = 0..;
    dropped.iter().map(|&is_dropped| if is_dropped { None } else { kept.next() }).collect()
}

/// The chain without `states`, with each row scaled to sum to 1 again.
pub(crate) fn without(source: &MarkovChain, states: &[usize]) -> Result<MarkovChain> {
    source.check_states(states)?;
    let dropped = source.chain.mask(states.iter().copied());
    let (kept, numbers) = (complement(&dropped), numbers_without(&dropped));
    let is_stranded = |&state: &usize| source.chain.row(state).all(|(to, _)| dropped[to]);
    if let Some(name) = members(&kept).find(is_stranded).map(|state| source.state_name(state)) {
        return Err(Error::input(format!(
            "{} leads only to dropped states, so its row cannot be scaled",
            quoted(&name)
        ))
        .in_state(name)
        .fix("drop it too, or keep a state that it leads to"));
    }
    if !kept.contains(&true) {
        return Err(Error::input("every state would be dropped").fix("keep at least one"));
    }
    let renumbered = |(label, states): &(String, Vec<usize>)| {
        (label.clone(), states.iter().filter_map(|&state| Some(numbers[state]? as usize)).collect())
    };
    let names = listed(members(&dropped).map(|state| quoted(&source.state_name(state))));
    let note = Note::new(
        NoteKind::Explanation,
        format!("without {names}: each row was scaled to sum to 1 again"),
    );
    Ok(MarkovChain {
        exact: source.exact.as_ref().map(|exact| rescaled(exact, &numbers)),
        labels: source.labels.iter().map(renumbered).collect(),
        name: source.name.clone(),
        description: source.description.clone(),
        notes: source.notes.iter().cloned().chain([note]).collect(),
        inputs: source.inputs.clone(),
        ..MarkovChain::new(
            rescaled(&source.chain, &numbers),
            Names::Listed(source.names_of(members(&kept))),
        )
    })
}

fn rescaled<T: Scalar>(chain: &Chain<T>, numbers: &[Option<u32>]) -> Chain<T> {
    let (mut kept, mut row) =
        (ChainBuilder::with_capacity(numbers.len(), chain.entries()), Vec::new());
    for state in (0..numbers.len()).filter(|&state| numbers[state].is_some()) {
        let moves = chain.row(state).filter_map(|(to, p)| Some((numbers[to]?, p)));
        let sum = T::sum(moves.clone().map(|(_, p)| p));
        row.extend(moves.map(|(to, p)| (to, p.over(&sum))));
        kept.push_row(&mut row);
    }
    kept.finish().with_errors_added(chain)
}
