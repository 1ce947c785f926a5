//! What a chain earns or costs: `--rewards` and how to count them.

use std::path::{Path, PathBuf};

use chutes::{MarkovChain, RewardCount, RewardOptions, Rewards};

use super::failure::Result;
use super::output::Output;
use super::range_args::steps;
use super::start_args::StartArgs;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "What it earns or costs")]
pub(crate) struct RewardArgs {
    /// Give the expected totals of the rewards in this file: state,cost,.. or from,to,cost,..; the
    /// chain's own file; or .srew or .trew. May be repeated
    #[arg(long, value_name = "FILE", group = "view", conflicts_with = "players")]
    pub rewards: Vec<PathBuf>,
    /// The discount rate a step, as in 0.03, or cost=0.06,years=0 [default: 0]
    #[arg(long, value_name = "RATE", requires = "rewards", allow_negative_numbers = true)]
    discount: Vec<String>,
    /// Total this many steps [default: for ever]
    #[arg(long, value_name = "N", requires = "rewards", value_parser = steps)]
    steps: Option<u64>,
    /// Count a state's reward at the start or the end of each step, or half at each [default: start]
    #[arg(long, value_name = "start|end|half", requires = "rewards")]
    count: Option<String>,
}

impl RewardArgs {
    /// Whether the rewards stand beside the chain in its own `file`.
    pub fn are_in(&self, file: &Path) -> bool {
        self.rewards.iter().any(|path| same_file::is_same_file(path, file).unwrap_or(false))
    }

    /// The rewards of all the files, if there are any.
    pub fn read(&self, chain: &MarkovChain) -> chutes::Result<Option<Rewards>> {
        let rewards = self
            .rewards
            .iter()
            .try_fold(Rewards::new(), |so_far, path| so_far.read(path, chain))?;
        Ok((!self.rewards.is_empty()).then_some(rewards))
    }

    pub fn print(
        &self,
        chain: &MarkovChain,
        rewards: &Rewards,
        target: &[usize],
        start: &StartArgs,
        output: &Output,
    ) -> Result<()> {
        let count = self.count.as_deref().map(str::parse::<RewardCount>).transpose()?;
        let mut options = RewardOptions::new().steps(self.steps).count(count.unwrap_or_default());
        options =
            self.discount.iter().try_fold(options, |options, text| options.discounts(text))?;
        if !target.is_empty() {
            options = options.until(target);
        }
        let (mix, from) = (start.mix(chain)?, start.states(chain)?);
        let totals = chain.rewards(rewards, &options)?;
        output.print(&mix.map_or_else(|| totals.table(&from), |mix| totals.mix_table(&mix))?)
    }
}
