//! A wiki reduced to its titles and each article's first link.

use super::titles::{Id, Titles};
use crate::note::Note;

/// What the input holds under a title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    /// Nothing: the title is only linked to.
    Absent,
    /// An article and its first link.
    Article(Option<Id>),
    /// A redirect. In a finished [`Wiki`] it names an article or an absent page.
    Redirect(Id),
    /// A redirect to another namespace or wiki.
    RedirectAway,
    /// A redirect into a loop of redirects.
    RedirectLoop,
}

/// Articles and their first links, with redirects followed.
#[derive(Default)]
pub struct Wiki {
    pub(crate) notes: Vec<Note>,
    pub(super) titles: Titles,
    /// Indexed by [`Id`].
    pub(super) pages: Vec<Page>,
    /// In the order of the input.
    pub(super) articles: Vec<Id>,
}

impl Wiki {
    /// What was assumed in reading the input, or found lacking in it.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub(crate) fn articles(&self) -> &[Id] {
        &self.articles
    }

    /// Every title, be it an article's, a redirect's or an absent page's.
    pub(crate) fn ids(&self) -> std::ops::Range<Id> {
        0..self.pages.len() as Id
    }

    pub(crate) fn title(&self, id: Id) -> &str {
        self.titles.get(id)
    }

    pub(crate) fn find(&self, title: &str) -> Option<Id> {
        self.titles.find(title)
    }

    pub(crate) fn page(&self, id: Id) -> Page {
        self.pages[id as usize]
    }

    pub(crate) fn is_article(&self, id: Id) -> bool {
        matches!(self.page(id), Page::Article(_))
    }

    /// The page that a reader who asks for `id` is shown.
    pub(crate) fn shown_for(&self, id: Id) -> Id {
        match self.page(id) {
            Page::Redirect(to) => to,
            _ => id,
        }
    }

    /// An article's first link, which may name a page that is no article.
    pub(crate) fn first_link(&self, article: Id) -> Option<Id> {
        match self.page(article) {
            Page::Article(link) => link,
            _ => None,
        }
    }

    /// The titles of the `row`th article and of its first link. Fastest with rows in order.
    pub(crate) fn row(&self, row: usize) -> (&str, Option<&str>) {
        const BATCH: usize = 128;
        if row.is_multiple_of(BATCH) {
            let coming = self.articles[row..].iter().take(BATCH);
            self.titles.preload_text(coming.filter_map(|&article| self.first_link(article)));
        }
        let article = self.articles[row];
        (self.title(article), self.first_link(article).map(|link| self.title(link)))
    }

    /// How many articles have a first link to a page of this kind.
    pub(crate) fn links_to(&self, kind: Page) -> usize {
        let links = self.articles.iter().filter_map(|&article| self.first_link(article));
        links.filter(|&link| self.page(link) == kind).count()
    }

    /// Up to five titles of articles and redirects that `title` may be a slip for, the best first.
    pub(crate) fn near_titles(&self, title: &str) -> Vec<&str> {
        let wanted: String = title.to_lowercase().chars().take(255).collect();
        let mut best: Vec<(f64, &str)> = Vec::new();
        for id in self.ids().filter(|&id| self.is_article(self.shown_for(id))) {
            let known = self.title(id);
            // Lengths rule out most titles far more cheaply than a comparison.
            if known.len().abs_diff(wanted.len()) > 2 + wanted.len() / 4 && !known.contains(title) {
                continue;
            }
            let likeness = strsim::jaro_winkler(&wanted, &known.to_lowercase());
            if likeness > 0.8 {
                best.insert(best.partition_point(|other| other.0 >= likeness), (likeness, known));
                best.truncate(5);
            }
        }
        best.into_iter().map(|(_, known)| known).collect()
    }
}
