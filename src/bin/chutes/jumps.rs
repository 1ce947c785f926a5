//! `chutes jumps`.

use std::path::PathBuf;

use chutes::design::{jump_effects, jump_effects_of};

use super::board_args::BoardArgs;
use super::failure::{Failure, Result};
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes jumps classic --players 1      the ladder from 80 saves 19.77 turns; the chute from 56 helps
  chutes jumps classic --players 4 --chart jumps.svg

effect_rounds is the mean number of rounds with the jump, less that without it.")]
pub(crate) struct Args {
    /// Give the effects of only the jumps that begin on these squares, as in 28,87
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    only: Vec<u32>,
    /// Leave out the effects, each of which costs a solve of the whole game
    #[arg(long, conflicts_with_all = ["only", "chart"])]
    uses_only: bool,
    /// Save the effects as a bar chart (.svg or .png)
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&args.board.sources, &[&args.chart])?;
    let board = args.board.load()?;
    let effects = match args.uses_only || !args.only.is_empty() {
        true => jump_effects_of(&board, &args.only)?,
        false => jump_effects(&board)?,
    };
    if let Some(path) = &args.chart {
        let chart = effects.chart().ok_or_else(|| {
            Failure::usage("no jump on this board has an effect to chart", "leave out --chart")
        })?;
        output.save_chart(&chart, path)?;
    }
    output.print(&effects.table())
}
