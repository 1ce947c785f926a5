//! `chutes check`.

use super::board_args::BoardArgs;
use super::output_args::{Format, OutputArgs, deliver, extension, print_notes};
use crate::error::Result;
use crate::output::check::as_understood;

/// Show a board as it was understood, or save it as TOML or CSV
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  chutes check classic --jumps 79:81                  its rules, jumps and any warnings
  chutes check snakes.txt ladders.txt -o board.toml   the whole board in one file
  chutes check board.xlsx -o board.csv                its jumps as from,to")]
pub(crate) struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let board = args.board.load()?;
    let (file, inputs) = (args.output.out.as_deref(), &args.board.sources);
    if args.output.format.is_none() && file.and_then(extension).as_deref() == Some("toml") {
        print_notes(&as_understood(&board, false).notes);
        return deliver(file, inputs, |out| out.write_all(board.to_toml().as_bytes()));
    }
    let is_csv = args.output.format()? == Format::Csv;
    args.output.print(&as_understood(&board, is_csv), inputs)
}
