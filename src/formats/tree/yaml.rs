//! YAML to a tree, without recursion and with a budget for aliases.

use hashbrown::HashMap;
use saphyr_parser::{Event, Parser, ScalarStyle};

use super::place::{malformed, too_deep};
use crate::error::{Cause, Error, Result};
use crate::formats::limits::{MAX_COPIED_VALUES, MAX_NESTING};
use crate::formats::source::composed;
use crate::formats::words::is_among;
use crate::origin::Origin;
use crate::text::grouped;
use crate::tree::{TreeNode, Value};

/// Several documents become a list.
pub(super) fn parse(text: &str, origin: &Origin) -> Result<TreeNode> {
    let mut tree = Tree::default();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            let line = error.marker().line();
            if error.info().contains("recursion") {
                return too_deep().at(&origin.at_line(line));
            }
            malformed("YAML", error.info(), text, origin, line)
                .fix("check the indentation, colons and brackets on this line and the one before")
        })?;
        let line = span.start.line();
        tree.take(event, line).map_err(|error| error.at(&origin.at_line(line)))?;
    }
    tree.documents.retain(|document| document.text() != Some(""));
    Ok(match tree.documents.len() {
        1 => tree.documents.remove(0),
        _ => TreeNode { line: 1, value: Value::List(tree.documents) },
    })
}

#[derive(Default)]
struct Tree {
    documents: Vec<TreeNode>,
    /// The lists and maps that have begun and not ended, outermost first.
    open: Vec<OpenCollection>,
    anchors: HashMap<usize, TreeNode>,
    copied: usize,
}

struct OpenCollection {
    line: usize,
    anchor: usize,
    is_map: bool,
    /// For a map, keys and values in turn.
    items: Vec<TreeNode>,
}

impl Tree {
    fn take(&mut self, event: Event, line: usize) -> Result<()> {
        match event {
            Event::Scalar(text, style, anchor, _) => {
                let is_null =
                    style == ScalarStyle::Plain && is_among(&text, "~ null Null NULL None");
                let text = if is_null { String::new() } else { composed(text.into()) };
                self.add(TreeNode { line, value: Value::Text(text) }, anchor)
            }
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).cloned().ok_or_else(|| {
                    Error::new(Cause::Syntax, "this alias lies inside what it names")
                        .fix("write the value out")
                })?;
                self.count_copy(&node, self.open.len())?;
                self.add(node, 0)
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if self.open.len() > MAX_NESTING => {
                Err(too_deep())
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let is_map = matches!(event, Event::MappingStart(..));
                self.open.push(OpenCollection { line, anchor, is_map, items: Vec::new() });
                Ok(())
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(OpenCollection { line, anchor, is_map, items }) = self.open.pop() else {
                    return Ok(());
                };
                let value = if is_map { Value::Map(entries(items)?) } else { Value::List(items) };
                self.add(TreeNode { line, value }, anchor)
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, node: TreeNode, anchor: usize) -> Result<()> {
        if anchor != 0 {
            self.count_copy(&node, 0)?;
            self.anchors.insert(anchor, node.clone());
        }
        self.open.last_mut().map_or(&mut self.documents, |open| &mut open.items).push(node);
        Ok(())
    }

    fn count_copy(&mut self, node: &TreeNode, depth: usize) -> Result<()> {
        let keys: usize = node.entries().iter().map(|(key, _)| key.len()).sum();
        self.copied += 1 + (keys + node.text().map_or(0, str::len)) / 32;
        if self.copied > MAX_COPIED_VALUES {
            let limit = grouped(MAX_COPIED_VALUES as u64);
            return Err(Error::limit(format!(
                "aliases copy more than the limit of {limit} values"
            ))
            .fix("write the values out, without & and *"));
        }
        if depth > MAX_NESTING {
            return Err(too_deep());
        }
        node.children().into_iter().try_for_each(|child| self.count_copy(child, depth + 1))
    }
}

/// Pairs keys with values. The merge key `<<` adds the entries that are not there already.
fn entries(items: Vec<TreeNode>) -> Result<Vec<(String, TreeNode)>> {
    let (mut entries, mut merged) = (Vec::new(), Vec::new());
    let mut items = items.into_iter();
    while let (Some(key), Some(node)) = (items.next(), items.next()) {
        match (key.value, node.value) {
            (Value::Text(name), Value::Map(more)) if name == "<<" => merged.extend(more),
            (Value::Text(name), value) => entries.push((name, TreeNode { line: key.line, value })),
            _ => {
                return Err(Error::new(Cause::Syntax, "a list or a map is used as a key")
                    .fix("use words or numbers as keys"));
            }
        }
    }
    if !merged.is_empty() {
        let own: hashbrown::HashSet<&String> = entries.iter().map(|(name, _)| name).collect();
        merged.retain(|(name, _)| !own.contains(name));
    }
    entries.append(&mut merged);
    Ok(entries)
}
