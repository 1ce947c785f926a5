//! The totals of rewards, and why some have no limit.

use serde_json::{Map, json};

use super::subject::of_chain;
use crate::analysis::chain::passage::Arithmetic;
use crate::analysis::chain::rewards::{RewardColumn, RewardCount, RewardTotals};
use crate::error::Result;
use crate::formats::number;
use crate::formats::table::{Cell, Subject, Table};
use crate::markov::Scalar;
use crate::markov::mix::Mix;
use crate::markov::rewards::{Limit, Totals};
use crate::note::{Note, NoteKind};
use crate::text::{alternatives, counted, listed, quoted};

/// The rows of a table of totals.
enum Starts<T> {
    States(Vec<usize>),
    Cohort(Vec<(usize, T)>),
}

impl<T: Scalar> Starts<T> {
    fn len(&self) -> usize {
        match self {
            Self::States(states) => states.len(),
            Self::Cohort(_) => 1,
        }
    }

    fn name(&self, row: usize, result: &RewardTotals) -> String {
        match self {
            Self::States(states) => result.chain.state_name(states[row]),
            Self::Cohort(_) => "mix".into(),
        }
    }

    fn limit(&self, row: usize, totals: &Totals<T>) -> Limit<T> {
        match self {
            Self::States(states) => totals.from(&[(states[row], T::one())]),
            Self::Cohort(amounts) => totals.from(amounts),
        }
    }
}

impl RewardTotals<'_> {
    /// The column `state` and one for each reward, with a row for each of `from`, or for every
    /// state if that is empty.
    ///
    /// # Errors
    /// `from` names a state that the chain lacks.
    pub fn table(&self, from: &[usize]) -> Result<Table<'_>> {
        let states =
            if from.is_empty() { (0..self.chain.states()).collect() } else { from.to_vec() };
        self.chain.check_states(&states)?;
        Ok(match &self.totals {
            Arithmetic::Float(totals) => self.rows(totals, Starts::States(states), 1.0),
            Arithmetic::Exact(totals) => self.rows(totals, Starts::States(states), 1.0),
        })
    }

    /// The same columns, with the totals of a whole cohort in the one row `mix`.
    ///
    /// # Errors
    /// The mix names a state that the chain lacks.
    pub fn mix_table(&self, mix: &Mix) -> Result<Table<'_>> {
        let (chain, size) = (self.chain, mix.total());
        Ok(match &self.totals {
            Arithmetic::Float(totals) => self.rows(totals, Starts::Cohort(mix.on(chain)?), size),
            Arithmetic::Exact(totals) => self.rows(totals, Starts::Cohort(mix.on(chain)?), size),
        })
    }

    fn rows<'t, T: Scalar>(
        &'t self,
        totals: &'t [Totals<T>],
        starts: Starts<T>,
        size: f64,
    ) -> Table<'t> {
        let (mut notes, mut bound) = (self.notes.clone(), 0.0f64);
        for (column, totals) in self.columns.iter().zip(totals) {
            let error = |row| column.relative_error(&starts.limit(row, totals), size);
            bound = (0..starts.len()).map(error).fold(bound, f64::max);
            notes.extend(self.explanations(column, totals, &starts));
        }
        let columns = ["state"].into_iter().chain(self.columns.iter().map(|column| &*column.name));
        let table = Table::on_demand(columns, starts.len(), move |row| {
            let cell = |totals| match starts.limit(row, totals) {
                Limit::Finite(total, _) => Cell::of(&total),
                other => other.to_f64().into(),
            };
            [starts.name(row, self).into()].into_iter().chain(totals.iter().map(cell)).collect()
        });
        table
            .with_user_columns(1)
            .qualified(bound, &notes)
            .headed(self.subject(), &self.chain.notes)
    }

    fn explanations<T: Scalar>(
        &self,
        column: &RewardColumn,
        totals: &Totals<T>,
        starts: &Starts<T>,
    ) -> Vec<Note> {
        const REASONS: [&str; 4] = [
            "is inf: the chain can enter a closed class that gains for ever",
            "is -inf: the chain can enter a closed class that loses for ever",
            "has no value: some runs gain for ever and others lose, and neither outweighs the other",
            "has no limit: it swings for ever with the period of a closed class",
        ];
        let mut rows = [const { Vec::new() }; 4];
        for row in 0..starts.len() {
            match starts.limit(row, totals) {
                Limit::Finite(..) => {}
                Limit::Rises => rows[0].push(row),
                Limit::Falls => rows[1].push(row),
                Limit::Cancels => rows[2].push(row),
                Limit::Swings => rows[3].push(row),
            }
        }
        let reward = quoted(&column.name);
        let explain = |(rows, reason): (&Vec<usize>, &str)| {
            let from = listed(rows.iter().map(|&row| quoted(&starts.name(row, self))));
            let note = Note::new(
                NoteKind::Explanation,
                format!("the total of {reward} from {from} {reason}"),
            );
            note.suggest("steps", "N").suggest("discount", "RATE")
        };
        let balanced = totals.balanced_class().filter(|_| T::ROUNDOFF > 0.0).map(|state| {
            let state = quoted(&self.chain.state_name(state));
            let text = format!("in the closed class of {state}, the mean of {reward} is 0 to within rounding, and was taken as 0");
            Note::new(NoteKind::Assumed, text).suggest("fractions", "")
        });
        rows.iter()
            .zip(REASONS)
            .filter(|(rows, _)| !rows.is_empty())
            .map(explain)
            .chain(balanced)
            .collect()
    }

    fn subject(&self) -> Subject {
        let (mut subject, options) = (of_chain(self.chain), &self.options);
        let target =
            options.target.as_ref().map(|states| self.chain.names_of(states.iter().copied()));
        let until = target.as_ref().map(|target| format!("until {}", alternatives(target)));
        let over = options.steps.map(|steps| format!("over {}", counted(steps as usize, "step")));
        let span = over.into_iter().chain(until).reduce(|over, until| format!("{over} or {until}"));
        subject.phrases.push(format!("expected totals {}", span.unwrap_or("for ever".into())));
        subject.phrases.push(String::from(match options.count {
            RewardCount::Start => "counted at the start of each step",
            RewardCount::End => "counted at the end of each step",
            RewardCount::Half => "with the half-cycle correction",
        }));
        let discounted = self.columns.iter().filter(|column| column.rate > 0.0);
        let phrase = |column: &RewardColumn| {
            format!("{} discounted by {} a step", column.name, number::exact(column.rate))
        };
        subject.phrases.extend(discounted.map(phrase));
        let rates: Map<_, _> =
            self.columns.iter().map(|column| (column.name.clone(), json!(column.rate))).collect();
        let settings = [
            ("steps", json!(options.steps)),
            ("count", json!(options.count.name())),
            ("discount", rates.into()),
            ("target", json!(target)),
        ];
        subject.settings.extend(settings.map(|(name, value)| (name.to_owned(), value)));
        subject
    }
}
