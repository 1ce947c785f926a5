//! `chutes boards`.

use super::failure::Result;
use super::output::OutputArgs;
use crate::board::Board;
use crate::formats::board::builtin;
use crate::formats::table::Table;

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
    let row = |name| {
        let board = Board::builtin(name)?;
        Ok(vec![
            name.into(),
            board.goal.into(),
            board.jumps.len().into(),
            board.dice[0].to_string().into(),
            board.finish.to_string().into(),
            board.description.into(),
        ])
    };
    let rows = builtin::names().map(row).collect::<Result<_>>()?;
    let columns = ["name", "goal", "jumps", "dice", "finish", "description"];
    output.print(&Table::new(columns, rows))
}
