//! The distribution of the time to a goal, found by moving probability forwards.
//!
//! A [`Walk`] steps `v <- v Q` and reads off what finishes, `v r`, directly: differences and
//! `1 - x` would lose the tail. A slow chain cannot be stepped to its end, so a walk can also
//! *leap* many steps at once: in closed form once its shape has settled ([`settled`]), and
//! otherwise by repeated squaring ([`powers`]).

mod course;
mod powers;
mod settled;
mod stepper;

use std::rc::Rc;

pub(crate) use course::{Follow, PreparedChain};

use super::ROUNDOFF;
use crate::error::{Error, Result};
use crate::progress::Task;
use settled::Settled;
use stepper::Mass;

/// Multiplications that stepping may take: about a minute.
pub(crate) const MAX_WORK: f64 = 3e11;

/// One token's probabilities after some number of steps.
#[derive(Clone)]
pub(crate) struct Walk<'a> {
    course: &'a PreparedChain<'a>,
    whereabouts: Whereabouts,
    /// The probability of finishing in the latest step or leap.
    pub just_finished: f64,
    pub finished: f64,
    /// The probability of being on a state that is followed.
    pub live: f64,
    /// The probability of having left those states other than by finishing.
    pub lost: f64,
    /// The probability that was too thinly spread to be worth stepping.
    pub dropped: f64,
    /// Steps that were really taken, and so rounded.
    steps: f64,
    leap_error: f64,
    looked_settled: bool,
}

#[derive(Clone)]
enum Whereabouts {
    Moving(Mass),
    Settled(settled::Position),
}

/// What one step or leap moves, as probabilities.
#[derive(Clone, Copy, Debug, Default)]
struct Flow {
    finished: f64,
    lost: f64,
    /// What is live afterwards.
    live: f64,
    dropped: f64,
}

impl<'a> Walk<'a> {
    /// A token on `start`, which is not the goal.
    pub fn new(course: &'a PreparedChain<'a>, start: usize) -> Self {
        let live = f64::from(course.followed[start]);
        Self {
            course,
            whereabouts: Whereabouts::Moving(course.stepper.mass_on(start, live)),
            just_finished: 0.0,
            finished: 0.0,
            live,
            lost: 1.0 - live,
            dropped: 0.0,
            steps: 0.0,
            leap_error: 0.0,
            looked_settled: false,
        }
    }

    /// The probability of not having finished, by the route that keeps more digits.
    #[inline]
    pub fn unfinished(&self) -> f64 {
        if self.finished < 0.5 { 1.0 - self.finished } else { self.live + self.lost }
    }

    #[inline]
    pub fn step(&mut self) {
        let flow = match &mut self.whereabouts {
            Whereabouts::Moving(mass) => {
                self.steps += 1.0;
                self.course.stepper.step(mass)
            }
            Whereabouts::Settled(position) => position.step(),
        };
        self.record(flow);
    }

    #[inline]
    fn record(&mut self, flow: Flow) {
        self.just_finished = flow.finished;
        self.finished += flow.finished;
        self.lost += flow.lost;
        self.dropped += flow.dropped;
        self.live = flow.live;
    }

    /// Adds `weight` times the distribution from which the latest step was taken.
    pub fn add_origins(&self, weight: f64, totals: &mut [f64]) {
        let (scale, first, values) = match &self.whereabouts {
            Whereabouts::Moving(mass) => {
                let (first, values) = self.course.stepper.origins(mass);
                (1.0, first, values)
            }
            Whereabouts::Settled(position) => position.origins(),
        };
        let factor = weight * scale;
        totals[first..].iter_mut().zip(values).for_each(|(total, value)| *total += factor * value);
    }

    /// The share of what was live that the latest step kept, and how far the states' own shares
    /// differ from it. Every later step is within that range too. `None` once anything is lost.
    pub fn decay(&self) -> Option<(f64, f64)> {
        let Whereabouts::Moving(mass) = &self.whereabouts else { return None };
        let (first, before) = self.course.stepper.origins(mass);
        let now = self.course.stepper.distribution(mass);
        let whole = first == 0 && before.len() == now.len();
        (whole && self.lost == 0.0).then(|| {
            (self.live / (self.live + self.just_finished), settled::disagreement(before, now, 0.0))
        })
    }

    /// Switches to the closed form if the shape repeats every `period` steps, as it did when this
    /// was last called. Takes the time of `period` steps.
    pub fn try_to_settle(&mut self, period: usize) {
        let Whereabouts::Moving(mass) = &self.whereabouts else { return };
        let found = Settled::find(self.course, mass, period, self.looked_settled);
        self.looked_settled = found.is_steady();
        if let settled::Finding::Settled(settled) = found {
            self.leap_error += settled.error;
            self.whereabouts = Whereabouts::Settled(settled::Position::new(Rc::new(settled)));
        }
    }

    /// Whether leaping is possible, and cheaper by now than stepping on.
    pub fn should_leap(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Settled(_))
            || self.live == 0.0
            || self.course.squaring_pays()
    }

    /// Takes `period * 2^level` steps. The period is the same in every call.
    pub fn leap(&mut self, period: usize, level: usize) -> Result<()> {
        let flow = match &mut self.whereabouts {
            Whereabouts::Settled(position) => position.leap(level),
            Whereabouts::Moving(_) if self.live == 0.0 => Flow::default(),
            Whereabouts::Moving(mass) => self.course.leap(mass, period, level)?,
        };
        self.leap_error += 4.0 * ROUNDOFF;
        self.record(flow);
        Ok(())
    }

    /// The probability on each followed state after `steps` steps, and that of having finished.
    pub fn after(
        course: &'a PreparedChain<'a>,
        start: usize,
        steps: u64,
    ) -> Result<(Vec<f64>, f64)> {
        let mut walk = Self::new(course, start);
        let stepping = steps.saturating_sub(1) as f64 * (course.chain.entries() as f64 + 100.0);
        let task = Task::new("playing turns", Some(steps));
        if course.can_square() && stepping > 10.0 * (course.chain.states() as f64).powi(3) {
            (0..u64::BITS as usize)
                .filter(|bit| steps >> bit & 1 == 1)
                .try_for_each(|bit| walk.leap(1, bit))?;
        } else if stepping <= MAX_WORK {
            for _ in 0..steps {
                walk.step();
                task.advance(1);
            }
        } else {
            return Err(Error::limit(format!(
                "{steps} steps of a chain this large are past the limit of {MAX_WORK:e} operations"
            ))
            .fix("ask for fewer"));
        }
        // Only the origins of a step can be read.
        let (finished, mut distribution) = (walk.finished, vec![0.0; course.chain.states()]);
        walk.step();
        walk.add_origins(1.0, &mut distribution);
        Ok((distribution, finished.min(1.0)))
    }

    /// Bounds the relative error of sums over this walk that weigh about `typical_steps` steps.
    pub fn error_bound(&self, typical_steps: f64) -> f64 {
        self.course.rounding_error(self.steps, typical_steps) + self.leap_error
    }
}
