//! `chutes length`.

use super::board_args::BoardArgs;
use super::failure::Result;
use super::output::OutputArgs;
use super::round_args::RoundArgs;
use crate::analysis;
use crate::formats::table::Table;
use crate::tables::board as board_tables;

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
    let output = args.output.open(&args.board.sources, &[])?;
    let board = args.board.load()?;
    let print = |table: Table| output.print(&table);
    match args.rounds.most() {
        Some(most) => print(
            board_tables::curve(&analysis::rounds(&board, most, false)?, "round").about(&board),
        ),
        None if args.fractions => {
            print(board_tables::exact_moments(&board, &analysis::exact_moments(&board)?))
        }
        None if args.moments => print(board_tables::moments(&board, &board.moments()?)),
        None => print(board_tables::length(&board, &board.length()?)),
    }
}
