//! Sentences in which some words stand out.

use std::fmt;
use std::ops::{Add, AddAssign};

/// Text with strong parts. No character is markup, so a user's text needs no escaping.
///
/// Build it with `+`, as in `strong("Ada wins") + " most games."`. It displays as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prose(Vec<Run>);

/// A stretch of text in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub text: String,
    pub is_strong: bool,
}

/// Words that a page shows in bold.
pub(crate) fn strong(text: impl Into<String>) -> Prose {
    Prose(vec![Run { text: text.into(), is_strong: true }])
}

impl Prose {
    #[cfg(feature = "report")]
    pub fn runs(&self) -> &[Run] {
        &self.0
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        Self(vec![Run { text, is_strong: false }])
    }
}

impl From<&str> for Prose {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Prose>> AddAssign<T> for Prose {
    fn add_assign(&mut self, more: T) {
        self.0.extend(more.into().0);
    }
}

impl<T: Into<Prose>> Add<T> for Prose {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|run| f.write_str(&run.text))
    }
}

/// A clause as a sentence, with a capital and a full stop.
#[cfg(feature = "report")]
pub(crate) fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
