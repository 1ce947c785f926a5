//! The illustrated report on a user's chain.

use crate::error::{Error, Result};
use crate::formats::number::{bound, percent};
use crate::formats::table::Table;
use crate::markov::fundamental::Fundamental;
use crate::markov::members;
use crate::markov::passage::Passage;
use crate::race::Rounds;
use crate::report::board::curves::{Curve, first_passage};
use crate::report::board::words::{amount, chance, left_out, mean, sentence, whole};
use crate::report::chart::{Bar, Bars, Chart, Grid, Marker, Unit};
use crate::report::page::{Page, Section, literal};
use crate::tables::board::DEFAULT_MAX_ROUNDS;
use crate::tables::chain::ChainQuestion;
use crate::tables::chain::tokens::Timed;
use crate::tables::matrix::{self as matrix_tables, verdict};
use crate::text::{counted, grouped, listed};

/// More cells than these squared cannot be told apart in a picture.
const MAX_PICTURED_STATES: usize = 600;
/// Other starts are drawn beside the main one if there are no more than these.
const MAX_CURVES: usize = 6;
const MAX_BARS: usize = 30;

/// Everything that the report shows. A part that is refused leaves the rest standing.
pub(crate) struct Solved<'a> {
    subject: &'a ChainQuestion<'a>,
    passage: Passage<f64>,
    start: usize,
    /// The chosen start or race first, and its early steps.
    times: Result<(Vec<Timed<'a>>, Rounds)>,
    fundamental: Result<Fundamental>,
}

impl<'a> Solved<'a> {
    pub fn new(subject: &'a ChainQuestion<'a>) -> Result<Self> {
        let study = &subject.study;
        let tokens = subject.tokens()?;
        let (start, is_race) = (tokens.starts[0], tokens.starts.len() > 1);
        let passage = study.chain.passage(study.question()?)?;
        let running: Vec<usize> = study.running().take(MAX_PICTURED_STATES + 1).collect();
        let others = running.iter().filter(|&&state| {
            running.len() <= MAX_CURVES
                && !is_race
                && state != start
                && passage.reach.possible[state]
        });
        let times = tokens.race.rounds(DEFAULT_MAX_ROUNDS).and_then(|rounds| {
            let alone = others.map(|&state| subject.tokens_on(vec![state], Vec::new())?.timed());
            Ok((std::iter::once(tokens.timed()).chain(alone).collect::<Result<_>>()?, rounds))
        });
        let fundamental = match running.len() {
            1..=MAX_PICTURED_STATES => study.chain.fundamental(&study.transient),
            _ => Err(Error::limit(format!(
                "a report has it for 1 to {MAX_PICTURED_STATES} transient states; --fundamental goes further"
            ))),
        };
        Ok(Self { subject, passage, start, times, fundamental })
    }

    pub fn page(&self) -> Result<Page<'_>> {
        let states = self.subject.states(&self.passage)?;
        let heading = states.subject.phrases.join("; ");
        let mut page = Page::new(&self.subject.file.name, heading);
        page.notes = states.notes.iter().map(|note| sentence(&note.to_string())).collect();
        page.findings = self.findings();
        page.sections.extend([self.by_state(states), self.time()]);
        page.sections.extend(self.race());
        page.sections.push(self.matrices());
        Ok(page)
    }

    fn name(&self, state: usize) -> String {
        literal(&self.subject.name(state))
    }

    fn findings(&self) -> Vec<String> {
        let (study, passage, start) = (&self.subject.study, &self.passage, self.start);
        let arrives = if study.is_targeted { "reaches the target" } else { "is absorbed" };
        let from = format!("From **{}**, the chain", self.name(start));
        let mut findings = vec![match (passage.mean(start), passage.mean_if_reached(start)) {
            (Some(&steps), _) => format!(
                "{from} {arrives} after **{}** on average, with a standard deviation of {}.",
                amount(steps, "step"),
                mean(passage.sd(start))
            ),
            (None, Some(&steps)) => format!(
                "{from} {arrives} with a chance of **{}**. When it does, that takes **{}** on average.",
                chance(passage.probability(start)),
                amount(steps, "step")
            ),
            (None, None) => format!("{from} **never** {arrives}."),
        }];
        let mut ends: Vec<_> = study
            .classes
            .iter()
            .zip(&passage.outcomes)
            .map(|(class, by_state)| (class, by_state[start]))
            .collect();
        ends.retain(|&(_, probability)| probability > 0.0);
        ends.sort_by(|a, b| b.1.total_cmp(&a.1));
        let end = |&(class, probability): &(&Vec<usize>, f64)| {
            let kind = if class.len() > 1 { "the class of " } else { "" };
            format!("in {kind}**{}** ({})", self.name(class[0]), chance(probability))
        };
        findings.extend((!ends.is_empty()).then(|| {
            format!("It ends {}.", listed(ends.iter().map(end)).replace(") and ", ") or "))
        }));
        if let Ok((times, _)) = &self.times {
            let who = if times[0].tokens.starts.len() > 1 { "races" } else { "runs" };
            let reached = [50, 90, 99]
                .iter()
                .zip(&times[0].outcome.quantiles)
                .filter(|(_, step)| step.is_finite());
            let shares = listed(
                reached.map(|(share, &step)| format!("{share}% by step **{}**", whole(step))),
            );
            findings.extend(
                (!shares.is_empty()).then(|| format!("Of all {who}, these are over: {shares}.")),
            );
        }
        findings.push(format!(
            "Nothing here is simulated. Every mean has a relative error of at most {}.",
            bound(passage.error_bound)
        ));
        findings
    }

    fn by_state<'t>(&'t self, states: Table<'t>) -> Section<'t> {
        let study = &self.subject.study;
        let mut section = Section::new("From each state");
        if (2..=MAX_BARS).contains(&study.running().count()) {
            let bar = |state| match self.passage.mean_if_reached(state) {
                Some(&steps) => Bar::new(self.subject.name(state), steps),
                None => Bar::new(self.subject.name(state), f64::NAN).with_text("never"),
            };
            let title = if study.is_targeted {
                "Steps to the target, given that it is reached"
            } else {
                "Steps until absorbed"
            };
            let bars = Bars {
                title: title.into(),
                value_label: "Mean steps".into(),
                bars: study.running().map(bar).collect(),
                horizontal: true,
                ..Bars::default()
            };
            section =
                section.chart("means", Chart::new(&bars), "Each bar is a state to start from.");
        }
        section.table("states", "The figures for each state", states).table(
            "classes",
            "The class of each state",
            crate::tables::chain::classes(self.subject.file),
        )
    }

    fn time(&self) -> Section<'_> {
        let section = Section::new("How long it takes");
        let (times, rounds) = match &self.times {
            Ok(found) => found,
            Err(error) => return section.text(left_out("The curves are", error.message())),
        };
        let curve = |timed: &'_ Timed| match timed.tokens.starts[..] {
            [only] => format!("From {}", self.subject.name(only)),
            ref several => format!("The first of {}", counted(several.len(), "player")),
        };
        let curves: Vec<Curve> = times
            .iter()
            .map(|timed| Curve { name: curve(timed), samples: &timed.outcome.samples })
            .collect();
        let main = &times[0];
        let average = main
            .outcome
            .rounds
            .filter(|_| main.outcome.surely_ends)
            .map(|steps| Marker::new("mean", steps.mean));
        let markers: Vec<Marker> =
            average.into_iter().chain([Marker::new("median", main.outcome.quantiles[0])]).collect();
        let how_to_read = format!(
            "Above, the chance of stopping on each step; below, by that step. The marks are for: {}.",
            curves[0].name
        );
        section
            .chart(
                "first-passage",
                first_passage(&curves, &markers, "the run", "step"),
                literal(&how_to_read),
            )
            .table("time", "The time in figures", main.statistics())
            .table("steps", "Step by step", main.tokens.by_step(rounds))
    }

    fn race(&self) -> Option<Section<'_>> {
        let race = self
            .times
            .as_ref()
            .ok()
            .map(|(times, _)| &times[0])
            .filter(|timed| timed.tokens.starts.len() > 1)?;
        let fair = race.outcome.finish_probability() / race.outcome.wins.len() as f64;
        let bars = Bars {
            title: "Chance of winning, by seat".into(),
            category_label: "Seat".into(),
            unit: Unit::Percent,
            bars: race
                .outcome
                .wins
                .iter()
                .zip(1..)
                .map(|(&win, seat): (_, u32)| Bar::new(seat.to_string(), win))
                .collect(),
            reference: Some((format!("Fair share, {}", percent(fair, 1)), fair)),
            ..Bars::default()
        };
        let section = Section::new("Who is first").chart(
            "odds",
            Chart::new(&bars),
            "The tokens step in the order of their seats.",
        );
        Some(section.table("odds", "The odds", race.odds()))
    }

    fn matrices(&self) -> Section<'_> {
        let section = Section::new("Where the time is spent");
        let fundamental = match &self.fundamental {
            Ok(fundamental) => fundamental,
            Err(error) => {
                return section.text(left_out("The fundamental matrix is", error.message()));
            }
        };
        let chain = &self.subject.study.chain;
        let names = self.subject.names(members(&self.subject.study.transient));
        let grid = Grid {
            title: "The fundamental matrix".into(),
            subtitle: format!(
                "From each row's state, the steps taken from each column's ({} transient)",
                grouped(names.len() as u64)
            ),
            value_label: "Expected steps".into(),
            rows: names.clone(),
            columns: names,
            values: fundamental.matrix.iter().copied().collect(),
            ..Grid::default()
        };
        let check = chain.cross_check(fundamental);
        let section = section
            .chart(
                "heatmap",
                Chart::new(&grid),
                "A row adds up to the mean time until the chain leaves these states.",
            )
            .text(sentence(&verdict(check)))
            .table(
                "fundamental",
                "The fundamental matrix",
                self.subject.fundamental(fundamental, Some(check)),
            );
        let is_small = chain.states() <= 2 * MAX_PICTURED_STATES;
        match is_small
            .then(|| matrix_tables::transition(&self.subject.file.chain, &self.subject.all_names()))
        {
            Some(Ok(table)) => section.table("transition", "The transition matrix", table),
            _ => section,
        }
    }
}
