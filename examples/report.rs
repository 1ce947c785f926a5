//! A whole report on the classic game for four. Run with `cargo run --example report [FOLDER]`.

use std::path::PathBuf;

use chutes::Board;

fn main() -> chutes::Result<()> {
    let folder = PathBuf::from(std::env::args().nth(1).unwrap_or("classic-report".into()));
    let board = Board::builtin("classic")?.edit().players(4).seconds_per_turn(8.0).build()?;
    let report = board.report()?;
    report.save(&folder)?;
    println!("{report}\nOpen {} in a browser.", folder.join("index.html").display());
    Ok(())
}
