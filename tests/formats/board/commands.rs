//! `boards`, `init` and `check`.

use std::fs;

use chutes::Board;

use crate::common::{csv, run, run_in};

#[test]
fn every_listed_board_loads_and_is_described() {
    let list = csv("boards");
    for name in ["classic", "classic-48", "empty", "tiny", "topcoder", "cherry-o", "goose"] {
        assert_eq!(Board::builtin(name).unwrap().notes(), [""; 0]);
        assert!(!list.text(name, "description").is_empty());
    }
    assert_eq!(list.rows.len(), fs::read_dir("data/boards").unwrap().count());
    assert!(Board::builtin("Cargo.toml").is_err());
}

#[test]
fn the_two_classic_boards_differ_in_one_chute() {
    let [old, new] = ["classic", "classic-48"].map(|name| Board::builtin(name).unwrap());
    let pairs = old.jumps().iter().zip(new.jumps());
    assert_eq!(pairs.filter(|(a, b)| a != b).collect::<Vec<_>>(), [(&(47, 26), &(48, 26))]);
}

#[test]
fn init_writes_a_board_and_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "init mine.toml --from tiny --names Ada,Ben").output();
    let path = folder.path().join("mine.toml");
    let (text, board) = (fs::read_to_string(&path).unwrap(), Board::read(&path).unwrap());
    assert_eq!((board.name(), board.jumps()), ("mine", Board::builtin("tiny").unwrap().jumps()));
    assert!(run_in(folder.path(), "check mine.toml").output().contains("Ada and Ben"));
    run_in(folder.path(), "init mine.toml").refused(&["mine.toml", "does not overwrite"]);
    run_in(folder.path(), "check mine.toml --out mine.toml").refused(&["--force"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn every_commented_setting_can_be_switched_on() {
    let text = run("init - --from empty --dice 2d6").stdout;
    let is_setting = |line: &&str| {
        line.starts_with('[') || line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '))
    };
    let lines = text.lines().map(|line| match line.strip_prefix("# ").filter(is_setting) {
        Some(setting) if !setting.contains(", one on") => setting,
        _ => line,
    });
    // Some exclude others, as a loop does a goal, so they are read without being built.
    let spec: chutes::BoardSpec = toml::from_str(&lines.collect::<Vec<_>>().join("\n")).unwrap();
    let spec = serde_json::to_value(spec).unwrap();
    assert_eq!(spec["max-rolls"], 3);
    assert_eq!(spec["events"]["7"], "back 2 and miss 1");
}

#[test]
fn check_warns_of_what_cannot_be_reached() {
    assert_eq!(run("check classic").stderr, "");
    run("check --jumps 50:0,51:0,52:0,53:0,54:0,55:0,70:90").said(&[
        "goal cannot be reached",
        "squares 50 to 55 form a wall",
        "past square 49",
        "56 to 99",
        "70 to 90",
    ]);
    run("check --goal 20 --dice 2d6 --jumps 1:9").said(&[
        "reach square 1\n",
        "1 to 9",
        "stuck for ever on square 19",
    ]);
    // The second jump is taken only as part of a chain.
    assert!(!run("check --goal 20 --dice 2,4 --jumps 2:5,5:8").stderr.contains("take these"));
    run("check --goal 20 --dice 2,4 --jumps 2:5,5:8 --chained no").said(&["these jumps: 5 to 8"]);
}

#[test]
fn check_saves_and_csv_says_what_it_drops() {
    let folder = tempfile::tempdir().unwrap();
    let goose = Board::builtin("goose").unwrap();
    run_in(folder.path(), "check goose --out a.toml").output();
    assert_eq!(Board::read(folder.path().join("a.toml")).unwrap().to_toml(), goose.to_toml());
    run_in(folder.path(), "check goose --out a.csv").said(&["drops goal, finish, dice", "hold"]);
    assert_eq!(run_in(folder.path(), "check classic --out b.csv").stderr, "");
    let classic = Board::builtin("classic").unwrap();
    assert_eq!(Board::read(folder.path().join("b.csv")).unwrap().jumps(), classic.jumps());
    run_in(folder.path(), "check goose --out a.json").output();
    let rules = |board| {
        run_in(folder.path(), &format!("check {board} --format json")).json()["rules"].clone()
    };
    assert_eq!(rules("a.json"), rules("goose"));
}

#[test]
fn check_replaces_a_file_only_when_forced() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["mine.toml", "mine.csv", "mine.json"] {
        let path = folder.path().join(name);
        fs::write(&path, "precious").unwrap();
        run_in(folder.path(), &format!("check classic --out {name}")).refused(&[name, "--force"]);
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
        run_in(folder.path(), &format!("check classic --out {name} --force")).output();
        run_in(folder.path(), &format!("check {name} --out {name} --force")).output();
        assert_eq!(Board::read(&path).unwrap().jumps().len(), 19);
    }
}

#[test]
fn a_board_from_options_alone_is_custom() {
    let name = |args| run(&format!("check {args} --format json")).json()["rules"]["name"].clone();
    assert_eq!(name("--goal 30 --jumps 3:22"), "custom");
    assert_eq!(name("empty --goal 30"), "empty");
    assert_eq!(name("--players 3"), "classic");
}
