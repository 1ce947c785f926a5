//! Reading a wiki, and finding its articles by title.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::formats::links::{find_article, read_wiki};
use crate::games::links::{ArticlePath, Paths, Wiki};
use crate::note::Note;
use crate::origin::Origin;

const USUAL_TARGET: &str = "Philosophy";

impl Wiki {
    /// Reads the parts of one wiki: MediaWiki XML dumps or tables of `article,first_link`, plain or
    /// bzip2. `-` is standard input.
    ///
    /// # Errors
    /// A part cannot be read or is neither, or there are no articles.
    pub fn read(parts: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let parts: Vec<PathBuf> = parts.into_iter().map(|part| part.as_ref().into()).collect();
        let mut notes = Vec::new();
        let mut wiki = read_wiki(&parts, &mut notes)?;
        wiki.notes.extend(notes.into_iter().map(Note::from));
        Ok(wiki)
    }

    /// Follows every article's first links until `target`. Without one, paths stop at Philosophy;
    /// if the wiki lacks that too, only the questions that need a target fail.
    ///
    /// # Errors
    /// `target` names no article.
    pub fn paths(&self, target: Option<&str>) -> Result<Paths<'_>> {
        let found = find_article(self, target.unwrap_or(USUAL_TARGET));
        match found.map_err(|error| error.at(&Origin::setting("target"))) {
            Err(error) if target.is_some() => Err(error),
            found => Ok(Paths::new(self, found)),
        }
    }
}

impl Paths<'_> {
    /// The path from the article or redirect with this title.
    ///
    /// # Errors
    /// The title names no article.
    pub fn path_from(&self, title: &str) -> Result<ArticlePath<'_>> {
        let start =
            find_article(self.wiki, title).map_err(|error| error.at(&Origin::setting("from")))?;
        Ok(ArticlePath::new(self, start))
    }
}
