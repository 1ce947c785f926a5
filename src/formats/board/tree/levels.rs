//! Telling a file with several boards from one whose parts add up.

use crate::error::Result;
use crate::formats::board::draft::BoardDraft;
use crate::formats::board::record::RecordReader;
use crate::formats::board::vocabulary::Kind;
use crate::formats::board::wrong_kind::several_boards;
use crate::formats::words::is_number;
use crate::tree::{TreeNode, Value};

/// A bit each for ladders, chutes and jumps, where a value has a list of them somewhere in it.
pub(super) fn kinds_held(records: &mut RecordReader, node: &TreeNode) -> u8 {
    let mut held = 0;
    for (key, list) in node.entries().iter().filter(|(_, list)| list.text().is_none()) {
        let label = if is_number(key) { Default::default() } else { records.label(key) };
        held |= match (label.names_jumps && label.plural, label.kind) {
            (true, Some(Kind::Ladder)) => 1,
            (true, Some(Kind::Chute)) => 2,
            (true, None) if key != "actions" => 4,
            _ => kinds_held(records, list),
        };
    }
    match &node.value {
        Value::List(items) => items.iter().fold(0, |held, item| held | kinds_held(records, item)),
        _ => held,
    }
}

/// Where several values each hold a board, all but the one that the user chose.
pub(super) fn other_boards<'n>(
    records: &mut RecordReader,
    draft: &BoardDraft,
    values: impl Iterator<Item = (Option<&'n str>, &'n TreeNode)>,
) -> Result<Vec<&'n TreeNode>> {
    let (mut boards, mut seen, mut overlap) = (Vec::new(), 0, false);
    for (key, node) in values.filter(|(_, node)| node.text().is_none()) {
        let held = kinds_held(records, node);
        if held != 0 {
            overlap |= seen & held != 0;
            seen |= held;
            let name = key.or(node.get("name").and_then(TreeNode::text)).map(String::from);
            boards.push((name.unwrap_or((boards.len() + 1).to_string()), node));
        }
    }
    if !overlap {
        return Ok(Vec::new());
    }
    let wanted = draft.options.sheet.as_deref();
    let Some(chosen) = boards
        .iter()
        .position(|(name, _)| wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)))
    else {
        let names = boards.iter().map(|(name, _)| name.as_str());
        return Err(several_boards(names).at(&draft.at(boards[1].1.line)));
    };
    boards.remove(chosen);
    Ok(boards.into_iter().map(|(_, node)| node).collect())
}
