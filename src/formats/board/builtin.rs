//! The boards that are compiled in. Each is an ordinary board file.

use crate::board::{Board, BoardSpec};
use crate::error::{Cause, Error, Result};
use crate::formats::tree::Syntax;
use crate::origin::Origin;
use crate::text::{listed, nearest, quoted};
use crate::tree::TreeNode;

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
    "goose",
    "picnic",
    "candy-land",
    "monopoly",
    "ur",
    "ludo"
];

/// Whether a file of this name is read in place of the built-in board. Only the first eight names
/// have always been built in, so a command that names a file like a later one must keep its meaning.
pub(super) fn yields_to_file(name: &str) -> bool {
    names().skip(8).any(|later| later == name)
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(name, _)| *name)
}

/// The TOML of the board with this name.
pub(super) fn tree(name: &str) -> Option<Result<TreeNode>> {
    let (_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    Some(Syntax::Toml.parse(text, &Origin::file(name)))
}

pub(crate) fn board(name: &str) -> Result<Board> {
    let root = tree(name).ok_or_else(|| {
        let message = format!("there is no built-in board {}", quoted(name));
        Error::new(Cause::UnknownName, message).fix(hint(name))
    })?;
    BoardSpec::from_tree(&root?, &Origin::file(name))?.build()
}

/// The remedy for a name that is no built-in board.
pub(super) fn hint(name: &str) -> String {
    match nearest(name, names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the built-in boards are {}", listed(names())),
    }
}
