//! Our own TOML. It is read by [`BoardSpec::from_tree`], which guesses nothing and knows every key.

use super::draft::BoardDraft;
use super::settings::has_named_parts;
use super::{players, tree};
use crate::board::BoardSpec;
use crate::board::deserialize::file_keys;
use crate::error::Result;
use crate::formats::words::{has_digit, is_number, plain_number};
use crate::tree::{TreeNode, Value};

type KeyedNode = (String, TreeNode);

/// Whether a TOML file is ours: it uses no name by which another program's file is known.
pub(super) fn is_ours(root: &TreeNode) -> bool {
    let has_other_ends =
        |record: &TreeNode| has_named_parts(record) && record.get("from").is_none();
    root.entries().iter().all(|(key, node)| match is_own_key(key) {
        true => !(holds_jumps(key) && node.children().into_iter().any(has_other_ends)),
        false => !tree::recognises(key, node),
    })
}

/// Reads a file of ours. Only a value in a shape that the format does not define, such as
/// `ladders = ["3 -> 22"]`, goes to the recognisers.
pub(super) fn read(root: TreeNode, draft: &mut BoardDraft) -> Result<()> {
    let Value::Map(entries) = root.value else { return Ok(()) };
    let entries = entries.into_iter().flat_map(with_stray_settings);
    let (loose, plain): (Vec<KeyedNode>, Vec<KeyedNode>) =
        entries.partition(|(key, node)| is_loose(key, node));
    for (key, node) in &plain {
        if !holds_jumps(key) {
            draft.state(&key.replace('_', "-"), node)?;
        }
        draft.understood = true;
    }
    draft.board =
        BoardSpec::from_tree(&TreeNode { line: 1, value: Value::Map(plain) }, &draft.origin)?;
    tree::read(&TreeNode { line: 1, value: Value::Map(loose) }, draft)
}

fn is_own_key(key: &str) -> bool {
    let key = key.replace('_', "-");
    file_keys().any(|own| own == key)
}

fn holds_jumps(key: &str) -> bool {
    matches!(key, "jumps" | "ladders" | "chutes" | "snakes")
}

/// A setting typed at the end of a file lies inside the last table of jumps. This takes it out.
fn with_stray_settings((key, mut node): KeyedNode) -> Vec<KeyedNode> {
    let mut strays = Vec::new();
    if let (true, Value::Map(entries)) = (holds_jumps(&key), &mut node.value)
        && (entries.iter().any(|(key, _)| is_number(key))
            || entries.iter().all(|(key, _)| is_own_key(key)))
    {
        strays.extend(entries.extract_if(.., |(key, _)| !has_digit(key)));
    }
    strays.insert(0, (key, node));
    strays
}

fn is_loose(key: &str, node: &TreeNode) -> bool {
    let is_square = |node: &TreeNode| node.text().and_then(plain_number).is_some();
    match &node.value {
        _ if key == "players" => players::is_loose(node),
        _ if matches!(key, "dice" | "at") => has_named_parts(node),
        _ if !holds_jumps(key) => false,
        Value::Text(_) => true,
        Value::List(pairs) => !pairs.iter().all(|pair| matches!(&pair.value, Value::List(ends) if ends.len() == 2 && ends.iter().all(is_square))),
        Value::Map(jumps) => !jumps.iter().all(|(from, to)| plain_number(from).is_some() && is_square(to) && to.text() != Some(from)),
    }
}
