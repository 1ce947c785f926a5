//! The command line. Each command has a file, which parses, calls and prints.

mod bingo;
mod board_args;
mod boards;
mod chain;
mod check;
mod compare;
mod completions;
mod fair;
mod help;
mod init;
mod instead;
mod jumps;
mod length;
mod links;
mod matrix;
mod odds;
mod output_args;
mod report;
mod round_args;
mod save_args;
mod simulate;
mod squares;
mod sweep;
mod tictactoe;
mod tune;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::{ErrorKind, Result};
use crate::progress;

/// Exact odds and game lengths for Chutes and Ladders and other games of chance
#[derive(Debug, Parser)]
#[command(name = "chutes", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    // In the order of `--help`, whose headings are in `help.rs`.
    Report(report::Args),
    Odds(odds::Args),
    Length(length::Args),
    Squares(squares::Args),
    Matrix(matrix::Args),
    Simulate(simulate::Args),
    Boards(boards::Args),
    Init(init::Args),
    Check(check::Args),
    Jumps(jumps::Args),
    Sweep(sweep::Args),
    Compare(compare::Args),
    Fair(fair::Args),
    Tune(tune::Args),
    Chain(chain::Args),
    Bingo(bingo::Args),
    Tictactoe(tictactoe::Args),
    Links(links::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(&self) -> Result<()> {
        match self {
            Self::Report(args) => report::run(args),
            Self::Odds(args) => odds::run(args),
            Self::Length(args) => length::run(args),
            Self::Squares(args) => squares::run(args),
            Self::Matrix(args) => matrix::run(args),
            Self::Simulate(args) => simulate::run(args),
            Self::Boards(args) => boards::run(args),
            Self::Init(args) => init::run(args),
            Self::Check(args) => check::run(args),
            Self::Jumps(args) => jumps::run(args),
            Self::Sweep(args) => sweep::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Fair(args) => fair::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Chain(args) => chain::run(args),
            Self::Bingo(args) => bingo::run(args),
            Self::Tictactoe(args) => tictactoe::run(args),
            Self::Links(args) => links::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

/// Runs the command that the process was started with. For the `chutes` binary alone.
pub fn run() -> ExitCode {
    let matches = help::grouped(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if std::io::stderr().is_terminal() {
        progress::install(progress_bar);
    }
    let Err(error) = cli.command.run() else { return ExitCode::SUCCESS };
    output_args::to_stderr(&format!("error: {error}"));
    if error.can_be_simulated() {
        output_args::to_stderr(&instead::advice(&Cli::command(), &matches));
    }
    match error.kind() {
        ErrorKind::Input | ErrorKind::Limit => ExitCode::from(2),
        ErrorKind::Numerical | ErrorKind::Io => ExitCode::FAILURE,
    }
}

fn progress_bar(label: &str, total: Option<u64>) -> progress::Gauge {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{msg} {wide_bar} {percent}% ({eta} left)"),
        None => (ProgressBar::no_length(), "{spinner} {msg}: {human_pos} ({elapsed})"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar =
        bar.with_style(style).with_message(label.to_owned()).with_finish(ProgressFinish::AndClear);
    Box::new(move |done| bar.set_position(done))
}
