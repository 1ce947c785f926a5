//! The distribution of the time to a goal, found by moving probability forwards.
//!
//! A [`Walk`] steps `v <- v Q` and reads off what finishes, `v r`, directly: differences and
//! `1 - x` would lose the tail. A slow chain cannot be stepped to its end, so a walk can also
//! *leap* many steps at once: in closed form once its shape has settled ([`tail`]), and
//! otherwise by repeated squaring ([`powers`]).

mod powers;
mod prepared;
mod stepper;
mod tail;
mod token;

pub(crate) use prepared::{Follow, PreparedChain};
pub(crate) use token::{MAX_STEPPING_OPS, Walk};
