//! `chutes boards`.

use chutes::Board;

use super::failure::Result;
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  chutes boards                          their names and sizes
  chutes check goose                     one of them in full
  chutes init mine.toml --from classic   a copy to edit")]
pub(crate) struct Args {
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&[], &[])?;
    output.print(&Board::builtin_table()?)
}
