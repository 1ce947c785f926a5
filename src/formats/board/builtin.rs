//! The boards that are compiled in. Each is an ordinary board file.

use crate::board::{Board, BoardSpec};
use crate::error::{Cause, Error, Result};
use crate::formats::tree::Syntax;
use crate::origin::Origin;
use crate::text::{listed, nearest, quoted};

macro_rules! board_files {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../../data/boards/", $name, ".toml")))),+]
    };
}

const FILES: &[(&str, &str)] = board_files![
    "classic",
    "classic-48",
    "empty",
    "tiny",
    "topcoder",
    "topcoder-example",
    "cherry-o",
    "goose"
];

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(name, _)| *name)
}

/// The TOML of the board with this name.
pub(super) fn text(name: &str) -> Option<&'static str> {
    FILES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}

pub(crate) fn board(name: &str) -> Result<Board> {
    let text = text(name).ok_or_else(|| {
        let message = format!("there is no built-in board {}", quoted(name));
        Error::new(Cause::UnknownName, message).fix(hint(name))
    })?;
    let origin = Origin::file(name);
    BoardSpec::from_tree(&Syntax::Toml.parse(text, &origin)?, &origin)?.build()
}

/// The remedy for a name that is no built-in board.
pub(super) fn hint(name: &str) -> String {
    match nearest(name, names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the built-in boards are {}", listed(names())),
    }
}
