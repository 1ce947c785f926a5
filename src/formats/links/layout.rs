//! How a table of first links is laid out.

use crate::error::{Cause, Error, Result};
use crate::formats::grid::{Row, SPACES};

/// In the order of preference. Titles can hold neither of the first two.
const SEPARATORS: [u8; 5] = [b'\t', b'|', b';', b',', SPACES];

/// Headings, by their letters in lower case.
const ARTICLE_HEADINGS: &str = "article articles articletitle title pagetitle page name from \
    fromtitle source src node";
const LINK_HEADINGS: &str = "firstlink firstlinks link links linksto to totitle target next \
    nextarticle nextpage destination dest dst";

pub(super) struct LinkColumns {
    pub separator: u8,
    pub article: usize,
    pub link: usize,
    pub count: usize,
    /// The header as it was typed, and the number of rows above it.
    pub header: Option<(String, usize)>,
}

impl LinkColumns {
    /// Finds the header, or else the separator that makes two cells of most lines. `sample` gives
    /// the first rows under a separator.
    pub fn of<'a>(sample: impl Fn(u8) -> Result<Vec<Row<'a>>>) -> Result<Self> {
        let samples = SEPARATORS.map(|mark| Ok((mark, sample(mark)?)));
        let samples: Vec<(u8, Vec<Row>)> = samples.into_iter().collect::<Result<_>>()?;
        if let Some(columns) = samples.iter().find_map(|(mark, rows)| Self::by_header(rows, *mark))
        {
            return Ok(columns);
        }
        let pairs = |rows: &[Row]| rows.iter().filter(|row| row.cells.len() == 2).count();
        // A list of titles has spaces too, but not just one in nearly every line.
        let has_enough = |(mark, rows): &&(u8, Vec<Row>)| {
            pairs(rows) > if *mark == SPACES { rows.len() * 3 / 4 } else { 0 }
        };
        let certain =
            samples[..2].iter().find(|(_, rows)| rows.iter().any(|row| row.cells.len() > 1));
        let likeliest = samples.iter().rev().max_by_key(|(_, rows)| pairs(rows)).filter(has_enough);
        let &(separator, _) = certain.or(likeliest).ok_or_else(|| {
            Error::new(
                Cause::WrongKindOfFile,
                "this is neither a MediaWiki dump nor a table with two columns",
            )
            .fix("begin the table with the line article,first_link")
        })?;
        Ok(Self { separator, article: 0, link: 1, count: 2, header: None })
    }

    fn by_header(sample: &[Row], separator: u8) -> Option<Self> {
        let mut is_past_first_row = false;
        for (index, row) in sample.iter().enumerate() {
            let headings: Vec<String> = row.cells.iter().map(|cell| letters(cell)).collect();
            let column = |known: &str| {
                let mut known = known.split_whitespace();
                known.find_map(|name| headings.iter().position(|heading| heading == name))
            };
            // Further down, `Page,Link` is more likely a pair of articles.
            if let Some((article, link)) = column(ARTICLE_HEADINGS).zip(column(LINK_HEADINGS))
                && (!is_past_first_row || headings[link] == "firstlink")
                && (separator != SPACES || headings.len() == 2)
            {
                let header = Some((row.text().into(), index));
                return Some(Self { separator, article, link, count: headings.len(), header });
            }
            is_past_first_row |= row.filled().count() > 1;
        }
        None
    }
}

fn letters(heading: &str) -> String {
    heading.replace([' ', '_', '-', '.', '#'], "").to_lowercase()
}
