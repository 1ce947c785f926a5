//! `chutes fit`.

use std::path::PathBuf;

use chutes::{Fit, FitOptions};

use super::failure::Result;
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "A column is given by its heading, or by its number from 1.

Examples:
  chutes fit paths.txt                        one sequence on each line, as in a > b > c
  chutes fit log.csv --id user --state page --time at --out chain.csv")]
pub(crate) struct Args {
    /// Sequences, a log of visits, or - for standard input
    file: PathBuf,
    /// The column that says whose row it is
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// Read a log, with the state of each visit in this column
    #[arg(long, value_name = "COLUMN")]
    state: Option<String>,
    /// The column that orders the visits: numbers or ISO dates [default: the file's order]
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    /// The column that holds whole sequences, where there are other columns
    #[arg(long, value_name = "COLUMN")]
    sequence: Option<String>,
    /// The column that says how often each sequence was seen
    #[arg(long, value_name = "COLUMN")]
    weight: Option<String>,
    /// Give the probabilities as exact fractions
    #[arg(long)]
    fractions: bool,
    /// Whether the first row holds headings [default: as the file shows]
    #[arg(long, value_name = "yes|no", hide_possible_values = true)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    header: Option<bool>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Leave out broken rows and missing states, with a note
    #[arg(long)]
    ignore: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(std::slice::from_ref(&args.file), &[])?;
    let mut options = FitOptions::new().header(args.header).ignore(args.ignore);
    let mut set = |value: &Option<String>, setter: fn(FitOptions, String) -> FitOptions| {
        options = value.iter().cloned().fold(options.clone(), setter);
    };
    set(&args.id, FitOptions::id);
    set(&args.state, FitOptions::state);
    set(&args.time, FitOptions::time);
    set(&args.sequence, FitOptions::sequence);
    set(&args.weight, FitOptions::weight);
    set(&args.sheet, FitOptions::sheet);
    output.print(&Fit::read(&args.file, &options)?.exact(args.fractions).table())
}
