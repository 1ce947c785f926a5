//! A table of `article,first_link`, read one line at a time.

use std::io::BufRead;

use encoding_rs::WINDOWS_1252;

use super::GIVE_A_WIKI;
use super::layout::{Layout, cells};
use super::stream::unreadable;
use super::title::tidied;
use crate::error::{Error, Result};
use crate::games::links::WikiBuilder;
use crate::origin::Origin;
use crate::text::{counted, quoted, unguarded};

/// Lines are taken this many at a time. The layout is judged from the first batch.
const BATCH: usize = 128;
/// In bytes. Two titles take at most 510.
const LONGEST_LINE: usize = 100_000;

/// Adds the table's articles to `wiki`. Returns the title in its first row if it has no header.
pub(super) fn read_table(
    text: impl BufRead,
    origin: &Origin,
    wiki: &mut WikiBuilder,
    notes: &mut Vec<String>,
) -> Result<Option<String>> {
    let mut lines = Lines { text, origin, number: 0, bytes: Vec::new(), first_not_utf8: None };
    let sample = lines.batch()?;
    if sample.is_empty() {
        return Err(Error::input("the file is empty").fix(GIVE_A_WIKI));
    }
    let texts: Vec<&str> = sample.iter().map(|(_, line)| line.as_str()).collect();
    let layout = Layout::of(&texts).map_err(|error| error.at(&origin.at_line(sample[0].0)))?;
    let header = layout.header.map(|index| texts[index]);
    let mut batch = sample[layout.header.unwrap_or(0)..].to_vec();
    while !batch.is_empty() {
        // Tables that were joined end to end repeat their header.
        batch.retain(|(_, line)| Some(line.as_str()) != header);
        add_rows(&batch, &layout, origin, wiki)?;
        batch = lines.batch()?;
    }
    if let Some(index @ 1..) = layout.header {
        notes.push(format!("{origin}: skipped {} above the header", counted(index, "line")));
    }
    if let Some(number) = lines.first_not_utf8 {
        notes.push(format!("{}: not UTF-8, so read as Windows-1252", origin.at_line(number)));
    }
    let first_cell = &cells(texts[0], layout.separator)[0];
    Ok(header.is_none().then(|| tidied(unguarded(first_cell)).into_owned()))
}

fn add_rows(
    lines: &[(usize, String)],
    layout: &Layout,
    origin: &Origin,
    wiki: &mut WikiBuilder,
) -> Result<()> {
    let rows: Vec<[String; 2]> = (lines.iter())
        .map(|(number, line)| row(line, layout).map_err(|error| error.at(&origin.at_line(*number))))
        .collect::<Result<_>>()?;
    wiki.expect(rows.iter().flatten().map(String::as_str));
    for ((number, _), [article, link]) in lines.iter().zip(&rows) {
        if !wiki.add_first_link(article, Some(link.as_str()).filter(|link| !link.is_empty()))? {
            let message = format!("{} is given twice, with different first links", quoted(article));
            return Err(Error::input(message)
                .at(&origin.at_line(*number))
                .fix("keep one row for each article"));
        }
    }
    Ok(())
}

/// The article and its first link, which may be empty.
fn row(line: &str, layout: &Layout) -> Result<[String; 2]> {
    let cells = cells(line, layout.separator);
    if let Some(extra) = cells.iter().skip(layout.columns).find(|cell| !cell.is_empty()) {
        return Err(Error::input(format!(
            "the table has {} columns, but this row goes on to {}",
            layout.columns,
            quoted(extra)
        ))
        .fix(format!(
            "put titles that hold {:?} in double quotes, and name all columns in a header \
             such as article,first_link",
            layout.separator
        )));
    }
    let is_unclosed = |cell: &str| {
        cell.strip_prefix('"').is_some_and(|rest| !rest.is_empty() && !rest.contains('"'))
    };
    if cells.iter().any(|cell| is_unclosed(cell)) && line.matches('"').count() % 2 == 1 {
        return Err(Error::input(format!("the row {} never closes its quote", quoted(line)))
            .fix("close the quote on the same line: a title holds no line break"));
    }
    let title = |column: usize| tidied(cells.get(column).map_or("", |cell| unguarded(cell)));
    let (article, link) = (title(layout.article_column), title(layout.link_column));
    if article.is_empty() {
        return Err(Error::input(format!("the row {} names no article", quoted(line)))
            .fix("fill in the article, or remove the row"));
    }
    Ok([article.into_owned(), link.into_owned()])
}

/// The lines that hold data, with any line ending.
struct Lines<'a, R> {
    text: R,
    origin: &'a Origin,
    /// That of the last line read.
    number: usize,
    bytes: Vec<u8>,
    first_not_utf8: Option<usize>,
}

impl<R: BufRead> Lines<'_, R> {
    /// The next lines with their numbers: none at the end.
    fn batch(&mut self) -> Result<Vec<(usize, String)>> {
        let mut batch = Vec::with_capacity(BATCH);
        while batch.len() < BATCH {
            self.number += 1;
            if !self.read_bytes().map_err(|error| error.at(&self.origin.at_line(self.number)))? {
                break;
            }
            let line = match str::from_utf8(&self.bytes) {
                Ok(text) => text.trim_start_matches('\u{feff}').into(),
                Err(_) => {
                    self.first_not_utf8.get_or_insert(self.number);
                    WINDOWS_1252.decode_without_bom_handling(&self.bytes).0
                }
            };
            if holds_data(&line) {
                batch.push((self.number, line.into_owned()));
            }
        }
        Ok(batch)
    }

    fn read_bytes(&mut self) -> Result<bool> {
        self.bytes.clear();
        loop {
            let available = self.text.fill_buf().map_err(|error| unreadable(&error))?;
            if available.is_empty() {
                return Ok(!self.bytes.is_empty());
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, available);
            let length = end.unwrap_or(available.len());
            let ending = end.map(|end| available[end]);
            self.bytes.extend_from_slice(&available[..length]);
            self.text.consume(length + usize::from(end.is_some()));
            if ending == Some(0) || self.bytes.len() > LONGEST_LINE {
                return Err(Error::input("this is neither a MediaWiki dump nor lines of text")
                    .fix(GIVE_A_WIKI));
            }
            if ending == Some(b'\r')
                && self.text.fill_buf().map_err(|error| unreadable(&error))?.starts_with(b"\n")
            {
                self.text.consume(1);
            }
            if ending.is_some() {
                return Ok(true);
            }
        }
    }
}

/// Whether the line is more than an empty row, a rule, a comment or Excel's `sep=;`.
fn holds_data(line: &str) -> bool {
    let is_empty = line.chars().all(|c| c.is_whitespace() || ",;|\"\u{1a}".contains(c));
    let is_rule = line.starts_with("```")
        || (line.chars().all(|c| "-|+: \t".contains(c)) && line.contains("---"));
    let is_comment =
        line.starts_with('#') && (line.starts_with("# ") || !line.contains([',', ';', '\t']));
    let is_hint = line.starts_with("sep=") && line.len() == "sep=;".len();
    !(is_empty || is_rule || is_comment || is_hint)
}
