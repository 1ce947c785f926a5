//! `chutes matrix`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use chutes::{Board, ChainFormat, ChainOptions, MarkovChain};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::board_args::BoardArgs;
use super::failure::{Failure, Result};
use super::output::{CsvArgs, FormatArg, Output, OutputArgs, clean_up_on_interrupt};
use super::range_args::steps;
use super::terminal::{print_notes, to_stdout};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes matrix tiny --explain --fractions    Q, R, N, t and B for a dozen squares
  chutes matrix classic --fundamental --out fundamental.csv
  chutes matrix tiny --power 3                where three turns lead from each square
  chutes matrix classic --out classic.mtx     sparse, for SciPy, MATLAB or `chutes chain`")]
pub(crate) struct Args {
    /// Whose dice and square to use
    #[arg(long, value_name = "N", default_value = "1")]
    player: NonZeroUsize,
    /// Give the fundamental matrix: the turns begun on each column's square, from each row's
    #[arg(long, conflicts_with = "explain")]
    fundamental: bool,
    /// Show the working for a small board: Q, R, N, t and B
    #[arg(long)]
    explain: bool,
    /// Give the matrix of this many turns
    #[arg(long, value_name = "TURNS", value_parser = steps, conflicts_with_all = ["fundamental", "explain"])]
    power: Option<u64>,
    /// Give exact fractions
    #[arg(long)]
    fractions: bool,
    /// Also keep the squares on which no token ever rests, such as the foot of a ladder
    #[arg(long)]
    all_squares: bool,
    #[command(flatten)]
    board: BoardArgs,
    /// How to write the matrix [default: table, or by the extension of --out]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<MatrixFormat>,
    /// Write to this file in place of standard output. A .tra file gets a .lab beside it
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    csv: CsvArgs,
}

/// The formats of every table, and the sparse ones.
#[derive(Clone, Copy, Debug)]
enum MatrixFormat {
    Table(FormatArg),
    Mtx,
    Tra,
    Storm,
}

impl ValueEnum for MatrixFormat {
    fn value_variants<'a>() -> &'a [Self] {
        let tables = FormatArg::value_variants().iter().copied().map(Self::Table);
        tables.chain([Self::Mtx, Self::Tra, Self::Storm]).collect::<Vec<_>>().leak()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Table(format) => return format.to_possible_value(),
            Self::Mtx => ("mtx", "Sparse Matrix Market"),
            Self::Tra => ("tra", "PRISM's explicit transitions"),
            Self::Storm => ("storm", "Explicit transitions as Storm reads them"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let by_extension = args.out.as_deref().and_then(ChainFormat::of_path);
    let format = match (args.format, by_extension) {
        (Some(MatrixFormat::Mtx), _) => return args.write_sparse(ChainFormat::MatrixMarket),
        (Some(MatrixFormat::Tra), _) => return args.write_sparse(ChainFormat::Prism),
        (Some(MatrixFormat::Storm), _) => return args.write_sparse(ChainFormat::Storm),
        (None, Some(sparse)) => return args.write_sparse(sparse),
        (Some(MatrixFormat::Table(format)), _) => Some(format),
        (None, None) => None,
    };
    let output = args.output(format)?;
    let (board, chain) = args.load()?;
    if args.explain {
        output.print(&chain.until_absorbed()?.working()?.table().about(&board))
    } else if args.fundamental {
        let passage = chain.until_absorbed()?;
        output.print(&passage.fundamental_matrix()?.table(&passage).about(&board))
    } else if let Some(turns) = args.power {
        output.print(&chain.power(turns)?.table().about(&board))
    } else {
        output.print(&chain.table()?.about(&board))
    }
}

impl Args {
    fn output(&self, format: Option<FormatArg>) -> Result<Output> {
        OutputArgs { format, out: self.out.clone(), csv: self.csv }.open(&self.board.sources, &[])
    }

    fn load(&self) -> Result<(Board, MarkovChain)> {
        let board = self.board.load()?;
        let options = ChainOptions::seat(self.player.get() - 1);
        let chain =
            board.chain_with(options.all_squares(self.all_squares).exact(self.fractions))?;
        Ok((board, chain))
    }

    fn write_sparse(&self, format: ChainFormat) -> Result<()> {
        if self.fundamental || self.explain || self.fractions || self.power.is_some() {
            return Err(Failure::usage(
                "Matrix Market and .tra files are for the transition matrix in decimals",
                "use CSV or JSON with --fundamental, --explain, --power and --fractions",
            ));
        }
        let (_, chain) = self.load()?;
        print_notes(chain.notes());
        let Some(path) = self.out.as_deref().filter(|path| path.as_os_str() != "-") else {
            return to_stdout(|out| chain.write(format, out));
        };
        clean_up_on_interrupt();
        Ok(chain.save_with(path, format, &self.csv.save_options(&self.board.sources))?)
    }
}
