//! Boards in JSON, YAML and TOML: maps, pairs, records, or one entry for each square.

mod levels;

use super::draft::{BoardDraft, text_node};
use super::link::{NumberPair, Pairing, half_a_jump, number, optional_number};
use super::record::RecordReader;
use super::settings::{self, Setting};
use super::vocabulary::{Kind, slip_for};
use super::{jumps, squares, table, unknown, wrong_kind};
use crate::board::deserialize::file_keys;
use crate::board::settings::unknown_key;
use crate::error::{Error, Result};
use crate::formats::grid::Grid;
use crate::formats::words::{has_digit, is_among, is_blank, is_number, words};
use crate::text::quoted;
use crate::tree::{TreeNode, Value};
use levels::{kinds_held, other_boards};

/// Keys whose map holds more of the board, settings too.
const WRAPPERS: &str = "board game config configuration settings rules options setup layout grid data gameboard boardconfig gameconfig general default";
/// Keys whose list or map holds jumps or squares.
const HOLDERS: &str = "board grid data rows squares cells tiles spaces fields items elements records map mapping layout specialsquares specialtiles specialcells actiontiles";

/// Reads a tree into the draft.
pub(super) fn read(root: &TreeNode, draft: &mut BoardDraft) -> Result<()> {
    draft.has_header = true;
    let mut walk = TreeReader { draft, records: RecordReader::default(), links: Vec::new() };
    walk.value(root, Place { kind: None, is_in_list: false })?;
    walk.end_list()
}

/// Whether a key at the top of a file means something here.
pub(super) fn recognises(key: &str, node: &TreeNode) -> bool {
    let (mut records, name) = (RecordReader::default(), words(key).concat());
    let label = records.label(key);
    let is_container = is_among(&name, WRAPPERS)
        || is_among(&name, HOLDERS)
        || label.names_jumps
        || label.is_end();
    is_number(key)
        || Setting::named(key).is_some()
        || name == "board"
        || node.text().is_none() && is_container
        || kinds_held(&mut records, node) != 0
        || is_list_of_records(&mut records, node)
}

/// In TOML, a slip of the finger for one of our keys is an error whoever wrote the file.
pub(super) fn refuse_slips(root: &TreeNode, draft: &BoardDraft) -> Result<()> {
    let is_slip = |(key, node): &&(String, TreeNode)| {
        slip_for(key).is_some() && !recognises(key, node) && file_keys().all(|own| own != key)
    };
    match root.entries().iter().find(is_slip) {
        Some((key, node)) => {
            Err(unknown_key(key, &file_keys().collect::<Vec<_>>()).at(&draft.at(node.line)))
        }
        None => Ok(()),
    }
}

/// What the keys above a value say about it.
#[derive(Clone, Copy)]
struct Place {
    kind: Option<Kind>,
    is_in_list: bool,
}

struct TreeReader<'a, 'o> {
    draft: &'a mut BoardDraft<'o>,
    records: RecordReader,
    /// The links of the list that is being read.
    links: Vec<NumberPair>,
}

/// Reads a key and its value, and says whether they were its to read.
type KeyRecogniser<'a, 'o> = fn(&mut TreeReader<'a, 'o>, &str, &TreeNode, Place) -> Result<bool>;

impl<'a, 'o> TreeReader<'a, 'o> {
    /// Tried in turn on each entry of a map. What none takes is [unknown](unknown::key).
    const RECOGNISERS: [KeyRecogniser<'a, 'o>; 5] =
        [Self::square, Self::wrapper, Self::list_of_jumps, Self::setting, Self::item];

    fn end_list(&mut self) -> Result<()> {
        jumps::add(std::mem::take(&mut self.links), self.draft)
    }

    fn value(&mut self, node: &TreeNode, place: Place) -> Result<()> {
        match &node.value {
            Value::Text(text) => {
                let lines = text.lines().map(|line| (node.line, vec![line.trim().into()]));
                self.rows(lines.collect(), place)
            }
            Value::List(items) => self.list(items, Place { is_in_list: true, ..place }),
            Value::Map(_) => self.map(node, None, place),
        }
    }

    /// Pairs and typed jumps are rows of a table like any other.
    fn rows(&mut self, rows: Vec<(usize, Vec<String>)>, place: Place) -> Result<()> {
        let origin = self.draft.origin.clone();
        table::read(&Grid::of_rows(&rows, &origin), place.kind, self.draft)
    }

    fn list(&mut self, items: &[TreeNode], place: Place) -> Result<()> {
        if items.iter().all(is_entry) {
            return self.numbers(items, place);
        }
        if self.is_grid_of_two_columns(items)? {
            return Ok(());
        }
        let others =
            other_boards(&mut self.records, self.draft, items.iter().map(|item| (None, item)))?;
        let mut rows = Vec::new();
        for item in
            items.iter().filter(|item| !others.iter().any(|other| std::ptr::eq(*other, *item)))
        {
            match &item.value {
                Value::Text(text) => rows.push((item.line, vec![text.clone()])),
                Value::List(cells) if cells.iter().all(|cell| cell.text().is_some()) => {
                    let cells: Vec<String> = cells.iter().map(TreeNode::flat).collect();
                    if let [lone] | [lone, _] = &cells[..]
                        && cells.iter().skip(1).all(|cell| is_blank(cell))
                        && is_number(lone)
                    {
                        return Err(half_a_jump(number(lone)?).at(&self.draft.at(item.line)));
                    }
                    rows.push((item.line, cells));
                }
                Value::List(cells) if cells.len() == 2 && cells.iter().all(is_pair) => {
                    return Err(self.coordinates(item));
                }
                Value::Map(_) if kinds_held(&mut self.records, item) != 0 => {
                    self.value(item, Place { is_in_list: false, ..place })?
                }
                Value::Map(_) if self.records.has_lists_as_ends(item) => {
                    return Err(self.coordinates(item));
                }
                _ => self.value(item, place)?,
            }
        }
        self.rows(rows, place)
    }

    /// One entry for each square, or else the two squares of each jump in turn.
    fn numbers(&mut self, items: &[TreeNode], place: Place) -> Result<()> {
        let Some(first) = items.first() else { return Ok(()) };
        let entries = [self.entries_of(items.iter())?];
        if squares::read(&entries, place.kind, self.draft)? {
            return Ok(());
        }
        let numbers: Option<Vec<i32>> = entries[0].iter().map(|entry| entry.0).collect();
        let links = match numbers.as_deref() {
            Some(&[from, to]) => Some(vec![NumberPair::new(from, to, place.kind, first.line)]),
            numbers => numbers
                .and_then(|numbers| jumps::in_pairs(numbers, place.kind, first.line, self.draft)),
        };
        self.links.extend(links.ok_or_else(|| {
            let list = TreeNode {
                line: first.line,
                value: Value::List(items.iter().take(30).cloned().collect()),
            };
            Error::input(format!(
                "the list {} is neither jumps nor an entry for each square",
                quoted(&list.flat())
            ))
            .at(&self.draft.at(first.line))
            .fix("write each jump as a pair, as in [[3, 22], [17, 4]]")
        })?);
        Ok(())
    }

    fn entries_of<'n>(
        &self,
        items: impl Iterator<Item = &'n TreeNode>,
    ) -> Result<Vec<squares::ListedNumber>> {
        let entry = |item: &TreeNode| {
            let number = optional_number(item.text().unwrap_or_default());
            Ok((number.map_err(|error| error.at(&self.draft.at(item.line)))?, item.line))
        };
        items.map(entry).collect()
    }

    /// Reads a grid that a table would take for pairs. No pair begins with its -1.
    fn is_grid_of_two_columns(&mut self, rows: &[TreeNode]) -> Result<bool> {
        if !rows.last().is_some_and(|last| is_pair(last) && last.flat().starts_with("-1,"))
            || !rows.iter().all(is_pair)
        {
            return Ok(false);
        }
        let rows: Vec<_> = rows
            .iter()
            .map(|row| self.entries_of(row.children().into_iter()))
            .collect::<Result<_>>()?;
        squares::read(&rows, None, self.draft)
    }

    fn coordinates(&self, node: &TreeNode) -> Error {
        wrong_kind::coordinates(&node.flat()).at(&self.draft.at(node.line))
    }

    /// `square` is the key above the map, if that is a number.
    fn map(&mut self, map: &TreeNode, square: Option<&TreeNode>, place: Place) -> Result<()> {
        // pandas writes a table as its column names and its rows.
        if let (Some(names), Some(rows)) = (map.get("columns"), map.get("data"))
            && names.text().is_none()
        {
            let row = |row: &TreeNode| {
                (row.line, row.children().into_iter().map(TreeNode::flat).collect())
            };
            let names = Some(names).filter(|names| names.flat() != "0,1");
            return self.rows(names.into_iter().chain(rows.children()).map(row).collect(), place);
        }
        let is_item = place.is_in_list && !map.entries().iter().any(|(key, _)| is_number(key));
        if is_item
            && self.records.read_item((square, map), place.kind, &mut self.links, self.draft)?
        {
            return Ok(());
        }
        let named = map.entries().iter().map(|(key, node)| (Some(key.as_str()), node));
        let others = other_boards(&mut self.records, self.draft, named)?;
        for (key, node) in
            self.records.read_paired_keys(map.entries(), place.kind, &mut self.links, self.draft)?
        {
            if !others.iter().any(|other| std::ptr::eq(*other, node)) {
                self.entry(key, node, (map, place))
                    .map_err(|error| error.at(&self.draft.at(node.line)))?;
            }
        }
        Ok(())
    }

    fn entry(
        &mut self,
        key: &str,
        node: &TreeNode,
        (map, place): (&TreeNode, Place),
    ) -> Result<()> {
        for recognise in Self::RECOGNISERS {
            if recognise(self, key, node, place)? {
                return Ok(());
            }
        }
        // YAML may define a list under any key, and use it by an alias.
        let is_used_copy = |(other, copy): &(String, TreeNode)| {
            node.text().is_none()
                && self.records.label(other).names_jumps
                && copy.flat() == node.flat()
        };
        if map.entries().iter().take(100).any(is_used_copy) {
            Ok(())
        } else {
            unknown::key(key, node, self.draft)
        }
    }

    /// The value under a number: the end of that square's jump, a record, or a numbered pair.
    fn square(&mut self, key: &str, node: &TreeNode, place: Place) -> Result<bool> {
        let (key, place) = (key.trim(), Place { is_in_list: true, ..place });
        if !is_number(key) || kinds_held(&mut self.records, node) != 0 {
            return Ok(false);
        }
        match &node.value {
            Value::Text(text)
                if text.starts_with(char::is_alphabetic)
                    && !is_blank(text)
                    && (text.contains(' ') || !has_digit(text)) =>
            {
                let part = format!("{} on square {key}", quoted(text));
                unknown::event((key.parse().ok(), text), &part, node.line, self.draft)?;
            }
            Value::Text(end) => self.links.extend(Pairing::new(0, 1, None).link(
                [key, end.trim()],
                place.kind,
                node.line,
            )?),
            Value::Map(_) => self.map(node, Some(&text_node(key, node.line)), place)?,
            Value::List(items) => {
                let mut cells: Vec<String> = items.iter().map(TreeNode::flat).collect();
                if cells.iter().filter(|cell| is_number(cell)).count() == 1 {
                    let at = cells.iter().position(|cell| is_number(cell)).unwrap_or(0);
                    cells.insert(at, key.into());
                }
                self.rows(vec![(node.line, cells)], place)?;
            }
        }
        Ok(true)
    }

    /// A map that holds more of the board, such as `game` or `config`.
    fn wrapper(&mut self, key: &str, node: &TreeNode, place: Place) -> Result<bool> {
        let is_wrapper = matches!(node.value, Value::Map(_))
            && is_among(&words(key).concat(), WRAPPERS)
            || !self.records.label(key).names_jumps && kinds_held(&mut self.records, node) != 0;
        if is_wrapper {
            self.value(node, Place { is_in_list: false, ..place })?;
        }
        Ok(is_wrapper)
    }

    /// `ladders`, `tiles` or the like.
    fn list_of_jumps(&mut self, key: &str, node: &TreeNode, place: Place) -> Result<bool> {
        let label = self.records.label(key);
        let is_list = match node.text() {
            Some("") if label.names_jumps => return Ok(true),
            Some(text) => label.names_jumps && has_digit(text) && !is_number(text),
            None => label.names_jumps || is_among(&words(key).concat(), HOLDERS),
        };
        if is_list {
            self.draft.understood = true;
            self.value(node, Place { kind: label.kind.or(place.kind), is_in_list: true })?;
            if !place.is_in_list {
                self.end_list()?;
            }
        }
        Ok(is_list)
    }

    fn setting(&mut self, key: &str, node: &TreeNode, place: Place) -> Result<bool> {
        let label = self.records.label(key);
        let is_end = place.is_in_list && label.is_end() && node.text().is_none_or(is_number);
        match if words(key) == ["board"] { Some(Setting::Size) } else { Setting::named(key) } {
            Some(setting) if !label.names_jumps && !is_end => {
                settings::apply(setting, node, self.draft)
            }
            _ => Ok(false),
        }
    }

    /// A jump, or a list of records, under a name of its own.
    fn item(&mut self, key: &str, node: &TreeNode, place: Place) -> Result<bool> {
        match node.text() {
            // YAML reads `{3:22}` as a key without a value.
            Some("") if key.contains(':') => {
                self.rows(vec![(node.line, vec![key.into()])], place)?
            }
            Some(text) if place.is_in_list && has_digit(key) && is_number(text) => {
                number(key).map(drop)?
            }
            Some(text) if place.is_in_list && has_digit(key) && has_digit(text) => {
                self.value(node, place)?
            }
            Some(text)
                if place.kind.is_some()
                    && is_number(text)
                    && !is_among(&words(key).concat(), "count total") =>
            {
                let message = format!("it is not clear which end of a jump {} is", quoted(key));
                let fix =
                    "name the ends `from` and `to`, or write each jump as a pair, as in [3, 22]";
                self.draft.not_understood(&self.draft.at(node.line), message, fix)?;
            }
            None if place.is_in_list && self.records.label(key).is_end() => {
                return Err(self.coordinates(node));
            }
            None if place.is_in_list || is_list_of_records(&mut self.records, node) => {
                self.value(node, place)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn is_entry(item: &TreeNode) -> bool {
    item.text().is_some_and(|text| is_number(text) || is_blank(text))
}

fn is_pair(node: &TreeNode) -> bool {
    matches!(&node.children()[..], [first, second] if is_entry(first) && is_entry(second))
}

fn is_list_of_records(records: &mut RecordReader, node: &TreeNode) -> bool {
    let Value::List(items) = &node.value else { return false };
    let is_jump = |item: &TreeNode| {
        let ends = item
            .entries()
            .iter()
            .filter(|(key, end)| records.label(key).is_end() && end.text().is_some_and(is_number));
        ends.count() == 2
    };
    !items.is_empty() && items.iter().all(is_jump)
}
