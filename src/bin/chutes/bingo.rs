//! `chutes bingo`.

use std::path::PathBuf;

use chutes::games::bingo::{Bingo, Pattern};

use super::failure::Result;
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  chutes bingo --cards 100
A hall with 100 cards hears its first bingo after 16.15 calls on average.")]
pub(crate) struct Args {
    /// The number of random cards in play, from 1 to 100000
    #[arg(long, default_value_t = 1, value_name = "K", allow_negative_numbers = true)]
    cards: u32,
    /// What a card must cover to win
    #[arg(long, value_enum, default_value = "line", ignore_case = true)]
    pattern: PatternArg,
    /// Put a number in the centre, in place of the free square
    #[arg(long, aliases = ["no-free-center", "no-free"])]
    no_free_centre: bool,
    /// Give the probability of each call
    #[arg(long)]
    by_call: bool,
    /// Also write a page, charts for several hall sizes and tables into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum PatternArg {
    /// Any of the five rows, five columns and two diagonals
    #[value(aliases = ["lines", "any-line"])]
    Line,
    /// The four corners
    #[value(alias = "four-corners")]
    Corners,
    /// The whole card
    #[value(alias = "coverall")]
    Blackout,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&[], &[&args.report])?;
    let pattern = match args.pattern {
        PatternArg::Line => Pattern::Line,
        PatternArg::Corners => Pattern::Corners,
        PatternArg::Blackout => Pattern::Blackout,
    };
    let bingo = Bingo::new(pattern, !args.no_free_centre);
    let win = bingo.first_win(args.cards)?;
    let table = if args.by_call { win.by_call_table() } else { win.table() };
    if let Some(folder) = &args.report {
        output.save_report(&bingo.report(args.cards)?, folder)?;
    }
    output.print(&table)
}
