//! A page as HTML: what `page.html` is filled with.

use askama::Template;

use super::folder::Named;
use super::{Block, Page};
use crate::error::{Cause, Error, Result};
use crate::formats::table::people;
use crate::formats::table::{Cell, Table};
use crate::text::{counted, printable};

/// A longer table is folded away.
const OPEN_ROWS: usize = 16;
const SHOWN_ROWS: usize = 128;
const SHOWN_COLUMNS: usize = 12;
/// The page holds its CSV files itself, the smallest first, until it is this large. It links to
/// the others.
const PAGE_BYTES: usize = 980_000;

const STRONG: &str = "**";
/// Stands for an asterisk of a user's. [`printable`] lets none through from elsewhere.
const ASTERISK: &str = "\u{1}";

/// A user's text for a sentence, in which its asterisks mark nothing.
pub(crate) fn literal(text: &str) -> String {
    printable(text).replace('*', ASTERISK)
}

/// A sentence without its marks, for a terminal.
pub(crate) fn plain(sentence: &str) -> String {
    sentence.replace(STRONG, "").replace(ASTERISK, "*")
}

/// A sentence as HTML.
fn marked_up(sentence: &str) -> String {
    let parts = sentence.split(STRONG).enumerate().map(|(index, part)| {
        let text = html_escape::encode_text(&printable(&plain(part))).into_owned();
        if index % 2 == 1 { format!("<strong>{text}</strong>") } else { text }
    });
    parts.collect()
}

/// The bytes as an address that holds them, in Base64.
pub(crate) fn data_url(media_type: &str, bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut url = format!("data:{media_type};base64,");
    for group in bytes.chunks(3) {
        let byte = |index| usize::from(group.get(index).copied().unwrap_or(0));
        let bits = byte(0) << 16 | byte(1) << 8 | byte(2);
        let digit = |index: usize| char::from(DIGITS[bits >> (18 - 6 * index) & 63]);
        url.extend((0..4).map(|index| if index <= group.len() { digit(index) } else { '=' }));
    }
    url
}

#[derive(Template)]
#[template(path = "page.html")]
struct PageView<'a> {
    title: String,
    description: String,
    rules: Vec<String>,
    headlines: Vec<(String, String)>,
    findings: Vec<String>,
    sections: Vec<(String, Vec<BlockView<'a>>)>,
    notes: Vec<String>,
    files: Vec<&'a str>,
}

enum BlockView<'a> {
    Markup(String),
    Chart(ChartView<'a>),
    Table(TableView<'a>),
}

struct ChartView<'a> {
    name: &'a str,
    wide: String,
    narrow: String,
    how_to_read: String,
}

struct TableView<'a> {
    name: &'a str,
    caption: String,
    address: String,
    /// How much there is, and how much of it is shown.
    extent: String,
    open: bool,
    /// Each text, and whether its column holds numbers.
    header: Vec<(String, bool)>,
    rows: Vec<Vec<(String, bool)>>,
}

pub(super) fn render(page: &Page, files: &[Named]) -> Result<String> {
    let sections = page.sections.iter().map(|section| {
        let blocks = section.blocks.iter().map(|block| block_view(block, files));
        Ok((printable(&section.heading), blocks.collect::<Result<_>>()?))
    });
    let mut view = PageView {
        title: printable(&page.title),
        description: printable(&page.description),
        rules: page.rules.split("; ").filter(|rule| !rule.is_empty()).map(printable).collect(),
        headlines: page.headlines.iter().map(|(a, b)| (printable(a), printable(b))).collect(),
        findings: page.findings.iter().map(|finding| marked_up(finding)).collect(),
        sections: sections.collect::<Result<_>>()?,
        notes: page.notes.iter().map(|note| printable(note)).collect(),
        files: files.iter().map(|file| file.0.as_str()).collect(),
    };
    let room = PAGE_BYTES.saturating_sub(filled(&view)?.len());
    embed_tables(&mut view, files, room);
    filled(&view)
}

fn embed_tables(view: &mut PageView, files: &[Named], mut room: usize) {
    let blocks = view.sections.iter_mut().flat_map(|(_, blocks)| blocks);
    let tables = blocks.filter_map(|block| match block {
        BlockView::Table(table) => Some((contents(files, &table.address), table)),
        _ => None,
    });
    let mut tables: Vec<_> = tables.collect();
    tables.sort_by_key(|(csv, _)| csv.len());
    for (csv, table) in tables {
        let Some(left) = room.checked_sub(csv.len() / 3 * 4) else { break };
        (room, table.address) = (left, data_url("text/csv;charset=utf-8", csv));
    }
}

fn contents<'a>(files: &'a [Named], name: &str) -> &'a [u8] {
    files.iter().find(|file| file.0 == name).map_or(&[], |file| &file.1)
}

pub(crate) fn filled(template: &impl Template) -> Result<String> {
    template
        .render()
        .map_err(|error| Error::new(Cause::Io, format!("the page could not be made: {error}")))
}

fn block_view<'a>(block: &Block, files: &[Named]) -> Result<BlockView<'a>> {
    Ok(match block {
        Block::Text(text) => BlockView::Markup(format!("<p>{}</p>", marked_up(text))),
        Block::Markup(html) => BlockView::Markup(html.clone()),
        Block::Chart { name, chart, how_to_read } => BlockView::Chart(ChartView {
            name,
            wide: String::from_utf8_lossy(contents(files, &format!("{name}.svg"))).into_owned(),
            narrow: chart.narrow_svg()?,
            how_to_read: marked_up(how_to_read),
        }),
        Block::Table { name, caption, table } => BlockView::Table(table_view(name, caption, table)),
    })
}

fn table_view<'a>(name: &'a str, caption: &str, table: &Table) -> TableView<'a> {
    let (length, width) = (table.rows().len() - table.idle_rows.len(), table.columns.len());
    let shown = if width > SHOWN_COLUMNS { 0 } else { length.min(SHOWN_ROWS) };
    let rows: Vec<Vec<Cell>> = table.rows_for_people().take(shown).collect();
    let numeric: Vec<bool> =
        (0..width).map(|column| rows.iter().any(|row| row[column].is_numeric())).collect();
    let aligned = |texts: Vec<String>| texts.into_iter().zip(numeric.iter().copied()).collect();
    TableView {
        name,
        caption: printable(caption),
        address: format!("{name}.csv"),
        extent: match shown {
            0 => format!("{}, {}", counted(length, "row"), counted(width, "column")),
            _ if shown < length => format!("the first {shown} of {}", counted(length, "row")),
            _ => counted(length, "row"),
        },
        open: length <= OPEN_ROWS,
        header: aligned(table.labels.iter().map(|name| printable(name)).collect()),
        rows: rows.iter().map(|row| aligned(row.iter().map(people::shown).collect())).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base64_matches_rfc_4648() {
        let encoded = ["", "f", "fo", "foobar"].map(|text| data_url("", text.as_bytes()));
        let expected = ["", "Zg==", "Zm8=", "Zm9vYmFy"].map(|text| format!("data:;base64,{text}"));
        assert_eq!(encoded, expected);
    }

    #[test]
    fn a_users_text_marks_nothing() {
        let sentence = format!("**{}** wins", literal("<b>**Ada*"));
        assert_eq!(marked_up(&sentence), "<strong>&lt;b&gt;**Ada*</strong> wins");
        assert_eq!(plain(&sentence), "<b>**Ada* wins");
    }
}
