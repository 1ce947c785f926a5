//! A [`BoardSpec`] from a tree of values, in the shapes that a board file gives its settings.
//!
//! Every setting may also be written as its text, which [`settings`](super::settings) reads.

use serde::{Deserialize, Deserializer, de};

use super::settings::{KEYS, square, squares, unknown_key, whole};
use super::spec::Entries;
use super::{BoardSpec, Given};
use crate::error::{Error, Result};
use crate::note::{Note, NoteKind};
use crate::origin::Origin;
use crate::text::{listed, quoted};
use crate::tree::{TreeNode, Value};

/// The keys that hold jumps, and whether those go up.
const JUMP_KEYS: [(&str, Option<bool>); 4] =
    [("jumps", None), ("ladders", Some(true)), ("chutes", Some(false)), ("snakes", Some(false))];

/// Every key of a board file.
pub(crate) fn file_keys() -> impl Iterator<Item = &'static str> {
    KEYS.into_iter().chain(JUMP_KEYS[1..].iter().map(|(key, _)| *key))
}

impl<'de> Deserialize<'de> for BoardSpec {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        Self::from_tree(&TreeNode::deserialize(input)?, &Origin::default())
            .map_err(de::Error::custom)
    }
}

impl BoardSpec {
    /// Reads a map of our own keys, spelled with hyphens or underscores. Nothing is guessed.
    pub(crate) fn from_tree(root: &TreeNode, file: &Origin) -> Result<Self> {
        let Value::Map(entries) = &root.value else {
            return Err(Error::input("a board is a map of settings").at(file));
        };
        let mut spec = Self::default();
        // A player's own square and dice default to the board's, so those come first.
        let (players, others): (Vec<_>, Vec<_>) =
            entries.iter().partition(|(key, _)| key == "players");
        for (key, node) in others.into_iter().chain(players) {
            spec.set_value(&key.replace('_', "-"), node, file)?;
        }
        Ok(spec)
    }

    /// Sets `key` from its value in a file. An empty value, such as JSON's `null`, sets nothing.
    pub(crate) fn set_value(&mut self, key: &str, node: &TreeNode, file: &Origin) -> Result<()> {
        let origin = file.at_line(node.line);
        if !file_keys().any(|known| known == key) {
            return Err(unknown_key(key, &file_keys().collect::<Vec<_>>()).at(&origin));
        }
        if let Some(&(_, goes_up)) = JUMP_KEYS.iter().find(|(known, _)| *known == key) {
            return self.add_jumps(node, goes_up, file);
        }
        match (key, &node.value) {
            ("events" | "text" | "paths" | "tags" | "decks", Value::Map(entries)) => {
                let add = |(name, value): &(String, TreeNode)| {
                    let origin = file.at_line(value.line);
                    self.add_entry(key, name, value, &origin).map_err(|error| error.at(&origin))
                };
                entries.iter().try_for_each(add)
            }
            _ if node.flat().is_empty() && !matches!(key, "names" | "players") => Ok(()),
            ("name" | "description", Value::Text(text)) => {
                *(if key == "name" { &mut self.name } else { &mut self.description }) =
                    Some(text.clone());
                Ok(())
            }
            ("names", Value::List(names)) => {
                self.set_names(names.iter().map(TreeNode::flat).collect(), &origin);
                Ok(())
            }
            ("players", Value::List(seats)) => self.set_seats(seats, &origin),
            ("names" | "players", Value::Text(text)) if text.is_empty() => Ok(()),
            ("dice", Value::List(seats)) if is_dice_by_seat(seats) => seats
                .iter()
                .try_for_each(|seat| self.set(key, &seat.flat(), &file.at_line(seat.line))),
            ("dice-choice", Value::List(kinds)) => kinds
                .iter()
                .try_for_each(|kind| self.set(key, &kind.flat(), &file.at_line(kind.line))),
            ("at", Value::List(seats)) => {
                self.set(key, &seats.iter().map(placing).collect::<Vec<_>>().join(","), &origin)
            }
            ("skip" | "openings", Value::Map(_) | Value::List(_)) => {
                let set = |(pair, line): (String, usize)| self.set(key, &pair, &file.at_line(line));
                pairs_of(node).into_iter().try_for_each(set)
            }
            ("roll-again" | "enter", Value::Text(text)) if text == "false" => {
                self.set(key, "none", &origin)
            }
            _ => self.set(key, &node.flat(), &origin),
        }
    }

    /// Adds the entry `name` to the map `key`.
    fn add_entry(
        &mut self,
        key: &str,
        name: &str,
        value: &TreeNode,
        origin: &Origin,
    ) -> Result<()> {
        let words = || match &value.value {
            Value::Text(text) => Ok(text.clone()),
            _ => Err(Error::input(format!("the entry {} of `{key}` is not text", quoted(name)))
                .fix("write it in quotes, and join actions with `and`")),
        };
        match key {
            "events" => self
                .events
                .get_or_insert_default()
                .push(Given::new((square(name)?, words()?), origin)),
            "text" => self
                .text
                .get_or_insert_default()
                .push(Given::new((square(name)?, words()?), origin)),
            "paths" => self
                .paths
                .get_or_insert_default()
                .push(Given::new((square(name)?, squares(&value.flat())?), origin)),
            "tags" => self.tags.push(Given::new((name.into(), squares(&value.flat())?), origin)),
            _ => self.decks.push(Given::new((name.into(), cards(value, origin)?), origin)),
        }
        Ok(())
    }

    /// Adds jumps, and turns round any that goes against `goes_up`.
    fn add_jumps(&mut self, node: &TreeNode, goes_up: Option<bool>, file: &Origin) -> Result<()> {
        let first = self.jumps.len();
        match &node.value {
            Value::Map(entries) => {
                for (from, to) in entries {
                    let origin = file.at_line(to.line);
                    let jump = square(from).and_then(|from| Ok((from, square(&to.flat())?)));
                    self.jumps.push(Given::new(jump.map_err(|error| error.at(&origin))?, &origin));
                }
            }
            _ => {
                for (pair, line) in pairs_of(node) {
                    self.set("jumps", &pair, &file.at_line(line))?;
                }
            }
        }
        let mut turned = Vec::new();
        for Given { value: (from, to), origin } in &mut self.jumps[first..] {
            if from != to && goes_up.is_some_and(|up| up != (to > from)) {
                std::mem::swap(from, to);
                let line = origin.line.filter(|_| file.is_known());
                let line = line.map(|line| format!(" (line {line})")).unwrap_or_default();
                turned.push(format!("{from} to {to}{line}"));
            }
        }
        if !turned.is_empty() {
            let why = "turned round, since a ladder goes up and a chute goes down";
            self.notes
                .push(Note::new(NoteKind::Assumed, format!("{file}: {why}: {}", listed(turned))));
        }
        Ok(())
    }

    /// Each seat is a name, or a map with any of `name`, `at` and `dice`.
    fn set_seats(&mut self, seats: &[TreeNode], origin: &Origin) -> Result<()> {
        const FIELDS: [&str; 3] = ["name", "at", "dice"];
        let mut keys = seats.iter().flat_map(TreeNode::entries);
        if let Some((key, node)) = keys.find(|(key, _)| !FIELDS.contains(&key.as_str())) {
            return Err(unknown_key(key, &FIELDS).at(&origin.at_line(node.line)));
        }
        let column = |field: &str| -> Option<Vec<Option<String>>> {
            let values: Vec<_> =
                seats.iter().map(|seat| seat.get(field).map(TreeNode::flat)).collect();
            values.iter().any(Option::is_some).then_some(values)
        };
        self.players = Some(Given::new(seats.len(), origin));
        if let Some(squares) = column("at") {
            let start = self.start.as_ref().map_or(0, |start| start.value).to_string();
            let squares: Vec<String> = squares
                .iter()
                .map(|at| at.as_deref().unwrap_or(&start).replace(',', "+"))
                .collect();
            self.set("at", &squares.join(","), origin)?;
        }
        if let Some(dice) = column("dice") {
            let common = self.dice.pop().map_or("d6".into(), |dice| dice.value);
            let own = |dice: Option<String>| Given::new(dice.unwrap_or(common.clone()), origin);
            self.dice.extend(dice.into_iter().map(own));
        }
        let name =
            |seat: &TreeNode| seat.get("name").unwrap_or(seat).text().unwrap_or_default().into();
        self.set_names(seats.iter().map(name).collect(), origin);
        Ok(())
    }

    fn set_names(&mut self, names: Vec<String>, origin: &Origin) {
        if names.iter().any(|name| !name.is_empty()) {
            self.names = Some(Given::new(names, origin));
        }
    }
}

/// One player's squares, which may be a list, as text.
fn placing(seat: &TreeNode) -> String {
    if matches!(seat.value, Value::List(_)) { seat.flat().replace(',', "+") } else { seat.flat() }
}

/// A map of actions to their counts, or a list with an action for each card.
fn cards(deck: &TreeNode, origin: &Origin) -> Result<Entries<String, u32>> {
    let card = |action: String, count: &str, line: usize| {
        let origin = origin.at_line(line);
        let count = whole(count, "a number of cards").map_err(|error| error.at(&origin))?;
        Ok(Given::new((action, count), &origin))
    };
    match &deck.value {
        Value::Map(cards) => {
            cards.iter().map(|(action, n)| card(action.clone(), &n.flat(), n.line)).collect()
        }
        Value::List(cards) => {
            cards.iter().map(|action| card(action.flat(), "1", action.line)).collect()
        }
        Value::Text(text) => Err(Error::input(format!("{} is not a deck", quoted(text)))
            .fix("write [decks.NAME], and below it each card with how many there are")),
    }
}

/// A list of faces, or of single `face:weight` entries, is one spinner for everyone.
fn is_dice_by_seat(items: &[TreeNode]) -> bool {
    let is_face = |item: &TreeNode| item.text().is_some_and(|text| text.parse::<f64>().is_ok());
    let is_weight =
        |item: &TreeNode| item.text().is_some_and(|text| text.contains(':') && !text.contains(','));
    !items.iter().all(is_face) && !items.iter().all(is_weight)
}

/// Each `a:b` of a map or of a list of pairs, with its line.
fn pairs_of(node: &TreeNode) -> Vec<(String, usize)> {
    match &node.value {
        Value::Text(text) => vec![(text.clone(), node.line)],
        Value::List(items) => {
            items.iter().map(|item| (item.flat().replace(',', ":"), item.line)).collect()
        }
        Value::Map(entries) => entries
            .iter()
            .map(|(key, item)| (format!("{key}:{}", item.flat()), item.line))
            .collect(),
    }
}
