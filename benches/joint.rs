//! Tokens that affect each other: `cargo bench --bench joint`.
//!
//! The cases go from small to large, so the process's peak memory after each is that case's.

mod common;

use chutes::{Board, Occupied};
use common::{Result, print_table, timed};

/// A board, its players, its rule for meetings, and the target for its odds.
const CASES: [(&str, usize, Occupied, &str); 4] = [
    ("classic", 2, Occupied::Bump, "0.2 s"),
    ("goose", 3, Occupied::Block, "2 s"),
    ("classic", 3, Occupied::Bump, "10 s, 500 MB"),
    ("goose", 4, Occupied::Block, "120 s, 2,000 MB"),
];

/// Simulated by a separate implementation of the rules, and good to 0.0003.
const FOUR_PLAYER_GOOSE: [f64; 4] = [0.2670, 0.2545, 0.2441, 0.2344];

fn main() -> Result<()> {
    let mut rows = Vec::new();
    for (name, players, occupied, target) in CASES {
        let board = Board::builtin(name)?.edit().players(players).occupied(occupied).build()?;
        let (odds_seconds, odds) = timed(|| Ok(board.odds()?))?;
        let (length_seconds, _) = timed(|| Ok(board.length()?))?;
        let mut known = odds.win.iter().zip(FOUR_PLAYER_GOOSE);
        if (name, players) == ("goose", 4) && !known.all(|(win, p)| (win - p).abs() <= 3e-4) {
            return Err(format!("the four-player Goose has the wrong odds: {:?}", odds.win).into());
        }
        let wins: Vec<String> = odds.win.iter().map(|win| format!("{win:.10}")).collect();
        rows.push([
            format!("`{name}`, {players} players, {occupied}"),
            format!("{odds_seconds:.2} s"),
            format!("{length_seconds:.2} s"),
            peak_megabytes().map_or("unknown".into(), |peak| format!("{peak:.0} MB")),
            target.into(),
            wins.join(", "),
            format!("{:.0e}", odds.error_bound),
        ]);
    }
    print_table(["case", "odds", "length", "peak memory", "target", "wins", "error bound"], &rows)
}

/// Known on Linux only.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}
