//! Finding what separates the cells of a text table.

use super::cells::{SPACES, is_comment};
use crate::formats::words::{has_digit, is_number};

/// In order of preference, where they do equally well.
pub(in crate::formats) const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', SPACES];

/// The separator that Excel's `sep=;` line names.
pub(super) fn declared(line: &str) -> Option<u8> {
    match line.trim_matches('"').strip_prefix("sep=")?.as_bytes() {
        &[separator] if separator.is_ascii() => Some(separator),
        _ => None,
    }
}

/// The separator that leaves the most clean numbers in the first lines. Counting separators
/// alone would be misled by decimal commas and by punctuation in notes.
pub(super) fn find(text: &str) -> u8 {
    if let Some(separator) = text.lines().next().and_then(declared) {
        return separator;
    }
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !is_comment(line));
    let sample: Vec<String> = lines.take(100).map(without_quoted_text).collect();
    let merit = |separator: &u8| {
        let split = sample.iter().filter(|line| line.trim().contains(char::from(*separator)));
        let cells = split.clone().flat_map(|line| line.split(char::from(*separator)));
        (cells.map(|cell| cleanliness(cell.trim())).sum::<i64>(), split.count())
    };
    SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(SPACES)
}

/// 1 for a number, and -1 for a cell that another separator should have split.
fn cleanliness(cell: &str) -> i64 {
    if cell == "|" {
        return -1;
    }
    // R prints the names `[1,]` and `[,1]`.
    if !has_digit(cell) || (cell.starts_with('[') && cell.ends_with(']')) {
        0
    } else if is_number(cell) {
        1
    } else {
        -i64::from(cell.contains(['\t', ';', '|', ',']) || cell.split_whitespace().all(is_number))
    }
}

/// The beginning of the line, in which quoted numbers lose their quotes and other quoted text
/// becomes one letter.
fn without_quoted_text(line: &str) -> String {
    let start: String = line.chars().take(2_000).collect();
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ if is_number(part) => "0".into(),
        _ => "x".into(),
    };
    start.split('"').enumerate().map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimal_commas_and_notes_do_not_mislead() {
        for (text, separator) in [
            ("0,5;0,5\n0;1", b';'),
            ("s1;s2;0,5", b';'),
            ("0,5 0,5\n0 1", SPACES),
            ("3, 22\n17, 4", b','),
            ("3,22,ouch; again; and again", b','),
            ("3\t22\tclimb 19 squares", b'\t'),
            ("\"0,5\",\"0,5\"", b','),
            ("| 3 | 22 |", b'|'),
            ("Three moves\n| a | b | 50% |", b'|'),
            ("from,to", b','),
        ] {
            assert_eq!(find(text), separator, "{text}");
        }
    }
}
