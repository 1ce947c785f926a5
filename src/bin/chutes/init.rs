//! `chutes init`.

use std::path::{Path, PathBuf};

use super::board_args::RuleArgs;
use super::failure::{Failure, Result};
use super::output::{clean_up_on_interrupt, extension};
use super::terminal::{print_notes, to_stderr, to_stdout};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  chutes init my-board.toml --from classic --roll-again 6
  chutes odds my-board.toml")]
pub(crate) struct Args {
    /// The file to make, which must not exist yet, or - for standard output
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The built-in board or the files to begin from [default: classic]
    #[arg(long, value_name = "BOARD")]
    from: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let file = &args.file;
    let is_stdout = file == Path::new("-");
    if !is_stdout && file.symlink_metadata().is_ok() {
        return Err(Failure::at(
            file,
            "this already exists, and init does not overwrite",
            "choose another name, or remove the file first",
        ));
    }
    if !matches!(extension(file).as_str(), "toml" | "") {
        return Err(Failure::at(
            file,
            "init writes TOML, and this name says otherwise",
            "end the name in .toml; `chutes check BOARD --out FILE.csv` writes CSV",
        ));
    }
    let mut board = args.rules.load(&args.from)?;
    print_notes(board.note_details());
    if let Some(stem) = file.file_stem().filter(|_| !is_stdout) {
        // The copy is about to become another board.
        board = board.renamed(&stem.to_string_lossy());
    }
    if is_stdout {
        return to_stdout(|out| out.write_all(board.to_toml().as_bytes()));
    }
    clean_up_on_interrupt();
    board.save(file)?;
    to_stderr(&format!("wrote {0}; edit it, then run `chutes check {0}`", file.display()));
    Ok(())
}
