//! Solving `(I - Q) x = b` by iteration, for chains whose factors would fill in.
//!
//! One sweep from the highest state down solves all upward steps exactly, given values `z` for
//! the states that are stepped back to. It yields new values `G z + c` for those, and GMRES (Saad
//! and Schultz, 1986) solves `(I - G) z = c`. On a board they are only the chutes' ends, so the
//! Krylov basis is small. The result is then refined until every row's true residual is at the
//! level of that row's own rounding, which gives tiny entries their digits too.
//!
//! Cost: one [`GaussSeidel`] for each iteration. Accuracy: the caller bounds it afterwards.

use ndarray::{Array1, ArrayView1};
use ndarray_linalg::Norm;

use super::chain::Chain;
use super::scalar::ROUNDOFF;
use super::sweep::GaussSeidel;
use crate::progress::Task;

pub(super) struct Krylov<'a> {
    chain: &'a Chain,
    sweep: GaussSeidel,
}

impl<'a> Krylov<'a> {
    pub fn new(chain: &'a Chain, inner: &[bool]) -> Self {
        Self { chain, sweep: GaussSeidel::new(chain, inner) }
    }

    /// `None` unless every row comes within `leeway` times its own rounding in `sweeps` sweeps.
    pub fn solve(&self, b: &[f64], leeway: f64, mut sweeps: usize) -> Option<Vec<f64>> {
        let task = Task::new("iterating", None);
        let mut x = vec![0.0; b.len()];
        let mut residual = b.to_vec();
        let mut allowed = Some(0.0);
        while let Some(enough) = allowed {
            let used = self.correct(&residual, &mut x, enough, sweeps, &task)?;
            sweeps = sweeps.checked_sub(used)?;
            allowed = self.settle_residual(b, &x, leeway, &mut residual);
        }
        Some(x)
    }

    /// Writes the residual of each row that has not converged, and gives the least that any of
    /// them is allowed. Leaving the others out lets the next correction work at their scale.
    fn settle_residual(
        &self,
        b: &[f64],
        x: &[f64],
        leeway: f64,
        residual: &mut [f64],
    ) -> Option<f64> {
        let mut least = f64::INFINITY;
        for (state, &stay) in self.sweep.stay.iter().enumerate().filter(|(_, stay)| **stay > 0.0) {
            let (missing, _) = row_residual(self.chain, state, b, x);
            let terms = self.chain.successors(state).len() as f64;
            let allowed =
                leeway * (10.0 + terms) * ROUNDOFF * x[state] / stay + 1e-13 * b[state] + 1e-300;
            if missing.is_nan() || missing.abs() > allowed {
                least = least.min(allowed);
            }
            residual[state] = if missing.abs() <= allowed / 2.0 { 0.0 } else { missing };
        }
        least.is_finite().then_some(least)
    }

    /// Adds `N b` to `x` by one cycle of GMRES, which goes on until the residual is `enough` or is mere rounding.
    /// Gives the sweeps used, or `None` on breakdown.
    fn correct(
        &self,
        b: &[f64],
        x: &mut [f64],
        enough: f64,
        max_sweeps: usize,
        task: &Task,
    ) -> Option<usize> {
        let (sweep, unknowns) = (&self.sweep, self.sweep.unknowns());
        let scale = b.iter().fold(f64::MIN_POSITIVE, |largest, value| value.abs().max(largest));
        let shrink = scale.recip();
        let scaled_b = |state: usize| b[state] * shrink * sweep.stay[state];
        let mut arnoldi =
            Arnoldi::new(sweep.run(Array1::zeros(unknowns).view(), scaled_b, |_, _| {}));
        let longest = (40_000_000 / unknowns.max(1)).clamp(20, 120).min(max_sweeps);
        while arnoldi.steps() < longest && !arnoldi.converged(enough * shrink) {
            let direction = arnoldi.latest();
            let image = &direction - sweep.run(direction, |_| 0.0, |_, _| {});
            arnoldi.extend(image);
            task.advance(1);
        }
        let z = arnoldi.solution();
        sweep
            .run(z.view(), scaled_b, |state, value| x[state] = (x[state] + value * scale).max(0.0));
        z.iter().all(|value| (value * scale).is_finite()).then_some(arnoldi.steps() + 2)
    }
}

/// One row of `b - (I - Q) x`, and the sum of its terms' sizes. Written in differences of `x`,
/// the terms stay small even where `x` is large.
#[inline]
pub(super) fn row_residual(chain: &Chain, state: usize, b: &[f64], x: &[f64]) -> (f64, f64) {
    let terms = chain.row(state).map(|(next, probability)| probability * (x[next] - x[state]));
    terms.fold((b[state], b[state]), |(sum, size), term| (sum + term, size + term.abs()))
}

/// An orthonormal basis of a Krylov space, with its least-squares problem kept triangular.
pub(super) struct Arnoldi {
    basis: Vec<Array1<f64>>,
    triangle: Vec<Vec<f64>>,
    rotations: Vec<(f64, f64)>,
    /// The rotated right side. Its last entry is the residual's norm.
    right_side: Vec<f64>,
    first_norm: f64,
}

impl Arnoldi {
    pub fn new(c: Array1<f64>) -> Self {
        let norm = c.norm_l2();
        let basis = vec![c / norm.max(f64::MIN_POSITIVE)];
        Self {
            basis,
            triangle: Vec::new(),
            rotations: Vec::new(),
            right_side: vec![norm],
            first_norm: norm,
        }
    }

    pub fn steps(&self) -> usize {
        self.triangle.len()
    }

    pub fn latest(&self) -> ArrayView1<'_, f64> {
        self.basis[self.steps()].view()
    }

    /// Rounding allows a residual in proportion to the right side or to the solution.
    pub fn converged(&self, enough: f64) -> bool {
        let solution_norm = Array1::from(self.coefficients()).norm_l2();
        self.right_side[self.steps()].abs()
            <= enough + 1e-13 * self.first_norm + 300.0 * ROUNDOFF * solution_norm
    }

    pub fn extend(&mut self, mut image: Array1<f64>) {
        let mut column: Vec<f64> = Vec::with_capacity(self.basis.len());
        for direction in &self.basis {
            let along = direction.dot(&image);
            image.scaled_add(-along, direction);
            column.push(along);
        }
        let beyond = image.norm_l2();
        self.basis.push(image / beyond.max(f64::MIN_POSITIVE));
        for (row, &(cos, sin)) in self.rotations.iter().enumerate() {
            (column[row], column[row + 1]) = (
                cos * column[row] + sin * column[row + 1],
                cos * column[row + 1] - sin * column[row],
            );
        }
        let last = self.steps();
        let length = column[last].hypot(beyond);
        let (cos, sin) = (column[last] / length, beyond / length);
        column[last] = length;
        self.rotations.push((cos, sin));
        self.triangle.push(column);
        self.right_side.push(-sin * self.right_side[last]);
        self.right_side[last] *= cos;
    }

    fn coefficients(&self) -> Vec<f64> {
        let mut coefficients = self.right_side[..self.steps()].to_vec();
        for (last, column) in self.triangle.iter().enumerate().rev() {
            coefficients[last] /= column[last];
            for row in 0..last {
                coefficients[row] -= column[row] * coefficients[last];
            }
        }
        coefficients
    }

    pub fn solution(&self) -> Array1<f64> {
        let mut solution = Array1::zeros(self.basis[0].len());
        for (coefficient, direction) in self.coefficients().into_iter().zip(&self.basis) {
            solution.scaled_add(coefficient, direction);
        }
        solution
    }
}
