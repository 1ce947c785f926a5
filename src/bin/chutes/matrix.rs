//! `chutes matrix`.

use std::path::PathBuf;

use super::board_args::BoardArgs;
use super::failure::{Failure, Result};
use super::output::{CsvArgs, FormatArg, Output, OutputArgs, extension};
use super::terminal::{print_notes, to_stdout};
use crate::analysis;
use crate::analysis::Transitions;
use crate::board::Board;
use crate::board::turns::Chance;
use crate::formats::chain::write::{write_lab, write_matrix_market, write_tra};
use crate::fraction::Fraction;
use crate::tables::matrix::{self as matrix_tables, Shown, Working};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes matrix tiny --explain --fractions    Q, R, N, t and B for a dozen squares
  chutes matrix classic --fundamental --out fundamental.csv
  chutes matrix classic --out classic.mtx     sparse, for SciPy, MATLAB or `chutes chain`")]
pub(crate) struct Args {
    /// Whose dice and square to use
    #[arg(long, value_name = "N", default_value_t = 1)]
    player: usize,
    /// Give the fundamental matrix: the turns begun on each column's square, from each row's
    #[arg(long, conflicts_with = "explain")]
    fundamental: bool,
    /// Show the working for a small board: Q, R, N, t and B
    #[arg(long)]
    explain: bool,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum MatrixFormat {
    /// Rounded and aligned, for people
    Table,
    /// Every cell with full precision, for spreadsheets
    Csv,
    /// One object with the rules, rows, error bound and notes
    Json,
    /// Sparse Matrix Market
    Mtx,
    /// PRISM's explicit transitions
    Tra,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let board = args.board.load()?;
    let by_extension = match args.out.as_deref().map(extension).as_deref() {
        Some("mtx") => Some(MatrixFormat::Mtx),
        Some("tra") => Some(MatrixFormat::Tra),
        _ => None,
    };
    let format = match args.format.or(by_extension) {
        Some(sparse @ (MatrixFormat::Mtx | MatrixFormat::Tra)) => {
            return args.write_sparse(&board, sparse);
        }
        Some(MatrixFormat::Table) => Some(FormatArg::Table),
        Some(MatrixFormat::Csv) => Some(FormatArg::Csv),
        Some(MatrixFormat::Json) => Some(FormatArg::Json),
        None => None,
    };
    let output = OutputArgs { format, out: args.out.clone(), csv: args.csv }
        .open(&args.board.sources, &[])?;
    if args.fractions {
        args.print::<Fraction>(&board, &output)
    } else {
        args.print::<f64>(&board, &output)
    }
}

impl Args {
    fn transitions<T: Chance>(&self, board: &Board) -> Result<Transitions<T>> {
        Ok(analysis::transitions(board, board.seat_of(self.player)?, self.all_squares)?)
    }

    fn print<T: Chance + Shown>(&self, board: &Board, output: &Output) -> Result<()> {
        let Transitions { chain, names, notes, .. } = self.transitions::<T>(board)?;
        if self.explain {
            let working = Working::new(&chain, &names)?;
            return output.print(&working.table().noting(&notes).about(board));
        }
        let fundamental =
            self.fundamental.then(|| chain.fundamental(&chain.transient())).transpose()?;
        let table = match &fundamental {
            Some(fundamental) => {
                matrix_tables::fundamental(fundamental, &names, T::cross_check(&chain, fundamental))
            }
            None => matrix_tables::transition(&chain, &names)?,
        };
        output.print(&table.noting(&notes).about(board))
    }

    fn write_sparse(&self, board: &Board, format: MatrixFormat) -> Result<()> {
        if self.fundamental || self.explain || self.fractions {
            return Err(Failure::usage(
                "Matrix Market and .tra files are for the transition matrix in decimals",
                "use CSV or JSON with --fundamental, --explain and --fractions",
            ));
        }
        let Transitions { chain, names, initial, notes } = self.transitions::<f64>(board)?;
        print_notes(
            &[board.notes(), &notes].concat().into_iter().map(Into::into).collect::<Vec<_>>(),
        );
        let options = self.csv.save_options(&self.board.sources);
        let write = |out: &mut dyn std::io::Write| match format {
            MatrixFormat::Mtx => write_matrix_market(&chain, &names, out),
            _ => write_tra(&chain, out),
        };
        match self.out.as_deref().filter(|path| path.as_os_str() != "-") {
            Some(path) if format == MatrixFormat::Tra && extension(path) == "tra" => Ok(options
                .write_files(
                    &[
                        (path.into(), &write),
                        (path.with_extension("lab"), &|out| {
                            write_lab(&chain, initial, &[chain.states() - 1], out)
                        }),
                    ],
                    &[],
                )?),
            Some(path) => Ok(options.write_file(path, write)?),
            None => to_stdout(write),
        }
    }
}
