//! `chutes init`.

use std::path::{Path, PathBuf};

use super::board_args::RuleArgs;
use super::output_args::{deliver, extension, print_notes, to_stderr};
use crate::error::{Error, Origin, Result};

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
    let origin = Origin::named(&file.to_string_lossy());
    let is_stdout = file == Path::new("-");
    if !is_stdout && file.symlink_metadata().is_ok() {
        return Err(Error::input("this already exists, and init does not overwrite")
            .at(&origin)
            .fix("choose another name, or remove the file first"));
    }
    if extension(file).is_some_and(|extension| extension != "toml") {
        return Err(Error::input("init writes TOML, and this name says otherwise")
            .at(&origin)
            .fix("end the name in .toml; `chutes check BOARD --out FILE.csv` writes CSV"));
    }
    let mut board = args.rules.load(&args.from)?;
    print_notes(board.notes());
    if let Some(stem) = file.file_stem().filter(|_| !is_stdout) {
        // The copy is about to become another board.
        (board.name, board.description) = (stem.to_string_lossy().into(), None);
    }
    deliver(Some(file), &args.from, |out| out.write_all(board.to_toml().as_bytes()))?;
    if !is_stdout {
        to_stderr(&format!("wrote {origin}; edit it, then run `chutes check {origin}`"));
    }
    Ok(())
}
