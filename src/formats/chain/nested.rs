//! Chains in JSON, YAML and TOML: lists of rows, records, or a map of maps.

use super::draft::ChainDraft;
use super::names::{Register, name_states};
use super::options::ChainLayout;
use super::table;
use super::tra::refuse_other_models;
use crate::error::{Cause, Error, Result};
use crate::formats::grid::Grid;
use crate::formats::tree::{self, TreeNode, Value};
use crate::formats::words::{is_among, is_number, words};
use crate::text::quoted;

const BODIES: &str =
    "rows matrix transitionmatrix transitions p probabilities edges links data chain";
const NAMES: &str = "states statenames names labels columns";
const TITLES: &str = "name title description comment";
const KINDS: &str = "type kind model modeltype";
const DIRECTIONS: &str = "byrow byrows bycolumn bycolumns transpose transposed orientation layout";
/// What our own JSON has beside its rows.
const OURS: &str = "rules notes errorbound";

type TextRows = Vec<(usize, Vec<String>)>;

pub(super) fn read(text: &str, extension: &str, draft: &mut ChainDraft) -> Result<bool> {
    let Some((_, root)) = tree::parse(text, extension, &draft.origin)? else { return Ok(false) };
    let comments = text.lines().take_while(|line| line.starts_with(['#', '/']));
    comments.for_each(|comment| draft.add_comment(comment));
    read_node(&root, draft).map(|()| true)
}

fn read_node(root: &TreeNode, draft: &mut ChainDraft) -> Result<()> {
    let under = |keys: &str| {
        let is_it = |(key, node): &&(String, TreeNode)| {
            is_among(&words(key).concat(), keys) && !is_moves(node) && node.text().is_none()
        };
        root.entries().iter().find(is_it).map(|(_, node)| node)
    };
    let (wrapped, names, index) = (under(BODIES), under(NAMES), under("index"));
    let body = wrapped.unwrap_or(root);
    match &body.value {
        Value::List(items) => {
            let rows = named_rows(items, names, index, root.get("columns").is_some());
            table::read(Grid::of_rows(&rows, &draft.origin.clone()), draft)?;
        }
        _ if wrapped.is_some() && !body.children().into_iter().all(is_moves) => {
            read_node(body, draft)?
        }
        _ => read_map(body, draft)?,
    }
    let is_used = |node: &TreeNode| {
        [wrapped, names, index].into_iter().flatten().any(|used| std::ptr::eq(used, node))
    };
    let mut others = root.entries().iter().filter(|(_, node)| wrapped.is_some() && !is_used(node));
    others.try_for_each(|(key, node)| account_for_key(key, node, draft))
}

fn account_for_key(key: &str, node: &TreeNode, draft: &mut ChainDraft) -> Result<()> {
    let (word, part) = (words(key).concat(), format!("the key {}", quoted(key)));
    let is = |keys| is_among(&word, keys);
    let is_table = node.children().iter().any(|row| !row.children().is_empty());
    match node.text() {
        _ if is(OURS) => {}
        Some(title) if is(TITLES) => draft.titles.push(title.into()),
        Some(kind) if is(KINDS) => {
            refuse_other_models(kind).map_err(|error| error.at(&draft.at(node.line)))?
        }
        // Probabilities show their direction by their sums, and counts do not.
        Some(_) if is(DIRECTIONS) && draft.options.normalize && draft.options.layout.is_none() => {
            let why = "may say whether the moves out of a state are a row or a column";
            draft.not_understood(&part, why, node.line, "remove it, and say which they are")?;
        }
        None if is(BODIES) && is_table => {
            draft.not_understood(
                &part,
                "holds a second table",
                node.line,
                "keep one table in the file",
            )?;
        }
        _ => draft.leave_out(part),
    }
    Ok(())
}

/// Whether this is one state's map of moves, which may be empty.
fn is_moves(node: &TreeNode) -> bool {
    matches!(&node.value, Value::Map(moves) if moves.iter().all(|(_, weight)| weight.text().is_some()))
        || node.text() == Some("")
}

/// The items as a table, with the `names` above it and pandas' `index` beside it where those fit.
fn named_rows(
    items: &[TreeNode],
    names: Option<&TreeNode>,
    index: Option<&TreeNode>,
    are_columns: bool,
) -> TextRows {
    if items.first().is_some_and(|first| !first.entries().is_empty()) {
        return records(items);
    }
    let mut rows: TextRows = items.iter().map(cells_of).collect();
    // Names of states beside triples are not their header.
    let fits = |(_, names): &(usize, Vec<String>)| {
        let is_row = |cells: &[String]| {
            cells.len() == names.len() && (are_columns || cells.iter().all(|cell| is_number(cell)))
        };
        rows.iter().all(|(_, cells)| is_row(cells))
    };
    let Some(header) = names.map(cells_of).filter(fits) else { return rows };
    rows.insert(0, header);
    if let Some((_, index)) = index.map(cells_of).filter(|(_, index)| index.len() == items.len()) {
        let beside = std::iter::once(String::new()).chain(index);
        rows.iter_mut().zip(beside).for_each(|((_, cells), name)| cells.insert(0, name));
    }
    rows
}

fn cells_of(row: &TreeNode) -> (usize, Vec<String>) {
    let cells = match row.text() {
        Some(text) => vec![text.into()],
        None => row.children().into_iter().map(TreeNode::flat).collect(),
    };
    (row.line, cells)
}

/// Records under a header of all their keys.
fn records(items: &[TreeNode]) -> TextRows {
    let mut header: Vec<String> = Vec::new();
    let mut columns = hashbrown::HashMap::new();
    let mut rows = vec![(items[0].line.saturating_sub(1), Vec::new())];
    for item in items {
        let mut cells = Vec::new();
        for (key, node) in item.entries() {
            let column = *columns.entry(key).or_insert_with(|| {
                header.push(key.clone());
                header.len() - 1
            });
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = node.flat();
        }
        rows.push((item.line, cells));
    }
    rows[0].1 = header;
    rows
}

/// `{"a": {"b": 0.5, "c": 0.5}, ...}`
fn read_map(map: &TreeNode, draft: &mut ChainDraft) -> Result<()> {
    let mut register = Register::default();
    for (index, (name, moves)) in map.entries().iter().enumerate() {
        let error = if !is_moves(moves) {
            Error::new(Cause::Syntax, format!("{} is not a map from states to probabilities", quoted(name)))
                .fix(r#"write each state as "a": {"b": 0.5, "c": 0.5}, or put a list of rows under `matrix`"#)
        } else if register.state(name) as usize != index {
            Error::new(Cause::Conflict, format!("{} is given twice", quoted(name)))
                .fix("give each state one map")
        } else {
            continue;
        };
        return Err(error.at(&draft.at(moves.line)).in_state(name));
    }
    for (from, (name, moves)) in (0..).zip(map.entries()) {
        for (to, weight) in moves.entries() {
            let added = draft.add(from, register.state(to), &weight.flat(), weight.line);
            added.map_err(|error| error.in_state(name))?;
        }
    }
    // pandas nests the rows inside the columns.
    draft.layout = draft.layout.filter(|layout| *layout != ChainLayout::Edges);
    name_states(register, draft);
    Ok(())
}
