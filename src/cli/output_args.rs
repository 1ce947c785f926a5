//! Where a result goes and in which format.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::output::files::write_file;
use crate::output::formats::{lines_printable, write_csv, write_json, write_text};
use crate::output::matrix_tables::Working;
use crate::output::table::Table;
use crate::output::terminal_board::terminal_board;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Rounded and aligned, for people
    Table,
    /// One table with full precision, for spreadsheets
    Csv,
    /// One object with the rules, rows, error bound and notes
    Json,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// How to write the result [default: table, or by the extension of --out]
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// Write to this file in place of standard output
    #[arg(long, short, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write CSV with ; between cells and 0,5 for a half
    #[arg(long)]
    pub decimal_comma: bool,
}

impl OutputArgs {
    /// The format asked for, or else the one that the other options imply.
    pub fn format(&self) -> Result<Format> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        match self.out.as_deref().and_then(extension).as_deref() {
            Some("csv") => Ok(Format::Csv),
            Some("json") => Ok(Format::Json),
            None | Some("txt") => Ok(if self.decimal_comma { Format::Csv } else { Format::Table }),
            Some(other) => Err(Error::input(format!(
                "--out has the extension .{other}, which names no format of this command"
            ))
            .fix("end the name in .csv, .json or .txt, or add --format")),
        }
    }

    /// Writes the table, and its notes to standard error. `inputs` are never overwritten.
    pub fn print(&self, table: &Table, inputs: &[PathBuf]) -> Result<()> {
        let format = self.format()?;
        print_notes(&table.notes);
        deliver(self.out.as_deref(), inputs, |out| match format {
            Format::Table => write_text(table, out),
            Format::Csv => write_csv(table, self.decimal_comma, out),
            Format::Json => write_json(table, out),
        })
    }

    /// As [`print`](Self::print), but people get the working's matrices one by one.
    pub fn print_working(
        &self,
        working: &Working,
        table: &Table,
        inputs: &[PathBuf],
    ) -> Result<()> {
        if self.format()? != Format::Table {
            return self.print(table, inputs);
        }
        print_notes(&table.notes);
        deliver(self.file(), inputs, |out| working.write_text(&table.rules.heading, out))
    }

    /// Whether the result is a table on standard output, beside which other text may stand.
    pub fn is_for_reading(&self) -> bool {
        self.file().is_none() && self.format().is_ok_and(|format| format == Format::Table)
    }

    /// Draws the board below a table in a terminal, where a long table cannot scroll it away.
    pub fn draw_board(&self, board: &Board, values: &[f64], caption: &str) -> Result<()> {
        if !(self.is_for_reading() && io::stdout().is_terminal()) {
            return Ok(());
        }
        let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        to_stdout(|out| write!(out, "\n{}", terminal_board(board, values, caption, !plain)))
    }

    pub fn file(&self) -> Option<&Path> {
        named_file(self.out.as_deref())
    }
}

/// The file that an output option names, where `-` means standard output.
pub(crate) fn named_file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// The extension in lower case.
pub(crate) fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

/// Writes to the file, whole or not at all, or else to standard output.
pub(crate) fn deliver(
    file: Option<&Path>,
    inputs: &[PathBuf],
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match named_file(file) {
        Some(path) => write_file(path, inputs, write),
        None => to_stdout(write),
    }
}

/// Writes to standard output. A closed pipe is not an error.
pub(crate) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print_notes(notes: &[String]) {
    for note in notes {
        to_stderr(&format!("note: {note}"));
    }
}

/// Writes a line to standard error, without the panic of `eprintln!` when that is closed.
pub(crate) fn to_stderr(text: &str) {
    let _ = writeln!(io::stderr(), "{}", lines_printable(text));
}
