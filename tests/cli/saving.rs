//! Writing never loses a file.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::common::run_in;

const BOARD: &str = "goal,30\nfrom,to\n3,22\n";

fn folder_with_board() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("b.csv"), BOARD).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn chutes(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chutes"));
    command.current_dir(folder).args(args.split(' '));
    command
}

#[test]
fn an_input_is_kept_under_any_name() {
    let folder = folder_with_board();
    for command in ["odds - --out b.csv", "matrix - --out b.csv"] {
        let input = File::open(folder.path().join("b.csv")).unwrap();
        let output = chutes(folder.path(), command).stdin(input).output().unwrap();
        assert_eq!((output.status.code(), read(&folder, "b.csv").as_str()), (Some(2), BOARD));
    }
    fs::hard_link(folder.path().join("b.csv"), folder.path().join("same.csv")).unwrap();
    run_in(folder.path(), "odds b.csv --out same.csv").refused(&["input"]);
}

#[test]
fn a_board_is_replaced_only_by_a_whole_board() {
    let folder = folder_with_board();
    for command in
        ["check b.csv --force --out b.csv", "check b.csv --force --out b.csv --format table"]
    {
        run_in(folder.path(), command).refused(&["only a part", ".toml"]);
    }
    run_in(folder.path(), "fair b.csv --force --out b.csv").refused(&["b.csv"]);
    assert_eq!(read(&folder, "b.csv"), BOARD);
    fs::write(folder.path().join("b.csv"), "3 -> 92").unwrap();
    run_in(folder.path(), "check b.csv --force --out b.csv").output();
    assert_eq!(read(&folder, "b.csv"), "from,to\n3,92\n");
}

#[test]
fn two_outputs_need_two_names() {
    let folder = folder_with_board();
    for command in [
        "jumps b.csv --chart x.svg --out ./x.svg --format csv",
        "simulate b.csv --games 9 --heatmap x.png --out x.png --format json",
        "bingo --report hall --out hall/index.html --format csv",
    ] {
        run_in(folder.path(), command).refused(&["two outputs"]);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_kept_and_an_earlier_output_is_replaced() {
    let folder = folder_with_board();
    run_in(folder.path(), "odds b.csv --out odds.csv").output();
    run_in(folder.path(), "odds b.csv --players 3 --out odds.csv").output();
    let path = folder.path().join("odds.csv");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    assert_eq!(permissions, fs::metadata(folder.path().join("b.csv")).unwrap().permissions());
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    run_in(folder.path(), "odds b.csv --out odds.csv").refused(&["read-only"]);
    assert_eq!(read(&folder, "odds.csv").lines().count(), 4);
}

#[cfg(unix)]
#[test]
fn a_descriptor_is_appended_to() {
    let folder = folder_with_board();
    for name in ["/dev/stdout", "/dev/fd/1"] {
        fs::write(folder.path().join("log"), "earlier\n").unwrap();
        let log = File::options().append(true).open(folder.path().join("log")).unwrap();
        let mut command = chutes(folder.path(), &format!("odds b.csv --format csv -o {name}"));
        assert!(command.stdout(log).status().unwrap().success());
        assert!(read(&folder, "log").starts_with("earlier\nplayer,"));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    let folder = folder_with_board();
    fs::write(folder.path().join("m.csv"), "old").unwrap();
    // A background job ignores signals, and so would the child. A handler is not inherited.
    ctrlc::set_handler(|| std::process::exit(130)).unwrap();
    let mut child = chutes(folder.path(), "matrix --goal 4900 --out m.csv").spawn().unwrap();
    while fs::read_dir(folder.path()).unwrap().count() == 2 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    Command::new("kill").arg(child.id().to_string()).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(
        (fs::read_dir(folder.path()).unwrap().count(), read(&folder, "m.csv")),
        (2, "old".into())
    );
}

#[test]
fn csv_that_a_spreadsheet_would_spoil_gets_a_note() {
    let folder = folder_with_board();
    run_in(folder.path(), "odds b.csv --names Zoë,Bo --out o.csv").said(&["garbles", "--bom"]);
    assert!(read(&folder, "o.csv").starts_with("player,"));
    assert_eq!(run_in(folder.path(), "odds b.csv --names Zoë,Bo --out o.csv --bom").stderr, "");
    assert!(read(&folder, "o.csv").starts_with("\u{feff}player,"));
    run_in(folder.path(), "matrix b.csv --fractions --out m.csv").said(&["1/6", "date"]);
    run_in(folder.path(), "odds b.csv --format csv --out o.xlsx").said(&["note:", ".xlsx"]);
}

#[test]
fn a_board_is_not_replaced_by_a_workbook_or_a_handout() {
    let folder = folder_with_board();
    for format in ["xlsx", "markdown", "latex"] {
        let command = format!("check b.csv --force --out b.csv --format {format}");
        run_in(folder.path(), &command).refused(&["holds the board"]);
        assert_eq!(read(&folder, "b.csv"), BOARD);
    }
    run_in(folder.path(), "check b.csv --out b.xlsx").said(&["drops goal"]);
    run_in(folder.path(), "check b.xlsx --goal 30 --force --out b.xlsx")
        .refused(&["holds the board"]);
}

#[test]
fn a_picture_is_not_replaced_by_another_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c.csv"), "from,to,probability\na,b,1\n").unwrap();
    for options in ["--chart x.svg --diagram x.svg", "--report . --chart diagram.png"] {
        run_in(folder.path(), &format!("chain c.csv {options}")).refused(&["two outputs"]);
    }
}
