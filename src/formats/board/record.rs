//! Maps whose keys name the ends of a jump: `{from: 3, to: 22}` or `{from: [3, 8], to: [22, 30]}`.

use super::draft::Draft;
use super::link::{Link, Pairing, Sense, half_a_jump, number};
use super::vocabulary::{Kind, Label, Role, names_board};
use crate::error::{Error, Result};
use crate::formats::tree::{Node, Value};
use crate::formats::words::is_number;
use crate::text::quoted;

/// A map with more named keys is no record.
const MAX_FIELDS: usize = 2_000;

/// A value of a record, which may lie one map deeper, as in `{id: 3, action: {to: 22}}`.
pub(super) struct Field<'a> {
    pub key: &'a str,
    pub label: Label,
    pub node: &'a Node,
}

pub(super) struct Record<'a> {
    fields: Vec<Field<'a>>,
    pairings: Vec<Pairing>,
}

/// Remembers what keys say, since every record of a list has the same ones.
#[derive(Default)]
pub(super) struct Labels(hashbrown::HashMap<String, Label>);

impl Labels {
    pub fn of(&mut self, key: &str) -> Label {
        *self.0.entry_ref(key).or_insert_with(|| Label::of(key))
    }
}

impl<'a> Record<'a> {
    /// `square` is the key under which the map lies, if that is a number. Outside a list of jumps
    /// only lists pair up, since `start` and `end` are then the board's own.
    pub fn of(
        map: &'a Node,
        square: Option<&'a Node>,
        is_in_list: bool,
        labels: &mut Labels,
    ) -> Self {
        let mut fields = Vec::new();
        let named = map.entries().iter().filter(|(key, _)| !is_number(key));
        let is_one_thing =
            square.is_some() || map.entries().iter().any(|(_, node)| node.text().is_some());
        for (key, node) in named.take(MAX_FIELDS) {
            let label = labels.of(key);
            let is_nested = node.entries().iter().any(|(key, _)| !is_number(key)) && !label.plural;
            if is_in_list && is_nested && (is_one_thing || label != Label::default()) {
                let inner = node.entries().iter().take(MAX_FIELDS / 100);
                fields.extend(inner.map(|(key, node)| Field {
                    key,
                    label: nested(label, labels.of(key)),
                    node,
                }));
            } else {
                let is_own = node.text().is_some()
                    && label.kind.is_none()
                    && !["from", "to"].contains(&&**key);
                let is_section = node.text().is_none() && label.names_jumps;
                let label =
                    if is_section || (is_own && !is_in_list) { Label::default() } else { label };
                fields.push(Field { key, label, node });
            }
        }
        let is_placed = fields.iter().any(|field| field.label.role == Some(Role::Square));
        if let Some(node) = square.filter(|_| !is_placed) {
            fields.insert(0, Field { key: "", label: labels.of("index"), node });
        }
        let pairings = Pairing::all(&fields.iter().map(|field| field.label).collect::<Vec<_>>());
        Self { fields, pairings }
    }

    pub fn has_jumps(&self) -> bool {
        !self.pairings.is_empty()
    }

    /// Whether this value is an end of a jump, or the kind beside it.
    pub fn uses(&self, node: &Node) -> bool {
        let is_field = |at: usize| std::ptr::eq(self.fields[at].node, node);
        self.pairings.iter().any(|pairing| is_field(pairing.first) || is_field(pairing.second))
            || self.has_jumps()
                && self.kind_field().is_some_and(|field| std::ptr::eq(field.node, node))
    }

    /// The fields that say nothing about the jump or its place in the list.
    pub fn unused(&self) -> impl Iterator<Item = &Field<'a>> {
        let is_idle = |field: &&Field| {
            matches!(field.label.role, Some(Role::Index | Role::Square | Role::Kind | Role::Next))
                || field.node.text() == Some("")
        };
        self.fields.iter().filter(move |field| !self.uses(field.node) && !is_idle(field))
    }

    fn kind_field(&self) -> Option<&Field<'a>> {
        let kinds = self.fields.iter().filter(|field| field.label.role == Some(Role::Kind));
        kinds.rev().max_by_key(|field| field.node.text().and_then(Kind::stated_by).is_some())
    }

    /// Its jumps: one for each pairing, or as many as the paired lists are long.
    pub fn links(&self, kind: Option<Kind>, draft: &mut Draft) -> Result<Vec<Link>> {
        fn column(node: &Node) -> Vec<&Node> {
            if node.text().is_some() { vec![node] } else { node.children() }
        }
        let kinds = self.kind_field().map(|field| column(field.node)).unwrap_or_default();
        let board = self.fields.iter().find(|field| self.has_jumps() && names_board(field.key));
        for name in board.map(|field| column(field.node)).unwrap_or_default() {
            draft.keep_to_board(name.text().unwrap_or_default(), name.line)?;
        }
        let mut links = Vec::new();
        for pairing in &self.pairings {
            let [first, second] = [pairing.first, pairing.second].map(|at| &self.fields[at]);
            let (starts, ends) = (column(first.node), column(second.node));
            if starts.len() != ends.len() {
                let (a, b) = (quoted(first.key), quoted(second.key));
                return Err(Error::input(format!(
                    "{a} is {} and {b} is {}, which do not pair up as squares",
                    quoted(&first.node.flat()),
                    quoted(&second.node.flat())
                ))
                .at(&draft.at(second.node.line))
                .fix("give one square number for each end of each jump"));
            }
            for (index, (start, end)) in starts.into_iter().zip(ends).enumerate() {
                let own = kinds.get(index).and_then(|node| node.text()).unwrap_or_default();
                let stated = Kind::stated_by(own);
                let link = pairing
                    .link([start.flat().trim(), end.flat().trim()], stated.or(kind), start.line)
                    .map_err(|error| error.at(&draft.at(start.line)))?;
                // In a list of ladders, a `type` may tell wood from rope.
                if stated.is_none() {
                    draft.doubt_kind(own, link.as_ref().filter(|link| link.kind.is_none()))?;
                }
                links.extend(link);
            }
        }
        Ok(links)
    }

    /// A record without a jump is a plain square, unless it has one end of a jump.
    pub fn plain_square(&self, kind: Option<Kind>, draft: &mut Draft) -> Result<Option<Link>> {
        let with = |test: &dyn Fn(&Label) -> bool| {
            self.fields
                .iter()
                .find(|field| test(&field.label) && field.node.text().is_some_and(is_number))
        };
        let place = with(&|label| label.role == Some(Role::Square))
            .or(with(&|label| label.role == Some(Role::Index)));
        let end = with(&Label::is_end);
        let Some(field) = end.or(place) else { return Ok(None) };
        let line = field.node.line;
        let square = number(&field.node.flat()).map_err(|error| error.at(&draft.at(line)))?;
        let own = self.kind_field().and_then(|field| field.node.text()).unwrap_or_default();
        if end.is_some() || Kind::stated_by(own).or(kind).is_some() {
            return Err(half_a_jump(square)
                .at(&draft.at(line))
                .fix("give it both `from` and `to`"));
        }
        draft.doubt_kind(own, None)?;
        Ok(Some(Link { second: None, sense: Sense::SquareEnd, ..Link::new(square, 0, None, line) }))
    }

    /// Whether its paired values are lists, which in a list of records are coordinates.
    pub fn has_lists(&self) -> bool {
        self.pairings
            .iter()
            .any(|pairing| matches!(self.fields[pairing.first].node.value, Value::List(_)))
    }
}

/// The label of a key inside another: `{start: {square: 3}}` or `{ladder: {to: 22}}`.
fn nested(outer: Label, inner: Label) -> Label {
    match inner.role {
        Some(Role::Square | Role::Index) if outer.is_end() => outer,
        _ if outer.is_end() => Label::default(),
        Some(Role::Square | Role::Index) if outer.names_jumps => {
            Label { role: Some(Role::To), kind: outer.kind, ..inner }
        }
        _ => Label { kind: inner.kind.or(outer.kind), ..inner },
    }
}
