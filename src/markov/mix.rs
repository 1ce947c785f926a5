//! A cohort spread over a chain's states.

use super::chain::members;
use super::named::MarkovChain;
use super::scalar::Scalar;
use crate::error::{Cause, Error, Result};
use crate::fraction::{Fraction, parse_fraction, to_float};
use crate::text::quoted;

/// The sizes of an amount. Sums and products of these stay within the range of `f64`.
const AMOUNTS: std::ops::RangeInclusive<f64> = 1e-150..=1e150;

/// Where a chain starts: an amount in each of some states. The amounts may be probabilities or a
/// cohort's head count.
///
/// ```
/// use chutes::Mix;
///
/// assert_eq!(Mix::new([(0, 700.0), (1, 300.0)])?.total(), 1000.0);
/// assert!(Mix::new([(0, 0.0)]).is_err());
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mix {
    /// Ascending states, each with an amount above 0, exactly and as the nearest `f64`.
    amounts: Vec<(usize, Fraction, f64)>,
    /// Whether nobody chose it.
    pub(crate) is_default: bool,
}

impl Mix {
    /// A single token in `state`.
    pub fn at(state: usize) -> Self {
        Self { amounts: vec![(state, Fraction::ONE, 1.0)], is_default: false }
    }

    /// A single token in the state that is labelled `init`, or else in the first transient state,
    /// or else in the first. A table that starts from it has a note that says which.
    pub fn initial(chain: &MarkovChain) -> Self {
        let state = match chain.labelled("init") {
            Some(&[only]) => only,
            _ => members(&chain.chain.transient()).next().unwrap_or(0),
        };
        Self { is_default: true, ..Self::at(state) }
    }

    /// From pairs of a state and its amount. In fractions, an amount is the decimal that it prints as.
    ///
    /// # Errors
    /// An amount is negative or not finite, a state comes twice, or the amounts sum to 0.
    pub fn new(amounts: impl IntoIterator<Item = (usize, f64)>) -> Result<Self> {
        let exact =
            |(state, amount): (usize, f64)| Ok((state, read_amount(&format!("{amount:e}"))?));
        Self::checked(amounts.into_iter().map(exact).collect::<Result<_>>()?, |s| s.to_string())
    }

    /// Reads a list such as `a=700,b=300`, with the names of the states of `chain`. An amount is a
    /// decimal, a fraction or a percentage.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or a part is not `STATE=AMOUNT` or names no single state.
    pub fn parse(text: &str, chain: &MarkovChain) -> Result<Self> {
        let (mut amounts, mut first, mut end) = (Vec::new(), 0, 0);
        for piece in text.split(',') {
            end += piece.len();
            // A name may hold commas and equals signs, so a part runs on until it ends in an amount.
            let part = text[first..end].rsplit_once('=').filter(|_| piece.contains('='));
            end += 1;
            let Some((name, amount)) = part else { continue };
            let entry =
                read_amount(amount).and_then(|amount| Ok((one_state(chain, name)?, amount)));
            let name_so_far = text[first..end - 1].trim_start();
            let names = chain.names.listed();
            if entry.is_ok()
                || end > text.len()
                || !names.iter().any(|n| n.starts_with(name_so_far))
            {
                amounts.push(entry?);
                first = end;
            }
        }
        match text.get(first..).map(str::trim).filter(|rest| !rest.is_empty()) {
            Some(rest) => {
                Err(Error::input(format!("{} in the mix is not STATE=AMOUNT", quoted(rest)))
                    .fix("write it as in a=700,b=300, with no commas inside a number"))
            }
            None => Self::checked(amounts, |state| chain.state_name(state)),
        }
    }

    /// The states that hold something, ascending, each with its amount.
    pub fn amounts(&self) -> impl ExactSizeIterator<Item = (usize, f64)> {
        self.amounts.iter().map(|&(state, _, amount)| (state, amount))
    }

    /// The sum of the amounts.
    pub fn total(&self) -> f64 {
        self.amounts().map(|(_, amount)| amount).sum()
    }

    /// The amounts in the kind of number `T`. Fails if `chain` lacks one of the states.
    pub(crate) fn on<T: Scalar>(&self, chain: &MarkovChain) -> Result<Vec<(usize, T)>> {
        chain.check_states(&self.amounts().map(|(state, _)| state).collect::<Vec<_>>())?;
        let amounts = self.amounts.iter();
        Ok(amounts
            .map(|(state, exact, nearest)| (*state, T::from_exact(exact, *nearest)))
            .collect())
    }

    fn checked(
        mut amounts: Vec<(usize, Fraction)>,
        name: impl Fn(usize) -> String,
    ) -> Result<Self> {
        amounts.sort_by_key(|entry| entry.0);
        if let Some(pair) = amounts.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let state = name(pair[0].0);
            let message = format!("the mix has the state {} twice", quoted(&state));
            return Err(Error::new(Cause::Conflict, message).in_state(state));
        }
        amounts.retain(|entry| !entry.1.is_zero());
        if amounts.is_empty() {
            return Err(
                Error::input("the mix sums to nothing").fix("give some state an amount above 0")
            );
        }
        let with_float = |(state, exact): (usize, Fraction)| {
            let nearest = to_float(&exact);
            (state, exact, nearest)
        };
        Ok(Self { amounts: amounts.into_iter().map(with_float).collect(), is_default: false })
    }
}

fn one_state(chain: &MarkovChain, name: &str) -> Result<usize> {
    match chain.states_named(name)?[..] {
        [state] => Ok(state),
        _ => Err(Error::new(
            Cause::Ambiguous,
            format!("the label {} has several states", quoted(name)),
        )
        .fix("give each of them its own amount")),
    }
}

fn read_amount(text: &str) -> Result<Fraction> {
    let is_valid = |amount: &Fraction| amount.is_zero() || AMOUNTS.contains(&to_float(amount));
    parse_fraction(text.trim()).filter(is_valid).ok_or_else(|| {
        Error::input(format!("{} cannot be an amount in a mix", quoted(text.trim())))
            .fix("use 0, or a number from 1e-150 to 1e150")
    })
}
