//! `chutes check`.

use super::board_args::BoardArgs;
use super::failure::Result;
use super::save_args::SaveArgs;
use super::terminal::print_notes;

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
    let saver = args.save.open(&args.board.sources, true)?;
    let board = args.board.load()?;
    let table = if saver.saves_only_jumps() { board.jump_table() } else { board.check() };
    if saver.board_file().is_some() && args.save.output.format.is_none() {
        print_notes(table.notes());
        return saver.save_board(&board);
    }
    saver.write(&board, &table)
}
