//! How a table of first links is laid out, and the cells of its lines.
//!
//! A CSV parser would not do: lists of titles are often unquoted, and `"Weird Al" Yankovic` or a
//! lone `"` must stay a title. No title holds a line break, so each line is split by itself.

use std::borrow::Cow;

use crate::error::{Error, Result};

/// In the order of preference. Titles can hold neither of the first two.
const SEPARATORS: [char; 5] = ['\t', '|', ';', ',', ' '];

/// Headings, by their letters in lower case.
const ARTICLE_HEADINGS: &str = "article articles articletitle title pagetitle page name from \
    fromtitle source src node";
const LINK_HEADINGS: &str = "firstlink firstlinks link links linksto to totitle target next \
    nextarticle nextpage destination dest dst";

pub(super) struct Layout {
    pub separator: char,
    pub article_column: usize,
    pub link_column: usize,
    pub columns: usize,
    /// Which of the sampled lines is the header.
    pub header: Option<usize>,
}

impl Layout {
    /// Finds the header, or else the separator that makes two cells of most lines.
    pub fn of(sample: &[&str]) -> Result<Self> {
        if let Some(layout) = SEPARATORS.into_iter().find_map(|mark| Self::by_header(sample, mark))
        {
            return Ok(layout);
        }
        let pairs = |mark| sample.iter().filter(|line| cells(line, mark).len() == 2).count();
        // A list of titles has spaces too, but not just one in nearly every line.
        let fewest_pairs = |mark| if mark == ' ' { sample.len() * 3 / 4 } else { 0 };
        let certain = |&mark: &char| sample.iter().any(|line| line.contains(mark));
        let likeliest = SEPARATORS.into_iter().rev().max_by_key(|&mark| pairs(mark));
        let separator = (SEPARATORS[..2].iter().copied().find(certain))
            .or(likeliest.filter(|&mark| pairs(mark) > fewest_pairs(mark)))
            .ok_or_else(|| {
                Error::input("this is neither a MediaWiki dump nor a table with two columns")
                    .fix("begin the table with the line article,first_link")
            })?;
        Ok(Self { separator, article_column: 0, link_column: 1, columns: 2, header: None })
    }

    fn by_header(sample: &[&str], separator: char) -> Option<Self> {
        let mut is_past_first_row = false;
        for (index, line) in sample.iter().enumerate() {
            let cells = cells(line, separator);
            let headings: Vec<String> = cells.iter().map(|cell| letters(cell)).collect();
            let column = |known: &str| {
                let mut known = known.split_whitespace();
                known.find_map(|name| headings.iter().position(|heading| heading == name))
            };
            // Further down, `Page,Link` is more likely a pair of articles.
            if let Some((article_column, link_column)) =
                column(ARTICLE_HEADINGS).zip(column(LINK_HEADINGS))
                && (!is_past_first_row || headings[link_column] == "firstlink")
                && (separator != ' ' || cells.len() == 2)
            {
                let (columns, header) = (cells.len(), Some(index));
                return Some(Self { separator, article_column, link_column, columns, header });
            }
            is_past_first_row |= cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
        }
        None
    }
}

fn letters(heading: &str) -> String {
    heading.replace([' ', '_', '-', '.', '#'], "").to_lowercase()
}

/// The trimmed cells of a line.
pub(super) fn cells(line: &str, separator: char) -> Vec<Cow<'_, str>> {
    let mut cells = Vec::with_capacity(2);
    let mut rest = Some(line.trim_end_matches(' '));
    while let Some(text) = rest {
        let text = text.trim_start_matches(' ');
        let (cell, after) = quoted_cell(text, separator).unwrap_or_else(|| {
            let (cell, after) = text.split_at(text.find(separator).unwrap_or(text.len()));
            (cell.trim().into(), after)
        });
        cells.push(cell);
        rest = after.strip_prefix(separator);
    }
    cells
}

/// The cell and what follows it, if the whole of it is in quotes.
fn quoted_cell(text: &str, separator: char) -> Option<(Cow<'_, str>, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end..].starts_with("\"\"") {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let after = inside[end + 1..].trim_start_matches(|c| c == ' ' && c != separator);
    let is_whole = after.is_empty() || after.starts_with(separator);
    is_whole.then(|| (inside[..end].trim().replace("\"\"", "\"").into(), after))
}
