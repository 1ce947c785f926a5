//! A row for each state: what the chance of the target would be without it.

use serde_json::json;

use super::subject::of_passage;
use crate::analysis::chain::passage::Arithmetic;
use crate::analysis::chain::removal::Removal;
use crate::formats::number::percent;
use crate::formats::table::{Cell, Table};
use crate::markov::removal::RemovalEffects;
use crate::markov::{Scalar, complement, members};

impl Removal<'_> {
    /// The columns `state,probability_without,removal_effect`, for each state outside the target.
    pub fn table(&self) -> Table<'_> {
        let mut table = match &self.result {
            Arithmetic::Float(result) => self.rows(result),
            Arithmetic::Exact(result) => self.rows(result),
        };
        let (chain, chance) = (self.question.source, percent(self.probability(), 4));
        table.remarks.push(format!("With every state in place, the chance is {chance}."));
        let (mut subject, start) = (of_passage(self.question), chain.state_name(self.start));
        subject.phrases.push(format!("from {start}"));
        subject.settings.insert("from".into(), json!([start]));
        table.bounded(self.error_bound()).headed(subject, &chain.notes)
    }

    fn rows<'t, T: Scalar>(&'t self, result: &'t RemovalEffects<T>) -> Table<'t> {
        let states: Vec<usize> = members(&complement(&self.question.stopped.target)).collect();
        let columns = ["state", "probability_without", "removal_effect"];
        let mut table = Table::on_demand(columns, states.len(), move |row| {
            let state = states[row];
            let name = self.question.source.state_name(state).into();
            vec![name, Cell::chance(&result.without[state]), Cell::chance(&result.effects[state])]
        });
        table.detail("probability", Cell::chance(&result.probability));
        table
    }
}
