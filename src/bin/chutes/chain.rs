//! `chutes chain`.

use std::path::PathBuf;

use chutes::MarkovChain;

use super::chain_file_args::ChainFileArgs;
use super::failure::Result;
use super::output::{Output, OutputArgs};
use super::round_args::DEFAULT_MAX_ROUNDS;
use super::start_args::{StartArgs, states_listed};
use super::terminal::print_notes;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes chain walk.csv                       mean steps, and the chance of each closed class
  chutes chain walk.csv --target home         the chance of getting there, and how long it takes
  chutes chain walk.csv --from b --by-step    the distribution of the time
  chutes chain counts.csv --normalize --report my-report")]
#[command(group = clap::ArgGroup::new("view"))]
pub(crate) struct Args {
    /// A matrix, an edge list, a Matrix Market or .tra file, or - for standard input
    file: PathBuf,
    /// Stop at these states or labels, as in A,B [default: any closed class]
    #[arg(long, value_name = "STATES")]
    target: Vec<String>,
    /// Race this many tokens, from one state or from one each
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000))]
    #[arg(conflicts_with_all = ["fundamental", "explain", "classes", "fractions"])]
    players: Option<u32>,
    /// Give the distribution, a row for each step, until under 1e-12 is left
    #[arg(long, group = "view", conflicts_with = "fractions")]
    by_step: bool,
    /// The most steps for --by-step [default: 10000]
    #[arg(long, value_name = "N", requires = "by_step", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    max_steps: Option<u32>,
    /// Give the mean, the shortest time, the mode and quantiles from one state
    #[arg(long, group = "view", conflicts_with = "fractions")]
    quantiles: bool,
    /// Give the class of each state
    #[arg(long, group = "view", conflicts_with = "target")]
    classes: bool,
    /// Give the fundamental matrix
    #[arg(long, group = "view")]
    fundamental: bool,
    /// Show the working for a small chain: Q, R, N, t and B
    #[arg(long, group = "view")]
    explain: bool,
    /// Give exact fractions, reading decimals as exact
    #[arg(long)]
    fractions: bool,
    /// Also write a page, charts and tables into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    reading: ChainFileArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    // A slip in --out should not cost the reading of a large file.
    let output = args.output.open(&[], &[&args.report])?;
    let chain = args.reading.read(&args.file, args.fractions)?;
    let output = output.protecting(chain.files());
    // How the file was read may be the cause of an error.
    args.answer(&chain, &output).inspect_err(|_| print_notes(chain.notes()))
}

impl Args {
    fn answer(&self, chain: &MarkovChain, output: &Output) -> Result<()> {
        if self.classes && self.report.is_none() {
            return output.print(&chain.class_table());
        }
        let passage = match self.target.is_empty() {
            true => chain.until_absorbed()?,
            false => chain.until(&states_listed(chain, &self.target)?)?,
        };
        let from = self.start.states(chain)?;
        let tokens = || passage.tokens(&from, self.players.unwrap_or(1) as usize);
        if let Some(folder) = &self.report {
            output.save_report(&tokens()?.report()?, folder)?;
        }
        if self.classes {
            output.print(&chain.class_table())
        } else if self.explain {
            output.print(&passage.working()?.table())
        } else if self.fundamental {
            output.print(&passage.fundamental_matrix()?.table(&passage))
        } else if self.by_step {
            let (tokens, max) = (tokens()?, self.max_steps.map(|max| max as usize));
            output.print(&tokens.distribution(max.unwrap_or(DEFAULT_MAX_ROUNDS))?.table(&tokens))
        } else if self.quantiles {
            let tokens = tokens()?;
            output.print(&tokens.length()?.table(&tokens))
        } else if self.players.is_some() {
            let tokens = tokens()?;
            output.print(&tokens.odds()?.table(&tokens))
        } else {
            output.print(&passage.absorption(&from)?.table())
        }
    }
}
