//! `chutes tictactoe`.

use std::path::PathBuf;
use std::str::FromStr;

use chutes::Error;
use chutes::games::tictactoe::TicTacToe;

use super::failure::{Failure, Result};
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  chutes tictactoe --x random --o random --fractions
X wins 737/1260 of games, O wins 121/420, and 8/63 are drawn.")]
pub(crate) struct Args {
    /// How X plays: random, greedy, perfect, or perfect:0.1 for one random move in ten
    #[arg(long, default_value = "random", value_name = "POLICY")]
    x: String,
    /// How O plays
    #[arg(long, default_value = "random", value_name = "POLICY")]
    o: String,
    /// The nine cells, row by row, as in X.O/.X./... (X began)
    #[arg(long, default_value = ".../.../...", value_name = "CELLS")]
    #[arg(alias = "from", allow_hyphen_values = true)]
    position: String,
    /// Give the odds after each next move
    #[arg(long, group = "view")]
    next_moves: bool,
    /// Give the mean and spread of the number of moves
    #[arg(long, group = "view")]
    length: bool,
    /// Give the chance that the game ends on each move
    #[arg(long, group = "view")]
    by_move: bool,
    /// Write exact fractions
    #[arg(long)]
    fractions: bool,
    /// Also write a page, a heat map of the next move and tables into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&[], &[&args.report])?;
    let (x, o) = (parsed(&args.x, "--x")?, parsed(&args.o, "--o")?);
    let game = TicTacToe::solve(parsed(&args.position, "--position")?, x, o)?;
    let table = if args.next_moves {
        game.next_moves_table(args.fractions)
    } else if args.length {
        game.length_table(args.fractions)?
    } else if args.by_move {
        game.by_move_table(args.fractions)
    } else {
        game.table(args.fractions)
    };
    if let Some(folder) = &args.report {
        output.save_report(&game.report(args.fractions)?, folder)?;
    }
    output.print(&table)
}

fn parsed<T: FromStr<Err = Error>>(text: &str, option: &str) -> Result<T> {
    text.parse().map_err(|error| Failure::in_option(option, error))
}
