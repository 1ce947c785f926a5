//! What the paths show, in words.

use crate::formats::number::percent;
use crate::games::links::{Id, Page, PathEnd, Paths, Wiki};
use crate::prose::{Prose, strong};
use crate::text::{counted, grouped};

/// A longer chain of titles is shown without its middle.
const MAX_TITLES: usize = 40;

/// `A → B → C`.
pub(crate) fn chain(wiki: &Wiki, articles: &[Id]) -> String {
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
pub(crate) fn share(paths: &Paths, count: usize) -> f64 {
    count as f64 / paths.wiki.articles().len() as f64
}

pub(crate) fn target_title<'a>(paths: &Paths<'a>) -> &'a str {
    paths.target.map_or("the target", |target| paths.wiki.title(target))
}

/// Each finding with its topic.
pub(crate) fn findings(paths: &Paths) -> Vec<(&'static str, Prose)> {
    let part = |count| percent(share(paths, count), 1);
    let reach = format!("{} of the articles reach {}", part(paths.reaching()), target_title(paths));
    let (loops, dead_ends) = (part(paths.in_loops), part(paths.dead_ends));
    let others = format!(", {loops} end in another loop and {dead_ends} at a dead end.");
    let mut findings = vec![("outcomes", strong(reach) + others)];
    if let Some(longest @ 1..) = paths.longest_distance() {
        let (links, path) = (counted(longest, "link"), chain(paths.wiki, &paths.longest_path()));
        findings.push(("longest", format!("The longest path has {links}: {path}.").into()));
    }
    findings
}

/// How the path ends.
pub(crate) fn ending(paths: &Paths, path: &[Id]) -> String {
    let Some(&last) = path.last() else { return String::new() };
    let (wiki, links) = (paths.wiki, counted(path.len() - 1, "link"));
    let title = wiki.title(last);
    let Some(next) = wiki.first_link(last).filter(|_| Some(last) != paths.target) else {
        return match paths.end_of(last) {
            PathEnd::Target(_) => format!("The path reaches {title} in {links}."),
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
