//! `chutes chain`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use chutes::{Cause, Chart, FirstPassage, MarkovChain, Mix, Rewards, Tokens};

use super::chain_file_args::ChainFileArgs;
use super::failure::{Failure, Result};
use super::output::{ChartArgs, Output, OutputArgs, picture_file};
use super::range_args::{step_range, steps};
use super::reward_args::RewardArgs;
use super::round_args::DEFAULT_MAX_ROUNDS;
use super::start_args::{StartArgs, states_listed};
use super::terminal::print_notes;

const UNTIL: &str = "How long until it stops, and where";
const OVER_TIME: &str = "Where it is after some steps, and in the long run";
const MATRICES: &str = "Its structure and matrices";
const OUTPUT: &str = "Output";

/// The options of a chain that is stopped.
const STOPPING: [&str; 2] = ["target", "players"];

#[derive(Debug, clap::Args)]
#[command(
    after_help = "With no question, a chain that ends gives its mean steps and the chance of each end. One that
never ends gives its long run.

Examples:
  chutes chain walk.csv --target home         the chance of getting there, and how long it takes
  chutes chain walk.csv --from b --by-step    the distribution of the time
  chutes chain weather.csv --fractions        the share of days with each weather
  chutes chain plans.csv --mix free=700,paid=300 --after 0..12
  chutes chain counts.csv --normalize --report my-report"
)]
#[command(group = clap::ArgGroup::new("view"))]
pub(crate) struct Args {
    /// A matrix, an edge list, a Matrix Market or .tra file, or - for standard input
    file: PathBuf,
    /// Give exact fractions, reading decimals as exact
    #[arg(long)]
    fractions: bool,
    /// Remove these states first, and scale each row to sum to 1 again
    #[arg(long, value_name = "STATES")]
    drop: Vec<String>,
    #[command(flatten)]
    start: StartArgs,

    /// Stop at these states or labels, as in A,B [default: any closed class]
    #[arg(long, value_name = "STATES", help_heading = UNTIL)]
    target: Vec<String>,
    /// Give the mean, the shortest time, the mode and quantiles from one state
    #[arg(long, group = "view", conflicts_with_all = ["fractions", "mix"], help_heading = UNTIL)]
    quantiles: bool,
    /// Give the distribution, a row for each step, until under 1e-12 is left
    #[arg(long, group = "view", conflicts_with = "mix", help_heading = UNTIL)]
    by_step: bool,
    /// The most steps for --by-step [default: 10000]
    #[arg(long, value_name = "N", requires = "by_step", help_heading = UNTIL)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    max_steps: Option<u32>,
    /// Race this many tokens, from one state or from one each
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000))]
    #[arg(conflicts_with_all = ["fundamental", "explain", "classes", "mix"], help_heading = UNTIL)]
    players: Option<u32>,
    /// Give the chance of the target without each state, and the share of it that this loses
    #[arg(long, group = "view", requires_all = ["target", "from"], help_heading = UNTIL)]
    #[arg(conflicts_with_all = ["players", "mix"])]
    removal: bool,

    /// Give the amount in each state after this many steps, or after each of a range such as 0..20
    #[arg(long, value_name = "STEPS", value_parser = step_range)]
    #[arg(group = "view", conflicts_with_all = STOPPING, help_heading = OVER_TIME)]
    after: Option<RangeInclusive<u64>>,
    /// Give each state's share of the time, return time and period
    #[arg(long, group = "view", conflicts_with_all = STOPPING, help_heading = OVER_TIME)]
    long_run: bool,

    /// Give the class of each state
    #[arg(long, group = "view", conflicts_with = "target", help_heading = MATRICES)]
    classes: bool,
    /// Give the transition matrix of this many steps
    #[arg(long, value_name = "STEPS", value_parser = steps)]
    #[arg(group = "view", conflicts_with_all = STOPPING, help_heading = MATRICES)]
    power: Option<u64>,
    /// Give the mean steps from each state to each other
    #[arg(long, group = "view", conflicts_with_all = STOPPING, help_heading = MATRICES)]
    passage: bool,
    /// Give the fundamental matrix
    #[arg(long, group = "view", help_heading = MATRICES)]
    fundamental: bool,
    /// Show the working for a small chain: Q, R, N, t and B
    #[arg(long, group = "view", help_heading = MATRICES)]
    explain: bool,

    #[command(flatten)]
    earning: RewardArgs,
    #[command(flatten)]
    reading: ChainFileArgs,
    /// Also write a page, charts and tables into this folder
    #[arg(long, value_name = "DIR", help_heading = OUTPUT)]
    report: Option<PathBuf>,
    /// Also draw the states and moves, as .svg, .png or .dot
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    #[arg(value_parser = picture_file(&["svg", "png", "dot"]))]
    diagram: Option<PathBuf>,
    #[command(flatten)]
    chart: ChartArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.check()?;
    // A slip in --out should not cost the reading of a large file.
    let output = args
        .output
        .open(&args.earning.rewards, &[&args.report, &args.diagram, &args.chart.file])?;
    let chain = args.reading.read(&args.file, args.fractions, args.earning.are_in(&args.file))?;
    let output = output.protecting(chain.files());
    // How the file was read may be the cause of an error.
    let notes = chain.notes().to_vec();
    let answer = |(chain, rewards)| args.answer(&chain, rewards, &output);
    args.after_dropping(chain).and_then(answer).inspect_err(|_| print_notes(&notes))
}

impl Args {
    /// Refuses what `clap` cannot.
    fn check(&self) -> Result<()> {
        if self.chart.file.is_some() && (self.removal || !self.earning.rewards.is_empty()) {
            return Err(Failure::usage(
                "--rewards and --removal have no chart",
                "leave out --chart",
            ));
        }
        if !self.target.is_empty() && self.start.is_mix() && self.earning.rewards.is_empty() {
            let message = "--target and --mix go together only with --rewards";
            return Err(Failure::usage(message, "start from one state, with --from"));
        }
        if !self.target.is_empty() && self.start.is_mix() && self.report.is_some() {
            let message = "the report on a target starts from one state, not from --mix";
            return Err(Failure::usage(message, "make the report in a run of its own"));
        }
        if self.fractions && self.players.is_some() && !self.by_step {
            let message = "the odds of a race are not given in fractions";
            return Err(Failure::usage(message, "leave out --fractions, or add --by-step"));
        }
        if (self.power.is_some() || self.passage) && self.start.is_given() && self.report.is_none()
        {
            let message = "--power and --passage give a row for every start";
            return Err(Failure::usage(
                message,
                "leave out --from and --mix, or use --after or --target",
            ));
        }
        Ok(())
    }

    /// The chain and its rewards, which may name a state that is then dropped.
    fn after_dropping(&self, chain: MarkovChain) -> Result<(MarkovChain, Option<Rewards>)> {
        let (rewards, dropped) = (self.earning.read(&chain)?, states_listed(&chain, &self.drop)?);
        let chain = if dropped.is_empty() { chain } else { chain.without(&dropped)? };
        Ok((chain, rewards.map(|rewards| rewards.without(&dropped))))
    }

    fn answer(&self, chain: &MarkovChain, rewards: Option<Rewards>, output: &Output) -> Result<()> {
        if let Some(path) = &self.diagram {
            chain.save_diagram(path, output.save_options())?;
        }
        if let Some(folder) = &self.report {
            let report = match self.target.is_empty() && self.players.is_none() {
                true => chain.report(&self.cohort(chain)?)?,
                false => self.tokens(chain, &self.stopped(chain)?)?.report()?,
            };
            output.save_report(&report, folder)?;
        }
        if let Some(rewards) = rewards {
            let target = states_listed(chain, &self.target)?;
            self.earning.print(chain, &rewards, &target, &self.start, output)
        } else if self.classes {
            self.chart.save(output, || Ok(Chart::state_diagram(chain)))?;
            output.print(&chain.class_table())
        } else if let Some(steps) = self.power {
            let power = chain.power(steps)?;
            self.chart.save(output, || power.chart())?;
            output.print(&power.table())
        } else if self.passage {
            let times = chain.mean_passage()?;
            self.chart.save(output, || times.chart())?;
            output.print(&times.table())
        } else if let Some(steps) = &self.after {
            let forecast = chain.after(&self.cohort(chain)?, steps.clone())?;
            self.chart.save(output, || Ok(forecast.chart()))?;
            output.print(&forecast.table())
        } else if self.long_run {
            self.print_long_run(chain, output)
        } else {
            match self.stopped(chain) {
                Err(error) if error.cause() == Cause::NoTransientState && !self.needs_an_end() => {
                    self.print_long_run(chain, output)
                }
                passage => self.print_stopped(chain, &passage?, output),
            }
        }
    }

    fn print_long_run(&self, chain: &MarkovChain, output: &Output) -> Result<()> {
        let long_run = match self.start.single(chain)? {
            Some(start) => chain.long_run_from(&start)?,
            None => chain.long_run()?,
        };
        self.chart.save(output, || Ok(long_run.chart()))?;
        output.print(&long_run.table())
    }

    fn print_stopped(
        &self,
        chain: &MarkovChain,
        passage: &FirstPassage,
        output: &Output,
    ) -> Result<()> {
        if self.explain {
            let working = passage.working()?;
            self.chart.save(output, || passage.fundamental_matrix()?.chart(passage))?;
            output.print(&working.table())
        } else if self.removal {
            let [from] = self.start.states(chain)?[..] else {
                return Err(Failure::usage(
                    "--removal has one start",
                    "name one state with --from",
                ));
            };
            output.print(&passage.removal(from)?.table())
        } else if self.fundamental {
            let fundamental = passage.fundamental_matrix()?;
            self.chart.save(output, || fundamental.chart(passage))?;
            output.print(&fundamental.table(passage))
        } else if self.by_step {
            let tokens = self.tokens(chain, passage)?;
            self.chart.save(output, || Ok(tokens.length_chart(&tokens.length()?)))?;
            let max = self.max_steps.map_or(DEFAULT_MAX_ROUNDS, |max| max as usize);
            match self.fractions {
                true => output.print(&tokens.exact_distribution(max)?.table(&tokens)),
                false => output.print(&tokens.distribution(max)?.table(&tokens)),
            }
        } else if self.quantiles {
            let tokens = self.tokens(chain, passage)?;
            let length = tokens.length()?;
            self.chart.save(output, || Ok(tokens.length_chart(&length)))?;
            output.print(&length.table(&tokens))
        } else if self.players.is_some() {
            let tokens = self.tokens(chain, passage)?;
            let odds = tokens.odds()?;
            self.chart.save(output, || Ok(tokens.odds_chart(&odds)))?;
            output.print(&odds.table(&tokens))
        } else if self.report.is_none() && self.start.mix(chain)?.is_some() {
            let fix = "add --after STEPS, --long-run, --rewards FILE or --report DIR";
            Err(Failure::usage("--mix needs a question about the cohort", fix))
        } else {
            let absorption = passage.absorption(&self.start.states(chain)?)?;
            self.chart.save(output, || Ok(absorption.chart()))?;
            output.print(&absorption.table())
        }
    }

    /// Whether the question has no meaning for a chain that never ends.
    fn needs_an_end(&self) -> bool {
        self.explain || self.fundamental || self.by_step || self.quantiles || self.players.is_some()
    }

    fn stopped<'a>(&self, chain: &'a MarkovChain) -> chutes::Result<FirstPassage<'a>> {
        match self.target.is_empty() {
            true => chain.until_absorbed(),
            false => chain.until(&states_listed(chain, &self.target)?),
        }
    }

    fn tokens<'a>(&self, chain: &MarkovChain, passage: &'a FirstPassage) -> Result<Tokens<'a>> {
        Ok(passage.tokens(&self.start.states(chain)?, self.players.unwrap_or(1) as usize)?)
    }

    fn cohort(&self, chain: &MarkovChain) -> Result<Mix> {
        Ok(self.start.single(chain)?.unwrap_or_else(|| Mix::initial(chain)))
    }
}
