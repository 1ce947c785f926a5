//! `chutes odds`.

use super::board_args::BoardArgs;
use super::output_args::OutputArgs;
use super::round_args::RoundArgs;
use crate::error::Result;
use crate::output::board_tables;
use crate::output::table::Table;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes odds classic --players 4       going first wins 26.01% of games, going last 24.01%
  chutes odds classic --at 21,32,56     who is ahead in a game that is under way
  chutes odds --jumps 7:35,42:11 --dice 2d6 --finish pass --format csv")]
pub(crate) struct Args {
    #[command(flatten)]
    rounds: RoundArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let board = args.board.load()?;
    let print = |table: Table| args.output.print(&table, &args.board.sources);
    match args.rounds.most() {
        Some(most) => {
            print(board_tables::player_curves(&board.rounds(most, true)?, "round").about(&board))
        }
        None => print(board_tables::odds(&board, &board.odds()?)),
    }
}
