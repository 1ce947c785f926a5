//! The long run, the amounts after some steps, and the matrices of powers and passage times.

use serde_json::json;

use super::matrices::{corner, labelled};
use super::subject;
use crate::analysis::chain::state_matrix::MatrixKind;
use crate::analysis::{Forecast, LongRun, StateMatrix};
use crate::formats::table::{Cell, Subject, Table};
use crate::note::{Note, NoteKind};
use crate::text::grouped;

impl LongRun<'_> {
    /// The columns `state,class,share,mean_return_steps,period`, where a class is named after its
    /// first state. A return time beyond the range of `f64` is left empty.
    pub fn table(&self) -> Table<'_> {
        let chain = self.chain;
        let row = move |state: usize| {
            let (class, period) = self.classes[state];
            let (share, steps) = match (&self.exact, self.mean_return_steps()[state]) {
                (Some(exact), _) => (Cell::of(&exact[state][0]), Cell::of(&exact[state][1])),
                (None, steps) => (
                    Cell::Probability(self.shares()[state]),
                    steps.is_finite().then_some(steps).into(),
                ),
            };
            vec![
                chain.state_name(state).into(),
                chain.state_name(class as usize).into(),
                share,
                if period.is_some() { steps } else { f64::INFINITY.into() },
                period.into(),
            ]
        };
        let columns = ["state", "class", "share", "mean_return_steps", "period"];
        let table = Table::on_demand(columns, chain.states(), row);
        table
            .bounded(self.error_bound())
            .noting(&self.remarks())
            .headed(self.subject(), &chain.notes)
    }

    pub(crate) fn subject(&self) -> Subject {
        subject::of_start(self.chain, Some("in the long run"), self.start.as_ref())
    }

    fn remarks(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.closed_classes > 1 && self.start.is_none() {
            let text = format!(
                "the shares sum to 1 within each of the {} closed classes; the shares of all time depend on the start",
                grouped(self.closed_classes as u64)
            );
            notes.push(Note::from(text).suggest("from", "STATE"));
        }
        if self.longest_period() > 1 {
            notes.push("where the period is above 1, the chain keeps cycling and never settles: the shares are averages over time".into());
        }
        if self.underflows {
            let text = "some shares are above 0 but below the range of f64 (2.2e-308): they show as 0 or with few digits, and a return time beyond that range is left empty";
            notes.push(Note::new(NoteKind::Explanation, text).suggest("fractions", ""));
        }
        notes
    }
}

impl Forecast<'_> {
    /// The column `step`, and then one for each state.
    pub fn table(&self) -> Table<'_> {
        let names: Vec<String> = self.chain.state_names().collect();
        let in_decimals = if self.is_distribution() { Cell::Probability } else { Cell::Number };
        let row = move |row: usize| {
            let step = self.first_step + row as u64;
            let step = i64::try_from(step).map_or(Cell::Fraction(step.to_string()), Cell::Integer);
            let amounts = (0..self.chain.states()).map(|state| match &self.exact {
                Some(exact) => Cell::of(&exact[(row, state)]),
                None => in_decimals(self.amounts()[(row, state)]),
            });
            std::iter::once(step).chain(amounts).collect()
        };
        let columns = std::iter::once(corner("step", &names)).chain(names);
        let mut table = Table::on_demand(columns, self.amounts().nrows(), row).with_user_columns(1);
        table.error_bound = self.error_bound();
        table
            .noting(subject::assumed_start(self.chain, &self.start).as_slice())
            .headed(self.subject(), &self.chain.notes)
    }

    pub(crate) fn subject(&self) -> Subject {
        subject::of_start(self.chain, None, Some(&self.start))
    }
}

impl StateMatrix<'_> {
    /// The column `state`, and then one for each state.
    pub fn table(&self) -> Table<'_> {
        let names: Vec<String> = self.chain.state_names().collect();
        let entry = |from, to| match &self.exact {
            Some(exact) => exact[(from, to)].as_ref().map_or(f64::INFINITY.into(), Cell::of),
            None => self.matrix()[(from, to)].into(),
        };
        let mut table = labelled(names.clone(), &names, entry).about_chain(self.chain);
        table.error_bound = self.error_bound();
        match self.entries {
            MatrixKind::Power(steps) => {
                let caption = format!("The transition matrix to the power {}.", grouped(steps));
                table.remarks.push(caption);
                table.details.insert("power".into(), json!(steps));
            }
            MatrixKind::MeanPassage => table.remarks.push(
                "The mean steps from the row's state to the column's, which are infinite where it can be missed.\nThe diagonal is the mean time to return.".into(),
            ),
        }
        table
    }
}
