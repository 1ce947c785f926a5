//! `chutes squares`.

use super::board_args::BoardArgs;
use super::output_args::OutputArgs;
use crate::error::Result;
use crate::output::board_tables;
use crate::text::counted;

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
    #[arg(long, value_name = "N", default_value_t = 1, requires = "after")]
    player: usize,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let board = args.board.load()?;
    if let Some(turns) = args.after {
        let probabilities = board.squares_after(board.seat_of(args.player)?, turns)?;
        args.output
            .print(&board_tables::squares_after(&board, &probabilities), &args.board.sources)?;
        let caption =
            format!("Chance of being on the square after {}", counted(turns as usize, "turn"));
        return args.output.draw_board(&board, &probabilities, &caption);
    }
    let squares = board.squares()?;
    args.output.print(&board_tables::squares(&board, &squares), &args.board.sources)?;
    let visits: Vec<f64> = squares.squares.iter().map(|square| square.expected_visits).collect();
    args.output.draw_board(&board, &visits, "Turns begun on the square in one game")
}
