//! The stationary distribution by iteration, for chains whose factors would fill in.
//!
//! Gauss-Seidel sweeps solve the balance equations `x[j] = sum_i x[i] P[i][j] / (1 - P[j][j])`.
//! Where they converge slowly or cycle, GMRES speeds them up. A sweep reads each entry once.
//!
//! Accuracy: if every equation holds to a relative `e`, each `x[j] / x[s]` is right to a relative
//! `eT / (1 - eT)`, where `T` is the longest mean number of moves that the time-reversed chain
//! takes to reach `s`. The bound is relative, so it covers the smallest shares too.

use ndarray::Array1;

use super::chain::Chain;
use super::krylov::Arnoldi;
use super::passage::Question;
use super::scalar::ROUNDOFF;
use crate::progress::Task;

/// Entries that the sweeps may visit in all.
const MAX_WORK: usize = 5_000_000_000;
const MAX_SWEEPS: usize = 5_000;
/// Sweeps go on alone while this many cut the change to a tenth.
const SWEEPS_PER_CHECK: usize = 6;
const GMRES_STEPS: usize = 30;
/// Sweeps that may be spent on a quick bound for the time `T`.
const BOUNDING_SWEEPS: usize = 40;
/// A quick bound below this is not worth tightening.
const TIGHT_BOUND: f64 = 2e-8;

/// A multiple of the stationary distribution of an irreducible chain, and a bound on the relative
/// error of each entry. `None` if the iteration does not converge.
pub(super) fn iterate(chain: &Chain) -> Option<(Vec<f64>, f64)> {
    let balance = Balance::new(chain);
    let weights = balance.solve()?;
    let imbalance = balance.imbalance(&weights) + 2.0 * chain.entry_error;
    let busiest = balance.busiest(&weights);
    let mut moves = balance.quick_time_bound(&weights, busiest, TIGHT_BOUND / imbalance);
    if imbalance * moves > TIGHT_BOUND {
        moves = moves.min(balance.solved_time_bound(&weights, busiest).unwrap_or(moves));
    }
    let drift = imbalance * moves;
    (drift < 0.5).then(|| (weights, drift / (1.0 - drift)))
}

/// The balance equations: for each state, the others that step to it and their coefficients.
struct Balance {
    starts: Vec<u32>,
    sources: Vec<u32>,
    coefficients: Vec<f64>,
    /// By state, the probability of a step to another.
    leaving: Vec<f64>,
    /// The relative error of one equation's sum.
    rounding: f64,
    task: Task,
}

impl Balance {
    fn new(chain: &Chain) -> Self {
        let states = chain.states();
        let moves = |state| chain.row(state).filter(move |&(to, _)| to != state);
        let leaving: Vec<f64> =
            (0..states).map(|state| moves(state).map(|(_, p)| p).sum()).collect();
        let (starts, sources, mut coefficients) =
            chain.matrix().to_other_storage().into_raw_storage();
        let mut longest = 0;
        for (state, span) in starts.windows(2).enumerate() {
            longest = longest.max(span[1] - span[0]);
            for entry in span[0] as usize..span[1] as usize {
                let is_loop = sources[entry] as usize == state;
                coefficients[entry] =
                    if is_loop { 0.0 } else { coefficients[entry] / leaving[state] };
            }
        }
        let rounding = f64::from(longest + 3) * ROUNDOFF + chain.entry_error;
        Self {
            starts,
            sources,
            coefficients,
            leaving,
            rounding,
            task: Task::new("iterating", None),
        }
    }

    #[inline]
    fn terms(&self, state: usize) -> impl Iterator<Item = (usize, f64)> {
        let span = self.starts[state] as usize..self.starts[state + 1] as usize;
        let sources = self.sources[span.clone()].iter().map(|&source| source as usize);
        sources.zip(self.coefficients[span].iter().copied())
    }

    #[inline]
    fn inflow(&self, state: usize, x: &[f64]) -> f64 {
        self.terms(state).map(|(source, coefficient)| coefficient * x[source]).sum()
    }

    /// One sweep in place. Gives the largest relative change.
    fn sweep(&self, x: &mut [f64]) -> f64 {
        let mut change = 0.0;
        for state in 0..x.len() {
            let value = self.inflow(state, x);
            if (value - x[state]).abs() > change * value {
                change = (value - x[state]).abs() / value;
            }
            x[state] = value;
        }
        self.task.advance(1);
        change
    }

    fn solve(&self) -> Option<Vec<f64>> {
        let mut x: Vec<f64> = self.leaving.iter().map(|leaving| leaving.recip()).collect();
        let mut sweeps = MAX_SWEEPS.min(MAX_WORK / self.sources.len());
        let mut before = f64::INFINITY;
        loop {
            let mut change = before;
            for _ in 0..SWEEPS_PER_CHECK {
                change = self.sweep(&mut x);
                if change <= self.rounding {
                    break;
                }
            }
            if !x.iter().all(|value| (1e-280..1e280).contains(value)) {
                return None;
            }
            let is_slow = change > before / 10.0;
            if change <= self.rounding || (is_slow && change <= 30.0 * self.rounding) {
                return Some(x);
            }
            sweeps = sweeps.checked_sub(SWEEPS_PER_CHECK + usize::from(is_slow) * GMRES_STEPS)?;
            if is_slow {
                self.accelerate(&mut x);
            }
            before = change;
        }
    }

    /// One cycle of GMRES for the factors `1 + z` by which `x` is off, so that small entries count
    /// as much as large ones. With `G` for a sweep in those units, `(I - G) z = G 1 - 1`.
    fn accelerate(&self, x: &mut [f64]) {
        let swept = |factors: &Array1<f64>| -> Array1<f64> {
            let mut values: Vec<f64> = factors.iter().zip(&*x).map(|(z, x)| z * x).collect();
            self.sweep(&mut values);
            values.iter().zip(&*x).map(|(value, x)| value / x).collect()
        };
        let mut arnoldi = Arnoldi::new(swept(&Array1::ones(x.len())) - 1.0);
        let noise = ROUNDOFF * (x.len() as f64).sqrt();
        while arnoldi.steps() < GMRES_STEPS && !arnoldi.converged(noise) {
            let direction = arnoldi.latest().to_owned();
            arnoldi.extend(&direction - swept(&direction));
        }
        let factors = arnoldi.solution();
        if factors.iter().all(|z| z.is_finite()) {
            x.iter_mut().zip(factors).for_each(|(x, z)| *x *= (1.0 + z).max(1e-3));
        }
    }

    /// Bounds the relative residual of every equation.
    fn imbalance(&self, x: &[f64]) -> f64 {
        let residual = |state: usize| (self.inflow(state, x) / x[state] - 1.0).abs();
        (0..x.len()).map(residual).fold(0.0, f64::max) + self.rounding
    }

    /// The state that is entered most often, and so tends to be reached soonest.
    fn busiest(&self, x: &[f64]) -> usize {
        let flow = |state: usize| x[state] * self.leaving[state];
        (0..x.len()).max_by(|&a, &b| flow(a).total_cmp(&flow(b))).unwrap_or(0)
    }

    /// Bounds `T` for the state `target`, and stops once the bound is `enough`.
    ///
    /// A few sweeps follow each path of the reversed chain some way. If that takes at most `t`
    /// moves on average and reaches the target with a chance of at least `p`, then `T <= t / p`.
    fn quick_time_bound(&self, x: &[f64], target: usize, enough: f64) -> f64 {
        // The chance and the mean moves from each state, both times its `x`.
        let mut followed = vec![[0.0; 2]; x.len()];
        followed[target] = [x[target], 0.0];
        let mut bound = f64::INFINITY;
        for _ in 0..BOUNDING_SWEEPS {
            let (mut least_chance, mut most_moves) = (1.0f64, 0.0f64);
            for state in (0..x.len()).filter(|&state| state != target) {
                let [chance, moves] =
                    self.terms(state).fold([0.0, x[state]], |sums, (source, c)| {
                        [sums[0] + c * followed[source][0], sums[1] + c * followed[source][1]]
                    });
                followed[state] = [chance, moves];
                least_chance = least_chance.min(chance / x[state]);
                most_moves = most_moves.max(moves / x[state]);
            }
            bound = bound.min(most_moves / least_chance);
            if bound <= enough {
                break;
            }
        }
        bound
    }

    /// Bounds `T` by solving for the reversed chain's mean times.
    fn solved_time_bound(&self, x: &[f64], target: usize) -> Option<f64> {
        let reversed = Chain::from_rows((0..x.len()).map(|state| {
            let inflow = self.inflow(state, x);
            self.terms(state).map(|(source, c)| (source as u32, c * x[source] / inflow)).collect()
        }));
        let passage = reversed.passage(Question::until(&reversed.mask([target])).without_spread());
        passage.ok().map(|passage| passage.longest_mean() * (1.0 + passage.error_bound))
    }
}
