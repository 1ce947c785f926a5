//! `chutes length`.

use super::board_args::BoardArgs;
use super::output_args::OutputArgs;
use super::round_args::RoundArgs;
use crate::error::Result;
use crate::output::board_tables;
use crate::output::table::Table;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes length classic --players 4     19.27 rounds on average, and 90% of games end by round 29
  chutes length classic --by-round --out rounds.csv
  chutes length classic --players 1 --moments --fractions")]
pub(crate) struct Args {
    /// Give only the means and the standard deviation, which is fastest on huge boards
    #[arg(long, conflicts_with = "by_round")]
    moments: bool,
    /// Give one player's means as exact fractions (implies --moments)
    #[arg(long, conflicts_with = "by_round")]
    fractions: bool,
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
            print(board_tables::curve(&board.rounds(most, false)?, "round").about(&board))
        }
        None if args.fractions => {
            print(board_tables::exact_moments(&board, &board.exact_moments()?))
        }
        None if args.moments => print(board_tables::moments(&board, &board.moments()?)),
        None => print(board_tables::length(&board, &board.length()?)),
    }
}
