//! The players, as other programs list them.

use super::draft::{BoardDraft, text_node};
use super::rule_words::{is_decoration, is_off, is_rule_name};
use super::unknown;
use crate::board::Given;
use crate::error::{Cause, Error, Result};
use crate::formats::words::{is_among, is_number, words};
use crate::text::{listed, quoted};
use crate::tree::{TreeNode, Value};

/// Our key for a field of a player's record.
fn field(key: &str) -> Option<&'static str> {
    let fields = [
        ("name", "name playername"),
        ("at", "at square position pos start currentposition currentsquare currenttile tile"),
        ("dice", "dice"),
    ];
    let key = words(key).concat();
    fields.into_iter().find(|(_, names)| is_among(&key, names)).map(|(own, _)| own)
}

/// Whether a value of `players` has a shape that our own format does not define.
pub(super) fn is_loose(node: &TreeNode) -> bool {
    let is_foreign =
        |(key, _): &(String, TreeNode)| field(key).map_or(is_decoration(key), |own| own != key);
    let is_loose = |seat: &TreeNode| {
        seat.text().is_some_and(is_number) || seat.entries().iter().any(is_foreign)
    };
    match &node.value {
        Value::Text(text) => text.contains(','),
        Value::List(seats) => seats.iter().any(is_loose),
        Value::Map(_) => true,
    }
}

/// Reads a number, names, squares, or a record for each player, and says whether it was one.
pub(super) fn read(node: &TreeNode, draft: &mut BoardDraft) -> Result<bool> {
    let parts: Vec<&TreeNode> =
        ["count", "number", "names"].iter().filter_map(|key| node.get(key)).collect();
    let seats: Vec<TreeNode> = match &node.value {
        _ if parts.is_empty() && read_squares_by_name(node, draft) => return Ok(true),
        // `players = {1: 0, 2: 0}` in a program holds its state.
        Value::Text(text) if text.contains(':') => return Ok(false),
        Value::Text(text) if is_number(text) || !text.contains(',') => {
            return draft.set("players", node).map(|()| true);
        }
        Value::Text(text) => {
            text.split(',').map(|name| text_node(name.trim(), node.line)).collect()
        }
        Value::List(items) => {
            items.iter().map(|item| seat(None, item, draft)).collect::<Result<_>>()?
        }
        Value::Map(_) if !parts.is_empty() => {
            return parts.into_iter().try_fold(false, |any, part| Ok(read(part, draft)? | any));
        }
        Value::Map(entries) if entries.iter().any(|(_, item)| item.text().is_some()) => {
            return Ok(false);
        }
        Value::Map(entries) => entries
            .iter()
            .map(|(name, item)| seat(Some(name), item, draft))
            .collect::<Result<_>>()?,
    };
    if node.children().iter().any(|item| item.text().is_some_and(is_number)) {
        draft.assume("the numbers under `players` were taken as the players' squares");
    }
    Ok(!seats.is_empty() && set_seats(seats, node.line, draft).map(|()| true)?)
}

pub(super) fn set_seats(seats: Vec<TreeNode>, line: usize, draft: &mut BoardDraft) -> Result<()> {
    // A count elsewhere in the file must agree with the list.
    draft.state("players", &text_node(&seats.len().to_string(), line))?;
    draft.board.set_value("players", &TreeNode { line, value: Value::List(seats) }, &draft.origin)
}

/// One player in our own shape. `name` is the key above the player's record.
fn seat(name: Option<&str>, item: &TreeNode, draft: &mut BoardDraft) -> Result<TreeNode> {
    let mut fields = Vec::new();
    if let Some(text) = item.text() {
        fields.push((if is_number(text) { "at" } else { "name" }.into(), item.clone()));
    }
    for (key, part) in item.entries() {
        match field(key) {
            Some(own) => fields.push((own.into(), part.clone())),
            None if is_rule_name(key) && !is_off(&part.flat()) => unknown::key(key, part, draft)?,
            None => draft.pass_over(format!("the players' {}", quoted(key)))?,
        }
    }
    fields.extend(name.map(|name| ("name".into(), text_node(name, item.line))));
    Ok(TreeNode { line: item.line, value: Value::Map(fields) })
}

/// Adds the name in `player1 = Ada`, and says whether it is one.
pub(super) fn add_name(node: &TreeNode, draft: &mut BoardDraft) -> bool {
    let Some(name) = node.text().filter(|name| !is_number(name) && !name.contains(':')) else {
        return false;
    };
    let origin = draft.at(node.line);
    draft.board.names.get_or_insert(Given::new(Vec::new(), &origin)).value.push(name.into());
    true
}

/// The parts of `Ada: 21`, `Ada = 21` or `Ada, 21`.
pub(super) fn name_and_square(text: &str, line: usize) -> Option<(String, TreeNode)> {
    let (name, square) = text.trim().rsplit_once([':', '=', ',', ';', '\t', ' '])?;
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    // `Player 2` is a name.
    let is_name = name.starts_with(char::is_alphabetic)
        && !is_among(&name.to_lowercase(), "player p team bot cpu computer");
    (is_name && is_number(square)).then(|| (name.into(), text_node(square, line)))
}

/// Takes `{Ada: 21, Ben: 32}`, as a map or as text, and says whether the value is that.
pub(super) fn read_squares_by_name(node: &TreeNode, draft: &mut BoardDraft) -> bool {
    let is_placed = |(name, square): &(String, TreeNode)| {
        !is_number(name)
            && !is_among(name, "min max default")
            && square.text().is_some_and(is_number)
    };
    let squares = match node.text() {
        Some(text) if text.contains([':', '=', ',']) => {
            text.split(',').map(|part| name_and_square(part, node.line)).collect()
        }
        _ => Some(node.entries().to_vec()),
    };
    let squares = squares.filter(|squares| !squares.is_empty() && squares.iter().all(is_placed));
    squares.map(|squares| draft.squares_by_name.extend(squares)).is_some()
}

/// Seats the players whose squares were given by name: in the order of their names, if the file
/// lists those, and otherwise as they came.
pub(super) fn place_by_name(draft: &mut BoardDraft) -> Result<()> {
    let mut squares = std::mem::take(&mut draft.squares_by_name);
    let Some(line) = squares.first().map(|(_, square)| square.line) else { return Ok(()) };
    if let Some(Given { value: names, .. }) = &draft.board.names {
        squares.sort_by_cached_key(|(name, _)| names.iter().position(|known| known == name));
        if !squares.iter().map(|(name, _)| name).eq(names) {
            let placed = listed(squares.iter().map(|(name, _)| quoted(name)));
            let named = listed(names.iter().map(|name| quoted(name)));
            let message = format!("squares are given for {placed}, but the players are {named}");
            return Err(Error::new(Cause::Conflict, message)
                .at(&draft.at(line))
                .fix("give one square for each player"));
        }
    }
    let (names, squares) =
        squares.into_iter().map(|(name, square)| (text_node(&name, line), square)).unzip();
    draft.set("at", &TreeNode { line, value: Value::List(squares) })?;
    set_seats(names, line, draft)
}
