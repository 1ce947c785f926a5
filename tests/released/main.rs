//! Holds the project to its release, commit 21fd283. `program.rs`, `files/` and `commands.*` were
//! written against it or by it, and never change.

#[cfg(feature = "cli")]
mod commands;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

include!("program.rs");

#[test]
fn a_program_written_against_the_release_passes() {
    std::env::set_current_dir(FOLDER).unwrap();
    main().unwrap();
}
