//! Collecting pages in any order, and settling their links once all are known.

use super::titles::Id;
use super::wiki::{Page, Wiki};
use crate::error::Result;
use crate::text::counted;

/// The most links kept for one article in case those before them redirect back to it.
const MAX_CANDIDATES: usize = 64;

/// Where a link or a redirect points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// To this normalised title among the wiki's articles.
    Title(String),
    /// To another namespace or wiki.
    Away,
}

/// A wiki while it is being read.
///
/// A link that redirects back to its own article is skipped, but the redirect may come later in
/// the input. So an article keeps its links up to the first that is known to lead elsewhere.
#[derive(Default)]
pub(crate) struct WikiBuilder {
    wiki: Wiki,
    /// Articles whose first link is still open, each with its number of `candidates`.
    undecided: Vec<(Id, u8)>,
    candidates: Vec<Id>,
    repeats: usize,
}

impl WikiBuilder {
    /// The pages so far, with no redirect followed.
    pub fn wiki(&self) -> &Wiki {
        &self.wiki
    }

    /// Adds an article with the links of its text, of which only the first few are taken.
    pub fn add_article(&mut self, title: &str, links: impl Iterator<Item = String>) -> Result<()> {
        let article = self.intern(title)?;
        if !self.define(article, Page::Article(None)) {
            return Ok(());
        }
        let start = self.candidates.len();
        for link in links {
            let link = self.intern(&link)?;
            let shown = self.wiki.shown_for(link);
            if shown == article || self.candidates[start..].contains(&link) {
                continue;
            }
            self.candidates.push(link);
            if self.wiki.is_article(shown) || self.candidates.len() - start == MAX_CANDIDATES {
                break;
            }
        }
        self.undecided.push((article, (self.candidates.len() - start) as u8));
        Ok(())
    }

    /// Speeds up adding a few hundred titles that are about to come.
    pub fn expect<'a>(&self, titles: impl Iterator<Item = &'a str>) {
        self.wiki.titles.preload(titles);
    }

    /// Adds an article whose first link is given. Returns false if it had another one already.
    pub fn add_first_link(&mut self, title: &str, link: Option<&str>) -> Result<bool> {
        let article = self.intern(title)?;
        let page = Page::Article(link.map(|link| self.intern(link)).transpose()?);
        Ok(self.define(article, page) || self.wiki.page(article) == page)
    }

    pub fn add_redirect(&mut self, title: &str, to: &Link) -> Result<()> {
        let redirect = self.intern(title)?;
        let page = match to {
            Link::Title(to) => Page::Redirect(self.intern(to)?),
            Link::Away => Page::RedirectAway,
        };
        self.define(redirect, page);
        Ok(())
    }

    /// Makes an absent title another spelling of `page`.
    pub fn add_spelling(&mut self, absent: Id, page: Id) {
        self.define(absent, Page::Redirect(page));
    }

    /// Follows the redirects and picks each first link. What was left out goes to `notes`.
    pub fn finish(mut self, notes: &mut Vec<String>) -> Wiki {
        shorten_redirects(&mut self.wiki.pages);
        let unsettled = self.pick_first_links();
        for &article in &self.wiki.articles {
            let link = self.wiki.first_link(article).map(|link| self.wiki.shown_for(link));
            self.wiki.pages[article as usize] = Page::Article(link);
        }
        if self.repeats > 0 {
            notes.push(format!(
                "the input repeats a title {}; each counts once, as first given",
                counted(self.repeats, "time")
            ));
        }
        if unsettled > 0 {
            notes.push(format!(
                "the first {MAX_CANDIDATES} links of {} all redirect back or to another \
                 namespace; later links were not kept, so that counts as a dead end",
                counted(unsettled, "article")
            ));
        }
        self.wiki
    }

    /// Returns the number of articles that ran out of candidates and may have had more links.
    fn pick_first_links(&mut self) -> usize {
        let mut rest = self.candidates.as_slice();
        let mut unsettled = 0;
        for &(article, count) in &self.undecided {
            let candidates;
            (candidates, rest) = rest.split_at(count.into());
            let link = candidates.iter().copied().find(|&link| {
                self.wiki.shown_for(link) != article && self.wiki.page(link) != Page::RedirectAway
            });
            unsettled += usize::from(link.is_none() && candidates.len() == MAX_CANDIDATES);
            self.wiki.pages[article as usize] = Page::Article(link);
        }
        unsettled
    }

    fn intern(&mut self, title: &str) -> Result<Id> {
        let id = self.wiki.titles.intern(title)?;
        if id as usize == self.wiki.pages.len() {
            self.wiki.pages.push(Page::Absent);
        }
        Ok(id)
    }

    /// Gives a title its page, unless it has one.
    fn define(&mut self, id: Id, page: Page) -> bool {
        if self.wiki.page(id) != Page::Absent {
            self.repeats += 1;
            return false;
        }
        self.wiki.pages[id as usize] = page;
        if self.wiki.is_article(id) {
            self.wiki.articles.push(id);
        }
        true
    }
}

/// Points each redirect straight at the end of its chain. A chain is walked only once.
fn shorten_redirects(pages: &mut [Page]) {
    let mut chain = Vec::new();
    for mut at in 0..pages.len() {
        while let Page::Redirect(to) = pages[at] {
            // The mark stays true if the walk comes back to it, and is replaced if not.
            pages[at] = Page::RedirectLoop;
            chain.push(at);
            at = to as usize;
        }
        let end = match pages[at] {
            Page::Absent | Page::Article(_) => Page::Redirect(at as Id),
            nowhere => nowhere,
        };
        for redirect in chain.drain(..) {
            pages[redirect] = end;
        }
    }
}
