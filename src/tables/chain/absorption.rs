//! A row for each state: its class, its time, and where it ends.

use crate::analysis::chain::passage::Arithmetic;
use crate::analysis::{Absorption, FirstPassage, Times};
use crate::formats::table::{Cell, Table};
use crate::markov::Scalar;
use crate::markov::named::MarkovChain;
use crate::markov::passage::Passage;
use crate::markov::stopped::StoppedChain;
use crate::note::{Note, NoteKind};
use crate::text::listed;

/// The table for people spells out this many closed classes.
const MAX_LISTED_CLASSES: usize = 20;

impl MarkovChain {
    /// The columns `state,class,kind`, where a class is named after its first state.
    pub fn class_table(&self) -> Table<'_> {
        let mut rows = vec![(0, ""); self.states()];
        for class in self.classes() {
            let kind = match (class.closed, class.states.len()) {
                (false, _) => "transient",
                (true, 1) => "absorbing",
                (true, _) => "recurrent",
            };
            class.states.iter().for_each(|&state| rows[state] = (class.states[0], kind));
        }
        let row = move |state: usize| {
            let (first, kind) = rows[state];
            vec![self.state_name(state).into(), self.state_name(first).into(), kind.into()]
        };
        Table::on_demand(["state", "class", "kind"], self.states(), row).about_chain(self)
    }
}

impl Times {
    /// The columns `state,probability,mean_steps,sd_steps,mean_steps_if_reached`.
    pub fn table<'a>(&'a self, passage: &'a FirstPassage) -> Table<'a> {
        let chain = passage.source;
        let row = move |state: usize| {
            vec![
                chain.state_name(state).into(),
                Cell::Probability(self.probability[state]),
                self.mean[state].into(),
                self.sd[state].into(),
                self.mean_if_reached[state].into(),
            ]
        };
        let columns = ["state", "probability", "mean_steps", "sd_steps", "mean_steps_if_reached"];
        let lengths =
            [self.probability.len(), self.mean.len(), self.sd.len(), self.mean_if_reached.len()];
        let rows = lengths.into_iter().fold(chain.states(), usize::min);
        Table::on_demand(columns, rows, row).bounded(self.error_bound).about_passage(passage)
    }
}

impl Absorption<'_> {
    /// The columns `state,mean_steps,sd_steps` and `p_CLASS` for each closed class. With a chosen
    /// target they are `state,probability,mean_steps,mean_steps_if_reached`.
    pub fn table(&self) -> Table<'_> {
        let (question, states, sd) = (self.question, &self.states, &self.sd);
        match (&self.passage, &question.exact) {
            (Arithmetic::Exact(passage), Some(exact)) => {
                by_state(question, exact, passage, states, sd)
            }
            (Arithmetic::Exact(passage), None) => {
                by_state(question, &question.stopped, passage, states, sd)
            }
            (Arithmetic::Float(passage), _) => {
                by_state(question, &question.stopped, passage, states, sd)
            }
        }
    }
}

pub(crate) fn by_state<'t, T: Scalar>(
    question: &'t FirstPassage,
    stopped: &StoppedChain<impl Scalar>,
    passage: &'t Passage<T>,
    states: &'t [usize],
    sd: &'t [f64],
) -> Table<'t> {
    let is_tiny =
        |&state: &usize| passage.reach.possible[state] && passage.probability(state).underflows();
    let (table, underflows) = match stopped.is_targeted {
        true => (reaching(question.source, passage, states), states.iter().any(is_tiny)),
        false => (
            absorbing(question.source, &stopped.classes, passage, states, sd),
            passage.outcome_underflows,
        ),
    };
    let table = table.bounded(passage.error_bound).about_passage(question);
    let text = "some probabilities are above 0 but below the range of f64 (2.2e-308), and show as 0 or with few digits";
    table.noting(
        underflows
            .then(|| Note::new(NoteKind::Explanation, text).suggest("fractions", ""))
            .as_slice(),
    )
}

fn reaching<'t, T: Scalar>(
    chain: &'t MarkovChain,
    passage: &'t Passage<T>,
    states: &'t [usize],
) -> Table<'t> {
    let columns = ["state", "probability", "mean_steps", "mean_steps_if_reached"];
    Table::on_demand(columns, states.len(), move |row| {
        let state = states[row];
        vec![
            chain.state_name(state).into(),
            Cell::chance(&passage.probability(state)),
            passage.mean(state).map_or(f64::INFINITY.into(), Cell::of),
            passage.mean_if_reached(state).map(Cell::of).into(),
        ]
    })
}

fn absorbing<'t, T: Scalar>(
    chain: &'t MarkovChain,
    classes: &[Vec<usize>],
    passage: &'t Passage<T>,
    states: &'t [usize],
    sd: &'t [f64],
) -> Table<'t> {
    let ends = chain.names_of(classes.iter().map(|class| class[0]));
    let by_class = ends.iter().map(|end| format!("p_{end}"));
    let columns = ["state", "mean_steps", "sd_steps"].map(String::from).into_iter().chain(by_class);
    let mut table = Table::on_demand(columns, states.len(), move |row| {
        let state = states[row];
        let time = [
            chain.state_name(state).into(),
            passage.mean(state).map(Cell::of).into(),
            sd[row].into(),
        ];
        let ends = passage.outcomes.iter().map(|outcome| Cell::chance(&outcome[state]));
        time.into_iter().chain(ends).collect()
    });
    table.labels.splice(3.., ends.iter().map(|end| format!("ends in {end}")));
    let members = |class: &Vec<usize>| chain.names_of(class.iter().copied());
    let larger = classes.iter().zip(&ends).filter(|(class, _)| class.len() > 1);
    let explained: Vec<String> = larger
        .take(MAX_LISTED_CLASSES)
        .map(|(class, end)| {
            format!("{end} stands for the closed class of {}.", listed(members(class)))
        })
        .collect();
    table.remarks.extend((!explained.is_empty()).then(|| explained.join("\n")));
    table.details.insert("closed_classes".into(), classes.iter().map(members).collect());
    table
}
