//! The fundamental matrix of a stopped chain, and the textbook's working around it.

use ndarray::Array2;

use super::passage::{Arithmetic, FirstPassage};
use crate::error::Result;
use crate::fraction::{Fraction, to_float};
use crate::markov::CrossCheck;
use crate::markov::canonical::Canonical;
use crate::markov::fundamental::Fundamental;

/// `N = (I - Q)^-1`: the expected steps taken from each column's state, starting in the row's.
///
/// It comes from elimination without subtraction, so each entry keeps its digits whatever the
/// condition number. `ndarray-linalg` inverts `I - Q` a second time as a check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FundamentalMatrix {
    /// The transient state of each row and column.
    pub states: Vec<usize>,
    /// The entries.
    pub matrix: Array2<f64>,
    /// Bounds the relative error of every entry.
    pub error_bound: f64,
    pub(crate) exact: Option<Array2<Fraction>>,
    pub(crate) check: Option<CrossCheck>,
}

impl FundamentalMatrix {
    /// The condition number of `I - Q`, in the norm of the largest row sum. `None` for a chain in
    /// fractions, and for one too large for the check.
    pub fn condition_number(&self) -> Option<f64> {
        self.check?.condition()
    }

    /// The largest gap between the two routes, over the largest entry. `None` where there is no
    /// condition number, or it is so high that the second route would keep under four digits.
    pub fn cross_check(&self) -> Option<f64> {
        self.check?.difference()
    }
}

impl CrossCheck {
    pub(crate) fn condition(self) -> Option<f64> {
        match self {
            Self::Compared { condition, .. } | Self::TooStiff { condition } => Some(condition),
            Self::TooLarge => None,
        }
    }

    pub(crate) fn difference(self) -> Option<f64> {
        match self {
            Self::Compared { difference, .. } => Some(difference),
            _ => None,
        }
    }
}

/// The matrices `Q`, `R`, `N`, `t` and `B` of a small chain. Read them through the table.
pub struct Working<'a> {
    pub(crate) question: &'a FirstPassage<'a>,
    pub(crate) form: Arithmetic<Canonical<f64>, Canonical<Fraction>>,
    pub(crate) check: Option<CrossCheck>,
}

impl FirstPassage<'_> {
    /// The transient states of the stopped chain, and the fundamental matrix `(I - Q)^-1` over them.
    ///
    /// # Errors
    /// More than 5,000 states are transient, or an entry is beyond the range of `f64`.
    pub fn fundamental(&self) -> Result<(Vec<usize>, Array2<f64>)> {
        let fundamental = self.stopped.chain.fundamental(&self.stopped.transient)?;
        Ok((fundamental.states, fundamental.matrix))
    }

    /// As [`fundamental`](Self::fundamental), with its error bound, its condition number and a
    /// check by a second route. The table of a chain that was made in fractions has fractions.
    ///
    /// # Errors
    /// As for [`fundamental`](Self::fundamental).
    pub fn fundamental_matrix(&self) -> Result<FundamentalMatrix> {
        if let Some(stopped) = &self.exact {
            let Fundamental { states, matrix, error_bound } =
                stopped.chain.fundamental(&stopped.transient)?;
            let (matrix, exact) = (matrix.map(to_float), Some(matrix));
            return Ok(FundamentalMatrix { states, matrix, error_bound, exact, check: None });
        }
        self.fundamental_in_decimals()
    }

    pub(crate) fn fundamental_in_decimals(&self) -> Result<FundamentalMatrix> {
        let fundamental = self.stopped.chain.fundamental(&self.stopped.transient)?;
        let check = fundamental.cross_check(&self.stopped.chain);
        let Fundamental { states, matrix, error_bound } = fundamental;
        Ok(FundamentalMatrix { states, matrix, error_bound, exact: None, check })
    }

    /// The textbook's working, in fractions for a chain that was made in them.
    ///
    /// # Errors
    /// More than 120 states are transient, or an entry is beyond the range of `f64`.
    pub fn working(&self) -> Result<Working<'_>> {
        if let Some(stopped) = &self.exact {
            let form = Arithmetic::Exact(Canonical::of(stopped)?);
            return Ok(Working { question: self, form, check: None });
        }
        let form = Canonical::of(&self.stopped)?;
        let check = form.n.cross_check(&self.stopped.chain);
        Ok(Working { question: self, form: Arithmetic::Float(form), check })
    }
}
