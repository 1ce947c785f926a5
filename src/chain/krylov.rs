//! Solving `(I - Q) x = b` by iteration, for chains whose factors would fill in.
//!
//! One sweep from the highest state down solves all upward steps exactly, given values `z` for
//! the states that are stepped back to. It yields new values `G z + c` for those, and GMRES (Saad
//! and Schultz, 1986) solves `(I - G) z = c`. On a board they are only the chutes' ends, so the
//! Krylov basis is small. The result is then refined until every row's true residual is at the
//! level of that row's own rounding, which gives tiny entries their digits too.
//!
//! Cost: one pass over the entries for each iteration. Accuracy: the caller bounds it afterwards.

use ndarray::{Array1, ArrayView1};
use ndarray_linalg::Norm;

use super::{Chain, ROUNDOFF, members};
use crate::progress::Task;

pub(super) struct Krylov<'a> {
    chain: &'a Chain,
    /// The inner states from the highest down, each with 1 over its chance of moving.
    sweep_order: Vec<(u32, f64)>,
    stepped_back_to: Vec<u32>,
}

impl<'a> Krylov<'a> {
    pub fn new(chain: &'a Chain, inner: &[bool]) -> Self {
        let mut stepped_back_to = vec![false; chain.states()];
        let mut sweep_order = Vec::with_capacity(chain.states());
        for state in members(inner).rev() {
            let mut moving = 0.0;
            for (next, probability) in chain.row(state).filter(|&(next, _)| next != state) {
                moving += probability;
                if next < state {
                    stepped_back_to[next] = inner[next];
                }
            }
            sweep_order.push((state as u32, moving.recip()));
        }
        Self {
            chain,
            sweep_order,
            stepped_back_to: members(&stepped_back_to).map(|state| state as u32).collect(),
        }
    }

    /// `None` unless every row converges within `sweeps` sweeps.
    pub fn solve(&self, b: &[f64], mut sweeps: usize) -> Option<Vec<f64>> {
        let task = Task::new("iterating", None);
        let mut x = vec![0.0; b.len()];
        let mut correction = vec![0.0; b.len()];
        let mut residual = b.to_vec();
        loop {
            sweeps =
                sweeps.checked_sub(self.correct(&residual, &mut correction, sweeps, &task)?)?;
            x.iter_mut().zip(&correction).for_each(|(x, change)| *x = (*x + change).max(0.0));
            if self.settle_residual(b, &x, &mut residual) {
                return Some(x);
            }
        }
    }

    /// Writes the residual of each row that has not converged, and says whether all have. Leaving
    /// the others out lets the next correction work at the scale of the small entries.
    fn settle_residual(&self, b: &[f64], x: &[f64], residual: &mut [f64]) -> bool {
        let mut converged = true;
        for &(state, stay) in &self.sweep_order {
            let state = state as usize;
            let (missing, _) = row_residual(self.chain, state, b, x);
            let terms = self.chain.successors(state).len() as f64;
            let allowed = (10.0 + terms) * ROUNDOFF * x[state] / stay + 1e-13 * b[state] + 1e-300;
            converged &= missing.abs() <= allowed;
            residual[state] = if missing.abs() <= allowed / 4.0 { 0.0 } else { missing };
        }
        converged
    }

    /// One cycle of GMRES for `(I - Q) x = b`. Gives the sweeps used, or `None` on breakdown.
    fn correct(&self, b: &[f64], x: &mut [f64], most_sweeps: usize, task: &Task) -> Option<usize> {
        let unknowns = self.stepped_back_to.len();
        let scale = b.iter().fold(f64::MIN_POSITIVE, |largest, value| value.abs().max(largest));
        let c = self.sweep(|state| b[state] / scale, Array1::zeros(unknowns).view(), x);
        let mut arnoldi = Arnoldi::new(c);
        let longest = (30_000_000 / unknowns.max(1)).clamp(20, 120).min(most_sweeps);
        while arnoldi.steps() < longest && !arnoldi.converged() {
            let direction = arnoldi.latest();
            let image = &direction - &self.sweep(|_| 0.0, direction, x);
            arnoldi.extend(image);
            task.advance(1);
        }
        let z = arnoldi.solution() * scale;
        self.sweep(|state| b[state], z.view(), x);
        x.iter().all(|value| value.is_finite()).then_some(arnoldi.steps() + 2)
    }

    /// Fills `x` from the guess `z`, and gives the next guess.
    fn sweep(&self, b: impl Fn(usize) -> f64, z: ArrayView1<f64>, x: &mut [f64]) -> Array1<f64> {
        for (&state, &value) in self.stepped_back_to.iter().zip(z) {
            x[state as usize] = value;
        }
        for &(state, stay) in &self.sweep_order {
            let state = state as usize;
            x[state] = 0.0;
            let span = self.chain.span(state);
            let row = self.chain.targets[span.clone()].iter().zip(&self.chain.probabilities[span]);
            // Backwards, so that the value found last is needed last.
            x[state] =
                stay * row.rev().fold(b(state), |sum, (&next, p)| sum + p * x[next as usize]);
        }
        self.stepped_back_to.iter().map(|&state| x[state as usize]).collect()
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
struct Arnoldi {
    basis: Vec<Array1<f64>>,
    triangle: Vec<Vec<f64>>,
    rotations: Vec<(f64, f64)>,
    /// The rotated right side. Its last entry is the residual's norm.
    right_side: Vec<f64>,
    first_norm: f64,
}

impl Arnoldi {
    fn new(c: Array1<f64>) -> Self {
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

    fn steps(&self) -> usize {
        self.triangle.len()
    }

    fn latest(&self) -> ArrayView1<'_, f64> {
        self.basis[self.steps()].view()
    }

    /// Rounding allows a residual in proportion to the right side or to the solution.
    fn converged(&self) -> bool {
        let solution_norm = Array1::from(self.coefficients()).norm_l2();
        self.right_side[self.steps()].abs() <= 1e-15 * self.first_norm + ROUNDOFF * solution_norm
    }

    fn extend(&mut self, mut image: Array1<f64>) {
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

    fn solution(&self) -> Array1<f64> {
        let mut solution = Array1::zeros(self.basis[0].len());
        for (coefficient, direction) in self.coefficients().into_iter().zip(&self.basis) {
            solution.scaled_add(coefficient, direction);
        }
        solution
    }
}
