//! JSON, JSON Lines and the looser literals of Python and JavaScript, to a tree.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::place::{LineIndex, malformed, too_deep};
use super::yaml;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::formats::limits::MAX_NESTING;
use crate::formats::source::composed;
use crate::origin::Origin;
use crate::tree::{TreeNode, Value};

pub(super) fn parse(text: &str, origin: &Origin) -> Result<TreeNode> {
    let stream = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let values = match stream.collect::<serde_json::Result<Vec<_>>>() {
        Ok(values) => values,
        Err(error) => return parse_loosely(text, origin, &error),
    };
    let document = Document { text, lines: LineIndex::of(text) };
    let nodes = values.into_iter().map(|raw| document.convert(raw, 0));
    let mut nodes: Vec<TreeNode> =
        nodes.collect::<Result<_>>().map_err(|error| error.at(origin))?;
    Ok(match nodes.len() {
        1 => nodes.remove(0),
        _ => TreeNode { line: 1, value: Value::List(nodes) },
    })
}

/// YAML allows bare keys, single quotes and trailing commas.
fn parse_loosely(text: &str, origin: &Origin, strict: &serde_json::Error) -> Result<TreeNode> {
    let literal = as_yaml(text);
    match yaml::parse(&literal, origin) {
        Ok(node) if literal.trim_start().starts_with(['{', '[']) => Ok(node),
        Err(error) if error.kind() == ErrorKind::Limit => Err(error),
        _ => {
            let why = strict.to_string();
            let why = why.split(" at line").next().unwrap_or_default();
            Err(malformed("JSON", why, text, origin, strict.line()))
        }
    }
}

/// The literal without comments, with tuples as lists, and on the same lines.
fn as_yaml(text: &str) -> String {
    let mut yaml = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let through = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| 1 + at + end.len());
        let mut length = c.len_utf8();
        match c {
            '"' | '\'' => {
                let mut escaped = false;
                let end = rest[1..].find(|next| {
                    let closes = next == c && !escaped;
                    escaped = next == '\\' && !escaped;
                    closes
                });
                length = end.map_or(rest.len(), |at| at + 2);
                yaml += &rest[..length];
            }
            '#' | '/' if c == '#' || rest.starts_with("//") || rest.starts_with("/*") => {
                length = through(if rest.starts_with("/*") { "*/" } else { "\n" });
                yaml.extend(rest[..length].matches('\n'));
            }
            '(' => yaml.push('['),
            ')' => yaml.push(']'),
            ':' => yaml += ": ",
            '\t' | ';' => yaml.push(' '),
            _ => yaml.push(c),
        }
        rest = &rest[length..];
    }
    yaml
}

struct Document<'a> {
    text: &'a str,
    lines: LineIndex,
}

impl Document<'_> {
    /// A raw value is a slice of the text, which gives its line and a number's own digits.
    fn convert(&self, raw: &RawValue, depth: usize) -> Result<TreeNode> {
        if depth > MAX_NESTING {
            return Err(too_deep());
        }
        let json = raw.get();
        let unreadable = |error: serde_json::Error| {
            Error::new(Cause::Syntax, format!("this is not valid JSON: {error}"))
                .fix("save it again as UTF-8")
        };
        let value = match json.as_bytes().first() {
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(json).map_err(unreadable)?;
                let items = items.into_iter().map(|item| self.convert(item, depth + 1));
                Value::List(items.collect::<Result<_>>()?)
            }
            Some(b'{') => {
                let mut parser = serde_json::Deserializer::from_str(json);
                let entries =
                    parser.deserialize_map(EntryCollector).map_err(unreadable)?.into_iter();
                let entries =
                    entries.map(|(key, item)| Ok((composed(key), self.convert(item, depth + 1)?)));
                Value::Map(entries.collect::<Result<_>>()?)
            }
            Some(b'"') => Value::Text(composed(serde_json::from_str(json).map_err(unreadable)?)),
            Some(b'n') => Value::Text(String::new()),
            _ => Value::Text(json.into()),
        };
        Ok(TreeNode {
            line: self.lines.line(json.as_ptr().addr() - self.text.as_ptr().addr()),
            value,
        })
    }
}

/// Collects an object's entries. A map would silently drop a repeated key.
struct EntryCollector;

impl<'de> Visitor<'de> for EntryCollector {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        mut map: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
