//! Rewards on a [`MarkovChain`], and the chain without some of its states.

use std::path::Path;

use crate::analysis::chain::removal;
use crate::analysis::chain::rewards::{self, RewardOptions, RewardTotals, Rewards};
use crate::error::Result;
use crate::formats;
use crate::markov::named::MarkovChain;

impl MarkovChain {
    /// The expected total of each reward from every state. A chain that was made in fractions
    /// gives fractions.
    ///
    /// # Errors
    /// There is no reward, a reward or a rate names what the chain or the rewards lack, a rate is
    /// negative, or the work is past a limit.
    pub fn rewards(&self, rewards: &Rewards, options: &RewardOptions) -> Result<RewardTotals<'_>> {
        rewards::totals(self, rewards, options)
    }

    /// The chain without these states, with each row scaled to sum to 1 again. The other states
    /// keep their names and their order.
    ///
    /// # Errors
    /// `states` is empty, names a state that the chain lacks or names them all; or another state
    /// leads only to them.
    pub fn without(&self, states: &[usize]) -> Result<Self> {
        removal::without(self, states)
    }
}

impl Rewards {
    /// Adds the rewards in a file: a table with `state` or `from,to` and a column for each reward,
    /// the columns beside the chain in its own file, or PRISM's `.srew` or `.trew`.
    ///
    /// ```
    /// use chutes::{ChainReadOptions, MarkovChain, RewardCount, RewardOptions, Rewards};
    ///
    /// let hiv = MarkovChain::read_with("data/chains/hiv.csv", &ChainReadOptions::new().normalize(true))?;
    /// let rewards = Rewards::new().read("data/chains/hiv-rewards.csv", &hiv)?;
    /// let options = RewardOptions::new().steps(20).count(RewardCount::End).discount_of("cost", 0.06);
    /// assert_eq!(hiv.rewards(&rewards, &options)?.get(0, "cost").map(f64::round), Some(44663.0));
    /// # Ok::<(), chutes::Error>(())
    /// ```
    ///
    /// # Errors
    /// The file cannot be read, names a state that `chain` lacks, has an amount that is no number
    /// or is unclear, or gives one twice.
    pub fn read(mut self, path: impl AsRef<Path>, chain: &MarkovChain) -> Result<Self> {
        formats::chain::rewards::read(path.as_ref(), chain, &mut self)?;
        Ok(self)
    }
}
