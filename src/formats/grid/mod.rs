//! Rows of cells, from text with any usual separator or from a sheet.

mod separator;

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use super::limits::{MAX_LINE_BYTES, too_large};
use super::source::Sheet;
use super::words::is_number;
use crate::error::{Error, Result};
use crate::origin::Origin;
use separator::SPACES;

/// A table that can be read from the top any number of times.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub origin: &'a Origin,
    body: Body<'a>,
}

pub(super) use Grid as Table;

#[derive(Clone, Copy)]
enum Body<'a> {
    Text { text: &'a str, separator: u8 },
    Sheet(&'a [(usize, Vec<String>)]),
}

/// A row with something in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Row<'a> {
    pub line: usize,
    /// Trimmed, and without their quotes.
    pub cells: Vec<Cow<'a, str>>,
    /// The line as it was typed. A sheet has none.
    typed: Option<&'a str>,
}

impl<'a> Grid<'a> {
    pub fn of_text(text: &'a str, origin: &'a Origin) -> Self {
        Self { origin, body: Body::Text { text, separator: separator::find(text) } }
    }

    /// Text whose format prescribes spaces between cells.
    pub fn of_words(text: &'a str, origin: &'a Origin) -> Self {
        Self { origin, body: Body::Text { text, separator: SPACES } }
    }

    pub fn of_sheet(sheet: &'a Sheet) -> Self {
        Self::of_rows(&sheet.rows, &sheet.origin)
    }

    /// Rows of cells, each with its line.
    pub fn of_rows(rows: &'a [(usize, Vec<String>)], origin: &'a Origin) -> Self {
        Self { origin, body: Body::Sheet(rows) }
    }

    /// Whether only spaces divide the cells, so that a name of two words is two cells.
    pub fn is_spaced(&self) -> bool {
        matches!(self.body, Body::Text { separator: SPACES, .. })
    }

    /// Whether rows show their empty cells at the end, which those of a sheet do not.
    pub fn is_text(&self) -> bool {
        matches!(self.body, Body::Text { .. })
    }

    pub fn rows(&self) -> Rows<'a> {
        Rows { table: *self, position: 0, lines_read: 0, row: Row::default(), csv: None }
    }
}

impl Row<'_> {
    /// The cell in a column, which is empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    /// The whole row as one piece of text.
    pub fn text(&self) -> Cow<'_, str> {
        match self.typed {
            Some(line) => line.trim().into(),
            None => self.filled().collect::<Vec<_>>().join(", ").into(),
        }
    }

    pub fn is_comment(&self) -> bool {
        self.typed.map_or_else(|| self.filled().next().is_some_and(is_comment), is_comment)
    }
}

/// Whether a line is a comment. `#1`, `#,` and `#REF!` begin rows.
fn is_comment(line: &str) -> bool {
    match line.trim_start().as_bytes() {
        [b'#', rest @ ..] => ![&b"REF!"[..], b"N/A", b"VALUE!", b"DIV/0!", b"NAME?", b"NUM!"]
            .iter()
            .any(|error| rest.starts_with(error)),
        [b'%', ..] | [b'/', b'/', ..] => true,
        _ => false,
    }
}

/// Lends one row at a time, so that millions need no memory of their own.
pub(super) struct Rows<'a> {
    table: Grid<'a>,
    /// The next byte of a text, or the next row of a sheet.
    position: usize,
    lines_read: usize,
    row: Row<'a>,
    /// Made when the first quote is met. Lines without one are only split.
    csv: Option<csv::Reader<Cursor<&'a [u8]>>>,
}

impl<'a> Rows<'a> {
    /// The next row that is not blank and no mere ruled line.
    pub fn next(&mut self) -> Result<Option<&Row<'a>>> {
        loop {
            self.row.cells.clear();
            match self.table.body {
                Body::Text { text, separator } if self.position < text.len() => {
                    let read = self.read_line(text, separator);
                    read.map_err(|error| error.at(&self.table.origin.at_line(self.row.line)))?;
                }
                Body::Sheet(rows) if self.position < rows.len() => {
                    let (line, cells) = &rows[self.position];
                    self.position += 1;
                    self.row.line = *line;
                    self.row.cells.extend(cells.iter().map(|cell| cell.as_str().into()));
                }
                _ => return Ok(None),
            }
            let is_ruling = |cell: &str| cell.bytes().all(|byte| b"-=+:_*|".contains(&byte));
            if !self.row.cells.iter().all(|cell| is_ruling(cell)) {
                return Ok(Some(&self.row));
            }
        }
    }

    /// The next row that is no comment either.
    pub fn next_but_comments(&mut self) -> Result<Option<&Row<'a>>> {
        while let Some(row) = self.next()? {
            if !row.is_comment() {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }

    fn read_line(&mut self, text: &'a str, separator: u8) -> Result<()> {
        let rest = &text[self.position..];
        let line = &rest[..rest.find('\n').unwrap_or(rest.len())];
        self.lines_read += 1;
        self.row.line = self.lines_read;
        self.row.typed = Some(line);
        if line.len() as u64 > MAX_LINE_BYTES {
            return Err(too_large("this line", MAX_LINE_BYTES));
        }
        if self.position > 0 || separator::declared(line).is_none() {
            if line.as_bytes().contains(&b'"')
                && !is_comment(line)
                && self.read_quoted(text, separator)?
            {
                return Ok(());
            }
            self.split(line, separator);
        }
        self.position += line.len() + 1;
        Ok(())
    }

    fn split(&mut self, line: &'a str, separator: u8) {
        let cells = &mut self.row.cells;
        if separator == SPACES {
            return cells.extend(line.split_ascii_whitespace().map(Cow::from));
        }
        // Markdown puts a bar before the first cell too.
        let line = line.strip_prefix('|').filter(|_| separator == b'|').unwrap_or(line);
        let mut start = 0;
        for (at, byte) in line.bytes().enumerate() {
            if byte == separator {
                cells.push(line[start..at].trim_ascii().into());
                start = at + 1;
            }
        }
        cells.push(line[start..].trim_ascii().into());
    }

    /// Reads a record by the rules of CSV, unless it has a quote that is never closed.
    fn read_quoted(&mut self, text: &'a str, separator: u8) -> Result<bool> {
        let reader = self.csv.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(separator).buffer_capacity(256);
            builder.from_reader(Cursor::new(text.as_bytes()))
        });
        let mut record = csv::StringRecord::new();
        let from = SeekFrom::Start(self.position as u64);
        let read = reader.seek_raw(from, csv::Position::new());
        if read.and_then(|()| reader.read_record(&mut record)).is_err() {
            return Ok(false);
        }
        let length = reader.position().byte() as usize;
        let raw = text.get(self.position..self.position + length).unwrap_or_default();
        let is_row = |line: &str| {
            line.split(char::from(separator)).filter(|cell| is_number(cell.trim())).count() > 1
        };
        let more_lines = raw.lines().count().saturating_sub(1);
        if more_lines > 0 && record.iter().flat_map(|cell| cell.lines().skip(1)).any(is_row) {
            return Err(Error::input("a quote that opens on this line swallows the rows below it")
                .fix("close the quote, or remove it"));
        }
        if raw.is_empty() || (more_lines > 0 && raw.matches('"').count() % 2 == 1) {
            return Ok(false);
        }
        let cells = record.iter().filter(|cell| separator != SPACES || !cell.is_empty());
        self.row.cells.extend(cells.map(|cell| {
            // The rules of CSV keep the quotes of a cell that begins with a space.
            let spaced = cell.strip_prefix(" \"").and_then(|cell| cell.strip_suffix('"'));
            Cow::from(spaced.unwrap_or(cell).trim().to_owned())
        }));
        self.position += length;
        self.lines_read += more_lines;
        Ok(true)
    }
}
