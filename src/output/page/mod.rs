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

use std::path::{Path, PathBuf};

pub(crate) use html::{data_url, filled, literal, plain};

use super::chart::Chart;
use super::files::write_file;
use super::table::Table;
use crate::error::{Error, Origin, Result};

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
    /// that an earlier report made there, and never one of `inputs`.
    pub fn write(&self, folder: &Path, decimal_comma: bool, inputs: &[PathBuf]) -> Result<()> {
        folder::write(self, folder, decimal_comma, inputs)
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

/// Saves one chart as SVG or PNG, by the extension of `path`. `inputs` are never overwritten.
pub(crate) fn save_chart(chart: &Chart, path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let bytes = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => chart.svg()?.into_bytes(),
        Some(extension) if extension == "png" => chart.png()?,
        _ => {
            return Err(Error::input("a chart is saved as SVG or PNG")
                .at(&Origin::named(&path.to_string_lossy()))
                .fix("end the name in .svg or .png"));
        }
    };
    write_file(path, inputs, |out| out.write_all(&bytes))
}
