//! A report's findings alone: as text for a terminal, and as a table for programs.

use std::fmt;
use std::path::Path;

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::contents::{Finding, Report};
use crate::formats::table::Table;
use crate::text::printable;

const WIDTH: usize = 80;

impl Report {
    /// The findings as `topic,finding`, with the report's rules and notes.
    pub fn table(&self) -> Table<'static> {
        let row = |finding: &Finding| vec![finding.topic().into(), finding.to_string().into()];
        let mut table = Table::new(["topic", "finding"], self.findings.iter().map(row).collect());
        table.subject = self.subject.clone();
        table.noting(&self.notes)
    }

    /// The same as [`table`](Self::table), whose JSON also names the report's `folder`.
    pub fn table_in(&self, folder: impl AsRef<Path>) -> Table<'static> {
        let mut table = self.table();
        table.detail("folder", &*folder.as_ref().to_string_lossy());
        table
    }
}

/// The rules and the findings, a paragraph each.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at_spaces = Options::new(WIDTH)
            .break_words(false)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
            .wrap_algorithm(WrapAlgorithm::FirstFit);
        writeln!(f, "{}", printable(&self.subject.heading()))?;
        self.findings.iter().try_for_each(|finding| {
            writeln!(f, "\n{}", textwrap::fill(&printable(&finding.to_string()), &at_spaces))
        })
    }
}
