//! What a report holds, and how one is put together.
//!
//! ```text
//! let mut report = Report::new(subject).headline("25.6", "calls on average");
//! report.add_finding("length", strong("The first bingo takes 25.6 calls") + " on average.");
//! report.add_section(
//!     Section::new("When the first bingo comes")
//!         .chart("first-passage", chart, "Higher means more likely.")
//!         .table("calls", "Call by call", table)
//!         .terms([("call", "One ball drawn.")]),
//! );
//! ```

use std::fmt;

use super::table_view::TableView;
use crate::formats::table::{Subject, Table};
use crate::note::Note;
use crate::prose::Prose;
use crate::report::chart::Chart;

/// An illustrated report: findings in plain sentences, with their charts and tables.
///
/// It is saved as a folder with a self-contained `index.html`, each chart as SVG and PNG, each table
/// as CSV, and all tables as `report.xlsx`.
/// It displays as its findings, wrapped for a terminal.
///
/// ```
/// use chutes::Board;
///
/// let report = Board::builder().goal(20).jumps([(3, 11)]).players(2).build()?.report()?;
/// assert!(report.to_string().contains("Player 1 is favoured"));
/// let folder = tempfile::tempdir()?;
/// report.save(folder.path())?;
/// assert!(folder.path().join("index.html").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Report {
    pub(super) subject: Subject,
    pub(super) title: String,
    pub(super) description: String,
    /// Each is a value and what it is.
    pub(super) headlines: Vec<(String, String)>,
    pub(super) findings: Vec<Finding>,
    pub(super) sections: Vec<Section>,
    pub(super) notes: Vec<Note>,
}

/// One answer of a [`Report`]. It displays as a short paragraph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    topic: &'static str,
    pub(super) text: Prose,
}

impl Finding {
    /// What it is about, in a word such as `length` or `favourite`.
    pub fn topic(&self) -> &str {
        self.topic
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl Report {
    /// The heading of the page.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The answers, in the order of the page.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What was assumed about the input, or not used.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Each table, with the name of its CSV file less the extension.
    pub fn tables(&self) -> impl Iterator<Item = (&str, &Table<'static>)> {
        self.blocks().filter_map(|block| match block {
            Block::Table { name, table, .. } => Some((*name, &**table)),
            _ => None,
        })
    }

    /// An empty report. The subject gives its title and the rules below it.
    pub(crate) fn new(subject: Subject) -> Self {
        Self {
            title: subject.name.clone(),
            subject,
            description: String::new(),
            headlines: Vec::new(),
            findings: Vec::new(),
            sections: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(crate) fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Puts a sentence under the title.
    pub(crate) fn described(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Adds a large figure above the findings. There is room for four.
    pub(crate) fn headline(mut self, value: impl Into<String>, meaning: impl Into<String>) -> Self {
        self.headlines.push((value.into(), meaning.into()));
        self
    }

    /// Adds notes to the foot of the page, which shows them without their suggestions.
    pub(crate) fn noting(mut self, notes: &[Note]) -> Self {
        self.notes.extend_from_slice(notes);
        self
    }

    pub(crate) fn add_finding(&mut self, topic: &'static str, text: impl Into<Prose>) {
        self.findings.push(Finding { topic, text: text.into() });
    }

    pub(crate) fn add_section(&mut self, section: Section) {
        self.sections.push(section);
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Report");
        fields.field("title", &self.title).field("findings", &self.findings).finish_non_exhaustive()
    }
}

/// A heading, and blocks in the order in which they are added.
pub(crate) struct Section {
    pub(super) heading: String,
    pub(super) blocks: Vec<Block>,
}

pub(super) enum Block {
    Text(Prose),
    Chart { name: &'static str, chart: Chart, how_to_read: Prose },
    Table { name: &'static str, caption: String, table: Box<Table<'static>>, view: TableView },
    Terms(Vec<(String, String)>),
    Markup(String),
}

impl Section {
    pub fn new(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), blocks: Vec::new() }
    }

    pub fn text(self, paragraph: impl Into<Prose>) -> Self {
        self.with(Block::Text(paragraph.into()))
    }

    /// A chart above a line on how to read it. It is saved as `name.svg` and `name.png`.
    pub fn chart(self, name: &'static str, chart: Chart, how_to_read: impl Into<Prose>) -> Self {
        self.with(Block::Chart { name, chart, how_to_read: how_to_read.into() })
    }

    /// A copy of a table, saved whole as `name.csv`. The page shows a short one, folds a long one
    /// away and cuts it short, and only links to a wide one. Its notes and remarks are not shown.
    pub fn table(self, name: &'static str, caption: impl Into<String>, table: Table) -> Self {
        let view = TableView::of(&table);
        let mut copy = Table::new(&table.columns, table.rows().collect());
        (copy.labels, copy.idle_rows) = (table.labels, table.idle_rows);
        (copy.subject, copy.error_bound) = (table.subject, table.error_bound);
        copy.notes = table.notes;
        self.with(Block::Table { name, caption: caption.into(), table: Box::new(copy), view })
    }

    /// Has the page show `arranged` in place of the table just added, whose file stays as it is.
    pub fn shown_as(mut self, arranged: &Table) -> Self {
        if let Some(Block::Table { view, .. }) = self.blocks.last_mut() {
            *view = TableView::of(arranged);
        }
        self
    }

    /// Terms, each with its meaning.
    pub fn terms(self, terms: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Self {
        let owned =
            terms.into_iter().map(|(term, meaning)| (term.to_string(), meaning.to_string()));
        self.with(Block::Terms(owned.collect()))
    }

    /// HTML from a template, which is not escaped again.
    pub(in crate::report) fn markup(self, html: String) -> Self {
        self.with(Block::Markup(html))
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }
}
