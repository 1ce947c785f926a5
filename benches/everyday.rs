//! Four players on `classic`: `cargo bench --bench everyday`.

mod common;

use std::hint::black_box;

use chutes::Board;
use common::{Result, chutes, median_seconds, print_table};

fn main() -> Result<()> {
    let four_players = || Board::builtin("classic")?.edit().players(4).build();
    let board = four_players()?;
    let candy_land = Board::builtin("candy-land")?.edit().players(4).build()?;
    let folder = tempfile::tempdir()?;
    let report = folder.path().join("report").to_string_lossy().into_owned();
    let command = |name| [name, "classic", "--players", "4"].into_iter();
    let times = [
        ("odds, in process", median_seconds(|| Ok(black_box(&board).odds()?))?),
        ("the same on `candy-land`", median_seconds(|| Ok(black_box(&candy_land).odds()?))?),
        ("reading the board and odds, in process", median_seconds(|| Ok(four_players()?.odds()?))?),
        ("`chutes odds`, whole process", median_seconds(|| chutes(command("odds")))?),
        (
            "`chutes report`, whole process",
            median_seconds(|| chutes(command("report").chain(["--out", &report])))?,
        ),
    ];
    let rows = times.map(|(case, seconds)| [case.into(), format!("{:.4}", seconds * 1e3)]);
    print_table(["four players on classic", "median ms"], &rows)
}
