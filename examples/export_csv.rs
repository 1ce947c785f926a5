//! A board's matrices, curves and odds as CSV files for a spreadsheet.
//! Run with `cargo run --example export_csv [FOLDER]`.

use std::path::PathBuf;

use chutes::Board;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).unwrap_or("classic-tables".into()));
    std::fs::create_dir_all(&folder)?;
    let board = Board::builtin("classic")?.edit().players(4).build()?;

    let chain = board.chain(0)?;
    let until_home = chain.until_absorbed()?;
    chain.table()?.save(folder.join("transition.csv"))?;
    until_home.fundamental_matrix()?.table(&until_home).save(folder.join("fundamental.csv"))?;

    board.player_distributions(200)?.table(&board).save(folder.join("players.csv"))?;
    board.distribution(200)?.table(&board).save(folder.join("rounds.csv"))?;
    board.odds()?.table(&board).save(folder.join("odds.csv"))?;
    println!("Five tables are in {}.", folder.display());
    Ok(())
}
