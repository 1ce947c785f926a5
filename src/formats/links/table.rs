//! A table of `article,first_link`, read a block at a time.

use std::borrow::Cow;
use std::io::BufRead;

use super::layout::LinkColumns;
use super::stream::{GIVE_A_WIKI, unreadable};
use super::title::tidied;
use crate::error::{Cause, Error, Result};
use crate::formats::grid::{Grid, GridStream, Row, Rows};
use crate::games::links::WikiBuilder;
use crate::origin::Origin;
use crate::text::{counted, quoted, unguarded};

/// Rows are added this many at a time. The layout is judged from as many.
const BATCH: usize = 128;

/// A line's number, its article and that article's first link, which may be empty.
type FirstLink<'a> = (usize, [Cow<'a, str>; 2]);

/// Adds the table's articles to `wiki`. Returns the title in its first row if it has no header.
pub(super) fn read_table(
    text: impl BufRead,
    origin: &Origin,
    wiki: &mut WikiBuilder,
    notes: &mut Vec<String>,
) -> Result<Option<String>> {
    let mut stream = GridStream::new(text);
    let first_line = loop {
        if !advance(&mut stream, origin)? {
            return Err(Error::input("the file is empty").fix(GIVE_A_WIKI));
        }
        if let Some(row) = sample(stream.grid(b',', origin))?.first() {
            break row.line;
        }
    };
    let columns = LinkColumns::of(|separator| sample(stream.grid(separator, origin)))
        .map_err(|error| error.at(&origin.at_line(first_line)))?;
    let top = sample(stream.grid(columns.separator, origin))?;
    let first_title = top.first().map(|row| tidied(unguarded(row.cell(0))).into_owned());
    let mut titles = columns.header.as_ref().map_or(0, |&(_, above)| above);
    if titles > 0 {
        notes.push(format!("{origin}: skipped {} above the header", counted(titles, "line")));
    }
    loop {
        add_block(
            stream.grid(columns.separator, origin),
            std::mem::take(&mut titles),
            &columns,
            wiki,
        )?;
        if !advance(&mut stream, origin)? {
            break;
        }
    }
    if let Some(number) = stream.first_not_utf8 {
        notes.push(format!("{}: not UTF-8, so read as Windows-1252", origin.at_line(number)));
    }
    Ok(first_title.filter(|_| columns.header.is_none()))
}

fn advance(stream: &mut GridStream<impl BufRead>, origin: &Origin) -> Result<bool> {
    let has_more = stream.advance().map_err(|error| unreadable(&error))?;
    let Some(line) = stream.binary_line() else { return Ok(has_more) };
    Err(Error::new(Cause::WrongKindOfFile, "this is neither a MediaWiki dump nor lines of text")
        .at(&origin.at_line(line))
        .fix(GIVE_A_WIKI))
}

fn sample(grid: Grid<'_>) -> Result<Vec<Row<'_>>> {
    let (mut rows, mut sample) = (grid.rows(), Vec::new());
    while let Some(row) = next_with_data(&mut rows)?.filter(|_| sample.len() < BATCH) {
        sample.push(row.clone());
    }
    Ok(sample)
}

/// The next row that is more than separators, a rule or a comment. A title may begin with `%`, or
/// be `-`, so less is skipped than in other tables.
fn next_with_data<'a, 'r>(rows: &'r mut Rows<'a>) -> Result<Option<&'r Row<'a>>> {
    while let Some(row) = rows.next()? {
        let line = row.text();
        let is_empty = line.chars().all(|c| c.is_whitespace() || ",;|\"\u{1a}".contains(c));
        let is_rule = line.starts_with("```")
            || line.chars().all(|c| "-|+: \t".contains(c)) && line.contains("---");
        let is_comment =
            line.starts_with('#') && (line.starts_with("# ") || !line.contains([',', ';', '\t']));
        if !(is_empty || is_rule || is_comment) {
            return Ok(Some(rows.current()));
        }
    }
    Ok(None)
}

/// Adds the rows of a block, after its `titles`.
fn add_block(
    grid: Grid,
    titles: usize,
    columns: &LinkColumns,
    wiki: &mut WikiBuilder,
) -> Result<()> {
    let mut rows = grid.rows();
    for _ in 0..titles {
        next_with_data(&mut rows)?;
    }
    let mut links: Vec<FirstLink> = Vec::new();
    while let Some(row) = next_with_data(&mut rows)? {
        // Tables that were joined end to end repeat their header.
        if columns.header.as_ref().is_none_or(|(header, _)| *header != row.text()) {
            links.push(
                first_link(row, columns)
                    .map_err(|error| error.at(&grid.origin.at_line(row.line)))?,
            );
        }
    }
    links.chunks(BATCH).try_for_each(|batch| add_batch(batch, grid.origin, wiki))
}

fn add_batch(batch: &[FirstLink], origin: &Origin, wiki: &mut WikiBuilder) -> Result<()> {
    wiki.expect(batch.iter().flat_map(|(_, titles)| titles).map(|title| &**title));
    for (line, [article, link]) in batch {
        if !wiki.add_first_link(article, Some(&**link).filter(|link| !link.is_empty()))? {
            let message = format!("{} is given twice, with different first links", quoted(article));
            return Err(Error::new(Cause::Conflict, message)
                .at(&origin.at_line(*line))
                .fix("keep one row for each article"));
        }
    }
    Ok(())
}

fn first_link<'a>(row: &Row<'a>, columns: &LinkColumns) -> Result<FirstLink<'a>> {
    let syntax = |message: String| Error::new(Cause::Syntax, message);
    if let Some(extra) = row.cells.iter().skip(columns.count).find(|cell| !cell.is_empty()) {
        let (count, separator) = (columns.count, char::from(columns.separator));
        return Err(syntax(format!(
            "the table has {count} columns, but this row goes on to {}",
            quoted(extra)
        ))
        .fix(format!(
            "put titles that hold {separator:?} in double quotes, and name all columns in a \
                 header such as article,first_link"
        )));
    }
    let is_unclosed = |cell: &str| {
        cell.strip_prefix('"').is_some_and(|rest| !rest.is_empty() && !rest.contains('"'))
    };
    if row.filled().any(is_unclosed) && row.text().matches('"').count() % 2 == 1 {
        return Err(syntax(format!("the row {} never closes its quote", quoted(&row.text())))
            .fix("close the quote on the same line: a title holds no line break"));
    }
    let titles = [columns.article, columns.link].map(|column| match row.cells.get(column) {
        Some(Cow::Borrowed(cell)) => tidied(unguarded(cell)),
        _ => tidied(unguarded(row.cell(column))).into_owned().into(),
    });
    if titles[0].is_empty() {
        return Err(syntax(format!("the row {} names no article", quoted(&row.text())))
            .fix("fill in the article, or remove the row"));
    }
    Ok((row.line, titles))
}
