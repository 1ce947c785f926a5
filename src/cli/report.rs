//! `chutes report`.

use std::path::{Path, PathBuf};

use super::board_args::BoardArgs;
use super::output_args::{Format, OutputArgs, print_notes, to_stdout};
use crate::error::{Error, Result};
use crate::output::files::folder_name;
use crate::output::report::{Study, findings, page, summary_table, write_summary};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes report classic --players 4     then open reports/classic/index.html
  chutes report my-board.csv --seconds-per-turn 10 --out my-report

A report replaces only the files of an earlier report.")]
pub(crate) struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The report's folder [default: reports/<board name>]
    #[arg(long, short, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Table, help_heading = "Output")]
    format: Format,
    /// Write CSV with ; between cells and 0,5 for a half
    #[arg(long, help_heading = "Output")]
    decimal_comma: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if args.out.as_deref() == Some(Path::new("-")) {
        return Err(Error::input("a report is a folder, and cannot go to standard output")
            .fix("give --out the name of a folder"));
    }
    let (board, inputs) = (args.board.load()?, &args.board.sources);
    let by_name = || Path::new("reports").join(folder_name(board.name()));
    let folder = args.out.clone().unwrap_or_else(by_name);
    let study = Study::new(&board)?;
    let findings = findings(&study);
    page(&study, &findings)?.write(&folder, args.decimal_comma, inputs)?;
    if args.format == Format::Table {
        print_notes(board.notes());
        return to_stdout(|out| write_summary(&board, &findings, &folder, out));
    }
    let output =
        OutputArgs { format: Some(args.format), out: None, decimal_comma: args.decimal_comma };
    output.print(&summary_table(&board, &findings, &folder), inputs)
}
