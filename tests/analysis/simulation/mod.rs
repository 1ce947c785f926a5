//! `chutes simulate`. Every run is seeded, so none of these tests can fail by chance.

mod endless;
mod events;
mod options;
mod rules;

use crate::common::Csv;

/// A run without the exact column, which would be the code under test in another guise.
#[track_caller]
fn simulate(args: &str) -> Csv {
    crate::common::csv(&format!("simulate {args} --exact never"))
}

/// Asserts that a row is within four of its standard errors, and that these are under 2%.
#[track_caller]
fn assert_near(table: &Csv, row: &str, expected: f64, what: &str) {
    let (found, error) = (table.number(row, "simulated"), table.number(row, "std_error"));
    let near = (found - expected).abs() <= 4.0 * error && error < 0.02 * expected;
    assert!(near, "{what}: {row} is {found} ± {error}, not {expected}");
}

/// Chutes on every square of a range, all to `to`.
fn chutes(squares: impl Iterator<Item = u32>, to: u32) -> String {
    squares.map(|from| format!("{from}:{to}")).collect::<Vec<_>>().join(",")
}
