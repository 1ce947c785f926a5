//! `chutes fair`.

use chutes::design::fair;

use super::board_args::BoardArgs;
use super::failure::Result;
use super::save_args::SaveArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes fair classic --players 4 --within 10
  chutes fair classic --players 4 --out fair.toml      saves the board with those squares")]
pub(crate) struct Args {
    /// Choose among the squares up to this far past the start
    #[arg(long, value_name = "SQUARES", default_value_t = 10)]
    within: u32,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    save: SaveArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let saver = args.save.open(&args.board.sources, false)?;
    let found = fair(&args.board.load()?, args.within)?;
    saver.write_with_remarks(&found.board, &found.table())
}
