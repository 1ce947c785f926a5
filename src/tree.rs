//! The one tree of values that TOML, JSON and YAML become.

use serde::{Deserialize, Deserializer};

/// A value and the line on which it, or its key, begins.
#[derive(Clone, Debug)]
pub(crate) struct TreeNode {
    pub line: usize,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// Numbers stay text, so that `17` and `"17"` are alike and decimals lose nothing. Null is
    /// empty text.
    Text(String),
    List(Vec<TreeNode>),
    /// In the file's order, with any repeated keys.
    Map(Vec<(String, TreeNode)>),
}

impl TreeNode {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text.trim()),
            _ => None,
        }
    }

    /// The items of a list, or the values of a map.
    pub fn children(&self) -> Vec<&TreeNode> {
        match &self.value {
            Value::Text(_) => Vec::new(),
            Value::List(items) => items.iter().collect(),
            Value::Map(entries) => entries.iter().map(|(_, node)| node).collect(),
        }
    }

    /// The entries of a map. Other values have none.
    pub fn entries(&self) -> &[(String, TreeNode)] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The value under a key, in any case.
    pub fn get(&self, key: &str) -> Option<&TreeNode> {
        let found = self.entries().iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        found.map(|(_, node)| node)
    }

    /// The value as an option would spell it: `1,2,3` or `19:1,50:2`.
    pub fn flat(&self) -> String {
        let parts: Vec<String> = match &self.value {
            Value::Text(text) => return text.clone(),
            Value::List(items) => items.iter().map(TreeNode::flat).collect(),
            Value::Map(entries) => {
                entries.iter().map(|(key, node)| format!("{key}:{}", node.flat())).collect()
            }
        };
        parts.join(",")
    }
}

/// From any format that describes itself. Those have no lines to give, so every line is 0.
impl<'de> Deserialize<'de> for TreeNode {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        serde_json::Value::deserialize(input).map(Self::from)
    }
}

impl From<serde_json::Value> for TreeNode {
    fn from(value: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        let value = match value {
            Json::Null => Value::Text(String::new()),
            Json::String(text) => Value::Text(text),
            Json::Array(items) => Value::List(items.into_iter().map(Self::from).collect()),
            Json::Object(map) => Value::Map(map.into_iter().map(|(k, v)| (k, v.into())).collect()),
            other => Value::Text(other.to_string()),
        };
        Self { line: 0, value }
    }
}
