//! `chutes compare`.

use std::path::PathBuf;

use super::board_args::BoardArgs;
use super::failure::Result;
use super::output::OutputArgs;
use crate::design::compare::{RuleSet, compare};
use crate::tables::design::compare::{chart, table};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes compare classic classic-48 empty --players 4 --chart boards.svg
  chutes compare classic --rules finish=pass --rules 'finish=bounce roll-again=6'

Each BOARD is a game of its own, and the other options apply to them all.")]
#[command(mut_arg("sources", |arg| arg.help("Built-in names or files, each a game of its own [default: classic]")))]
pub(crate) struct Args {
    /// Add each board under these rules, as in 'finish=pass roll-again=6'; repeat it for more sets
    #[arg(long = "rules", value_name = "SETTINGS", allow_hyphen_values = true)]
    rule_sets: Vec<String>,
    /// Save the games' curves as one chart (.svg or .png)
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&args.boards.sources, &[&args.chart])?;
    let BoardArgs { sources, rules } = &args.boards;
    let rule_sets: Vec<RuleSet> =
        args.rule_sets.iter().map(|text| RuleSet::parse(text)).collect::<chutes::Result<_>>()?;
    let boards = match sources.is_empty() {
        true => vec![args.boards.load()?],
        false => sources.chunks(1).map(|source| rules.load(source)).collect::<Result<_>>()?,
    };
    let games = compare(&boards, &rule_sets)?;
    if let Some(path) = &args.chart {
        output.save_chart(&chart(&games), path)?;
    }
    output.print(&table(&games))
}
