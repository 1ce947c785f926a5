//! `chutes check`.

use super::board_args::BoardArgs;
use super::output_args::{Format, deliver, print_notes};
use super::save_args::SaveArgs;
use crate::error::Result;
use crate::output::check::as_understood;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  chutes check classic --jumps 79:81                  its rules, jumps and any warnings
  chutes check snakes.txt ladders.txt -o board.toml   the whole board in one file
  chutes check board.xlsx -o board.csv                its jumps as from,to")]
pub(crate) struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    save: SaveArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.save.check(true)?;
    let board = args.board.load()?;
    let (output, inputs) = (&args.save.output, args.save.protected(&args.board.sources));
    if let file @ Some(_) = args.save.board_file().filter(|_| output.format.is_none()) {
        print_notes(&as_understood(&board, false).notes);
        return deliver(file, inputs, |out| out.write_all(board.to_toml().as_bytes()));
    }
    let is_csv = output.format()? == Format::Csv;
    output.print(&as_understood(&board, is_csv), inputs)
}
