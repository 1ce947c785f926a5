//! Finding the page that a person's or a table's spelling of a title means.

use super::title::{capitalised, linked_title, tidied, uncapitalised};
use crate::error::{Cause, Error, Result};
use crate::games::links::{Id, Page, Wiki, WikiBuilder};
use crate::text::{counted, listed, quoted};

/// The article that `written` names, perhaps through a redirect.
pub(crate) fn find_article(wiki: &Wiki, written: &str) -> Result<Id> {
    let found = find_page(wiki, written, true);
    let shown = found.map(|id| wiki.shown_for(id));
    if let Some(article) = shown.filter(|&id| wiki.is_article(id)) {
        return Ok(article);
    }
    let name = quoted(written);
    let message = match found.map(|id| wiki.page(id)) {
        Some(Page::Redirect(to)) => {
            format!("{name} redirects to {}, which the input lacks", quoted(wiki.title(to)))
        }
        Some(Page::RedirectLoop) => format!("{name} is a redirect that leads round in a loop"),
        Some(_) => format!("{name} is a redirect that leaves the articles"),
        None if wiki.find(&tidied(written)).is_some() => {
            format!("the input links to {name}, but lacks that article")
        }
        None => format!("the input has no article {name}"),
    };
    let near = wiki.near_titles(&tidied(written));
    let advice = "name an article of the input, or add the part that holds this one";
    let error = Error::new(Cause::UnknownName, message);
    Err(if near.is_empty() {
        error
            .fix(format!("{advice}; the table of first links lists them all"))
            .suggest("first-links", "")
    } else {
        error.fix(format!("{advice}; near titles: {}", listed(near.into_iter().map(quoted))))
    })
}

/// Points links such as `philosophy` or `Philosophy#History` at the page that they mean.
///
/// A table does not say whether its wiki tells `apple` from `Apple`. It is taken to do so only if
/// it holds such a pair of articles.
pub(super) fn match_spellings(builder: &mut WikiBuilder, notes: &mut Vec<String>) {
    let wiki = builder.wiki();
    let absent: Vec<Id> = wiki.ids().filter(|&id| wiki.page(id) == Page::Absent).collect();
    let ignores_case = !absent.is_empty() && !has_pair_by_case(wiki);
    let matches: Vec<(Id, Id)> = (absent.into_iter())
        .filter_map(|id| Some((id, find_page(wiki, wiki.title(id), ignores_case)?)))
        .collect();
    if let Some(&(written, page)) = matches.first() {
        notes.push(format!(
            "matched {} to an article as MediaWiki would, such as {} to {}",
            counted(matches.len(), "link title"),
            quoted(wiki.title(written)),
            quoted(wiki.title(page))
        ));
    }
    for (written, page) in matches {
        builder.add_spelling(written, page);
    }
}

fn has_pair_by_case(wiki: &Wiki) -> bool {
    let titles = wiki.articles().iter().map(|&article| wiki.title(article));
    titles.filter(|title| title.starts_with(char::is_lowercase)).any(|title| {
        let other = capitalised(title);
        other != title && wiki.find(&other).is_some_and(|id| wiki.is_article(id))
    })
}

/// The page of the input that `written` names, as it stands or else as a link would.
fn find_page(wiki: &Wiki, written: &str, ignores_case: bool) -> Option<Id> {
    let present = |title: &str| wiki.find(title).filter(|&id| wiki.page(id) != Page::Absent);
    present(&tidied(written)).or_else(|| {
        let title = linked_title(written)?;
        let in_other_case = || present(&capitalised(&title)).or(present(&uncapitalised(&title)));
        present(&title).or_else(|| ignores_case.then(in_other_case)?)
    })
}
