//! How much do house rules change the classic game? Run with `cargo run --example house_rules`.

use chutes::{Board, Finish, Penalty};

fn main() -> chutes::Result<()> {
    let classic = Board::builtin("classic")?.edit().players(4);
    let variants = [
        ("as printed", classic.clone()),
        ("pass the goal", classic.clone().finish(Finish::Pass)),
        ("enter on a six", classic.clone().enter([6])),
        ("three sixes restart", classic.roll_again([6]).max_rolls(3, Penalty::Restart)),
    ];
    for (name, rules) in variants {
        let board = rules.build()?;
        let (rounds, first) = (board.moments()?.mean_rounds, board.odds()?.win[0]);
        println!("{name:20} {rounds:5.1} rounds, and the first player wins {:.2}%", 100.0 * first);
    }
    Ok(())
}
