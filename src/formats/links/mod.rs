//! MediaWiki dumps and tables of first links, streamed into a [`Wiki`].

mod dump;
mod layout;
mod lookup;
mod prose;
mod site;
mod stream;
mod table;
mod title;
mod wikitext;

use std::path::{Path, PathBuf};

pub(crate) use lookup::find_article;

use crate::error::{Error, Result};
use crate::games::links::{Page, Wiki, WikiBuilder};
use crate::origin::Origin;
use crate::progress::Task;
use crate::text::{counted, grouped, quoted};
use stream::GIVE_A_WIKI;

/// Reads the parts of one wiki. What was assumed or found lacking goes to `notes`.
pub(crate) fn read_wiki(parts: &[PathBuf], notes: &mut Vec<String>) -> Result<Wiki> {
    // A mistyped name is better found now than after an hour of reading.
    let sizes: Vec<Option<u64>> = (parts.iter())
        .map(|path| stream::size(path).map_err(|error| error.at(&origin(path))))
        .collect::<Result<_>>()?;
    let task = Task::new("Reading", sizes.into_iter().sum());
    let mut builder = WikiBuilder::default();
    let mut site = site::Site::default();
    let mut has_table = false;
    let mut first_rows = Vec::new();
    for path in parts {
        let origin = origin(path);
        let located = |error: Error| error.at(&origin);
        let stream = stream::open(path, &task).map_err(located)?;
        if stream.is_xml {
            dump::read_dump(stream.text, &mut site, &mut builder).map_err(located)?;
        } else {
            has_table = true;
            let first_row = table::read_table(stream.text, &origin, &mut builder, notes);
            first_rows.extend(first_row.map_err(located)?.map(|title| (origin, title)));
        }
    }
    if has_table {
        lookup::match_spellings(&mut builder, notes);
    }
    let wiki = builder.finish(notes);
    if wiki.articles().is_empty() {
        return Err(Error::input("the input holds no articles").fix(GIVE_A_WIKI));
    }
    notes
        .extend(first_rows.iter().filter_map(|(origin, title)| header_doubt(&wiki, origin, title)));
    notes.extend(gaps(&wiki));
    Ok(wiki)
}

fn origin(path: &Path) -> Origin {
    if path == Path::new("-") {
        Origin::file("standard input")
    } else {
        Origin::file(&path.to_string_lossy())
    }
}

/// A first row that has nothing to do with the others may be a header in unknown words.
fn header_doubt(wiki: &Wiki, origin: &Origin, title: &str) -> Option<String> {
    let first = wiki.find(title)?;
    let leads_on = wiki.first_link(first).is_some_and(|link| wiki.is_article(link));
    let is_linked = || wiki.articles().iter().any(|&other| wiki.first_link(other) == Some(first));
    (!leads_on && !is_linked()).then(|| {
        format!(
            "{origin}: the first row was read as the article {}; \
             if it is a header, make it article,first_link",
            quoted(title)
        )
    })
}

/// Notes that keep a partial dump from being taken for a whole one.
fn gaps(wiki: &Wiki) -> Vec<String> {
    let mut notes = Vec::new();
    let all = counted(wiki.articles().len(), "article");
    for (kind, place) in [
        (Page::Absent, "a page that the input lacks, as in a partial dump"),
        (Page::RedirectLoop, "a loop of redirects"),
    ] {
        if let count @ 1.. = wiki.links_to(kind) {
            let count = grouped(count as u64);
            notes.push(format!(
                "in {count} of {all} the first link is a dead end: it leads to {place}"
            ));
        }
    }
    if wiki.articles().iter().all(|&article| wiki.first_link(article).is_none()) {
        notes
            .push("no article has a link; a stub dump holds no text, unlike pages-articles".into());
    }
    notes
}
