//! A board of your own, and what house rules do to it. Run with `cargo run --example custom_board`.

use chutes::{Board, Finish, Occupied, Penalty};

fn main() -> chutes::Result<()> {
    let sketch = Board::builder()
        .name("Kitchen table")
        .goal(40)
        .jumps([(3, 22), (11, 26), (27, 1), (38, 19)])
        .skip([(17, 1)])
        .names(["Ada", "Ben", "Cy"]);
    let board = sketch.clone().build()?;
    println!("{}", board.odds()?.table(&board));

    for (name, rules) in [
        ("as sketched", sketch.clone()),
        ("pass the goal", sketch.clone().finish(Finish::Pass)),
        ("bump each other", sketch.clone().occupied(Occupied::Bump)),
        ("three sixes restart", sketch.roll_again([6]).max_rolls(3, Penalty::Restart)),
    ] {
        let board = rules.build()?;
        let (rounds, first) = (board.moments()?.mean_rounds, board.odds()?.win[0]);
        println!("{name:20} {rounds:5.1} rounds, and Ada wins {:.2}%", 100.0 * first);
    }
    Ok(())
}
