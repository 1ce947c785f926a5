//! Following the first link of each article of a wiki.
//!
//! Every article has at most one successor, so this is a Markov chain without chance: a path
//! reaches the target, enters a loop or stops. Everything here takes linear time and no recursion.
//!
//! Begin with [`Wiki::read`] and [`Wiki::paths`].

mod builder;
mod paths;
mod titles;
mod wiki;

pub(crate) use builder::{Link, WikiBuilder};
pub(crate) use paths::PathEnd;
pub use paths::{ArticlePath, Paths};
pub(crate) use titles::Id;
pub(crate) use wiki::Page;
pub use wiki::Wiki;
