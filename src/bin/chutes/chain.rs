//! `chutes chain`.

use std::path::PathBuf;

use super::failure::{Failure, Result};
use super::output::OutputArgs;
use super::terminal::print_notes;
use crate::analysis::study::Study;
use crate::board::limits::MAX_PLAYERS;
use crate::formats::chain::{ChainOptions, Layout, read_chain};
use crate::formats::table::Table;
use crate::markov::Chain;
use crate::report::chain as report;
use crate::tables::board::DEFAULT_MAX_ROUNDS;
use crate::tables::chain::ChainQuestion;
use crate::tables::matrix::Shown;
use chutes::MarkovChain as ChainFile;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes chain walk.csv                       mean steps, and the chance of each closed class
  chutes chain walk.csv --target home         the chance of getting there, and how long it takes
  chutes chain walk.csv --from b --by-step    the distribution of the time
  chutes chain counts.csv --normalize --report my-report")]
#[command(group = clap::ArgGroup::new("view"))]
pub(crate) struct Args {
    /// A matrix, an edge list, a Matrix Market or .tra file, or - for standard input
    file: PathBuf,
    /// Stop at these states or labels, as in A,B [default: any closed class]
    #[arg(long, value_name = "STATES")]
    target: Vec<String>,
    /// Start from these states [default: all; or where one is needed, the label init or else the first]
    #[arg(long, value_name = "STATES")]
    from: Vec<String>,
    /// Race this many tokens, from one state or from one each
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_PLAYERS as i64))]
    #[arg(conflicts_with_all = ["fundamental", "explain", "classes", "fractions"])]
    players: Option<u32>,
    /// Give the distribution, a row for each step, until under 1e-12 is left
    #[arg(long, group = "view", conflicts_with = "fractions")]
    by_step: bool,
    /// The most steps for --by-step [default: 10000]
    #[arg(long, value_name = "N", requires = "by_step", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    max_steps: Option<u32>,
    /// Give the mean, the shortest time, the mode and quantiles from one state
    #[arg(long, group = "view", conflicts_with = "fractions")]
    quantiles: bool,
    /// Give the class of each state
    #[arg(long, group = "view", conflicts_with = "target")]
    classes: bool,
    /// Give the fundamental matrix
    #[arg(long, group = "view")]
    fundamental: bool,
    /// Show the working for a small chain: Q, R, N, t and B
    #[arg(long, group = "view")]
    explain: bool,
    /// Give exact fractions, reading decimals as exact
    #[arg(long)]
    fractions: bool,
    /// Also write a page, charts and tables into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Divide each state's entries by their sum, as for counts
    #[arg(long, help_heading = "Reading the file")]
    normalize: bool,
    /// Where a state's moves are: rows, columns or edges [default: as the file shows]
    #[arg(long, value_name = "LAYOUT", help_heading = "Reading the file")]
    layout: Option<String>,
    /// Whether the first row holds names [default: as the file shows]
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    #[arg(help_heading = "Reading the file")]
    header: Option<bool>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME", help_heading = "Reading the file")]
    sheet: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let options = ChainOptions {
        normalize: args.normalize,
        exact: args.fractions,
        layout: args.layout.as_deref().map(str::parse::<Layout>).transpose()?,
        header: args.header,
        sheet: args.sheet.clone(),
        ignore: false,
    };
    let mut notes = Vec::new();
    let file = read_chain(&args.file, &options, &mut notes);
    // How the file was read may be the cause of an error.
    let notes: Vec<_> = notes.into_iter().map(Into::into).collect();
    file.map_err(Failure::from)
        .and_then(|file| answer(args, &file))
        .inspect_err(|_| print_notes(&notes))
}

fn answer(args: &Args, file: &ChainFile) -> Result<()> {
    let output = args.output.open(&file.inputs, &[&args.report])?;
    if let Some(folder) = &args.report {
        let subject = args.subject(file, &file.chain)?;
        output.save_report(&report::Solved::new(&subject)?.page()?, folder)?;
    }
    let print = |table: Table| output.print(&table);
    if args.classes {
        return print(crate::tables::chain::classes(file));
    }
    if let Some(exact) = &file.exact {
        return args.by_algebra(&args.subject(file, exact)?, print);
    }
    let subject = args.subject(file, &file.chain)?;
    if !(args.by_step || args.quantiles || args.players.is_some()) {
        return args.by_algebra(&subject, print);
    }
    let tokens = subject.tokens()?;
    if args.by_step {
        let rounds =
            tokens.race.rounds(args.max_steps.map_or(DEFAULT_MAX_ROUNDS, |most| most as usize))?;
        return print(tokens.by_step(&rounds));
    }
    let timed = tokens.timed()?;
    print(if args.quantiles { timed.statistics() } else { timed.odds() })
}

impl Args {
    fn subject<'a, T: Shown>(
        &self,
        file: &'a ChainFile,
        chain: &'a Chain<T>,
    ) -> Result<ChainQuestion<'a, T>> {
        let target = states_listed(file, &self.target)?;
        let study = Study::new(chain, Some(&target[..]).filter(|_| !self.target.is_empty()))?;
        Ok(ChainQuestion {
            file,
            study,
            from: states_listed(file, &self.from)?,
            players: self.players.map(|count| count as usize),
        })
    }

    fn by_algebra<T: Shown>(
        &self,
        subject: &ChainQuestion<T>,
        print: impl Fn(Table) -> Result<()>,
    ) -> Result<()> {
        let study = &subject.study;
        if self.explain {
            let working = subject.working()?;
            return print(subject.about(working.table()));
        }
        if self.fundamental {
            let fundamental = study.chain.fundamental(&study.transient)?;
            return print(
                subject.fundamental(&fundamental, T::cross_check(&study.chain, &fundamental)),
            );
        }
        print(subject.states(&T::passage(&study.chain, study.question()?)?)?)
    }
}

/// The states for lists such as `A,B`. A name that has a comma in it is taken whole.
fn states_listed(file: &ChainFile, lists: &[String]) -> Result<Vec<usize>> {
    let in_list = |list: &String| {
        file.states_named(list).or_else(|_| {
            let each: chutes::Result<Vec<Vec<usize>>> =
                list.split(',').map(|word| file.states_named(word)).collect();
            Ok::<_, Failure>(each?.concat())
        })
    };
    Ok(lists.iter().map(in_list).collect::<Result<Vec<_>>>()?.concat())
}
