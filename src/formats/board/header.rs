//! The header of a table of jumps, and the rows below it.

use super::draft::Draft;
use super::link::{Link, Pairing};
use super::vocabulary::{Kind, Label, Role, is_filler, names_board};
use crate::error::{Error, Result};
use crate::formats::grid::Row;
use crate::formats::words::{has_digit, is_blank, is_number, plain_number};
use crate::text::quoted;

/// Wider tables are not lists of jumps.
const MAX_COLUMNS: usize = 200;

pub(super) struct Header {
    pub pairings: Vec<Pairing>,
    names: Vec<String>,
    /// The columns that are in no pairing, with what their names say.
    others: Vec<(usize, Label)>,
    /// Only rows with as many cells as the header are sure to line up with it.
    loose: bool,
    /// Whether one column of its pairing has a name that is not known.
    is_guessed: bool,
    /// The column that says which board a row is on.
    board: Option<usize>,
    /// The kind last read and its text, since it is mostly the same row after row.
    last_kind: (String, Option<Kind>),
}

impl Header {
    /// The columns that the user has named.
    pub fn chosen(columns: &[usize]) -> Self {
        let pairs = columns.chunks_exact(2).map(|pair| Pairing::new(pair[0], pair[1], None));
        let width = columns.iter().max().map_or(0, |last| last + 1).min(MAX_COLUMNS);
        Self::new(pairs.collect(), Vec::new(), &vec![Label::default(); width], false)
    }

    /// The header that this row is, if it is one. `above` is a header that may span it, as
    /// `Ladders,,Snakes,` does `from,to,from,to`.
    pub fn of(row: &Row, is_spaced: bool, above: Option<&Self>) -> Option<Self> {
        if row.cells.len() > MAX_COLUMNS || row.filled().any(is_number) {
            return None;
        }
        let names = if is_spaced {
            spaced_names(row)
        } else {
            row.cells.iter().map(|cell| cell.to_string()).collect()
        };
        let mut labels: Vec<Label> = names.iter().map(|name| Label::of(name)).collect();
        let unknown = (0..names.len()).filter(|&at| {
            labels[at] == Label::default() && names[at].contains(char::is_alphabetic)
        });
        let unknown: Vec<usize> = unknown.collect();
        let loose = is_spaced || row.is_comment() && row.cell(0) != "#";
        // `start: 3, end: 22` has its own numbers, and a sentence is no header.
        let is_value = |(name, label): (&String, &Label)| {
            label.is_end()
                && has_digit(name)
                && !name.contains('(')
                && name.contains([':', '=', ' '])
        };
        if names.iter().zip(&labels).any(is_value) || (loose && unknown.len() > 2) {
            return None;
        }
        for pairing in above.iter().flat_map(|above| &above.pairings) {
            for label in labels.iter_mut().take(pairing.second + 1).skip(pairing.first) {
                label.kind = label.kind.or(pairing.kind);
            }
        }
        let mut pairings = Pairing::all(&labels);
        let is_guessed = pairings.is_empty() && unknown.len() == 1;
        if pairings.is_empty() {
            let filled = names.iter().filter(|name| !name.is_empty()).count();
            pairings = match unknown[..] {
                [other] if filled == 2 && !loose => with_unknown_partner(&labels, other),
                _ => spanning_kinds(&names, &labels),
            };
        }
        (!pairings.is_empty())
            .then(|| Self { is_guessed, ..Self::new(pairings, names, &labels, loose) })
    }

    fn new(pairings: Vec<Pairing>, names: Vec<String>, labels: &[Label], loose: bool) -> Self {
        let is_free =
            |(at, _): &(usize, Label)| pairings.iter().all(|p| p.first != *at && p.second != *at);
        let others: Vec<_> = labels.iter().copied().enumerate().filter(is_free).collect();
        let mut free = others.iter().map(|(at, _)| *at);
        let board = free.find(|&at| names.get(at).is_some_and(|name| names_board(name)));
        Self {
            pairings,
            names,
            others,
            loose,
            is_guessed: false,
            board,
            last_kind: Default::default(),
        }
    }

    /// Notes the named columns that will not be read, and any whose meaning is a guess.
    pub fn note_columns(&self, line: usize, draft: &mut Draft) -> Result<()> {
        if let ([only], true) = (&self.pairings[..], self.is_guessed) {
            draft.note_columns(line, only.first, only.second);
        }
        for (at, label) in &self.others {
            if label.is_end() && label.kind.is_some() {
                let name = quoted(&self.names[*at]);
                return Err(Error::input(format!(
                    "the column {name} has no partner with the other end"
                ))
                .fix("add that column, or choose the columns with --jump-columns FROM,TO"));
            }
            let name = self.names.get(*at).filter(|name| name.contains(char::is_alphabetic));
            if let Some(name) =
                name.filter(|_| !matches!(label.role, Some(Role::Kind | Role::Index)))
            {
                draft.pass_over(format!("the column {}", quoted(name)))?;
            }
        }
        Ok(())
    }

    /// Whether the row lines up with the header and has a number where a jump should be.
    pub fn fits(&self, row: &Row) -> bool {
        let is_square = |at: usize| {
            plain_number(row.cell(at)).is_some() || is_number(row.cell(at).trim_start_matches('\''))
        };
        let width = self.names.len();
        // R writes no name above its row numbers, so that every cell is one too far to the right.
        let is_shifted = width > 0 && row.cells.len() > width && is_square(width);
        let lines_up = !self.loose || row.cells.len() == width;
        lines_up
            && !is_shifted
            && self.pairings.iter().any(|p| is_square(p.first) || is_square(p.second))
    }

    /// Whether a row that does not fit has something in both columns of a jump.
    pub fn is_filled_by(&self, row: &Row) -> bool {
        !self.loose
            && self
                .pairings
                .iter()
                .any(|p| !is_blank(row.cell(p.first)) && !is_blank(row.cell(p.second)))
    }

    /// Whether its one pair of columns has the end of a jump before its start.
    pub fn is_backwards(&self) -> bool {
        matches!(self.pairings[..], [only] if only.second < only.first && only.is_from_to())
    }

    /// Whether it ends where a new section begins.
    pub fn belongs_to_a_section(&self) -> bool {
        self.pairings.iter().any(|pairing| pairing.kind.is_some())
    }

    pub fn read(&mut self, row: &Row, links: &mut Vec<Link>, draft: &mut Draft) -> Result<()> {
        if let Some(column) = self.board {
            draft.keep_to_board(row.cell(column), row.line)?;
        }
        for at in 0..self.pairings.len() {
            let pairing = self.pairings[at];
            let kind = if self.others.is_empty() { None } else { self.kind_for(&pairing, row) };
            // A remark may follow the last number of a typed row.
            let cell = |at: usize| match row.cell(at) {
                cell if at + 1 == row.cells.len() && cell.len() > 3 => {
                    cell.split_once(" #").map_or(cell, |(number, _)| number.trim_end())
                }
                cell => cell,
            };
            let link = pairing.link([cell(pairing.first), cell(pairing.second)], kind, row.line)?;
            if kind.is_none() && !self.last_kind.0.is_empty() {
                draft.doubt_kind(&self.last_kind.0, link.as_ref())?;
            }
            links.extend(link);
        }
        if row.cells.len() > self.names.len()
            && !self.names.is_empty()
            && row.cells[self.names.len()..].iter().any(|cell| !cell.is_empty())
        {
            draft.pass_over("the cells to the right of the header".into())?;
        }
        Ok(())
    }

    /// The kind in the nearest column of kinds, or else in any cell that is only a kind.
    fn kind_for(&mut self, pairing: &Pairing, row: &Row) -> Option<Kind> {
        let columns = self.others.iter().filter(|(_, label)| label.role == Some(Role::Kind));
        let Some(&(column, _)) =
            columns.min_by_key(|(at, _)| at.abs_diff(pairing.first) + at.abs_diff(pairing.second))
        else {
            let cells = self.others.iter().map(|(at, _)| row.cell(*at));
            let mut words = cells.filter(|cell| {
                cell.len() < 12 && !cell.is_empty() && cell.chars().all(char::is_alphabetic)
            });
            let is_chosen = self.names.is_empty();
            return words
                .find_map(|word| Kind::stated_by(word).filter(|_| is_chosen || word.len() > 4));
        };
        let text = row.cell(column);
        if self.last_kind.0 != text {
            self.last_kind = (text.into(), Kind::stated_by(text));
        }
        self.last_kind.1
    }
}

/// The names in a header with only spaces between them, some of which may be two words.
fn spaced_names(row: &Row) -> Vec<String> {
    let text = row.text().replace('\t', "  ");
    let text = text.trim_start_matches(['#', '%', '/', ' ']);
    let apart: Vec<String> =
        text.split("  ").map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
    if apart.len() > 1
        && !Pairing::all(&apart.iter().map(|name| Label::of(name)).collect::<Vec<_>>()).is_empty()
    {
        return apart;
    }
    let mut names: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let (label, last) = (Label::of(word), names.last().map(|last| Label::of(last)));
        let follows_kind =
            last.is_some_and(|last| last.names_jumps && !last.plural) && label.is_end();
        let completes_end = last.is_some_and(|last| last.is_end())
            && (label.role == Some(Role::Square) || is_filler(&word.to_lowercase()));
        match names.last_mut() {
            Some(last) if follows_kind || completes_end => *last += &format!(" {word}"),
            _ => names.push(word.into()),
        }
    }
    names
}

/// Of two columns, one that says `from` or `to` tells what the other is.
fn with_unknown_partner(labels: &[Label], other: usize) -> Vec<Pairing> {
    let pairing = |(at, label): (usize, &Label)| match label.role {
        Some(Role::From) => Some(Pairing::new(at, other, label.kind)),
        Some(Role::To) => Some(Pairing::new(other, at, label.kind)),
        _ => None,
    };
    labels.iter().enumerate().filter_map(pairing).collect()
}

/// `Ladders,,Snakes,`: each kind stands over two columns.
fn spanning_kinds(names: &[String], labels: &[Label]) -> Vec<Pairing> {
    let spans =
        |&at: &usize| labels[at].names_jumps && names.get(at + 1).is_none_or(String::is_empty);
    let pairings: Vec<Pairing> = (0..labels.len())
        .filter(spans)
        .map(|at| Pairing::new(at, at + 1, labels[at].kind))
        .collect();
    if Kind::both_in(pairings.iter().filter_map(|pairing| pairing.kind)) {
        pairings
    } else {
        Vec::new()
    }
}
