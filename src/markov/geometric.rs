//! The geometric tail: what follows once a distribution only shrinks, by one ratio each step.

/// A decay by `ratio = 1 - hazard` a step. Both are kept, since either can be too small to
/// recover from the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometric {
    pub ratio: f64,
    pub hazard: f64,
    log_ratio: f64,
}

impl Geometric {
    pub fn from_hazard(hazard: f64) -> Self {
        Self { ratio: 1.0 - hazard, hazard, log_ratio: (-hazard).ln_1p() }
    }

    pub fn from_ratio(ratio: f64) -> Self {
        Self { ratio, hazard: 1.0 - ratio, log_ratio: ratio.ln() }
    }

    pub fn from_log_ratio(log_ratio: f64) -> Self {
        Self { ratio: log_ratio.exp(), hazard: -log_ratio.exp_m1(), log_ratio }
    }

    /// `ratio^steps`.
    pub fn survival(self, steps: f64) -> f64 {
        if steps == 0.0 { 1.0 } else { (steps * self.log_ratio).exp() }
    }

    /// `1 + ratio + ...`, over one or more `terms`.
    pub fn sum(self, terms: f64) -> f64 {
        -(terms * self.log_ratio).exp_m1() / self.hazard
    }

    /// `ratio + ratio^2 + ...`: all later terms, as a multiple of the latest.
    pub fn rest(self) -> f64 {
        self.ratio / self.hazard
    }

    /// The mean and variance of the number of steps until the end.
    pub fn moments(self) -> (f64, f64) {
        (1.0 / self.hazard, self.rest() / self.hazard)
    }
}
