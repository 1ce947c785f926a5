//! A chain that is not stopped: the charts of its long run and of a cohort, and their report.

use ndarray::Axis;

use crate::analysis::chain::over_time::OverTime;
use crate::analysis::chain::overview::MAX_PICTURED_STATES;
use crate::analysis::{Forecast, LongRun};
use crate::formats::number::bound;
use crate::markov::named::MarkovChain;
use crate::prose::{Prose, strong};
use crate::report::board::words::{amount, chance, left_out, mean};
use crate::report::chart::{Bar, Bars, Chart, Lines, Series, Unit};
use crate::report::page::contents::{Report, Section};
use crate::tables::chain::subject::{self, without_sizes};
use crate::text::{counted, listed};

pub(super) const MAX_BARS: usize = 30;
/// As many as there are colours.
const MAX_BANDS: usize = 7;
/// The busiest states that a sentence names.
const MAX_NAMED_STATES: usize = 5;

pub(super) const TERMS: [(&str, &str); 6] = [
    ("Step", "One move of the chain, from a state to the next. Staying in a state is a step too."),
    (
        "Closed class",
        "States that lead to each other and that the chain never leaves. A single such state is absorbing.",
    ),
    (
        "Long-run share",
        "The part of all steps that the chain spends in a state, if it runs for ever.",
    ),
    ("Mean return time", "The mean number of steps from a state until the chain is there again."),
    ("Period", "The chain can return to a state only after a multiple of this many steps."),
    (
        "Error bound",
        "The most by which rounding can have moved a figure, as a share of that figure.",
    ),
];

impl LongRun<'_> {
    /// A bar for each state's share. Beyond 30 states, only the largest shares have one.
    pub fn chart(&self) -> Chart {
        let mut states = largest_first(&self.shares().to_vec());
        let mut title = "Share of the time in the long run".to_owned();
        if states.len() > MAX_BARS {
            title += &format!(": the {MAX_BARS} largest");
            states.truncate(MAX_BARS);
        } else {
            states.sort_unstable();
        }
        let value_label = match self.start.is_none() && self.closed_classes > 1 {
            true => "Share within the state's closed class",
            false => "Share of all steps",
        };
        let bar = |state| Bar::new(self.chain.state_name(state), self.shares()[state]);
        Chart::new(&Bars {
            title,
            subtitle: without_sizes(self.subject()),
            value_label: value_label.into(),
            unit: Unit::Percent,
            bars: states.into_iter().map(bar).collect(),
            horizontal: true,
            ..Bars::default()
        })
    }
}

impl Forecast<'_> {
    /// A stacked band for each state over the steps, or a bar for each after a single number of
    /// steps. Where states are many, those that never hold much are drawn as one.
    pub fn chart(&self) -> Chart {
        let (label, unit) = match self.is_distribution() {
            true => ("Probability", Unit::Percent),
            false => ("Head count", Unit::default()),
        };
        let subtitle = without_sizes(self.subject());
        if self.amounts().nrows() == 1 {
            let bars = self.bands(MAX_BARS).into_iter();
            return Chart::new(&Bars {
                title: format!("Where the chain is after step {}", self.first_step),
                subtitle,
                value_label: label.into(),
                unit,
                bars: bars.map(|(name, amounts)| Bar::new(name, amounts[0])).collect(),
                horizontal: true,
                ..Bars::default()
            });
        }
        let steps = (0u32..).map(|row| self.first_step as f64 + f64::from(row));
        let band = |(name, amounts)| Series::new(name, steps.clone().zip(amounts));
        Chart::new(&Lines {
            title: "Where the chain is, step by step".into(),
            subtitle,
            x_label: "Step".into(),
            y_label: label.into(),
            y_unit: unit,
            series: self.bands(MAX_BANDS).into_iter().map(band).collect(),
            stacked: true,
            ..Lines::default()
        })
    }

    /// At most `most` names, each with its amount at every step.
    fn bands(&self, most: usize) -> Vec<(String, Vec<f64>)> {
        let amounts = self.amounts();
        let peaks = amounts.fold_axis(Axis(0), 0.0, |peak: &f64, amount| peak.max(*amount));
        let mut own = largest_first(&peaks.to_vec());
        let rest = own.split_off(if own.len() > most { most - 1 } else { own.len() });
        own.sort_unstable();
        let band = |&state: &usize| (self.chain.state_name(state), amounts.column(state).to_vec());
        let others = (!rest.is_empty()).then(|| {
            (
                counted(rest.len(), "other state"),
                amounts.select(Axis(1), &rest).sum_axis(Axis(1)).to_vec(),
            )
        });
        own.iter().map(band).chain(others).collect()
    }
}

/// The indices of `values`, by falling value.
fn largest_first(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    order
}

/// The report on a chain that starts in its closed classes, and so never ends.
pub(crate) fn report(over_time: &OverTime) -> Report {
    let OverTime { chain, start, long_run, .. } = over_time;
    let mut report = Report::new(subject::of_start(chain, Some("in the long run"), Some(start)))
        .described(chain.description.clone().unwrap_or_default())
        .noting(&chain.notes);
    if let Ok(long_run) = long_run {
        report = with_findings(report, long_run);
    }
    sections(over_time).into_iter().for_each(|section| report.add_section(section));
    let moves =
        diagram_section(chain).table("classes", "The class of each state", chain.class_table());
    report.add_section(with_transitions(moves, chain));
    report.add_section(Section::new("The terms on this page").terms(TERMS));
    report
}

pub(super) fn diagram_section(chain: &MarkovChain) -> Section {
    let how_to_read = "An arrow is a move that the chain can make in one step.";
    Section::new("The states and their moves").chart(
        "diagram",
        Chart::state_diagram(chain),
        how_to_read,
    )
}

fn with_findings(mut report: Report, long_run: &LongRun) -> Report {
    let (chain, shares) = (long_run.chain, long_run.shares());
    let mut states = largest_first(&shares.to_vec());
    states.retain(|&state| shares[state] > 0.0);
    let (busiest, steps) = (chain.state_name(states[0]), long_run.mean_return_steps()[states[0]]);
    report = report
        .headline(chance(shares[states[0]]), format!("of the time in {busiest}"))
        .headline(mean(steps), format!("steps on average from {busiest} back to it"));
    let share =
        |&state: &usize| format!("{} in {}", chance(shares[state]), chain.state_name(state));
    let others = states.len().saturating_sub(MAX_NAMED_STATES);
    let rest = (others > 0).then(|| format!("the rest in {}", counted(others, "other state")));
    let spent = listed(states.iter().take(MAX_NAMED_STATES).map(share).chain(rest));
    report.add_finding("shares", format!("The chain never ends. Of its time, it spends {spent}."));
    let returns = Prose::from("From ") + strong(busiest) + ", it is there again after ";
    report.add_finding("returns", returns + strong(amount(steps, "step")) + " on average.");
    if let period @ 2.. = long_run.longest_period() {
        let text = format!(
            "It cycles with a period of {period} and never settles, so the shares are averages over time."
        );
        report.add_finding("period", text);
    }
    if long_run.closed_classes > 1 {
        let text = format!(
            "It has {} closed classes, so another start can give other shares.",
            long_run.closed_classes
        );
        report.add_finding("classes", text);
    }
    let error = bound(long_run.error_bound());
    let text =
        format!("Nothing here is simulated. Every share has a relative error of at most {error}.");
    report.add_finding("accuracy", text);
    report
}

/// The cohort step by step, and the long run.
pub(super) fn sections(over_time: &OverTime) -> [Section; 2] {
    let (steps, end) = (Section::new("Where the chain is over time"), Section::new("The long run"));
    let steps = match &over_time.cohort {
        Ok(cohort) => steps
            .chart("cohort", cohort.chart(), "The height of a band is the amount in its state.")
            .table("cohort", "Each state, step by step", cohort.table()),
        Err(error) => steps.text(left_out("The cohort is", error.message())),
    };
    let end = match &over_time.long_run {
        Ok(long_run) => end
            .chart(
                "long-run",
                long_run.chart(),
                "The shares are of all steps, if nothing stops the chain.",
            )
            .table("long-run", "Shares, return times and periods", long_run.table()),
        Err(error) => end.text(left_out("The long run is", error.message())),
    };
    [steps, end]
}

/// Adds the transition matrix, unless it is too large to read.
pub(super) fn with_transitions(section: Section, chain: &MarkovChain) -> Section {
    match chain.table().ok().filter(|_| chain.states() <= 2 * MAX_PICTURED_STATES) {
        Some(table) => section.table("transition", "The transition matrix", table),
        None => section,
    }
}
