//! `chutes tune`.

use std::path::PathBuf;

use super::board_args::RuleArgs;
use super::failure::{Failure, Result};
use super::save_args::SaveArgs;
use crate::board::Board;
use crate::design::range::Range;
use crate::design::tune::{Effort, Limits, Mean, Target};
use crate::tables::design::tune;

/// In rounds: six decimal places for one player, and two otherwise.
const SOLO_TOLERANCE: f64 = 4.9e-7;
const TOLERANCE: f64 = 4.9e-3;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes tune --players 1 --mean-rounds 66.978705 --count 10     IBM's Ponder This, February 2020
  chutes tune classic --players 4 --minutes 12 --seconds-per-turn 8 --keep 80 --out family.toml
  chutes tune --goal 60 --mean-rounds 15 --ladders 4 --chutes 4 --length 5..25 --max-p90 22

--out FILE.toml saves the whole board. A range is N, A..B, A.. or ..B, with both ends included.")]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub(crate) struct Args {
    /// The board to change as little as possible: a built-in name, files, or - [default: empty]
    #[arg(value_name = "BOARD")]
    sources: Vec<PathBuf>,
    /// The wanted mean number of rounds
    #[arg(long, value_name = "ROUNDS", group = "target", help_heading = "Target")]
    #[arg(value_parser = positive, allow_negative_numbers = true)]
    mean_rounds: Option<f64>,
    /// The wanted mean length in minutes, at the pace of --seconds-per-turn
    #[arg(long, group = "target", help_heading = "Target")]
    #[arg(value_parser = positive, allow_negative_numbers = true)]
    minutes: Option<f64>,
    /// How far the mean may be off, in its own unit [default: six decimals of --mean-rounds for
    /// one player, otherwise two decimals of a round]
    #[arg(long, value_name = "AMOUNT", value_parser = positive, help_heading = "Target")]
    tolerance: Option<f64>,
    /// The round by which 90% of games must be over
    #[arg(long, value_name = "ROUNDS", value_parser = positive, help_heading = "Target")]
    max_p90: Option<f64>,
    /// The same cap in minutes
    #[arg(long, value_name = "MINUTES", value_parser = positive, help_heading = "Target")]
    #[arg(conflicts_with = "max_p90")]
    max_p90_minutes: Option<f64>,
    /// The most jumps in all [default: as many as the board has, or 10 if it has none]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    count: Option<usize>,
    /// The number of ladders, as in 4 or 3..6
    #[arg(long, value_name = "RANGE", help_heading = "Limits")]
    ladders: Option<String>,
    /// The number of chutes
    #[arg(long, value_name = "RANGE", help_heading = "Limits")]
    chutes: Option<String>,
    /// The squares that each jump spans, as in 5..30
    #[arg(long, value_name = "RANGE", help_heading = "Limits")]
    length: Option<String>,
    /// Leave the jumps that begin on these squares as they are, as in 28,80
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', help_heading = "Limits")]
    keep: Vec<u32>,
    /// The same seed gives the same board
    #[arg(long, default_value_t = 1, help_heading = "Search")]
    seed: u64,
    /// Stop after this much work; a unit takes up to about a second
    #[arg(long, value_name = "UNITS", default_value_t = 6.0, help_heading = "Search")]
    #[arg(value_parser = positive)]
    budget: f64,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    save: SaveArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let saver = args.save.open(&args.sources, true)?;
    let empty = [PathBuf::from("empty")];
    let board = args.rules.load(if args.sources.is_empty() { &empty } else { &args.sources })?;
    let board = if args.sources.is_empty() { board.renamed("custom") } else { board };
    let (target, effort) = (args.target(&board)?, Effort { seed: args.seed, budget: args.budget });
    let tuned = board.tune(target, &args.limits()?, effort)?;
    let mut table = tune::table(&tuned, target, effort, board.jumps().is_empty());
    if saver.saves_only_jumps() {
        table.notes.extend(tuned.board.csv_warning());
    }
    // The search was long enough for a file to have appeared.
    args.save.open(&args.sources, true)?.write_with_remarks(&tuned.board, &table)
}

impl Args {
    fn target(&self, board: &Board) -> Result<Target> {
        let players = board.players() as f64;
        let turns = |minutes: f64| {
            let seconds = board.seconds_per_turn.ok_or_else(|| {
                Failure::usage(
                    "a length in minutes needs the pace of play",
                    "add the time of one turn, as in --seconds-per-turn 8",
                )
            })?;
            Ok::<f64, Failure>(minutes * 60.0 / seconds)
        };
        let (mean, tolerance) = match (self.minutes, self.mean_rounds.unwrap_or_default()) {
            (Some(minutes), _) => {
                let tolerance = self.tolerance.map_or(Ok(TOLERANCE * players), turns)?;
                (Mean::Turns(turns(minutes)?), tolerance)
            }
            (None, rounds) => {
                let usual = if board.players() == 1 { SOLO_TOLERANCE } else { TOLERANCE };
                (Mean::Rounds(rounds), self.tolerance.unwrap_or(usual))
            }
        };
        let cap_in_turns = self.max_p90_minutes.map(turns).transpose()?;
        let cap = self.max_p90.or(cap_in_turns.map(|turns| turns / players + 1e-9));
        Ok(Target { mean, tolerance, p90_rounds: cap.map(f64::floor) })
    }

    fn limits(&self) -> Result<Limits> {
        let range = |text: &Option<String>, option: &str| {
            text.as_ref()
                .map_or(Ok(Range::ANY), |text| Range::parse(text, option, Some(Range::ANY)))
        };
        Ok(Limits {
            count: self.count,
            ladders: range(&self.ladders, "--ladders")?,
            chutes: range(&self.chutes, "--chutes")?,
            length: range(&self.length, "--length")?,
            keep: self.keep.clone(),
        })
    }
}

fn positive(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= 1e15);
    number.ok_or("give a number above 0, and at most 1e15")
}
