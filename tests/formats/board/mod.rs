//! Board files in every form, the commands that show and save them, and bad ones.

mod accounting;
mod commands;
mod events;
mod forms;
mod properties;
mod refusals;
mod settings;

use crate::common::{Run, run_with};
use chutes::Board;

/// The board that most files here describe: two ladders and two chutes.
const JUMPS: [(u32, u32); 4] = [(5, 31), (23, 7), (40, 66), (95, 52)];

/// Reads a file with this name and content.
fn read(name: &str, content: impl AsRef<[u8]>) -> chutes::Result<Board> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    Board::read(folder.path().join(name))
}

/// Runs `chutes` in a folder with these files. The arguments are split at white space.
fn run_on(files: &[(&str, &[u8])], args: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    run_with(folder.path(), &args.split_whitespace().collect::<Vec<_>>(), b"")
}

/// The jumps that `chutes check --format csv` printed.
#[track_caller]
fn jumps_in(run: &Run) -> Vec<(u32, u32)> {
    run.csv().rows.iter().map(|row| (row[0].parse().unwrap(), row[1].parse().unwrap())).collect()
}
