//! The options for a table with a row for each round.

/// The rows of such a table, unless the user says otherwise.
pub(crate) const DEFAULT_MAX_ROUNDS: usize = 10_000;

#[derive(Debug, clap::Args)]
pub(crate) struct RoundArgs {
    /// Give the distribution, a row for each round, until under 1e-12 is left
    #[arg(long)]
    by_round: bool,
    /// The most rounds for --by-round [default: 10000]
    #[arg(long, value_name = "N", requires = "by_round", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    max_rounds: Option<u32>,
}

impl RoundArgs {
    /// The most rounds to list, if a list was asked for.
    pub fn max(&self) -> Option<usize> {
        self.by_round.then(|| self.max_rounds.map_or(DEFAULT_MAX_ROUNDS, |max| max as usize))
    }
}
