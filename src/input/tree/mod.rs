//! TOML, JSON and YAML as one tree that remembers its lines.

mod toml;

pub(crate) use self::toml::parse_toml;

/// A value and the line on which it begins.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub line: usize,
    pub value: Value,
}

/// Numbers stay text, so that `17` and `"17"` are alike and decimals lose nothing.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    List(Vec<Node>),
    /// In the file's order, with any repeated keys.
    Map(Vec<(String, Node)>),
}
