//! `chutes report`.

use std::path::{Path, PathBuf};

use super::board_args::BoardArgs;
use super::failure::{Failure, Result};
use super::output::{CsvArgs, FormatArg, OutputArgs};
use super::terminal::{print_notes, to_stdout};
use crate::report::board::{Study, findings, page, summary_table, write_summary};
use crate::report::page::folder_name;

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
    #[arg(long, value_enum, default_value_t = FormatArg::Table, help_heading = "Output")]
    format: FormatArg,
    #[command(flatten)]
    csv: CsvArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if args.out.as_deref() == Some(Path::new("-")) {
        return Err(Failure::usage(
            "a report is a folder, and cannot go to standard output",
            "give --out the name of a folder",
        ));
    }
    let (board, inputs) = (args.board.load()?, &args.board.sources);
    let by_name = || Path::new("reports").join(folder_name(board.name()));
    let folder = args.out.clone().unwrap_or_else(by_name);
    let study = Study::new(&board)?;
    let findings = findings(&study);
    let output =
        OutputArgs { format: Some(args.format), out: None, csv: args.csv }.open(inputs, &[])?;
    print_notes(&page(&study, &findings)?.save_with(&folder, output.save_options())?);
    let table = summary_table(&board, &findings, &folder);
    if args.format == FormatArg::Table {
        print_notes(table.notes());
        return to_stdout(|out| write_summary(&board, &findings, &folder, out));
    }
    output.print(&table)
}
