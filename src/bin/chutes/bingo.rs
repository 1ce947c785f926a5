//! `chutes bingo`.

use std::path::PathBuf;

use super::failure::Result;
use super::output::OutputArgs;
use crate::games::bingo::{Bingo, Pattern};
use crate::tables::games::bingo::{by_call, page, summary};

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
    pattern: Pattern,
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

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&[], &[&args.report])?;
    let bingo = Bingo::new(args.pattern, !args.no_free_centre);
    let win = bingo.first_win(args.cards)?;
    let table = if args.by_call { by_call(&bingo, &win) } else { summary(&bingo, &win) };
    if let Some(folder) = &args.report {
        output.save_report(&page(&bingo, &win)?.to_report(), folder)?;
    }
    output.print(&table)
}
