//! The output of a command whose result is a board.

use std::path::{Path, PathBuf};

use super::output_args::{OutputArgs, deliver, extension, to_stderr};
use crate::board::Board;
use crate::error::{Error, Origin, Result};
use crate::output::table::Table;

#[derive(Debug, clap::Args)]
pub(crate) struct SaveArgs {
    #[command(flatten)]
    pub output: OutputArgs,
    /// Let --out replace an existing board file, even the one that was read
    #[arg(long, requires = "out", help_heading = "Output")]
    force: bool,
}

impl SaveArgs {
    /// Refuses a bad `--out` before any work is done. Where the table is a list of jumps, it is a
    /// board file in any format.
    pub fn check(&self, table_is_board: bool) -> Result<()> {
        let Some(path) = self.output.file() else {
            return Ok(());
        };
        let origin = Origin::named(&path.to_string_lossy());
        if self.board_file().is_none() {
            let fix = "end the name in .toml for the whole board, or in .csv, .json or .txt";
            self.output.format().map_err(|error| error.fix(fix))?;
        }
        if (table_is_board || self.board_file().is_some()) && path.is_file() && !self.force {
            return Err(Error::input(
                "this file exists, and a board is not overwritten unless asked",
            )
            .at(&origin)
            .fix("add --force, or choose another name"));
        }
        match path.parent().filter(|folder| *folder != Path::new("") && !folder.is_dir()) {
            Some(_) => {
                Err(Error::input("there is no such folder").at(&origin).fix("make it first"))
            }
            None => Ok(()),
        }
    }

    /// The file for the whole board, if `--out` names one.
    pub fn board_file(&self) -> Option<&Path> {
        self.output.out.as_deref().filter(|path| extension(path).as_deref() == Some("toml"))
    }

    /// The inputs that may not be overwritten.
    pub fn protected<'a>(&self, inputs: &'a [PathBuf]) -> &'a [PathBuf] {
        if self.force { &[] } else { inputs }
    }

    /// Saves `board` if that was asked for, and writes `table`. Where its format has no place for
    /// the remarks, they go to standard error.
    pub fn write(&self, board: &Board, table: &Table, inputs: &[PathBuf]) -> Result<()> {
        let inputs = self.protected(inputs);
        let mut output = OutputArgs { out: self.output.out.clone(), ..self.output };
        if let Some(path) = self.board_file() {
            let mut saved = board.clone();
            saved.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
            saved.description = None;
            deliver(Some(path), inputs, |out| out.write_all(saved.to_toml().as_bytes()))?;
            output.out = None;
        }
        output.print(table, inputs)?;
        if !output.is_for_reading() {
            table.remarks.iter().for_each(|remark| to_stderr(remark));
        }
        self.board_file().inspect(|path| to_stderr(&format!("wrote {}", path.display())));
        Ok(())
    }
}
