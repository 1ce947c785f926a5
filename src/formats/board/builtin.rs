//! The boards that are compiled in. Each is an ordinary board file.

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
