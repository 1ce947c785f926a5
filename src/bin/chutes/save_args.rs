//! The output of a command whose result is a board.

use std::path::{Path, PathBuf};

use chutes::{Board, Format, SaveOptions, Table};

use super::failure::{Failure, Result};
use super::output::{Output, OutputArgs, extension};
use super::terminal::to_stderr;

#[derive(Debug, clap::Args)]
pub(crate) struct SaveArgs {
    #[command(flatten)]
    pub output: OutputArgs,
    /// Let --out replace an existing board file, even the one that was read
    #[arg(long, requires = "out", help_heading = "Output")]
    force: bool,
}

impl SaveArgs {
    /// Checks the options before any work is done. Where the table is a list of jumps, it is a
    /// board file in any format.
    pub fn open(&self, inputs: &[PathBuf], table_is_board: bool) -> Result<BoardOutput> {
        let file = self.output.file();
        let board_file = file.filter(|path| extension(path) == "toml").map(PathBuf::from);
        let saves_board = table_is_board || board_file.is_some();
        let mut table = self.output.clone();
        table.out.take_if(|_| board_file.is_some());
        let protected = if self.force && saves_board { &[] } else { inputs };
        let table = table.open(protected, &[]).map_err(|failure| match failure {
            Failure::Usage { message, .. } => Failure::usage(
                message,
                "end the name in .toml for the whole board, or in .csv, .json, .txt, .md, .tex or .xlsx",
            ),
            other => other,
        })?;
        if let Some(path) = file {
            if saves_board && path.is_file() && !self.force {
                let why = "this file exists, and a board is not overwritten unless asked";
                return Err(Failure::at(path, why, "add --force, or choose another name"));
            }
            if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
                return Err(Failure::at(path, "there is no such folder", "make it first"));
            }
        }
        let replaces_input =
            file.is_some_and(|path| SaveOptions::new().protect(inputs).protects(path));
        Ok(BoardOutput { table, board_file, replaces_input })
    }
}

/// The checked destination of a board and its table.
pub(crate) struct BoardOutput {
    table: Output,
    board_file: Option<PathBuf>,
    replaces_input: bool,
}

impl BoardOutput {
    /// The file for the whole board, if `--out` names one.
    pub fn board_file(&self) -> Option<&Path> {
        self.board_file.as_deref()
    }

    /// Whether the board leaves as CSV or a workbook, which hold no rules.
    pub fn saves_only_jumps(&self) -> bool {
        self.board_file.is_none() && matches!(self.table.format, Format::Csv | Format::Xlsx)
    }

    /// Saves the whole board, if `--out` asks for that.
    pub fn save_board(&self, board: &Board) -> Result<()> {
        let Some(path) = self.board_file() else { return Ok(()) };
        board.save_with(path, self.table.save_options())?;
        to_stderr(&format!("wrote {}", path.display()));
        Ok(())
    }

    /// As [`write`](Self::write). Where the format has no place for the table's remarks, they go
    /// to standard error.
    pub fn write_with_remarks(&self, board: &Board, table: &Table) -> Result<()> {
        self.write(board, table)?;
        if !self.table.is_for_reading() {
            table.remarks().iter().for_each(|remark| to_stderr(remark));
        }
        Ok(())
    }

    /// Saves `board` if that was asked for, and writes `table`.
    pub fn write(&self, board: &Board, table: &Table) -> Result<()> {
        let keeps_board = match self.table.format {
            Format::Csv => board.csv_warning().is_none(),
            format => format == Format::Json,
        };
        if let Some(path) =
            self.table.file.as_deref().filter(|_| self.replaces_input && !keeps_board)
        {
            let why =
                "this file holds the board, and the table that would replace it holds only a part";
            return Err(Failure::at(
                path,
                why,
                "choose another name; one that ends in .toml keeps the whole board",
            ));
        }
        self.save_board(board)?;
        self.table.print(table)
    }
}
