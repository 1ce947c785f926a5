//! Boards from built-in names and files.

pub(crate) mod builtin;
mod save;

use std::path::{Path, PathBuf};

use super::tree::{Node, Value, parse_toml};
use crate::board::settings::square;
use crate::board::{Board, BoardBuilder, Given};
use crate::error::{Error, Origin, Result};

impl Board {
    /// A built-in board, such as `classic`.
    pub fn builtin(name: &str) -> Result<Board> {
        load(&[name.into()], Board::builder())
    }

    /// The board in a file.
    pub fn read(path: impl AsRef<Path>) -> Result<Board> {
        load(&[path.as_ref().into()], Board::builder())
    }
}

/// The board in `sources`, with `options` on top.
pub(crate) fn load(sources: &[PathBuf], options: BoardBuilder) -> Result<Board> {
    let plain = options.goal.is_some() || !options.jumps.is_empty();
    let default = [PathBuf::from(if plain { "empty" } else { "classic" })];
    let mut board = Board::builder();
    for path in if sources.is_empty() { &default } else { sources } {
        let name = path.to_string_lossy();
        let origin = Origin::named(&name);
        board.name = path.file_stem().map(|stem| stem.to_string_lossy().into());
        let text = match builtin::text(&name) {
            Some(text) => text.into(),
            None => std::fs::read_to_string(path)
                .map_err(|error| Error::input(format!("cannot read: {error}")).at(&origin))?,
        };
        if name.ends_with(".csv") {
            for (index, line) in text.lines().enumerate().skip(1) {
                let origin = origin.at_line(index + 1);
                let (from, to) = line.split_once(',').unwrap_or((line, ""));
                let end = |text| square(text).map_err(|error| error.at(&origin));
                board.jumps.push(Given { value: (end(from)?, end(to)?), origin });
            }
        } else if let Value::Map(entries) = parse_toml(&text, &origin)?.value {
            for (key, node) in &entries {
                set(&mut board, &key.replace('_', "-"), node, &origin.at_line(node.line))?;
            }
        }
    }
    board.overridden_by(options).build()
}

fn set(board: &mut BoardBuilder, key: &str, node: &Node, origin: &Origin) -> Result<()> {
    match (key, &node.value) {
        ("ladders" | "chutes" | "snakes", _) => board.set("jumps", &flat(node), origin),
        ("players", Value::List(_)) => board.set("names", &flat(node), origin),
        ("dice", Value::List(seats)) if flat(node).contains(['d', ':']) => {
            seats.iter().try_for_each(|dice| board.set(key, &flat(dice), origin))
        }
        _ => board.set(key, &flat(node), origin),
    }
}

fn flat(node: &Node) -> String {
    let parts: Vec<String> = match &node.value {
        Value::Text(text) => return text.clone(),
        Value::List(items) => items.iter().map(flat).collect(),
        Value::Map(pairs) => pairs.iter().map(|(k, v)| format!("{k}:{}", flat(v))).collect(),
    };
    parts.join(",")
}
