//! The cells of a line.
//!
//! A CSV parser would not do. People leave text unquoted, so `"Weird Al" Yankovic` or a lone `"`
//! must stay as it is: only a cell that is wholly in quotes loses them.

use std::borrow::Cow;

/// Runs of spaces and tabs.
pub(in crate::formats) const SPACES: u8 = b' ';

/// Adds the trimmed cells of a line that has no quote.
#[inline]
pub(super) fn split_plain<'a>(line: &'a str, separator: u8, cells: &mut Vec<Cow<'a, str>>) {
    if separator == SPACES {
        return cells.extend(line.split_ascii_whitespace().map(Cow::from));
    }
    let mut start = 0;
    for (at, byte) in line.bytes().enumerate() {
        if byte == separator {
            cells.push(line[start..at].trim_ascii().into());
            start = at + 1;
        }
    }
    cells.push(line[start..].trim_ascii().into());
}

/// Adds the trimmed cells of the record that `text` begins with, and gives its length without the
/// line end. A quoted cell may go on over several lines.
pub(super) fn split_quoted<'a>(
    text: &'a str,
    separator: u8,
    cells: &mut Vec<Cow<'a, str>>,
) -> usize {
    let is_separator = |byte: u8| byte == separator || separator == SPACES && byte == b'\t';
    let is_padding = |c: char| c == ' ' || c == '\t' && separator != b'\t';
    let cell_length = |text: &str| {
        text.bytes().position(|byte| is_separator(byte) || byte == b'\n').unwrap_or(text.len())
    };
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_padding);
        let whole = quoted_length(rest).and_then(|length| {
            let padding = &rest[length..][..cell_length(&rest[length..])];
            padding.chars().all(is_padding).then_some((length, length + padding.len()))
        });
        let end = whole.map_or_else(|| cell_length(rest), |(_, end)| end);
        match whole.map(|(length, _)| rest[1..length - 1].trim()) {
            Some(cell) if cell.contains('"') => cells.push(cell.replace("\"\"", "\"").into()),
            Some("") | None if separator == SPACES && end <= 2 * usize::from(whole.is_some()) => {}
            Some(cell) => cells.push(cell.into()),
            None => cells.push(rest[..end].trim().into()),
        }
        rest = &rest[end..];
        if !rest.bytes().next().is_some_and(is_separator) {
            return text.len() - rest.len();
        }
        rest = &rest[1..];
    }
}

/// The length of the quoted text that `text` begins with. A doubled quote does not end it.
fn quoted_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end..].starts_with("\"\"") {
        end += 2 + inside[end + 2..].find('"')?;
    }
    Some(end + 2)
}

/// Whether a line is a comment. A spreadsheet's `#REF!` begins a row.
pub(super) fn is_comment(line: &str) -> bool {
    match line.trim_start().as_bytes() {
        [b'#', rest @ ..] => ![&b"REF!"[..], b"N/A", b"VALUE!", b"DIV/0!", b"NAME?", b"NUM!"]
            .iter()
            .any(|error| rest.starts_with(error)),
        [b'%', ..] | [b'/', b'/', ..] => true,
        _ => false,
    }
}
