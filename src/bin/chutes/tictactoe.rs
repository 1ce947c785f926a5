//! `chutes tictactoe`.

use std::path::PathBuf;
use std::str::FromStr;

use chutes::Error;

use super::failure::Result;
use super::output::OutputArgs;
use crate::games::tictactoe::Game;
use crate::origin::Origin;
use crate::tables::games::tictactoe::View;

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
    let policies = [parsed(&args.x, "x")?, parsed(&args.o, "o")?];
    let game = Game::solve(parsed(&args.position, "position")?, policies)?;
    let view = View { game: &game, fractions: args.fractions };
    let table = if args.next_moves {
        view.next_moves()
    } else if args.length {
        view.length()?
    } else if args.by_move {
        view.by_move()
    } else {
        view.outcomes()
    };
    if let Some(folder) = &args.report {
        output.save_report(&view.page()?.to_report(), folder)?;
    }
    output.print(&table)
}

fn parsed<T: FromStr<Err = Error>>(text: &str, option: &str) -> Result<T> {
    text.parse().map_err(|error: Error| error.at(&Origin::setting(option)).into())
}
