//! Games in which tokens affect each other, solved on the chain of all their positions together.
//!
//! | step | where |
//! |---|---|
//! | where one token can be, and the limit on size | [`places`] |
//! | the positions and their steps | [`game`] |
//! | which are reached, and whether the game surely ends | [`reachability`], [`endless`] |
//! | playing rounds without a matrix | [`stepped`], on [`flow`] and [`moves`] |
//! | when to stop, and the error bound | [`curve`] |
//! | small games that are too slow for that | [`stored`] |
//! | visits, rolls, jumps and events | [`totals`] |

mod curve;
mod endless;
mod flow;
mod game;
mod moves;
mod places;
mod reachability;
mod request;
mod routes;
mod stepped;
mod stored;
mod sums;
#[cfg(test)]
mod tests;
mod totals;

pub(super) use curve::Round;
pub(super) use flow::{Flow, NEGLIGIBLE, SETTLED_ROLLS, too_slow};
pub(super) use request::{JointSolution, RouteRequest};
pub(super) use routes::{better_route, checked, full_limit};
pub(crate) use routes::{landings, play, rounds};
pub(super) use stepped::{WorkLimit, play_out, rounds_of};
pub(super) use stored::Stored;
pub(super) use sums::{SUM_ROUNDINGS, sum_of};
