//! Tokens that affect each other: `cargo bench --bench joint`.
//!
//! The cases go from small to large, so the process's peak memory after each is that case's.

mod common;

use chutes::{Board, ExactValues, Occupied, SimulationOptions};
use common::{Result, peak_megabytes, print_table, timed};

/// A board, its players and its rule for meetings.
const CASES: [(&str, usize, Occupied); 4] = [
    ("classic", 2, Occupied::Bump),
    ("goose", 3, Occupied::Block),
    ("classic", 3, Occupied::Bump),
    ("goose", 4, Occupied::Block),
];

fn main() -> Result<()> {
    let mut rows = Vec::new();
    for (name, players, occupied) in CASES {
        let board = Board::builtin(name)?.edit().players(players).occupied(occupied).build()?;
        let (odds_seconds, odds) = timed(|| Ok(board.odds()?))?;
        let (length_seconds, _) = timed(|| Ok(board.length()?))?;
        check_by_simulation(&board, &odds.win)?;
        let wins: Vec<String> = odds.win.iter().map(|win| format!("{win:.10}")).collect();
        rows.push([
            format!("`{name}`, {players} players, {occupied}"),
            format!("{odds_seconds:.2} s"),
            format!("{length_seconds:.2} s"),
            peak_megabytes().map_or("unknown".into(), |peak| format!("{peak:.0} MB")),
            wins.join(", "),
            format!("{:.0e}", odds.error_bound),
        ]);
    }
    print_table(["case", "odds", "length", "peak memory", "wins", "error bound"], &rows)
}

/// These games are too large for the tests, so their odds are checked here.
fn check_by_simulation(board: &Board, wins: &[f64]) -> Result<()> {
    let mut options = SimulationOptions::default();
    (options.games, options.exact) = (2_000_000, ExactValues::Never);
    for (win, seen) in wins.iter().zip(board.simulate(&options)?.win) {
        if (win - seen.mean).abs() > 4.5 * seen.std_error.unwrap_or(0.0) {
            return Err(
                format!("{}: {win} is far from the simulated {seen:?}", board.name()).into()
            );
        }
    }
    Ok(())
}
