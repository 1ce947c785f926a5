//! TOML to a tree.

use toml::de::{DeTable, DeValue};

use super::{Node, Value};
use crate::error::{Error, Origin, Result};

pub(crate) fn parse_toml(text: &str, origin: &Origin) -> Result<Node> {
    let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |offset: usize| 1 + ends.partition_point(|&end| end < offset);
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_of(error.span().map_or(0, |span| span.start));
        Error::input(error.message()).at(&origin.at_line(line))
    })?;
    Ok(Node { line: 1, value: convert(DeValue::Table(table.into_inner()), &line_of) })
}

fn convert(value: DeValue, line_of: &dyn Fn(usize) -> usize) -> Value {
    let node = |offset, value| Node { line: line_of(offset), value: convert(value, line_of) };
    match value {
        DeValue::String(text) => Value::Text(text.into()),
        DeValue::Integer(number) => Value::Text(
            i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string()),
        ),
        DeValue::Float(number) => Value::Text(number.as_str().into()),
        DeValue::Boolean(truth) => Value::Text(truth.to_string()),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => Value::List(
            items.into_iter().map(|item| node(item.span().start, item.into_inner())).collect(),
        ),
        DeValue::Table(table) => Value::Map(
            table
                .into_iter()
                .map(|(key, item)| {
                    (key.get_ref().to_string(), node(key.span().start, item.into_inner()))
                })
                .collect(),
        ),
    }
}
