//! Events, cards and tracks through the builder and a board file, and what is refused.

use std::fs;

use chutes::{Board, BoardBuilder, Finish};

use crate::common::{assert_close, oracle, run_in};

fn with_events() -> BoardBuilder {
    Board::builder()
        .goal(16)
        .track_end(18)
        .finish(Finish::Bounce)
        .dice("d3")
        .starts([0, 1, 2])
        .enter([1, 2])
        .enter_on(2)
        .roll_again([3])
        .max_rolls_then(2, "back 1 and miss 1")
        .events([(4, "draw luck"), (6, "go to 8"), (13, "wait for 1 or 2")])
        .deck("luck", [("next red", 2), ("back 2 and roll again", 1)])
        .tag("red", [5, 11])
        .paths([(7, [10])])
        .text([(6, "A \"short\" cut, <sort of>")])
}

const WITH_EVENTS: &str = "--goal 16 --track-end 18 --finish bounce --dice d3 --starts 0,1,2 \
    --enter 1,2 --enter-on 2 --roll-again 3 --max-rolls 2 --penalty 'back 1 and miss 1' \
    --events '4:draw luck,6:go to 8,13:wait for 1 or 2' --tags red:5,11 --paths 7:10 \
    --decks 'luck:next red=2,back 2 and roll again=1'";

#[test]
fn the_builder_sets_events_cards_and_tracks() {
    let odds = with_events().build().unwrap().odds().unwrap();
    assert_close(odds.win[0], oracle::solve(WITH_EVENTS).wins[0], 1e-11);
}

#[test]
fn events_survive_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.toml");
    let built_in = ["picnic", "candy-land", "monopoly"].map(Board::builtin);
    for board in built_in.into_iter().chain([with_events().build()]) {
        let board = board.unwrap();
        board.save(&path).unwrap();
        let copy = Board::read(&path).unwrap();
        let matrix = |board: &Board| board.transition_matrix(0).unwrap().matrix;
        assert_eq!(matrix(&copy), matrix(&board));
        assert_eq!(copy.to_toml(), board.to_toml());
    }
}

#[test]
fn the_goal_of_a_loop_is_its_last_square() {
    assert_eq!(Board::builder().looped(11).build().unwrap().goal(), 11);
}

/// Before these boards were built in, their names could only mean files.
#[test]
fn a_file_is_not_hidden_by_a_newer_built_in_board() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("picnic"), "goal = 3\ndice = \"1:1\"\n").unwrap();
    let length = run_in(folder.path(), "length picnic --players 1 --format csv");
    assert_eq!(length.csv().value("mean_rounds"), 3.0);
}

#[test]
fn a_bad_rule_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    for (rules, words) in [
        ("[events]\n5 = \"forwad 3\"", ["line 3", "forward"]),
        ("[events]\n5 = \"draw lcuk\"\n[decks.luck]\nnothing = 1", ["line 3", "luck"]),
        ("[events]\n5 = \"next rde\"\n[tags]\nred = [7]", ["line 3", "red"]),
        ("[events]\n5 = \"draw luck\"\n[decks.luck]", ["line 4", "is empty"]),
        ("[decks.luck]\nnothing = 1\n\"bakc 2\" = 1", ["line 4", "back"]),
        ("[paths]\n9 = 4", ["line 3", "leads down"]),
        ("[events]\n5 = \"forward 1 and back 2\"", ["line 3", "two moves"]),
        ("[events]\n5 = \"go to 40\"", ["line 3", "40"]),
        ("[events]\n5 = \"forward 2\"\n7 = \"back 2\"", ["line 4", "never leave"]),
    ] {
        fs::write(folder.path().join("game.toml"), format!("goal = 20\n{rules}\n")).unwrap();
        let result = run_in(folder.path(), "odds game.toml");
        result.refused(&["game.toml"]);
        result.said(&words);
    }
}

#[test]
fn a_loop_has_no_winner_and_no_length() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["odds", "length", "fair"] {
        run_in(folder.path(), &format!("{command} monopoly")).refused(&["loop"]);
    }
}
