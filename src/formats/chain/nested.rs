//! Chains in JSON, YAML and TOML: lists of rows, records, or a map of maps.

use super::draft::Draft;
use super::names::Register;
use super::{ChainOptions, Layout, edges, read_table};
use crate::error::{Error, Result};
use crate::formats::grid::Table;
use crate::formats::tree::{Node, Value};
use crate::formats::words::{is_among, is_number, words};
use crate::origin::Origin;
use crate::text::quoted;

const BODIES: &str =
    "rows matrix transitionmatrix transitions p probabilities edges links data chain";
const NAMES: &str = "states statenames names labels columns";
/// What our own JSON has beside its rows.
const OURS: &str = "rules notes errorbound";

type Rows = Vec<(usize, Vec<String>)>;

pub(super) fn read<'a>(
    root: &Node,
    origin: &Origin,
    options: &'a ChainOptions,
) -> Result<Draft<'a>> {
    let under = |keys: &str| {
        let is_it = |(key, node): &&(String, Node)| {
            is_among(&words(key).concat(), keys) && !is_moves(node) && node.text().is_none()
        };
        root.entries().iter().find(is_it).map(|(_, node)| node)
    };
    let (body, names) = (under(BODIES).unwrap_or(root), under(NAMES));
    let is_wrapped = !std::ptr::eq(body, root);
    let mut draft = match &body.value {
        Value::List(items) => {
            let header =
                names.filter(|_| items.first().is_some_and(|first| first.entries().is_empty()));
            let mut rows = rows_of(items);
            // Names beside triples are not their header.
            let header =
                header.filter(|names| rows.iter().all(|row| row.1.len() == names.children().len()));
            let has_states_twice = header.is_some()
                && root.get("columns").is_none()
                && rows.iter().any(|row| !row.1.iter().all(|cell| is_number(cell)));
            rows.splice(0..0, header.filter(|_| !has_states_twice).map(cells_of));
            read_table(&Table::of_rows(&rows, origin), options)?
        }
        _ if is_wrapped && !body.children().into_iter().all(is_moves) => {
            read(body, origin, options)?
        }
        _ => read_map(body, origin, options)?,
    };
    for (key, node) in root.entries().iter().filter(|_| is_wrapped) {
        let is_used =
            [Some(body), names].into_iter().flatten().any(|used| std::ptr::eq(used, node));
        if !is_used && !is_among(&words(key).concat(), OURS) {
            draft.pass_over(format!("the key {}", quoted(key)));
        }
    }
    Ok(draft)
}

/// Whether this is one state's map of moves, which may be empty.
fn is_moves(node: &Node) -> bool {
    matches!(&node.value, Value::Map(moves) if moves.iter().all(|(_, weight)| weight.text().is_some()))
        || node.text() == Some("")
}

fn cells_of(row: &Node) -> (usize, Vec<String>) {
    let cells = row.text().map_or_else(
        || row.children().into_iter().map(Node::flat).collect(),
        |text| vec![text.into()],
    );
    (row.line, cells)
}

/// Lists as they are, and records under a header of all their keys.
fn rows_of(items: &[Node]) -> Rows {
    let Some(first) = items.first().filter(|first| !first.entries().is_empty()) else {
        return items.iter().map(cells_of).collect();
    };
    let mut header: Vec<String> = Vec::new();
    let mut columns = hashbrown::HashMap::new();
    let mut rows = vec![(first.line.saturating_sub(1), Vec::new())];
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
fn read_map<'a>(map: &Node, origin: &Origin, options: &'a ChainOptions) -> Result<Draft<'a>> {
    let mut draft = Draft::new(origin, options);
    let mut register = Register::default();
    for (index, (name, moves)) in map.entries().iter().enumerate() {
        let (why, fix) = if !is_moves(moves) {
            (
                "is not a map from states to probabilities",
                "write each state as \"a\": {\"b\": 0.5, \"c\": 0.5}, or put a list of rows under `matrix`",
            )
        } else if register.state(name) as usize != index {
            ("is given twice", "give each state one map")
        } else {
            continue;
        };
        return Err(Error::input(format!("{} {why}", quoted(name)))
            .at(&draft.at(moves.line))
            .fix(fix));
    }
    for (from, (_, moves)) in (0..).zip(map.entries()) {
        for (to, weight) in moves.entries() {
            draft.add(from, register.state(to), &weight.flat(), weight.line)?;
        }
    }
    // pandas nests the rows inside the columns.
    draft.layout = options.layout.filter(|layout| *layout != Layout::Edges);
    edges::name_states(register, &mut draft);
    Ok(draft)
}
