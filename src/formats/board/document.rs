//! Boards in JSON, YAML and TOML: maps, pairs, records, or one entry for each square.

use super::aliases::{Setting, likely_meant, own_keys};
use super::draft::Draft;
use super::link::{Link, Pairing, number, optional_number};
use super::outline::in_pairs;
use super::record::{Labels, Record};
use super::vocabulary::Kind;
use super::{list, squares};
use crate::board::settings::unknown_key;
use crate::error::{Error, Result};
use crate::formats::grid::Table;
use crate::formats::tree::{Node, Value};
use crate::formats::words::{has_digit, is_among, is_blank, is_number, words};
use crate::text::{listed, quoted};

/// Keys whose map holds more of the board, settings too.
const WRAPPERS: &str = "board game config configuration settings rules options setup layout grid data gameboard boardconfig gameconfig general default";
/// Keys whose list or map holds jumps or squares.
const HOLDERS: &str = "board grid data rows squares cells tiles spaces fields items elements records map mapping layout specialsquares specialtiles specialcells actiontiles";

/// Reads a tree into the draft. If it `may_be_ours`, and uses no other program's names, an unknown
/// key is an error.
pub(super) fn read(root: &Node, may_be_ours: bool, draft: &mut Draft) -> Result<()> {
    draft.has_header = true;
    let mut walk = Walk::new(may_be_ours, draft);
    walk.value(root, Place { kind: None, is_in_list: matches!(root.value, Value::List(_)) })?;
    walk.finish()
}

/// Reads the `key = value` lines of one section of a typed list.
pub(super) fn read_settings(
    entries: Vec<(String, Node)>,
    kind: Option<Kind>,
    draft: &mut Draft,
) -> Result<()> {
    let map = Node { line: 1, value: Value::Map(entries) };
    let mut walk = Walk::new(false, draft);
    let has_jumps = kind.is_some() && Record::of(&map, None, true, &mut walk.labels).has_jumps();
    let record = Record::of(&map, None, has_jumps, &mut walk.labels);
    walk.links = record.links(kind, walk.draft)?;
    walk.entries(&map, &record, Place { kind: None, is_in_list: false })?;
    walk.finish()
}

/// What the keys above a value say about it.
#[derive(Clone, Copy)]
struct Place {
    kind: Option<Kind>,
    is_in_list: bool,
}

struct Walk<'a, 'o> {
    draft: &'a mut Draft<'o>,
    labels: Labels,
    /// The links of the list that is being read.
    links: Vec<Link>,
    may_be_ours: bool,
    has_foreign_names: bool,
    /// Each key that meant nothing, with its first line.
    unknown: Vec<(String, usize)>,
}

impl<'a, 'o> Walk<'a, 'o> {
    fn new(may_be_ours: bool, draft: &'a mut Draft<'o>) -> Self {
        let labels = Labels::default();
        Self {
            draft,
            labels,
            links: Vec::new(),
            may_be_ours,
            has_foreign_names: false,
            unknown: Vec::new(),
        }
    }

    fn finish(mut self) -> Result<()> {
        self.end_list()?;
        for (key, line) in &self.unknown {
            if self.may_be_ours && (!self.has_foreign_names || likely_meant(key).is_some()) {
                // Any word that begins with an a is rather like `at`.
                let known: Vec<&str> = own_keys().into_iter().filter(|own| own.len() > 2).collect();
                return Err(unknown_key(key, &known).at(&self.draft.at(*line)));
            }
            self.draft.pass_over_key(key, *line)?;
        }
        Ok(())
    }

    fn end_list(&mut self) -> Result<()> {
        self.draft.add_links(std::mem::take(&mut self.links))
    }

    fn pass_over(&mut self, key: &str, node: &Node) {
        let has_room = self.unknown.len() <= crate::formats::limits::MAX_UNUSED;
        if has_room && self.unknown.iter().all(|(known, _)| known != key) {
            self.unknown.push((key.into(), node.line));
        }
    }

    fn value(&mut self, node: &Node, place: Place) -> Result<()> {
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
        list::read(&Table::of_rows(&rows, &origin), place.kind, self.draft)
    }

    fn list(&mut self, items: &[Node], place: Place) -> Result<()> {
        let is_entry =
            |item: &Node| item.text().is_some_and(|text| is_number(text) || is_blank(text));
        if items.iter().all(is_entry) {
            return self.numbers(items, place);
        }
        let others = self.other_boards(items.iter().map(|item| (None, item)))?;
        let mut rows = Vec::new();
        for item in
            items.iter().filter(|item| !others.iter().any(|other| std::ptr::eq(*other, *item)))
        {
            match &item.value {
                Value::Text(text) => rows.push((item.line, vec![text.clone()])),
                Value::List(cells) if cells.iter().all(|cell| cell.text().is_some()) => {
                    let cells: Vec<String> = cells.iter().map(Node::flat).collect();
                    if let [lone] | [lone, _] = &cells[..]
                        && cells.iter().skip(1).all(|cell| is_blank(cell))
                        && is_number(lone)
                    {
                        return Err(
                            super::link::half_a_jump(number(lone)?).at(&self.draft.at(item.line))
                        );
                    }
                    rows.push((item.line, cells));
                }
                Value::List(cells)
                    if cells.len() == 2
                        && cells.iter().all(|cell| {
                            cell.children().len() == 2 && cell.children().into_iter().all(is_entry)
                        }) =>
                {
                    return Err(coordinates(item, self.draft));
                }
                Value::Map(_) if self.kinds_held(item) != 0 => {
                    self.value(item, Place { is_in_list: false, ..place })?
                }
                Value::Map(_) if Record::of(item, None, true, &mut self.labels).has_lists() => {
                    return Err(coordinates(item, self.draft));
                }
                _ => self.value(item, place)?,
            }
        }
        self.rows(rows, place)
    }

    /// One entry for each square, or else the two squares of each jump in turn.
    fn numbers(&mut self, items: &[Node], place: Place) -> Result<()> {
        let Some(first) = items.first() else { return Ok(()) };
        let entry = |item: &Node| {
            let number = optional_number(item.text().unwrap_or_default());
            Ok((number.map_err(|error| error.at(&self.draft.at(item.line)))?, item.line))
        };
        let entries = [items.iter().map(entry).collect::<Result<Vec<_>>>()?];
        if squares::read(&entries, place.kind, self.draft)? {
            return Ok(());
        }
        let numbers: Option<Vec<i32>> = entries[0].iter().map(|entry| entry.0).collect();
        let links = match numbers.as_deref() {
            Some(&[from, to]) => Some(vec![Link::new(from, to, place.kind, first.line)]),
            numbers => {
                numbers.and_then(|numbers| in_pairs(numbers, place.kind, first.line, self.draft))
            }
        };
        self.links.extend(links.ok_or_else(|| {
            let list = Node {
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

    /// `square` is the key above the map, if that is a number.
    fn map(&mut self, map: &Node, square: Option<&Node>, place: Place) -> Result<()> {
        // pandas writes a table as its column names and its rows.
        if let (Some(names), Some(rows)) = (map.get("columns"), map.get("data"))
            && names.text().is_none()
        {
            let row = |row: &Node| (row.line, row.children().into_iter().map(Node::flat).collect());
            let names = Some(names).filter(|names| names.flat() != "0,1");
            return self.rows(names.into_iter().chain(rows.children()).map(row).collect(), place);
        }
        let record = Record::of(map, square, place.is_in_list, &mut self.labels);
        let links = record.links(place.kind, self.draft)?;
        self.links.extend(links);
        let has_squares = map.entries().iter().any(|(key, _)| is_number(key));
        if place.is_in_list && !has_squares {
            let plain = if record.has_jumps() {
                None
            } else {
                record.plain_square(place.kind, self.draft)?
            };
            if record.has_jumps() || plain.is_some() {
                self.links.extend(plain);
                self.has_foreign_names |= map.get("from").is_none();
                record.unused().for_each(|field| self.pass_over(field.key, field.node));
                return Ok(());
            }
        }
        self.entries(map, &record, place)
    }

    fn entries(&mut self, map: &Node, record: &Record, place: Place) -> Result<()> {
        let named = map.entries().iter().map(|(key, node)| (Some(key.as_str()), node));
        let others = self.other_boards(named)?;
        for (key, node) in map.entries() {
            if !record.uses(node) && !others.iter().any(|other| std::ptr::eq(*other, node)) {
                self.entry(key, node, place)
                    .map_err(|error| error.at(&self.draft.at(node.line)))?;
            }
        }
        Ok(())
    }

    fn entry(&mut self, key: &str, node: &Node, place: Place) -> Result<()> {
        if is_number(key.trim()) && self.kinds_held(node) == 0 {
            return self.square(key.trim(), node, place);
        }
        let label = self.labels.of(key);
        let name = words(key).concat();
        let is_map = matches!(node.value, Value::Map(_));
        let is_text = node.text().is_some_and(|text| is_number(text) || !has_digit(text));
        if is_map && is_among(&name, WRAPPERS) || !label.names_jumps && self.kinds_held(node) != 0 {
            self.has_foreign_names = true;
            return self.value(node, Place { is_in_list: false, ..place });
        }
        if label.names_jumps && !is_text || node.text().is_none() && is_among(&name, HOLDERS) {
            self.has_foreign_names |= !own_keys().contains(&name.as_str());
            self.draft.understood = true;
            self.value(node, Place { kind: label.kind.or(place.kind), is_in_list: true })?;
            return if place.is_in_list { Ok(()) } else { self.end_list() };
        }
        let setting = if name == "board" { Some(Setting::Size) } else { Setting::named(key) };
        if let Some(setting) = setting.filter(|_| {
            !(label.names_jumps
                || place.is_in_list && label.is_end() && node.text().is_none_or(is_number))
        }) {
            self.has_foreign_names |= !matches!(setting, Setting::Own(_));
            if self.draft.apply(setting, node, self.may_be_ours)? {
                return Ok(());
            }
        }
        match node.text() {
            Some("") if label.names_jumps => {}
            // YAML reads `{3:22}` as a key without a value.
            Some("") if key.contains(':') => {
                self.rows(vec![(node.line, vec![key.into()])], place)?
            }
            Some(text) if place.is_in_list && is_number(text) && has_digit(key) => {
                number(key).map(drop)?
            }
            Some(text)
                if place.is_in_list && has_digit(text) && !is_number(text) && has_digit(key) =>
            {
                self.value(node, place)?
            }
            Some(text)
                if place.kind.is_some() && is_number(text) && !is_among(&name, "count total") =>
            {
                return Err(Error::input(format!(
                    "it is not clear which end of a jump {} is",
                    quoted(key)
                ))
                .fix(
                    "name the ends `from` and `to`, or write each jump as a pair, as in [3, 22]",
                ));
            }
            None if place.is_in_list && !label.is_end() => self.value(node, place)?,
            None if place.is_in_list => return Err(coordinates(node, self.draft)),
            None if self.is_list_of_records(node) => {
                self.has_foreign_names = true;
                self.value(node, place)?;
            }
            _ => self.pass_over(key, node),
        }
        Ok(())
    }

    /// The value under a number: the end of that square's jump, a record, or a numbered pair.
    fn square(&mut self, key: &str, node: &Node, place: Place) -> Result<()> {
        let place = Place { is_in_list: true, ..place };
        match &node.value {
            Value::Text(end) => {
                self.links.extend(Pairing::new(0, 1, None).link(
                    [key, end.trim()],
                    place.kind,
                    node.line,
                )?);
                Ok(())
            }
            Value::Map(_) => self.map(
                node,
                Some(&Node { line: node.line, value: Value::Text(key.into()) }),
                place,
            ),
            Value::List(items) => {
                let mut cells: Vec<String> = items.iter().map(Node::flat).collect();
                if cells.iter().filter(|cell| is_number(cell)).count() == 1 {
                    let at = cells.iter().position(|cell| is_number(cell)).unwrap_or(0);
                    cells.insert(at, key.into());
                }
                self.rows(vec![(node.line, cells)], place)
            }
        }
    }

    fn is_list_of_records(&mut self, node: &Node) -> bool {
        let Value::List(items) = &node.value else { return false };
        let is_jump = |item: &Node| {
            let has_ends = item.entries().iter().filter(|(key, end)| {
                self.labels.of(key).is_end() && end.text().is_some_and(is_number)
            });
            has_ends.count() == 2
        };
        !items.is_empty() && items.iter().all(is_jump)
    }

    /// A bit each for ladders, chutes and jumps, where a value has a list of them somewhere in it.
    fn kinds_held(&mut self, node: &Node) -> u8 {
        let mut held = 0;
        for (key, list) in node.entries().iter().filter(|(_, list)| list.text().is_none()) {
            let label = if is_number(key) { Default::default() } else { self.labels.of(key) };
            held |= match (label.names_jumps && label.plural, label.kind) {
                (true, Some(Kind::Ladder)) => 1,
                (true, Some(Kind::Chute)) => 2,
                (true, None) if key != "actions" => 4,
                _ => self.kinds_held(list),
            };
        }
        match &node.value {
            Value::List(items) => items.iter().fold(0, |held, item| held | self.kinds_held(item)),
            _ => held,
        }
    }

    /// Where several values each hold a board, all but the one that `--sheet` chooses.
    fn other_boards<'n>(
        &mut self,
        values: impl Iterator<Item = (Option<&'n str>, &'n Node)>,
    ) -> Result<Vec<&'n Node>> {
        let (mut boards, mut seen, mut overlap) = (Vec::new(), 0, false);
        for (key, node) in values.filter(|(_, node)| node.text().is_none()) {
            let held = self.kinds_held(node);
            if held != 0 {
                overlap |= seen & held != 0;
                seen |= held;
                let name = key.or(node.get("name").and_then(Node::text)).map(String::from);
                boards.push((name.unwrap_or((boards.len() + 1).to_string()), node));
            }
        }
        if !overlap {
            return Ok(Vec::new());
        }
        let wanted = self.draft.options.sheet.as_deref();
        let Some(chosen) = boards
            .iter()
            .position(|(name, _)| wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)))
        else {
            let names = boards.iter().map(|(name, _)| name.as_str());
            return Err(several_boards(names).at(&self.draft.at(boards[1].1.line)));
        };
        boards.remove(chosen);
        Ok(boards.into_iter().map(|(_, node)| node).collect())
    }
}

pub(super) fn several_boards<'a>(names: impl Iterator<Item = &'a str>) -> Error {
    Error::input(format!("there are several boards in it: {}", listed(names.map(quoted))))
        .fix("choose one with --sheet NAME")
}

fn coordinates(node: &Node, draft: &Draft) -> Error {
    Error::input(format!(
        "{} seems to give a row and a column, and a square's number is needed",
        quoted(&node.flat())
    ))
    .at(&draft.at(node.line))
    .fix("write each jump with the numbers of its two squares, as in [3, 22]")
}
