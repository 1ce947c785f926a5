//! Transition and fundamental matrices as tables, and the working that links them.

use ndarray::Array2;
use serde_json::json;

use crate::error::{Error, Result};
use crate::formats::number;
use crate::formats::table::{Cell, Table};
use crate::fraction::Fraction;
use crate::markov::fundamental::{Fundamental, check_dense_size};
use crate::markov::passage::{Passage, Question};
use crate::markov::{Chain, CrossCheck, Scalar, members};
use crate::text::grouped;

/// The working is for reading, and wider matrices cannot be read.
const MAX_EXPLAINED_STATES: usize = 120;

/// A kind of number that a table can show.
pub(crate) trait Shown: Scalar {
    fn cell(&self) -> Cell;

    /// The cell for a probability.
    fn chance(&self) -> Cell {
        match self.cell() {
            Cell::Number(probability) => Cell::Probability(probability),
            exact => exact,
        }
    }

    fn passage(chain: &Chain<Self>, question: Question) -> Result<Passage<Self>>;

    fn sd(passage: &Passage<Self>, state: usize) -> Result<f64>;

    /// The second route's verdict. Exact numbers need none.
    fn cross_check(chain: &Chain<Self>, fundamental: &Fundamental<Self>) -> Option<CrossCheck>;
}

impl Shown for f64 {
    fn cell(&self) -> Cell {
        Cell::Number(*self)
    }
    fn passage(chain: &Chain, question: Question) -> Result<Passage<f64>> {
        chain.passage(question)
    }
    fn sd(passage: &Passage<f64>, state: usize) -> Result<f64> {
        Ok(passage.sd(state))
    }
    fn cross_check(chain: &Chain, fundamental: &Fundamental) -> Option<CrossCheck> {
        Some(chain.cross_check(fundamental))
    }
}

impl Shown for Fraction {
    fn cell(&self) -> Cell {
        Cell::fraction(self)
    }
    fn passage(chain: &Chain<Self>, question: Question) -> Result<Passage<Self>> {
        chain.passage(question)
    }
    fn sd(passage: &Passage<Self>, state: usize) -> Result<f64> {
        passage.sd(state)
    }
    fn cross_check(_: &Chain<Self>, _: &Fundamental<Self>) -> Option<CrossCheck> {
        None
    }
}

/// A matrix with named rows and columns. The corner says `state`.
fn labelled<'a>(
    rows: Vec<String>,
    columns: &[String],
    entry: impl Fn(usize, usize) -> Cell + Send + Sync + 'a,
) -> Table<'a> {
    let width = columns.len();
    let corner = (0..)
        .map(|marks| format!("state{}", "_".repeat(marks)))
        .find(|corner| !columns.contains(corner));
    Table::on_demand(corner.iter().chain(columns), rows.len(), move |row| {
        std::iter::once(rows[row].as_str().into())
            .chain((0..width).map(|column| entry(row, column)))
            .collect()
    })
    .with_user_columns(1)
}

fn names_of(states: &[usize], names: &[String]) -> Vec<String> {
    states.iter().map(|&state| names[state].clone()).collect()
}

pub(crate) fn transition<'a, T: Shown>(chain: &'a Chain<T>, names: &[String]) -> Result<Table<'a>> {
    check_dense_size(chain.states(), "the transition matrix")?;
    Ok(labelled(names.to_vec(), names, |from, to| chain.probability(from, to).cell()))
}

/// The fundamental matrix, with the second route's verdict if there is one.
pub(crate) fn fundamental<'a, T: Shown>(
    fundamental: &'a Fundamental<T>,
    names: &[String],
    check: Option<CrossCheck>,
) -> Table<'a> {
    let names = names_of(&fundamental.states, names);
    let mut table =
        labelled(names.clone(), &names, |from, to| fundamental.matrix[(from, to)].cell());
    table.error_bound = Some(fundamental.error_bound);
    add_verdict(&mut table, check);
    table
}

fn add_verdict(table: &mut Table, check: Option<CrossCheck>) {
    let Some(check) = check else { return };
    table.notes.push(verdict(check).into());
    let (difference, condition) = match check {
        CrossCheck::Compared { difference, condition } => (Some(difference), Some(condition)),
        CrossCheck::TooStiff { condition } => (None, Some(condition)),
        CrossCheck::TooLarge => (None, None),
    };
    let details = json!({ "method": CrossCheck::METHOD, "difference": difference, "condition_number": condition });
    table.details.insert("cross_check".into(), details);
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
        CrossCheck::TooLarge => format!(
            "{second} is taken only up to {} states",
            grouped(CrossCheck::MAX_STATES as u64)
        ),
    }
}

/// The textbook working: `Q`, `R`, `N`, `t` and `B`.
pub(crate) struct Working {
    parts: Vec<Part>,
    error_bound: f64,
    check: Option<CrossCheck>,
}

struct Part {
    symbol: &'static str,
    meaning: &'static str,
    rows: Vec<String>,
    columns: Vec<String>,
    cells: Array2<Cell>,
}

impl Working {
    /// The ends are the closed classes, each named after its first state.
    pub fn new<T: Shown>(chain: &Chain<T>, names: &[String]) -> Result<Self> {
        let (inner, ends) = (&chain.transient(), chain.closed_classes());
        let count = members(inner).count().max(ends.len());
        if count > MAX_EXPLAINED_STATES {
            return Err(Error::limit(format!("--explain is for small chains, and {count} states are past its limit of {MAX_EXPLAINED_STATES}"))
                .fix("try `chutes matrix tiny --explain`, or ask for --fundamental"));
        }
        let fundamental = chain.fundamental(inner)?;
        let Fundamental { states, matrix: n, .. } = &fundamental;
        let (size, rows) = (states.len(), names_of(states, names));
        let q =
            Array2::from_shape_fn((size, size), |(i, j)| chain.probability(states[i], states[j]));
        let into = |state: usize, end: &[usize]| {
            T::sum(
                chain
                    .row(state)
                    .filter(|(to, _)| end.binary_search(to).is_ok())
                    .map(|entry| entry.1),
            )
        };
        let r = Array2::from_shape_fn((size, ends.len()), |(i, end)| into(states[i], &ends[end]));
        let t = Array2::from_shape_fn((size, 1), |(i, _)| T::sum(n.row(i)));
        let b = Array2::from_shape_fn(r.dim(), |(i, end)| {
            let mut sum = T::zero();
            n.row(i)
                .iter()
                .zip(r.column(end))
                .for_each(|(visits, step)| sum.add_product(visits, step));
            sum
        });
        let end_names: Vec<String> = ends.iter().map(|end| names[end[0]].clone()).collect();
        let part = |symbol, meaning, columns: &[String], values: &Array2<T>| Part {
            symbol,
            meaning,
            rows: rows.clone(),
            columns: columns.to_vec(),
            cells: values.map(T::cell),
        };
        let parts = vec![
            part("Q", "Q: one step from a transient state to another", &rows, &q),
            part("R", "R: one step from a transient state to an end", &end_names, &r),
            part(
                "N",
                "N = (I - Q)^-1: the expected steps taken from each column's state, starting in the row's",
                &rows,
                n,
            ),
            part(
                "t",
                "t = N 1: the expected steps until an end, which are the row sums of N",
                &["steps".into()],
                &t,
            ),
            part("B", "B = N R: the probability of each end", &end_names, &b),
        ];
        Ok(Self {
            parts,
            error_bound: fundamental.error_bound,
            check: T::cross_check(chain, &fundamental),
        })
    }

    /// `matrix,row,column,value`: all five in one table, for CSV and JSON.
    pub fn table(&self) -> Table<'static> {
        let entries = self.parts.iter().flat_map(|part| {
            part.cells.indexed_iter().map(|((row, column), cell)| {
                vec![
                    part.symbol.into(),
                    part.rows[row].as_str().into(),
                    part.columns[column].as_str().into(),
                    cell.clone(),
                ]
            })
        });
        let mut table = Table::new(["matrix", "row", "column", "value"], entries.collect());
        table.error_bound = Some(self.error_bound);
        add_verdict(&mut table, self.check);
        for part in &self.parts {
            let cells = part.cells.clone();
            let matrix =
                labelled(part.rows.clone(), &part.columns, move |i, j| cells[(i, j)].clone());
            table.parts.push((part.meaning.into(), matrix));
        }
        table.parts_replace_rows = true;
        table
    }
}
