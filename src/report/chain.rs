//! The report on a chain that is stopped at a target.

use crate::analysis::chain::over_time::OverTime;
use crate::analysis::chain::overview::{ChainOverview, Timing};
use crate::formats::number::bound;
use crate::markov::named::MarkovChain;
use crate::prose::{Prose, sentence, strong};
use crate::report::board::words::{amount, chance, left_out, mean, whole};
use crate::report::chain_charts::means_chart;
use crate::report::chain_over_time::{self, MAX_BARS, diagram_section, with_transitions};
use crate::report::page::contents::{Report, Section};
use crate::tables::chain::matrices::verdict;
use crate::tables::chain::{by_state, subject};
use crate::text::{alternatives, listed};

/// The likeliest ends that a sentence names.
const MAX_NAMED_ENDS: usize = 12;

/// Beside those of every chain's report.
const TERMS: [(&str, &str); 4] = [
    ("Absorbed", "The chain has entered a closed class."),
    ("Transient state", "A state that the chain sooner or later leaves for good."),
    ("Standard deviation", "How far the number of steps typically is from its mean."),
    (
        "Fundamental matrix",
        "For each start, the mean number of steps taken from each transient state.",
    ),
];

pub(crate) fn report(overview: &ChainOverview, over_time: &OverTime) -> Report {
    let page = ChainPage { overview, chain: overview.tokens.question.source };
    let mut report = page.headlines(
        Report::new(subject::of_tokens(overview.tokens))
            .described(page.chain.description.clone().unwrap_or_default())
            .noting(&page.chain.notes),
    );
    report.add_finding("time", page.time_finding());
    for (topic, finding) in [("ends", page.ends_finding()), ("quantiles", page.quantile_finding())]
    {
        finding.into_iter().for_each(|finding| report.add_finding(topic, finding));
    }
    let error = bound(overview.error_bound());
    report.add_finding(
        "accuracy",
        format!("Nothing here is simulated. Every mean has a relative error of at most {error}."),
    );
    report.add_section(diagram_section(page.chain));
    let sections = [Some(page.by_state()), Some(page.time()), page.race(), Some(page.matrices())];
    let sections = sections.into_iter().flatten().chain(chain_over_time::sections(over_time));
    sections.for_each(|section| report.add_section(section));
    report.add_section(
        Section::new("The terms on this page")
            .terms(chain_over_time::TERMS.into_iter().chain(TERMS)),
    );
    report
}

struct ChainPage<'a> {
    overview: &'a ChainOverview<'a>,
    chain: &'a MarkovChain,
}

impl ChainPage<'_> {
    fn start(&self) -> usize {
        self.overview.tokens.starts[0]
    }

    fn is_targeted(&self) -> bool {
        self.overview.tokens.question.stopped.is_targeted
    }

    fn timing(&self) -> Option<&Timing> {
        self.overview.timing.as_ref().ok()
    }

    /// The closed classes that the start can end in, the likeliest first.
    fn ends(&self) -> Vec<(String, f64)> {
        let classes = &self.overview.tokens.question.stopped.classes;
        let name = |class: &Vec<usize>| match class[..] {
            [only] => self.chain.state_name(only),
            _ => format!("the class of {}", self.chain.state_name(class[0])),
        };
        let chances = self.overview.passage.outcomes.iter().map(|by_state| by_state[self.start()]);
        let mut ends: Vec<_> =
            classes.iter().zip(chances).filter(|(_, chance)| *chance > 0.0).collect();
        ends.sort_by(|a, b| b.1.total_cmp(&a.1));
        ends.into_iter().map(|(class, chance)| (name(class), chance)).collect()
    }

    fn headlines(&self, mut report: Report) -> Report {
        let (passage, start) = (&self.overview.passage, self.start());
        if let Some(&steps) = passage.mean_if_reached(start) {
            let given = if passage.mean(start).is_some() { "" } else { ", if it arrives" };
            let from = self.chain.state_name(start);
            report = report.headline(mean(steps), format!("steps on average from {from}{given}"));
        }
        if let Some((end, probability)) = self.ends().first() {
            report = report.headline(chance(*probability), format!("end in {end}"));
        } else {
            report = report.headline(chance(passage.probability(start)), "reach the target");
        }
        let length = self.timing().map(|timing| &timing.length);
        for (share, step) in
            length.into_iter().flat_map(|l| [("half", l.median_rounds), ("90%", l.p90_rounds)])
        {
            if step.is_finite() {
                report = report
                    .headline(whole(step), format!("steps, and {share} of all runs are over"));
            }
        }
        report
    }

    fn time_finding(&self) -> Prose {
        let (passage, start) = (&self.overview.passage, self.start());
        let arrives = if self.is_targeted() { "reaches the target" } else { "is absorbed" };
        let from = Prose::from("From ") + strong(self.chain.state_name(start)) + ", the chain ";
        match (passage.mean(start), passage.mean_if_reached(start)) {
            (Some(&steps), _) => {
                let spread = format!(
                    " on average, with a standard deviation of {}.",
                    mean(passage.sd(start))
                );
                from + format!("{arrives} after ") + strong(amount(steps, "step")) + spread
            }
            (None, Some(&steps)) => {
                let sure = from
                    + format!("{arrives} with a chance of ")
                    + strong(chance(passage.probability(start)));
                sure + ". When it does, that takes "
                    + strong(amount(steps, "step"))
                    + " on average."
            }
            (None, None) => from + strong("never") + format!(" {arrives}."),
        }
    }

    fn ends_finding(&self) -> Option<Prose> {
        let ends = self.ends();
        let others = ends.len().saturating_sub(MAX_NAMED_ENDS);
        let named =
            ends.iter().take(MAX_NAMED_ENDS).map(|(end, p)| format!("in {end} ({})", chance(*p)));
        let rest = (others > 0).then(|| format!("in one of {others} more"));
        (!ends.is_empty()).then(|| format!("It ends {}.", alternatives(named.chain(rest))).into())
    }

    fn quantile_finding(&self) -> Option<Prose> {
        let length = &self.timing()?.length;
        let who = if self.overview.tokens.starts.len() > 1 { "races" } else { "runs" };
        let quantiles =
            [(50, length.median_rounds), (90, length.p90_rounds), (99, length.p99_rounds)];
        let reached = quantiles.into_iter().filter(|(_, step)| step.is_finite());
        let shares =
            listed(reached.map(|(share, step)| format!("{share}% by step {}", whole(step))));
        (!shares.is_empty()).then(|| format!("Of all {who}, these are over: {shares}.").into())
    }

    fn by_state(&self) -> Section {
        let ChainOverview { tokens, states, passage, sd, .. } = self.overview;
        let (question, stopped) = (tokens.question, &tokens.question.stopped);
        let mut section = Section::new("From each state");
        if (2..=MAX_BARS).contains(&stopped.transient_states().count()) {
            let chart = means_chart(question, passage, &Vec::from_iter(stopped.transient_states()));
            section = section.chart("means", chart, "Each bar is a state to start from.");
        }
        section
            .table(
                "states",
                "The figures for each state",
                by_state(question, stopped, passage, states, sd),
            )
            .table("classes", "The class of each state", self.chain.class_table())
    }

    fn time(&self) -> Section {
        let (section, tokens) = (Section::new("How long it takes"), self.overview.tokens);
        let Timing { length, steps, others, .. } = match &self.overview.timing {
            Ok(timing) => timing,
            Err(error) => return section.text(left_out("The curves are", error.message())),
        };
        let name = tokens.curve_name();
        let how_to_read = format!(
            "Above, the chance of stopping on each step; below, by that step. The marks are for: {name}."
        );
        section
            .chart("first-passage", tokens.curves(length, others), how_to_read)
            .table("time", "The time in figures", length.table(tokens).with_idle(&["error_bound"]))
            .table("steps", "Step by step", steps.table(tokens))
    }

    fn race(&self) -> Option<Section> {
        let Timing { odds, .. } = self.timing().filter(|timing| timing.odds.win.len() > 1)?;
        let chart = self.overview.tokens.odds_chart(odds);
        let how_to_read = "The tokens step in the order of their seats.";
        let section = Section::new("Who is first").chart("odds", chart, how_to_read);
        Some(section.table("odds", "The odds", odds.table(self.overview.tokens)))
    }

    fn matrices(&self) -> Section {
        let mut section = Section::new("Where the time is spent");
        let fundamental = match &self.overview.fundamental {
            Ok(fundamental) => fundamental,
            Err(error) => {
                return section.text(left_out("The fundamental matrix is", error.message()));
            }
        };
        let how_to_read = "From each row's state, the steps taken from each column's. A row adds up to the mean time until the chain leaves these states.";
        if let Ok(chart) = fundamental.chart(self.overview.tokens.question) {
            section = section.chart("heatmap", chart, how_to_read);
        }
        if let Some(check) = fundamental.check {
            section = section.text(sentence(&verdict(check)));
        }
        let section =
            section.table("fundamental", "The fundamental matrix", fundamental.entries(self.chain));
        with_transitions(section, self.chain)
    }
}
