//! TOML, JSON and YAML as one tree that remembers its lines.

mod json;
mod place;
mod toml;
mod yaml;

use super::limits::{MAX_TREE_BYTES, too_large};
use crate::error::Result;
use crate::origin::Origin;
pub(super) use crate::tree::{TreeNode, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// Also with comments, and as Python and JavaScript write it.
    Json,
    Toml,
    Yaml,
}

impl Syntax {
    pub fn parse(self, text: &str, origin: &Origin) -> Result<TreeNode> {
        if text.len() as u64 > MAX_TREE_BYTES {
            let error = too_large("this JSON, YAML or TOML", MAX_TREE_BYTES);
            return Err(error.at(origin).fix("save it as CSV, which may be larger"));
        }
        match self {
            Self::Json => json::parse(text, origin),
            Self::Toml => toml::parse(text, origin),
            Self::Yaml => yaml::parse(text, origin),
        }
    }
}

/// The text as a tree, if its extension or its look says that it is one. `None` leaves it to be
/// read as a table.
pub(super) fn parse(
    text: &str,
    extension: &str,
    origin: &Origin,
) -> Result<Option<(Syntax, TreeNode)>> {
    let named = match extension {
        "json" | "jsonl" | "ndjson" | "json5" | "jsonc" => Some(Syntax::Json),
        "toml" => Some(Syntax::Toml),
        "yaml" | "yml" => Some(Syntax::Yaml),
        _ => None,
    };
    let Some(syntax) = named.or_else(|| look_of(text)) else { return Ok(None) };
    match syntax.parse(text, origin) {
        Ok(node) => Ok(Some((syntax, node))),
        // JSON that was cut short must not be read as a shorter list.
        Err(error)
            if named.is_some()
                || error.kind() == crate::ErrorKind::Limit
                || (syntax == Syntax::Json && (text.contains('"') || !is_balanced(text))) =>
        {
            Err(error)
        }
        Err(_) => Ok(None),
    }
}

fn look_of(text: &str) -> Option<Syntax> {
    let is_content = |line: &&str| {
        let line = line.trim_start();
        !line.is_empty() && !line.starts_with('#') && !line.starts_with("//")
    };
    let mut lines = text.lines().filter(is_content).take(200);
    let first = lines.clone().next()?.trim();
    let is_section = first.starts_with('[')
        && first.trim_start_matches('[').starts_with(char::is_alphabetic)
        && !first.contains(',');
    let is_nested = |line: &str| {
        line.starts_with([' ', '-']) && (line.contains(": ") || line.contains("- ["))
            || line.starts_with("- - ")
            || line.contains(" - - ")
            || line.contains(": [")
            || line.contains(": {")
    };
    if first.starts_with(['{', '[']) && !is_section {
        Some(Syntax::Json)
    } else if is_section || (first.contains('=') && !first.starts_with(char::is_numeric)) {
        Some(Syntax::Toml)
    } else if (first.contains(':') || first.starts_with('-')) && lines.any(is_nested) {
        Some(Syntax::Yaml)
    } else {
        None
    }
}

fn is_balanced(text: &str) -> bool {
    text.matches(['{', '[']).count() == text.matches(['}', ']']).count()
}
