//! The JSON that this program writes. In it, unlike in another program's, all our keys are rules.

use super::draft::BoardDraft;
use super::vocabulary::own_only_key;
use crate::error::Result;
use crate::tree::{TreeNode, Value};

/// Members beside the rules that say them again, as they were understood.
const REPEATED: [&str; 4] = ["events", "cards", "tags", "paths"];

/// Reads the rules that count only in a file of ours, and takes them out of the tree.
pub(super) fn take_own_rules(root: &mut TreeNode, draft: &mut BoardDraft) -> Result<()> {
    if !root.get("rules").is_some_and(lists_every_rule) {
        return take_from(root, draft);
    }
    let Value::Map(members) = &mut root.value else { return Ok(()) };
    members.retain(|(key, _)| !REPEATED.contains(&key.as_str()));
    let mut rules = members.iter_mut().filter(|(key, _)| key == "rules");
    rules.try_for_each(|(_, rules)| take_from(rules, draft))
}

/// We write these keys whether or not they are set.
fn lists_every_rule(rules: &TreeNode) -> bool {
    ["seconds-per-turn", "move-again", "max-rolls"].iter().all(|key| rules.get(key).is_some())
}

fn take_from(rules: &mut TreeNode, draft: &mut BoardDraft) -> Result<()> {
    if !lists_every_rule(rules) {
        return Ok(());
    }
    // Tokens on their own starts were not placed there.
    let [starts, at] = ["starts", "at"].map(|key| rules.get(key).map(|list| list.flat() + ","));
    let are_on_starts = starts.zip(at).is_some_and(|(starts, at)| starts.starts_with(&at));
    let Value::Map(entries) = &mut rules.value else { return Ok(()) };
    entries.retain(|(key, _)| !(are_on_starts && key == "at"));
    let mut own = entries.extract_if(.., |(key, _)| own_only_key(key).is_some());
    own.try_for_each(|(key, node)| draft.set(own_only_key(&key).unwrap_or_default(), &node))
}
