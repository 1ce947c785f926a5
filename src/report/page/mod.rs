//! A report as a folder: a self-contained `index.html`, each chart as SVG and PNG, and each
//! table as CSV. It knows no game.
//!
//! ```text
//! let mut page = Page::new("Bingo", "75 balls; 10 cards; a free centre");
//! page.findings.push("The first bingo takes **25.6 calls** on average.".into());
//! page.sections.push(
//!     Section::new("When the first bingo comes")
//!         .chart("first-passage", Chart::new(&lines), "Higher means more likely.")
//!         .table("calls", "Call by call", table),
//! );
//! page.write(folder, decimal_comma, inputs)?;
//! ```
//!
//! All text is escaped. In findings and paragraphs `**` marks strong words; pass a user's text
//! through [`literal`] first. [`save_chart`] writes one chart alone.

mod folder;
mod html;

use std::path::Path;

pub(crate) use html::{data_url, filled, literal, plain};

use super::chart::Chart;
use crate::error::Result;
use crate::formats::files::SaveOptions;
use crate::formats::table::Table;
use crate::note::Note;

#[derive(Default)]
pub(crate) struct Page<'a> {
    pub title: String,
    /// A sentence under the title. It may be empty.
    pub description: String,
    /// The rules in force, with `; ` between them.
    pub rules: String,
    /// A few large figures above the findings, each as its value and what it is.
    pub headlines: Vec<(String, String)>,
    /// The answers in plain sentences, a short paragraph each.
    pub findings: Vec<String>,
    pub sections: Vec<Section<'a>>,
    /// What was assumed or left out, at the foot of the page.
    pub notes: Vec<String>,
}

impl Page<'_> {
    pub fn new(title: impl Into<String>, rules: impl Into<String>) -> Self {
        Self { title: title.into(), rules: rules.into(), ..Self::default() }
    }

    /// Writes the report into `folder`, whole or not at all. It replaces and removes only files
    /// that an earlier report made there. Returns any warnings for those who will open its tables.
    pub fn save_with(&self, folder: &Path, options: &SaveOptions) -> Result<Vec<Note>> {
        folder::write(self, folder, options)?;
        let mut notes = Vec::new();
        for block in self.sections.iter().flat_map(|section| &section.blocks) {
            let Block::Table { table, .. } = block else { continue };
            let new: Vec<Note> =
                table.csv_notes(options).into_iter().filter(|note| !notes.contains(note)).collect();
            notes.extend(new);
        }
        Ok(notes)
    }

    /// The names of the files that [`save_with`](Self::save_with) writes.
    pub fn file_names(&self) -> Vec<String> {
        let names = |block: &Block| match block {
            Block::Chart { name, .. } => vec![format!("{name}.svg"), format!("{name}.png")],
            Block::Table { name, .. } => vec![format!("{name}.csv")],
            Block::Text(_) | Block::Markup(_) => Vec::new(),
        };
        let blocks = self.sections.iter().flat_map(|section| &section.blocks);
        blocks.flat_map(names).chain(["index.html".into()]).collect()
    }
}

/// A heading, and paragraphs, charts and tables in the order in which they are added.
pub(crate) struct Section<'a> {
    heading: String,
    blocks: Vec<Block<'a>>,
}

enum Block<'a> {
    Text(String),
    Chart { name: &'static str, chart: Chart, how_to_read: String },
    Table { name: &'static str, caption: String, table: Box<Table<'a>> },
    Markup(String),
}

impl<'a> Section<'a> {
    pub fn new(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), blocks: Vec::new() }
    }

    pub fn text(self, paragraph: impl Into<String>) -> Self {
        self.with(Block::Text(paragraph.into()))
    }

    /// A chart above a line on how to read it. It is saved as `name.svg` and `name.png`.
    pub fn chart(self, name: &'static str, chart: Chart, how_to_read: impl Into<String>) -> Self {
        self.with(Block::Chart { name, chart, how_to_read: how_to_read.into() })
    }

    /// A table, saved whole as `name.csv`. The page shows a short one, folds a long one away
    /// and cuts it short, and only links to a wide one. Its notes and remarks are not shown.
    pub fn table(self, name: &'static str, caption: impl Into<String>, table: Table<'a>) -> Self {
        self.with(Block::Table { name, caption: caption.into(), table: Box::new(table) })
    }

    /// HTML from a template, which is not escaped again.
    pub(super) fn markup(self, html: String) -> Self {
        self.with(Block::Markup(html))
    }

    fn with(mut self, block: Block<'a>) -> Self {
        self.blocks.push(block);
        self
    }
}

/// A user's name as one harmless path component.
pub(crate) fn folder_name(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let joined: String = words.join("-").chars().take(60).collect();
    if joined.is_empty() { "board".into() } else { joined }
}
