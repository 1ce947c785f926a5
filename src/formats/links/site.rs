//! What a wiki's header says about its titles, and so which links lead to its articles.

use hashbrown::HashSet;

use super::title::{capitalised, linked_title, tidied};
use crate::games::links::Link;

/// English names that work as namespaces in every language, and Wikipedia's short forms.
const CANONICAL_NAMESPACES: &str = "media,special,talk,user,user talk,project,project talk,file,\
    file talk,image,image talk,mediawiki,mediawiki talk,template,template talk,help,help talk,\
    category,category talk,wikipedia,wikipedia talk,wp,wt";

/// Assumed for a dump without a header.
const USUAL_NAMESPACES: &str = "portal,portal talk,draft,draft talk,module,module talk,timedtext";

/// No dump lists the prefixes of other wikis, so these are Wikimedia's.
const OTHER_WIKIS: &str = include_str!("other_wikis.txt");

/// A header lists no aliases, such as the German `Bild:`. These endings give their files away.
const FILE_TYPES: [&str; 19] = [
    "djvu", "flac", "gif", "jpeg", "jpg", "mid", "mp3", "oga", "ogg", "ogv", "pdf", "png", "svg",
    "tif", "tiff", "wav", "webm", "webp", "xcf",
];

/// One wiki's rules for titles.
pub(super) struct Site {
    /// In lower case.
    namespaces: HashSet<String>,
    other_wikis: HashSet<&'static str>,
    /// Whether `apple` and `Apple` are different pages, as in Wiktionary.
    pub case_sensitive: bool,
}

impl Default for Site {
    fn default() -> Self {
        let names = CANONICAL_NAMESPACES.split(',').chain(USUAL_NAMESPACES.split(','));
        let lines = OTHER_WIKIS.lines().filter(|line| !line.starts_with('#'));
        Self {
            namespaces: names.map(String::from).collect(),
            other_wikis: lines.flat_map(str::split_whitespace).collect(),
            case_sensitive: false,
        }
    }
}

impl Site {
    /// Drops the assumed namespaces, for a header that is about to list the real ones.
    pub fn expect_namespaces(&mut self) {
        self.namespaces = CANONICAL_NAMESPACES.split(',').map(String::from).collect();
    }

    pub fn add_namespace(&mut self, name: &str) {
        self.namespaces.insert(tidied(name).to_lowercase());
    }

    /// A page's own title, normalised.
    pub fn title(&self, written: &str) -> String {
        let title = tidied(written);
        if self.case_sensitive { title.into_owned() } else { capitalised(&title) }
    }

    /// Where `[[target]]` points. `None` if it stays within the page or is no link.
    pub fn link(&self, target: &str) -> Option<Link> {
        let title = linked_title(target).filter(|title| !title.is_empty())?;
        Some(if self.is_away(&title) { Link::Away } else { Link::Title(self.title(&title)) })
    }

    /// Whether the title begins with one of this wiki's namespaces.
    pub fn has_namespace(&self, title: &str) -> bool {
        let prefix = title.split_once(':').map(|(prefix, _)| prefix.trim_end().to_lowercase());
        prefix.is_some_and(|prefix| self.namespaces.contains(&prefix))
    }

    fn is_away(&self, title: &str) -> bool {
        let Some((prefix, rest)) = title.split_once(':') else { return false };
        // `It: Chapter Two` is a title, though `it:Roma` and `It:Roma` are in Italian.
        let has_subtitle = prefix.starts_with(char::is_uppercase) && rest.starts_with(' ');
        let is_other_wiki = self.other_wikis.contains(prefix.trim_end().to_lowercase().as_str());
        let is_file = rest.rsplit_once('.').is_some_and(|(_, ending)| {
            FILE_TYPES.iter().any(|known| known.eq_ignore_ascii_case(ending))
        });
        self.has_namespace(title) || (is_other_wiki && !has_subtitle) || is_file
    }
}
