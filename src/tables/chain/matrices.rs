//! Transition and fundamental matrices, and the working that links them.

use ndarray::{ArrayView2, Axis};
use serde_json::json;

use crate::analysis::chain::passage::Arithmetic;
use crate::analysis::{FirstPassage, FundamentalMatrix, Working};
use crate::error::Result;
use crate::formats::number;
use crate::formats::table::{Cell, MatrixName, Table};
use crate::markov::canonical::Canonical;
use crate::markov::fundamental::check_dense_size;
use crate::markov::named::MarkovChain;
use crate::markov::{CrossCheck, Scalar};
use crate::text::grouped;

impl MarkovChain {
    /// The transition matrix in full: the column `state`, and then one for each state.
    ///
    /// # Errors
    /// There are more than 5,000 states.
    pub fn table(&self) -> Result<Table<'_>> {
        check_dense_size(self.states(), "the transition matrix")?;
        let names: Vec<String> = self.state_names().collect();
        let entry = |from, to| match &self.exact {
            Some(exact) => Cell::of(&exact.probability(from, to)),
            None => self.chain.probability(from, to).into(),
        };
        Ok(labelled(names.clone(), &names, entry).about_chain(self))
    }
}

impl FundamentalMatrix {
    /// The column `state`, and then one for each transient state.
    pub fn table(&self, passage: &FirstPassage) -> Table<'_> {
        self.entries(passage.source).about_passage(passage)
    }

    pub(crate) fn entries(&self, chain: &MarkovChain) -> Table<'_> {
        let names = chain.names_of(self.states.iter().copied());
        let entry = |from, to| match &self.exact {
            Some(exact) => exact.get((from, to)).map(Cell::of).into(),
            None => self.matrix.get((from, to)).copied().into(),
        };
        let table = labelled(names.clone(), &names, entry).bounded(self.error_bound);
        with_verdict(table, self.check)
    }
}

impl Working<'_> {
    /// The columns `matrix,row,column,value`. People see the five matrices one by one.
    pub fn table(&self) -> Table<'_> {
        let table = match &self.form {
            Arithmetic::Float(form) => working(self.question.source, form),
            Arithmetic::Exact(form) => working(self.question.source, form),
        };
        with_verdict(table, self.check).about_passage(self.question)
    }
}

/// Each matrix of the working: its symbol, its definition in plain text and LaTeX, and its meaning.
const WORKING: [[&str; 4]; 5] = [
    ["Q", "Q", "Q", "one step from a transient state to another"],
    ["R", "R", "R", "one step from a transient state to an end"],
    [
        "N",
        "N = (I - Q)^-1",
        "N = (I - Q)^{-1}",
        "the expected steps taken from each column's state, starting in the row's",
    ],
    [
        "t",
        "t = N 1",
        r"t = N\mathbf{1}",
        "the expected steps until an end, which are the row sums of N",
    ],
    ["B", "B = N R", "B = NR", "the probability of each end"],
];

fn working<'a, T: Scalar>(chain: &MarkovChain, form: &'a Canonical<T>) -> Table<'a> {
    let (states, ends) =
        (chain.names_of(form.n.states.iter().copied()), chain.names_of(form.ends.iter().copied()));
    let steps = ["steps".to_owned()];
    let parts: [(&[String], ArrayView2<T>); 5] = [
        (&states, form.q.view()),
        (&ends, form.r.view()),
        (&states, form.n.matrix.view()),
        (&steps, form.t.view().insert_axis(Axis(1))),
        (&ends, form.b.view()),
    ];
    let mut rows = Vec::new();
    for ([symbol, ..], (columns, values)) in WORKING.into_iter().zip(&parts) {
        for ((row, column), value) in values.indexed_iter() {
            let place = [symbol, &*states[row], &*columns[column]].map(Cell::from);
            rows.push(place.into_iter().chain([Cell::of(value)]).collect());
        }
    }
    let mut table =
        Table::new(["matrix", "row", "column", "value"], rows).bounded(form.n.error_bound);
    for ([symbol, definition, latex, meaning], (columns, values)) in WORKING.into_iter().zip(parts)
    {
        let mut matrix = labelled(states.clone(), columns, move |i, j| Cell::of(&values[(i, j)]));
        matrix.matrix = Some(MatrixName { symbol, latex, meaning });
        table.parts.push((format!("{definition}: {meaning}"), matrix));
    }
    table.parts_replace_rows = true;
    table
}

/// A matrix with named rows and columns. The corner says `state`, unless a column does.
pub(crate) fn labelled<'a>(
    rows: Vec<String>,
    columns: &[String],
    entry: impl Fn(usize, usize) -> Cell + Send + Sync + 'a,
) -> Table<'a> {
    let width = columns.len();
    let count = rows.len();
    let row = move |row: usize| {
        let entries = (0..width).map(|column| entry(row, column));
        std::iter::once(rows[row].as_str().into()).chain(entries).collect()
    };
    Table::on_demand(std::iter::once(&corner("state", columns)).chain(columns), count, row)
        .with_user_columns(1)
}

/// The name of the column before a user's `columns`: `word`, with underscores if that is taken.
pub(super) fn corner(word: &str, columns: &[String]) -> String {
    let mut corner = word.to_owned();
    while columns.contains(&corner) {
        corner.push('_');
    }
    corner
}

fn with_verdict(mut table: Table, check: Option<CrossCheck>) -> Table {
    let Some(check) = check else { return table };
    let details = json!({
        "method": CrossCheck::METHOD,
        "difference": check.difference(),
        "condition_number": check.condition(),
    });
    table.details.insert("cross_check".into(), details);
    table.with_note(verdict(check))
}

/// How the two routes to the fundamental matrix compare, as a sentence without its capital.
pub(crate) fn verdict(check: CrossCheck) -> String {
    let second = format!(
        "a second route to the fundamental matrix ({} in ndarray-linalg)",
        CrossCheck::METHOD
    );
    match check {
        CrossCheck::Compared { difference, condition } => format!(
            "{second} agrees to {} of its largest entry; the condition number is {}",
            number::bound(difference),
            number::rounded(condition, 1)
        ),
        CrossCheck::TooStiff { condition } => format!(
            "this chain is too stiff for {second}: the condition number is {}; the elimination used here does not depend on it",
            number::rounded(condition, 1)
        ),
        CrossCheck::TooLarge => {
            format!(
                "{second} is taken only up to {} states",
                grouped(CrossCheck::MAX_STATES as u64)
            )
        }
    }
}
