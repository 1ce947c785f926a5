//! TOML to a tree.

use toml::de::{DeTable, DeValue};

use super::place::{LineIndex, malformed, too_deep};
use crate::error::Result;
use crate::formats::limits::MAX_NESTING;
use crate::origin::Origin;
use crate::tree::{TreeNode, Value};

pub(super) fn parse(text: &str, origin: &Origin) -> Result<TreeNode> {
    let lines = LineIndex::of(text);
    let table = DeTable::parse(text).map_err(|error| {
        let line = lines.line(error.span().map_or(0, |span| span.start));
        let why = error.message();
        let error = malformed("TOML", why, text, origin, line);
        if why.contains("recurs") {
            too_deep().at(&origin.at_line(line))
        } else if why.contains("duplicate") {
            error.fix("it is given twice: keep one of them")
        } else if why.contains("quoted") {
            error.fix("put words in quotes, as in finish = \"pass\"")
        } else {
            error
        }
    })?;
    convert(DeValue::Table(table.into_inner()), 1, 0, &lines).map_err(|error| error.at(origin))
}

fn convert(value: DeValue, line: usize, depth: usize, lines: &LineIndex) -> Result<TreeNode> {
    if depth > MAX_NESTING {
        return Err(too_deep());
    }
    let child = |offset, value| convert(value, lines.line(offset), depth + 1, lines);
    let value = match value {
        DeValue::String(text) => Value::Text(text.into()),
        // A plus sign tells a distance from a square.
        DeValue::Integer(number) if number.as_str().starts_with('+') => {
            Value::Text(number.as_str().into())
        }
        DeValue::Integer(number) => Value::Text(
            i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string()),
        ),
        DeValue::Float(number) => Value::Text(number.as_str().into()),
        DeValue::Boolean(truth) => Value::Text(truth.to_string()),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => {
            let items = items.into_iter().map(|item| child(item.span().start, item.into_inner()));
            Value::List(items.collect::<Result<_>>()?)
        }
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, item)| {
                Ok((key.get_ref().to_string(), child(key.span().start, item.into_inner())?))
            });
            Value::Map(entries.collect::<Result<_>>()?)
        }
    };
    Ok(TreeNode { line, value })
}
