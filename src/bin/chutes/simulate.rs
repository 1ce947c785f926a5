//! `chutes simulate`.

use std::path::PathBuf;
use std::time::Instant;

use super::board_args::BoardArgs;
use super::failure::Result;
use super::output::{OutputArgs, extension};
use super::terminal::{print_notes, to_stderr};
use crate::analysis::simulation::exact::Exact;
use crate::analysis::simulation::replay::Replay;
use crate::analysis::simulation::tally::Tally;
use crate::analysis::simulation::{self as sim, Plan, Simulator};
use crate::board::Board;
use crate::fraction::parse_fraction;
use crate::report::terminal_board::terminal_board;
use crate::tables::simulation::{self, Simulation};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes simulate classic --players 4 --games 1e7    about 19.27 rounds, as the algebra says
  chutes simulate goose --players 5 --squares        where the games are spent
  chutes simulate tiny --moves --seed 7              one game, move by move

A seed gives the same output on any number of threads and on any processor.")]
pub(crate) struct Args {
    /// How many games to play, as in 5000 or 1e8
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = games)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    /// Chooses the dice's throws
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// How many threads to play on [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[arg(allow_negative_numbers = true)]
    threads: Option<u16>,
    /// When to work out the exact values
    #[arg(long, value_name = "WHEN", value_enum, default_value_t = When::Quick)]
    exact: When,
    /// Give the turns begun on each square in place of the statistics
    #[arg(long)]
    squares: bool,
    /// Save the turns begun on each square as a picture, SVG or PNG
    #[arg(long, value_name = "FILE", value_parser = picture)]
    heatmap: Option<PathBuf>,
    /// Play one game and give it move by move
    #[arg(long, conflicts_with_all = ["games", "threads", "exact", "squares", "heatmap"])]
    moves: bool,
    /// Play without AVX2, as other processors do; the output is the same
    #[arg(long)]
    portable: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum When {
    /// Where that takes a few seconds at most
    Quick,
    /// However long it takes
    Always,
    /// Leave the column empty
    Never,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&args.board.sources, &[&args.heatmap])?;
    let board = args.board.load()?;
    if args.moves {
        let replay = Replay::of(&board, args.seed)?;
        return output.print(&simulation::moves(&board, &replay, args.seed));
    }
    let solved = match args.exact {
        When::Quick => Some(Exact::if_quick(&board, args.squares)),
        When::Always => Some(Exact::of(&board, args.squares)),
        When::Never => None,
    };
    let exact = solved.as_ref().and_then(|solved| solved.as_ref().ok());
    let tally =
        play(args, &board, exact).map_err(|error| simulation::with_exact_answer(error, exact))?;
    let run = Simulation { board: &board, seed: args.seed, tally: &tally, exact };
    let mut table = if args.squares { run.squares() } else { run.statistics() };
    if let Some(Err(refusal)) = &solved {
        table.notes.push(simulation::why_no_exact(refusal, args.exact == When::Always).into());
    }
    output.print(&table)?;
    if args.squares {
        output.draw(|colour| {
            terminal_board(&board, &run.visits(), simulation::VISITS_CAPTION, colour)
        })?;
    }
    args.heatmap.iter().try_for_each(|path| output.save_chart(&run.heat_map(), path))
}

fn play(args: &Args, board: &Board, exact: Option<&Exact>) -> chutes::Result<Tally> {
    exact.map_or(Ok(()), Exact::check_playable)?;
    let plan = Plan {
        games: args.games,
        seed: args.seed,
        threads: args.threads.map_or_else(sim::processors, usize::from),
        count_visits: args.squares || args.heatmap.is_some(),
        allow_avx2: !args.portable,
    };
    let simulator = Simulator::new(board, plan)?;
    print_notes(simulation::forecast(&simulator).map(Into::into).as_slice());
    let began = Instant::now();
    let tally = simulator.run()?;
    to_stderr(&simulation::speed(&simulator, args.games, began.elapsed()));
    Ok(tally)
}

fn games(text: &str) -> std::result::Result<u64, &'static str> {
    parse_fraction(&text.replace('_', ""))
        .filter(|number| number.is_int())
        .and_then(|number| u64::try_from(number.numerator()).ok())
        .filter(|&games| games > 0)
        .ok_or("give a whole number from 1 to 1e19, such as 5000 or 1e8")
}

fn picture(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match extension(&path).as_str() {
        "svg" | "png" => Ok(path),
        _ => Err("end the name in .svg or .png"),
    }
}
