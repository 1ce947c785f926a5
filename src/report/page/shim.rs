//! The earlier way to build a page, until its last callers use [`Report`].

use std::path::Path;

use super::contents::{self, Report};
use crate::error::Result;
use crate::formats::files::SaveOptions;
use crate::formats::table::Subject;
use crate::note::Note;
use crate::prose::{Prose, strong};

pub(crate) type Section<'a> = contents::Section;

pub(crate) fn literal(text: &str) -> String {
    text.into()
}

pub(crate) fn plain(sentence: &str) -> String {
    sentence.replace("**", "")
}

#[derive(Default)]
pub(crate) struct Page<'a> {
    pub title: String,
    pub rules: String,
    pub headlines: Vec<(String, String)>,
    pub findings: Vec<String>,
    pub sections: Vec<Section<'a>>,
    pub notes: Vec<String>,
    borrows: std::marker::PhantomData<&'a ()>,
}

impl Page<'_> {
    pub fn new(title: impl Into<String>, rules: impl Into<String>) -> Self {
        Self { title: title.into(), rules: rules.into(), ..Self::default() }
    }

    pub fn to_report(&self) -> Report {
        let subject = Subject::new(&self.title, self.rules.split("; ").map(String::from), []);
        let mut report = Report::new(subject);
        report.headlines.clone_from(&self.headlines);
        report.notes = self.notes.iter().map(|note| note.trim_end_matches('.').into()).collect();
        for finding in &self.findings {
            let parts = finding.split("**").enumerate();
            let parts = parts.map(|(i, part)| if i % 2 == 1 { strong(part) } else { part.into() });
            report.add_finding("", parts.fold(Prose::default(), |all, part| all + part));
        }
        report.sections.clone_from(&self.sections);
        report
    }

    pub fn save_with(&self, folder: &Path, options: &SaveOptions) -> Result<Vec<Note>> {
        self.to_report().save_with(folder, options)
    }

    pub fn file_names(&self) -> Vec<String> {
        self.to_report().file_names()
    }
}
