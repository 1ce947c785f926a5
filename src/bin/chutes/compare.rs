//! `chutes compare`.

use std::path::PathBuf;

use chutes::design::compare;
use chutes::{Board, BoardBuilder, Penalty};

use super::board_args::BoardArgs;
use super::failure::{Failure, Result};
use super::output::OutputArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  chutes compare classic classic-48 empty --players 4 --chart boards.svg
  chutes compare classic --rules finish=pass --rules 'finish=bounce roll-again=6'

Each BOARD is a game of its own, and the other options apply to them all.")]
#[command(mut_arg("sources", |arg| arg.help("Built-in names or files, each a game of its own [default: classic]")))]
pub(crate) struct Args {
    /// Add each board under these rules, as in 'finish=pass roll-again=6'; repeat it for more sets
    #[arg(long = "rules", value_name = "SETTINGS", allow_hyphen_values = true)]
    rule_sets: Vec<String>,
    /// Save the games' curves, or a dot plot of many games, as a chart (.svg or .png)
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&args.boards.sources, &[&args.chart])?;
    let BoardArgs { sources, rules } = &args.boards;
    let rule_sets: Vec<RuleSet> =
        args.rule_sets.iter().map(|text| RuleSet::parse(text)).collect::<Result<_>>()?;
    let boards = match sources.is_empty() {
        true => vec![args.boards.load()?],
        false => sources.chunks(1).map(|source| rules.load(source)).collect::<Result<_>>()?,
    };
    let mut games = Vec::new();
    for board in &boards {
        games.push(board.clone());
        for rules in &rule_sets {
            games.push(rules.on(board)?);
        }
    }
    let comparison = compare(&games)?;
    if let Some(path) = &args.chart {
        output.save_chart(&comparison.chart(), path)?;
    }
    output.print(&comparison.table())
}

/// The value of one `--rules`.
struct RuleSet {
    label: String,
    settings: BoardBuilder,
}

impl RuleSet {
    /// Reads `finish=pass roll-again=6`, or the same as options: `--finish pass --roll-again 6`.
    fn parse(text: &str) -> Result<Self> {
        let refuse = |why: &str| {
            Failure::usage(
                format!("--rules: {why}"),
                "write it as in --rules 'finish=pass roll-again=6'",
            )
        };
        let mut words = text.split([' ', ';']).filter(|word| !word.is_empty()).peekable();
        let (mut settings, mut labels) = (Board::builder(), Vec::new());
        while let Some(word) = words.next() {
            let (key, value) = (word.split_once('=').or_else(|| Some((word, words.next()?))))
                .ok_or_else(|| refuse(&format!("`{word}` has no value")))?;
            let key = key.trim_start_matches('-');
            // An action has spaces in it, so it runs up to the next `key=` or `--key`.
            let mut value = value.to_owned();
            let has_action =
                key == "events" || (key == "penalty" && value.parse::<Penalty>().is_err());
            let goes_on =
                |word: &&str| has_action && !word.contains('=') && !word.starts_with("--");
            while let Some(word) = words.next_if(goes_on) {
                value = format!("{value} {word}");
            }
            settings =
                settings.set(key, &value).map_err(|error| Failure::in_option("--rules", error))?;
            labels.push(format!("{key}={value}"));
        }
        if labels.is_empty() {
            return Err(refuse("this names no rule"));
        }
        Ok(Self { label: labels.join(" "), settings })
    }

    fn on(&self, board: &Board) -> Result<Board> {
        let named = board.edit().name(&format!("{}, {}", board.name(), self.label));
        let built = named.overridden_by(self.settings.clone()).build();
        built.map_err(|error| Failure::in_option(&format!("--rules '{}'", self.label), error))
    }
}
