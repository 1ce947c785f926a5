//! What a wiki's header says about its titles, and so which links lead to its articles.

use hashbrown::HashSet;

use super::title::{capitalised, linked_title, tidied};
use crate::games::links::Link;

/// English names that work as namespaces in every language, and Wikipedia's short forms.
const CANONICAL_NAMESPACES: &str = "media,special,talk,user,user talk,project,project talk,file,\
    file talk,image,image talk,mediawiki,mediawiki talk,template,template talk,help,help talk,\
    category,category talk,wikipedia,wikipedia talk,wp,wt,tm";

/// Assumed for a dump without a header.
const USUAL_NAMESPACES: &str = "portal,portal talk,draft,draft talk,module,module talk,timedtext";

/// No dump lists the prefixes of other wikis, so these are Wikimedia's.
const OTHER_WIKIS: &str = include_str!("other_wikis.txt");

/// How the name of a project's database ends, and the project's prefix.
const PROJECTS: [(&str, &str); 8] = [
    ("wiki", "w"),
    ("wiktionary", "wikt"),
    ("wikibooks", "b"),
    ("wikinews", "n"),
    ("wikiquote", "q"),
    ("wikisource", "s"),
    ("wikiversity", "v"),
    ("wikivoyage", "voy"),
];

/// A header lists no aliases, such as the German `Bild:`. These endings give their files away.
const FILE_TYPES: [&str; 19] = [
    "djvu", "flac", "gif", "jpeg", "jpg", "mid", "mp3", "oga", "ogg", "ogv", "pdf", "png", "svg",
    "tif", "tiff", "wav", "webm", "webp", "xcf",
];

/// One wiki's rules for titles.
pub(super) struct Site {
    /// In lower case.
    namespaces: HashSet<String>,
    other_wikis: HashSet<String>,
    /// The prefixes by which this wiki means itself, such as `en` and `w` in `enwiki`.
    own_prefixes: Vec<String>,
    /// Whether `apple` and `Apple` are different pages, as in Wiktionary.
    pub case_sensitive: bool,
}

impl Default for Site {
    fn default() -> Self {
        let names = CANONICAL_NAMESPACES.split(',').chain(USUAL_NAMESPACES.split(','));
        let lines = OTHER_WIKIS.lines().filter(|line| !line.starts_with('#'));
        Self {
            namespaces: names.map(String::from).collect(),
            other_wikis: lines
                .flat_map(str::split_whitespace)
                .map(|prefix| prefix.replace('_', " "))
                .collect(),
            own_prefixes: Vec::new(),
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

    /// Takes the wiki's language and project from the name of its database, such as `enwiki`.
    pub fn set_database(&mut self, name: &str) {
        let own = PROJECTS
            .iter()
            .find_map(|&(ending, prefix)| Some((name.strip_suffix(ending)?, prefix)));
        let Some((language, project)) = own else { return };
        self.own_prefixes = vec![language.replace('_', "-")];
        // On any Wikipedia, `w:` is the English one.
        self.own_prefixes.extend((project != "w" || language == "en").then(|| project.into()));
    }

    /// A page's own title, normalised.
    pub fn title(&self, written: &str) -> String {
        let title = tidied(written);
        if self.case_sensitive { title.into_owned() } else { capitalised(&title) }
    }

    /// Where `[[target]]` points. `None` if it stays within the page or is no link.
    pub fn link(&self, target: &str) -> Option<Link> {
        let title = linked_title(target)?;
        let mut title = title.as_str();
        while let Some((prefix, rest)) = title.split_once(':')
            && self.own_prefixes.contains(&prefix.trim_end().to_lowercase())
        {
            title = rest.trim_start();
        }
        let link = || if self.is_away(title) { Link::Away } else { Link::Title(self.title(title)) };
        (!title.is_empty()).then(link)
    }

    /// Whether the title begins with one of this wiki's namespaces.
    pub fn has_namespace(&self, title: &str) -> bool {
        let prefix = title.split_once(':').map(|(prefix, _)| prefix.trim_end().to_lowercase());
        prefix.is_some_and(|prefix| self.namespaces.contains(&prefix))
    }

    fn is_away(&self, title: &str) -> bool {
        let Some((prefix, rest)) = title.split_once(':') else { return false };
        let prefix = prefix.trim_end();
        // `It: Chapter Two` is a title, though `it:Roma` and `It:Roma` are in Italian. That holds
        // only for a short prefix, in a wiki that is not known to be Wikimedia's.
        let has_subtitle = prefix.len() <= 3
            && prefix.starts_with(char::is_uppercase)
            && rest.starts_with(' ')
            && self.own_prefixes.is_empty();
        let is_other_wiki = self.other_wikis.contains(&prefix.to_lowercase());
        let is_file = rest.rsplit_once('.').is_some_and(|(_, ending)| {
            FILE_TYPES.iter().any(|known| known.eq_ignore_ascii_case(ending))
        });
        self.has_namespace(title) || (is_other_wiki && !has_subtitle) || is_file
    }
}
