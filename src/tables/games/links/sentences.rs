//! What the paths show, in words. Strong words are marked as on a page.

use crate::formats::number::percent;
use crate::games::links::{Fate, Id, Page, Paths, Wiki};
use crate::report::page::literal;
use crate::text::{counted, grouped};

/// A longer chain of titles is shown without its middle.
const MAX_TITLES: usize = 40;

/// `A → B → C`.
pub(super) fn chain(wiki: &Wiki, articles: &[Id]) -> String {
    let joined = |articles: &[Id]| {
        articles.iter().map(|&article| wiki.title(article)).collect::<Vec<_>>().join(" → ")
    };
    if articles.len() <= MAX_TITLES {
        return joined(articles);
    }
    let (head, rest) = articles.split_at(MAX_TITLES / 2);
    let (middle, tail) = rest.split_at(rest.len() - MAX_TITLES / 2);
    format!("{} → ({} more) → {}", joined(head), grouped(middle.len() as u64), joined(tail))
}

/// A number of articles as a part of all.
pub(super) fn share(paths: &Paths, count: usize) -> f64 {
    count as f64 / paths.wiki.articles().len() as f64
}

pub(super) fn target_title<'a>(paths: &Paths<'a>) -> &'a str {
    paths.target.map_or("the target", |target| paths.wiki.title(target))
}

pub(super) fn findings(paths: &Paths) -> Vec<String> {
    let part = |count| percent(share(paths, count), 1);
    let mut findings = vec![format!(
        "**{} of the articles reach {}**, {} end in another loop and {} at a dead end.",
        part(paths.reaching()),
        literal(target_title(paths)),
        part(paths.in_loops),
        part(paths.dead_ends)
    )];
    if let Some(longest @ 1..) = paths.longest_distance() {
        let path = chain(paths.wiki, &paths.longest_path());
        findings.push(format!(
            "The longest path has {}: {}.",
            counted(longest, "link"),
            literal(&path)
        ));
    }
    findings
}

/// How the path ends.
pub(super) fn ending(paths: &Paths, path: &[Id]) -> String {
    let Some(&last) = path.last() else { return String::new() };
    let (wiki, links) = (paths.wiki, counted(path.len() - 1, "link"));
    let title = wiki.title(last);
    let Some(next) = wiki.first_link(last).filter(|_| Some(last) != paths.target) else {
        return match paths.fate(last) {
            Fate::Target(_) => format!("The path reaches {title} in {links}."),
            _ => format!("A dead end after {links}: {title} has no link to follow."),
        };
    };
    let step = format!("{title} links to {}", wiki.title(next));
    match wiki.page(next) {
        Page::Article(_) => format!("A loop: {step} again."),
        Page::Absent => format!("A dead end after {links}: {step}, which the input lacks."),
        _ => format!("A dead end after {links}: {step}, a redirect that leads to no article."),
    }
}
