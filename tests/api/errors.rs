//! Errors are data, and the library names no option.

use std::fs;
use std::path::Path;

use chutes::ndarray::array;
use chutes::{Board, Cause, MarkovChain};

#[test]
fn an_error_gives_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.toml");
    fs::write(&path, "goal = 30\n[ladders]\n3 = 22\n5 = 31\n").unwrap();
    let error = Board::read(&path).unwrap_err();
    assert_eq!(
        (error.cause(), error.file(), error.line()),
        (Cause::OffBoard, path.to_str(), Some(4))
    );
}

#[test]
fn an_error_gives_its_state_or_setting() {
    let error = MarkovChain::from_dense(array![[1.0, 0.0], [0.3, 0.3]].view()).unwrap_err();
    assert_eq!((error.cause(), error.state()), (Cause::RowSum, Some("1")));
    let error = Board::builder().set("finish", "near").unwrap_err();
    assert_eq!((error.cause(), error.setting()), (Cause::UnknownName, Some("finish")));
}

/// The lines of the library's code, outside comments and tests, that spell an option.
fn lines_with_options(path: &Path, found: &mut Vec<String>) {
    if path.is_dir() && !path.ends_with("bin") {
        fs::read_dir(path)
            .unwrap()
            .for_each(|entry| lines_with_options(&entry.unwrap().path(), found));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().lines();
        let is_option = |word: &str| {
            word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
        };
        let names_option = |line: &&str| {
            !line.trim().starts_with("//") && line.split([' ', '"', '`']).any(is_option)
        };
        found.extend(
            code.filter(names_option).map(|line| format!("{}: {}", path.display(), line.trim())),
        );
    }
}

#[test]
fn the_library_names_no_option() {
    let mut found = Vec::new();
    lines_with_options(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut found);
    assert!(found.is_empty(), "{found:#?}");
}
