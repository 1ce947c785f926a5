//! `chutes squares`.

use super::board_args::BoardArgs;
use super::failure::Result;
use super::output::OutputArgs;
use crate::analysis;
use crate::report::terminal_board::terminal_board;
use crate::tables::board as board_tables;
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
    let output = args.output.open(&args.board.sources, &[])?;
    let board = args.board.load()?;
    if let Some(turns) = args.after {
        let probabilities = analysis::squares_after(&board, board.seat_of(args.player)?, turns)?;
        output.print(&board_tables::squares_after(&board, &probabilities))?;
        let caption =
            format!("Chance of being on the square after {}", counted(turns as usize, "turn"));
        return output.draw(|colour| terminal_board(&board, &probabilities, &caption, colour));
    }
    let squares = board.squares()?;
    output.print(&board_tables::squares(&board, &squares))?;
    let visits: Vec<f64> = squares.squares.iter().map(|square| square.expected_visits).collect();
    output.draw(|colour| {
        terminal_board(&board, &visits, "Turns begun on the square in one game", colour)
    })
}
