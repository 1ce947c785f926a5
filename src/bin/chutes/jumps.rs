//! `chutes jumps`.

use std::path::{Path, PathBuf};

use chutes::design::{event_effects, event_effects_of, jump_effects, jump_effects_of};
use chutes::{Chart, Table};

use super::board_args::BoardArgs;
use super::failure::{Failure, Result};
use super::output::{Output, OutputArgs};

/// What `--events` holds where it is given alone. No argument can have this character.
const ALONE: &str = "\0";

#[derive(Debug, clap::Args)]
#[command(mut_arg("events", |arg| arg.num_args(0..=1).default_missing_value(ALONE).help(
    "Alone, rate the events and missed-turn squares in place of the jumps; with a value, set them, as in '7:back 2'"
)))]
#[command(after_help = "Examples:
  chutes jumps classic --players 1      the ladder from 80 saves 19.77 turns; the chute from 56 helps
  chutes jumps classic --players 4 --chart jumps.svg
  chutes jumps picnic --events          the same for each event and missed-turn square

effect_rounds is the mean number of rounds with the jump, less that without it.")]
pub(crate) struct Args {
    /// Give the effects of only the jumps or events on these squares, as in 28,87
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    only: Vec<u32>,
    /// Leave out the effects, each of which costs a solve of the whole game
    #[arg(long, conflicts_with_all = ["only", "chart"])]
    uses_only: bool,
    /// Save the effects as a bar chart (.svg or .png)
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut board = args.board.clone();
    // In `jumps --events picnic`, what follows the option is the board.
    let is_list = |text: &str| {
        matches!(text, "" | "none") || (text.contains(':') && !Path::new(text).exists())
    };
    let bare = board.take("events", |text| !is_list(text));
    board.sources.splice(..0, bare.iter().filter(|text| *text != ALONE).map(PathBuf::from));
    let output = args.output.open(&board.sources, &[&args.chart])?;
    let board = board.load()?;
    let some = (args.uses_only || !args.only.is_empty()).then_some(&args.only);
    if bare.is_empty() {
        let effects =
            some.map_or_else(|| jump_effects(&board), |only| jump_effects_of(&board, only))?;
        args.show(&output, "jump", &effects.table(), || effects.chart())
    } else {
        let effects =
            some.map_or_else(|| event_effects(&board), |only| event_effects_of(&board, only))?;
        args.show(&output, "event", &effects.table(), || effects.chart())
    }
}

impl Args {
    fn show(
        &self,
        output: &Output,
        noun: &str,
        table: &Table,
        chart: impl Fn() -> Option<Chart>,
    ) -> Result<()> {
        if let Some(path) = &self.chart {
            let message = format!("no {noun} on this board has an effect to chart");
            let chart = chart().ok_or_else(|| Failure::usage(message, "leave out --chart"))?;
            output.save_chart(&chart, path)?;
        }
        output.print(table)
    }
}
