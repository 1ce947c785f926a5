//! `chutes report`.

use std::path::{Path, PathBuf};

use super::board_args::BoardArgs;
use super::failure::{Failure, Result};
use super::output::{CsvArgs, FormatArg, OutputArgs};
use super::terminal::{print_notes, to_stdout};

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
    let output =
        OutputArgs { format: Some(args.format), out: None, csv: args.csv }.open(inputs, &[])?;
    let report = board.report()?;
    let by_name = || Path::new("reports").join(report.folder_name());
    let folder = args.out.clone().unwrap_or_else(by_name);
    print_notes(&report.save_with(&folder, output.save_options())?);
    if args.format != FormatArg::Table {
        return output.print(&report.table_in(&folder));
    }
    print_notes(report.notes());
    let page = folder.join("index.html").to_string_lossy().replace(char::is_control, "?");
    to_stdout(|out| {
        writeln!(out, "{report}\nOpen {page} in a browser. Its charts and tables are beside it.")
    })
}
