//! A second route to the fundamental matrix, through `ndarray-linalg`. It shares no arithmetic
//! with the elimination, and no answer depends on it.

use std::any::Any;

use ndarray::Array2;

use super::chain::Chain;
use super::fundamental::Fundamental;
use super::scalar::Scalar;

/// How the two routes compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CrossCheck {
    /// `difference` is the largest gap between two entries, over the largest entry.
    Compared {
        difference: f64,
        condition: f64,
    },
    /// A dense solver, which subtracts, would keep fewer than about four digits.
    TooStiff {
        condition: f64,
    },
    TooLarge,
}

impl CrossCheck {
    pub const METHOD: &str =
        if cfg!(feature = "lapack") { "LAPACK's LU" } else { "Householder QR" };
    pub const MAX_STATES: usize = if cfg!(feature = "lapack") { 3_000 } else { 500 };
}

impl<T: Scalar> Fundamental<T> {
    /// As [`Chain::cross_check`]. `None` for exact numbers, which need no check.
    pub fn cross_check(&self, chain: &Chain<T>) -> Option<CrossCheck> {
        Some(chain.as_floats()?.cross_check((self as &dyn Any).downcast_ref()?))
    }
}

impl Chain {
    /// Computes `fundamental` again by an independent route, and compares.
    pub fn cross_check(&self, fundamental: &Fundamental) -> CrossCheck {
        cross_check(self, fundamental)
    }
}

/// Cubic in the states. The condition number is that of `I - Q` in the norm of the largest row sum.
fn cross_check(chain: &Chain, fundamental: &Fundamental) -> CrossCheck {
    let Fundamental { states, matrix, .. } = fundamental;
    if states.len() > CrossCheck::MAX_STATES {
        return CrossCheck::TooLarge;
    }
    let count = states.len();
    let system = Array2::eye(count)
        - Array2::from_shape_fn((count, count), |(i, j)| chain.probability(states[i], states[j]));
    let condition = (largest_row_sum(&system) * largest_row_sum(matrix)).max(1.0);
    // `1 - q` loses a tiny leak even where the condition number is small.
    let stiff = condition.max(largest_row_sum(matrix)) > 1e12;
    match (!stiff).then(|| inverse(&system)).flatten() {
        Some(second) => {
            let largest =
                |values: &Array2<f64>| values.fold(0.0, |most: f64, value| most.max(value.abs()));
            CrossCheck::Compared {
                difference: largest(&(second - matrix)) / largest(matrix).max(1.0),
                condition,
            }
        }
        None => CrossCheck::TooStiff { condition },
    }
}

fn largest_row_sum(matrix: &Array2<f64>) -> f64 {
    use ndarray_linalg::Norm;
    matrix.rows().into_iter().map(|row| row.norm_l1()).fold(0.0, f64::max)
}

#[cfg(feature = "lapack")]
fn inverse(matrix: &Array2<f64>) -> Option<Array2<f64>> {
    use ndarray_linalg::Inverse;
    matrix.inv().ok()
}

/// `A = QR` gives `A^-1 = R^-1 Q^T`, by back substitution.
#[cfg(not(feature = "lapack"))]
fn inverse(matrix: &Array2<f64>) -> Option<Array2<f64>> {
    use ndarray_linalg::krylov::{Strategy, householder};
    let count = matrix.nrows();
    if count == 0 {
        return Some(matrix.clone());
    }
    let (q, r) = householder(matrix.columns().into_iter(), count, 1e-300, Strategy::Terminate);
    if r.dim() != (count, count) {
        return None;
    }
    let mut inverse = q.t().as_standard_layout().into_owned();
    for row in (0..count).rev() {
        let (mut upper, solved) = inverse.view_mut().split_at(ndarray::Axis(0), row + 1);
        let mut own = upper.row_mut(row);
        for (offset, known) in solved.rows().into_iter().enumerate() {
            own.scaled_add(-r[(row, row + 1 + offset)], &known);
        }
        own /= r[(row, row)];
    }
    inverse.iter().all(|value| value.is_finite()).then_some(inverse)
}
