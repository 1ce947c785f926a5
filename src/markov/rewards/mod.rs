//! Expected totals of rewards: the sum over `k` of `(vP)^k b`.
//!
//! `b` is the mean worth of one step from each state, and `v = 1 / (1 + rate)`. Gains and losses
//! are summed apart, so every solve has a right side that is not negative and keeps its relative
//! accuracy. They are subtracted once, at the end.
//!
//! | total | where |
//! |---|---|
//! | for ever, where it must be finite | [`series`] |
//! | for ever, undiscounted | [`limit`] |
//! | over a number of steps | [`horizon`] |

mod bracket;
mod horizon;
mod limit;
mod series;
mod signed;

pub(crate) use limit::{Limit, Totals};
pub(crate) use series::discount_factor;
pub(crate) use signed::Signed;

use super::{Chain, Scalar};
use crate::error::Result;

impl<T: Scalar> Chain<T> {
    /// The totals of each of `worths` from every state, over `steps` or else for ever.
    pub fn reward_totals(
        &self,
        worths: &[Signed<T>],
        rate: &T,
        steps: Option<u64>,
    ) -> Result<Vec<Totals<T>>> {
        self.check_memory_to_solve()?;
        let parts: Vec<&[T]> = worths.iter().flat_map(Signed::parts).collect();
        let sums = match steps {
            None if rate.is_zero() => return limit::undiscounted(self, worths),
            None => series::discounted(self, &parts, rate)?,
            Some(steps) => horizon::sums(self, &parts, rate, steps)?,
        };
        Ok(Signed::paired(sums).into_iter().map(Totals::finite).collect())
    }
}
