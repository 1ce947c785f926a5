//! `chutes advise`.

use super::board_args::BoardArgs;
use super::failure::Result;
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes advise ur --tokens 2 --at 3+7,0+5 --roll 2      the moves for a 2, best first
  chutes advise classic --dice-choice d6,d3 --at 97      which die to throw, playing alone")]
pub(crate) struct Args {
    /// The total that player 1 has thrown. Without it, the choice is of dice
    #[arg(long, value_name = "TOTAL", allow_negative_numbers = true)]
    roll: Option<i32>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&args.board.sources, &[])?;
    let board = args.board.load()?;
    output.print(&board.advise(args.roll)?.table(&board))
}
