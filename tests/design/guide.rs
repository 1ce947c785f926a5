//! What `docs/guide.md` says of its commands' results.

use std::fs;

use chutes::Board;

use super::gap;
use crate::common::run_in;

const GUIDE: &str = include_str!("../../docs/guide.md");

#[test]
fn the_guide_ends_in_a_fair_game_of_about_15_minutes() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("examples")).unwrap();
    let sketch = include_str!("../../examples/sketch.csv");
    fs::write(folder.path().join("examples/sketch.csv"), sketch).unwrap();
    let command = |name: &str| {
        let line = GUIDE.lines().find(|line| line.starts_with(&format!("chutes {name} "))).unwrap();
        let format = if name == "init" { "" } else { "--format csv" };
        let result = run_in(folder.path(), &format!("{} {format}", &line["chutes ".len()..]));
        result.output();
        result
    };
    let board = |name: &str| Board::read(folder.path().join(name)).unwrap();
    let minutes = |board: &Board| board.moments().unwrap().mean_turns * 12.0 / 60.0;

    command("init");
    let sketch = board("sketch.toml");
    let claims = [
        format!("lasts {:.1} minutes", minutes(&sketch)),
        format!("wins {:.1}% of games", 100.0 * sketch.odds().unwrap().win[0]),
        format!("saves {:.1} rounds", -command("jumps").csv().number("44", "effect_rounds")),
        format!("to {:.1} minutes", command("compare").csv().column("mean_minutes")[2]),
    ];
    claims.iter().for_each(|claim| assert!(GUIDE.contains(claim), "{claim}"));

    command("tune");
    let draft = board("draft.toml");
    assert!((minutes(&draft) - 15.0).abs() < 0.005);
    assert!(draft.jumps().contains(&(8, 29)));
    assert!(sketch.jumps().iter().filter(|jump| !draft.jumps().contains(jump)).count() <= 3);

    command("fair");
    let game = board("game.toml");
    assert_eq!((game.players(), game.goal()), (4, 60));
    assert!(gap(&game.odds().unwrap().win) < 0.01);
    assert!((14.0..=15.01).contains(&minutes(&game)));
    assert!(game.length().unwrap().p90_rounds * 4.0 * 12.0 / 60.0 <= 25.0);
}
