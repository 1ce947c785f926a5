//! The answers about a user's own chain, as tables and as a report.

pub(crate) mod tokens;

use serde_json::json;

use super::matrix::{self as matrix_tables, Shown, Working};
use crate::analysis::study::Study;
use crate::error::Result;
use crate::formats::table::{Subject, Table};
use crate::markov::fundamental::Fundamental;
use crate::markov::named::MarkovChain as ChainFile;
use crate::markov::passage::Passage;
use crate::markov::{CrossCheck, members};
use crate::text::{alternatives, counted, listed};

/// The table for people lists this many closed classes.
const MAX_LISTED_CLASSES: usize = 20;

/// A chain, and what the user chose to ask of it.
pub(crate) struct ChainQuestion<'a, T: Clone = f64> {
    pub file: &'a ChainFile,
    pub study: Study<'a, T>,
    /// The states to start from. Empty: none was chosen.
    pub from: Vec<usize>,
    pub players: Option<usize>,
}

fn rules(file: &ChainFile) -> Subject {
    let (states, transitions) = (file.chain.states(), file.chain.entries());
    let settings = [
        ("name", json!(file.name)),
        ("states", json!(states)),
        ("transitions", json!(transitions)),
    ];
    Subject::new(
        &file.name,
        [counted(states, "state"), counted(transitions, "transition")],
        settings,
    )
}

/// `state,class,kind`, where a class is named after its first state.
pub(crate) fn classes(file: &ChainFile) -> Table<'_> {
    let mut rows = vec![(0, ""); file.chain.states()];
    for (states, closed) in file.chain.classes() {
        let kind = match (closed, states.len()) {
            (false, _) => "transient",
            (true, 1) => "absorbing",
            (true, _) => "recurrent",
        };
        states.iter().for_each(|&state| rows[state] = (states[0], kind));
    }
    let mut table = Table::on_demand(["state", "class", "kind"], rows.len(), move |state| {
        vec![
            file.state_name(state).into(),
            file.state_name(rows[state].0).into(),
            rows[state].1.into(),
        ]
    });
    table.subject = rules(file);
    table.noting(&file.notes)
}

impl<T: Shown> ChainQuestion<'_, T> {
    pub fn name(&self, state: usize) -> String {
        self.file.state_name(state)
    }

    pub fn names(&self, states: impl IntoIterator<Item = usize>) -> Vec<String> {
        states.into_iter().map(|state| self.name(state)).collect()
    }

    pub fn all_names(&self) -> Vec<String> {
        self.names(0..self.study.chain.states())
    }

    /// Heads the table with the chain and its target, and puts the file's notes before its own.
    pub fn about<'t>(&self, mut table: Table<'t>) -> Table<'t> {
        let mut rules = rules(self.file);
        let target = self.study.is_targeted.then(|| self.names(members(&self.study.target)));
        rules.phrases.push(match &target {
            Some(target) => format!("until {}", alternatives(target)),
            None => "until absorbed".into(),
        });
        rules.settings.insert("target".into(), json!(target));
        table.subject = rules;
        table.notes.splice(0..0, self.file.notes.iter().cloned());
        table
    }

    /// A row for each state: its time, and where it ends.
    pub fn states<'t>(&'t self, passage: &'t Passage<T>) -> Result<Table<'t>> {
        let study = &self.study;
        let states: Vec<usize> = match (self.from.is_empty(), study.is_targeted) {
            (false, _) => self.from.clone(),
            (true, true) => (0..study.chain.states()).collect(),
            (true, false) => study.running().collect(),
        };
        let table = if study.is_targeted {
            self.reaching(passage, states)
        } else {
            self.absorbing(passage, states)?
        };
        Ok(self.about(table.bounded(passage.error_bound)))
    }

    fn reaching<'t>(&'t self, passage: &'t Passage<T>, states: Vec<usize>) -> Table<'t> {
        let underflows = states
            .iter()
            .any(|&state| passage.reach.possible[state] && passage.probability(state).underflows());
        let columns = ["state", "probability", "mean_steps", "mean_steps_if_reached"];
        let mut table = Table::on_demand(columns, states.len(), move |row| {
            let state = states[row];
            let mean = passage.mean(state).map_or(f64::INFINITY.into(), T::cell);
            vec![
                self.name(state).into(),
                passage.probability(state).chance(),
                mean,
                passage.mean_if_reached(state).map(T::cell).into(),
            ]
        });
        table.notes.extend(underflows.then(|| UNDERFLOW.into()));
        table
    }

    fn absorbing<'t>(&'t self, passage: &'t Passage<T>, states: Vec<usize>) -> Result<Table<'t>> {
        let classes = &self.study.classes;
        let sds: Vec<f64> =
            states.iter().map(|&state| T::sd(passage, state)).collect::<Result<_>>()?;
        let by_class = classes.iter().map(|class| format!("p_{}", self.name(class[0])));
        let columns =
            ["state", "mean_steps", "sd_steps"].map(String::from).into_iter().chain(by_class);
        let mut table = Table::on_demand(columns, states.len(), move |row| {
            let state = states[row];
            let time =
                [self.name(state).into(), passage.mean(state).map(T::cell).into(), sds[row].into()];
            time.into_iter()
                .chain(passage.outcomes.iter().map(|outcome| outcome[state].chance()))
                .collect()
        });
        let several = classes.iter().filter(|class| class.len() > 1).take(MAX_LISTED_CLASSES);
        let members_of = |class: &Vec<usize>| self.names(class.iter().copied());
        let explained = several.map(|class| {
            format!(
                "p_{} is for the closed class of {}.",
                self.name(class[0]),
                listed(members_of(class))
            )
        });
        table
            .remarks
            .extend(Some(explained.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty()));
        table.details.insert("closed_classes".into(), classes.iter().map(members_of).collect());
        table.notes.extend(passage.outcome_underflows.then(|| UNDERFLOW.into()));
        Ok(table)
    }

    pub fn fundamental<'t>(
        &self,
        fundamental: &'t Fundamental<T>,
        check: Option<CrossCheck>,
    ) -> Table<'t> {
        self.about(matrix_tables::fundamental(fundamental, &self.all_names(), check))
    }

    pub fn working(&self) -> Result<Working> {
        Working::new(&self.study.chain, &self.all_names())
    }
}

const UNDERFLOW: &str = "some probabilities are above 0 but below the range of f64 (2.2e-308), and show as 0 or with few digits; --fractions gives them exactly";
