//! What a chain earns or costs: the [`Rewards`], how to count them, and their totals.

mod amounts;
mod options;
mod totals;

pub use amounts::Rewards;
pub(crate) use amounts::{Amount, Reward};
pub use options::{RewardCount, RewardOptions};
pub(crate) use totals::RewardColumn;
pub use totals::RewardTotals;
pub(crate) use totals::totals;
