//! `chutes squares`.

use std::num::NonZeroUsize;

use super::board_args::BoardArgs;
use super::failure::{Failure, Result};
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes squares classic --players 1    a lone token begins 1.55 turns on square 99
  chutes squares classic --after 10     where a token is after ten turns
  chutes squares monopoly               on a loop, each square's share in the long run

In a terminal the board is drawn too, in colour unless NO_COLOR is set.")]
pub(crate) struct Args {
    /// Give where a lone token is after this many turns
    #[arg(long, value_name = "TURNS")]
    after: Option<u64>,
    /// Whose token is followed, with --after or on a loop
    #[arg(long, value_name = "N")]
    player: Option<NonZeroUsize>,
    /// Give --after, or the shares of a loop, in exact fractions
    #[arg(long)]
    fractions: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&args.board.sources, &[])?;
    let board = args.board.load()?;
    let seat = args.player.map_or(0, |player| player.get() - 1);
    let (values, caption) = match args.after {
        Some(turns) if args.fractions => {
            let after = board.exact_squares_after(seat, turns)?;
            return output.print(&after.table(&board));
        }
        Some(turns) => {
            let after = board.squares_after(seat, turns)?;
            output.print(&after.table(&board))?;
            (after.probabilities, format!("Chance of being on the square after turn {turns}"))
        }
        None if board.is_loop() => {
            let shares =
                if args.fractions { board.exact_shares(seat) } else { board.shares(seat) }?;
            output.print(&shares.table(&board))?;
            let percentages = shares.of_rolls.iter().map(|share| 100.0 * share).collect();
            (percentages, "Percentage of rolls that end on the square".into())
        }
        None if args.fractions || args.player.is_some() => {
            let option = if args.fractions { "--fractions" } else { "--player" };
            let message = format!("{option} needs --after, or a board that is a loop");
            return Err(Failure::usage(message, format!("add --after TURNS, or drop {option}")));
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
