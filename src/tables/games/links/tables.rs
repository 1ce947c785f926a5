//! The tables of `chutes links`.

use serde_json::{Value, json};

use super::sentences::{chain, ending, findings, share};
use crate::formats::table::{Cell, Subject, Table};
use crate::games::links::{Fate, Id, Page, Paths, Wiki};
use crate::report::page::plain;
use crate::text::counted;

pub(crate) fn rules(paths: &Paths) -> Subject {
    let articles = paths.wiki.articles().len();
    let target = paths.target.map(|target| paths.wiki.title(target));
    let stop = target.map_or("no target".into(), |title| format!("paths stop at {title}"));
    Subject::new(
        "First links",
        [counted(articles, "article"), stop],
        [("articles", json!(articles)), ("target", json!(target))],
    )
}

fn count(count: usize) -> Cell {
    Cell::Count(count as f64)
}

pub(super) fn statistics(paths: &Paths) -> Table<'static> {
    let part = |count| Cell::Probability(share(paths, count));
    Table::statistics([
        ("articles", count(paths.wiki.articles().len())),
        ("reach_target", count(paths.reaching())),
        ("other_loop", count(paths.in_loops)),
        ("dead_end", count(paths.dead_ends)),
        ("mean_distance", paths.mean_distance().into()),
        ("longest_distance", paths.longest_distance().map(count).into()),
        ("median_distance", paths.median_distance().map(count).into()),
        ("reach_target_share", part(paths.reaching())),
        ("other_loop_share", part(paths.in_loops)),
        ("dead_end_share", part(paths.dead_ends)),
        ("loops", count(paths.loops.len())),
        ("links_to_absent_pages", count(paths.wiki.links_to(Page::Absent))),
    ])
}

/// The statistics, with the longest path and the `top` loops and busiest articles beside them.
pub(crate) fn summary(paths: &Paths, top: usize) -> Table<'static> {
    let mut table = statistics(paths);
    table.remarks = findings(paths).iter().map(|finding| plain(finding)).collect();
    for (caption, part) in [
        ("The loops in which most paths end:", loops(paths, top)),
        ("The articles that most paths pass through:", busiest(paths, top)),
    ] {
        if part.rows().len() > 0 {
            table.parts.push((caption.into(), part));
        }
    }
    let wiki = paths.wiki;
    let titles = |ids: Vec<Id>| ids.into_iter().map(|id| wiki.title(id)).collect::<Value>();
    let loops = paths.loops.iter().take(top).map(|found| {
        json!({"paths": found.catchment, "articles": titles(paths.loop_from(found.first).collect())})
    });
    let busiest = (paths.busiest(top).into_iter())
        .map(|id| json!({"article": wiki.title(id), "paths": paths.through(id)}));
    table.details.extend([
        ("longest_path".into(), titles(paths.longest_path())),
        ("loops".into(), loops.collect()),
        ("busiest".into(), busiest.collect()),
    ]);
    table
}

pub(crate) fn first_links(wiki: &Wiki) -> Table<'_> {
    Table::on_demand(["article", "first_link"], wiki.articles().len(), |row| {
        let (title, link) = wiki.row(row);
        vec![title.into(), link.into()]
    })
}

pub(crate) fn by_article<'a>(paths: &'a Paths) -> Table<'a> {
    let articles = paths.wiki.articles();
    let columns = ["article", "first_link", "outcome", "distance", "paths"];
    Table::on_demand(columns, articles.len(), |row| {
        let article = articles[row];
        let (outcome, distance) = match paths.fate(article) {
            Fate::Target(distance) => ("reach_target", Some(distance)),
            Fate::Loop => ("other_loop", None),
            Fate::DeadEnd => ("dead_end", None),
        };
        let (title, link) = paths.wiki.row(row);
        vec![
            title.into(),
            link.into(),
            outcome.into(),
            distance.into(),
            paths.through(article).into(),
        ]
    })
}

pub(crate) fn by_distance<'a>(paths: &'a Paths) -> Table<'a> {
    Table::on_demand(["distance", "articles", "share"], paths.at_distance.len(), |distance| {
        let articles = paths.at_distance[distance];
        vec![distance.into(), count(articles), Cell::Probability(share(paths, articles))]
    })
}

pub(crate) fn loops(paths: &Paths, top: usize) -> Table<'static> {
    let rows = paths.loops.iter().take(top).map(|found| {
        let members: Vec<Id> = paths.loop_from(found.first).collect();
        let caught = found.catchment as usize;
        let part = Cell::Probability(share(paths, caught));
        vec![count(caught), part, count(members.len()), chain(paths.wiki, &members).into()]
    });
    Table::new(["paths", "share", "length", "loop"], rows.collect())
}

pub(crate) fn busiest(paths: &Paths, top: usize) -> Table<'static> {
    let rows = paths.busiest(top).into_iter().map(|article| {
        let through = paths.through(article) as usize;
        let part = Cell::Probability(share(paths, through));
        vec![paths.wiki.title(article).into(), count(through), part]
    });
    Table::new(["article", "paths", "share"], rows.collect())
}

pub(crate) fn path<'a>(paths: &'a Paths, start: Id) -> Table<'a> {
    let path = paths.path_from(start);
    let ending = ending(paths, &path);
    let mut table = Table::on_demand(["step", "article"], path.len(), move |step| {
        vec![step.into(), paths.wiki.title(path[step]).into()]
    });
    table.details.insert("ending".into(), json!(ending));
    table.remarks.push(ending);
    table
}
