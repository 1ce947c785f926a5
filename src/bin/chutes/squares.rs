//! `chutes squares`.

use std::num::NonZeroUsize;

use super::board_args::BoardArgs;
use super::failure::Result;
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes squares classic --players 1    a lone token begins 1.55 turns on square 99
  chutes squares classic --after 10     where a token is after ten turns

In a terminal the board is drawn too, in colour unless NO_COLOR is set.")]
pub(crate) struct Args {
    /// Give where a lone token is after this many turns
    #[arg(long, value_name = "TURNS")]
    after: Option<u64>,
    /// Whose token --after follows
    #[arg(long, value_name = "N", default_value = "1", requires = "after")]
    player: NonZeroUsize,
    /// Give --after in exact fractions
    #[arg(long, requires = "after")]
    fractions: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&args.board.sources, &[])?;
    let board = args.board.load()?;
    let (values, caption) = match args.after {
        Some(turns) if args.fractions => {
            let after = board.exact_squares_after(args.player.get() - 1, turns)?;
            return output.print(&after.table(&board));
        }
        Some(turns) => {
            let after = board.squares_after(args.player.get() - 1, turns)?;
            output.print(&after.table(&board))?;
            (after.probabilities, format!("Chance of being on the square after turn {turns}"))
        }
        None => {
            let squares = board.squares()?;
            output.print(&squares.table(&board))?;
            let visits = squares.squares.iter().map(|square| square.expected_visits);
            (visits.collect(), "Turns begun on the square in one game".into())
        }
    };
    output.draw(|coloured| chutes::terminal_board(&board, &values, &caption, coloured))
}
