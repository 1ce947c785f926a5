//! Vectors of either sign, held as two that are not negative.

use std::cmp::Ordering;

use crate::markov::{Chain, Scalar};

/// A vector that is not negative, and a bound on the relative error of its entries.
pub(super) type Bounded<T> = (Vec<T>, f64);

/// By state, `gains - losses`.
#[derive(Clone)]
pub(crate) struct Signed<T> {
    pub gains: Vec<T>,
    pub losses: Vec<T>,
    /// Bounds the relative error of every gain and every loss.
    pub error_bound: f64,
}

impl<T: Scalar> Signed<T> {
    pub fn zero(states: usize) -> Self {
        Self { gains: vec![T::zero(); states], losses: vec![T::zero(); states], error_bound: 0.0 }
    }

    /// Adds an amount of either sign.
    pub fn add(&mut self, state: usize, amount: &T) {
        match sign(amount) {
            Ordering::Less => self.losses[state].add(&T::zero().minus(amount)),
            _ => self.gains[state].add(amount),
        }
    }

    /// Adds `weight` times the entry `from` of `other`.
    pub fn add_from(&mut self, state: usize, weight: &T, other: &Self, from: usize) {
        self.gains[state].add_product(weight, &other.gains[from]);
        self.losses[state].add_product(weight, &other.losses[from]);
    }

    /// Adds `weight` times the mean of `other` after a step from `state`.
    pub fn add_next(&mut self, state: usize, weight: &T, other: &Self, chain: &Chain<T>) {
        for (next, probability) in chain.row(state) {
            self.add_from(state, &weight.times(probability), other, next);
        }
    }

    pub(super) fn parts(&self) -> [&[T]; 2] {
        [&self.gains, &self.losses]
    }

    /// From vectors in the order of [`parts`](Self::parts).
    pub(super) fn paired(parts: Vec<Bounded<T>>) -> Vec<Self> {
        let mut parts = parts.into_iter();
        std::iter::from_fn(|| {
            let ((gains, first), (losses, second)) = (parts.next()?, parts.next()?);
            Some(Self { gains, losses, error_bound: first.max(second) })
        })
        .collect()
    }

    /// The sum of these entries, each with its weight.
    pub(super) fn weighted<'a>(
        &self,
        weights: impl Iterator<Item = (usize, &'a T)>,
    ) -> SignedSum<T> {
        let (mut gains, mut losses, mut error_bound) = (T::zero(), T::zero(), self.error_bound);
        for (state, weight) in weights {
            gains.add_product(weight, &self.gains[state]);
            losses.add_product(weight, &self.losses[state]);
            error_bound += 2.0 * T::ROUNDOFF;
        }
        SignedSum { gains, losses, error_bound }
    }
}

/// One number of either sign.
pub(super) struct SignedSum<T> {
    pub gains: T,
    pub losses: T,
    pub error_bound: f64,
}

impl<T: Scalar> SignedSum<T> {
    /// Gains less losses. What is left of equal ones by mere rounding is 0.
    pub fn net(&self) -> T {
        let net = self.gains.minus(&self.losses);
        let is_noise = net.to_f64().abs() < 16.0 * T::ROUNDOFF * self.gains.to_f64();
        if is_noise { T::zero() } else { net }
    }

    /// Bounds the absolute error of the [`net`](Self::net).
    pub fn error(&self) -> f64 {
        if T::ROUNDOFF == 0.0 {
            return 0.0;
        }
        (self.error_bound + 17.0 * T::ROUNDOFF) * (self.gains.to_f64() + self.losses.to_f64())
    }

    /// `Equal` where the error could hide the sign.
    pub fn sign(&self) -> Ordering {
        let net = self.net();
        if net.to_f64().abs() < self.error() { Ordering::Equal } else { sign(&net) }
    }
}

fn sign<T: Scalar>(value: &T) -> Ordering {
    match value.exact() {
        Some(exact) => exact.numerator().cmp(&0.into()),
        None => value.to_f64().partial_cmp(&0.0).unwrap_or(Ordering::Equal),
    }
}
