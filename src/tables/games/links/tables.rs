//! First links as tables.

use serde_json::{Value, json};

use super::sentences::{chain, ending, findings, share};
use crate::error::Result;
use crate::formats::table::{Cell, Subject, Table};
use crate::games::links::{ArticlePath, Id, Page, PathEnd, Paths};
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

pub(crate) fn statistics(paths: &Paths) -> Table<'static> {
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

impl Paths<'_> {
    /// The statistics, with the longest path and the `top` loops and busiest articles beside them.
    ///
    /// # Errors
    /// There is no target.
    pub fn table(&self, top: usize) -> Result<Table<'static>> {
        self.check_target()?;
        let mut table = statistics(self);
        table.remarks = findings(self).iter().map(|(_, finding)| finding.to_string()).collect();
        for (caption, part) in [
            ("The loops in which most paths end:", self.loops_table(top)),
            ("The articles that most paths pass through:", self.busiest_table(top)),
        ] {
            if part.rows().len() > 0 {
                table.parts.push((caption.into(), part));
            }
        }
        let wiki = self.wiki;
        let titles = |ids: Vec<Id>| ids.into_iter().map(|id| wiki.title(id)).collect::<Value>();
        let loops = self.loops.iter().take(top).map(|found| {
        json!({"paths": found.catchment, "articles": titles(self.loop_from(found.first).collect())})
    });
        let busiest = (self.busiest(top).into_iter())
            .map(|id| json!({"article": wiki.title(id), "paths": self.through(id)}));
        table.details.extend([
            ("longest_path".into(), titles(self.longest_path())),
            ("loops".into(), loops.collect()),
            ("busiest".into(), busiest.collect()),
        ]);
        Ok(self.headed(table))
    }

    /// `article,first_link`, which can be read back as a wiki.
    pub fn first_links_table(&self) -> Table<'_> {
        let wiki = self.wiki;
        self.headed(Table::on_demand(["article", "first_link"], wiki.articles().len(), |row| {
            let (title, link) = wiki.row(row);
            vec![title.into(), link.into()]
        }))
    }

    /// `article,first_link,outcome,distance,paths`.
    ///
    /// # Errors
    /// There is no target.
    pub fn by_article_table(&self) -> Result<Table<'_>> {
        self.check_target()?;
        let articles = self.wiki.articles();
        let columns = ["article", "first_link", "outcome", "distance", "paths"];
        Ok(self.headed(Table::on_demand(columns, articles.len(), |row| {
            let article = articles[row];
            let (outcome, distance) = match self.end_of(article) {
                PathEnd::Target(distance) => ("reach_target", Some(distance)),
                PathEnd::Loop => ("other_loop", None),
                PathEnd::DeadEnd => ("dead_end", None),
            };
            let (title, link) = self.wiki.row(row);
            vec![
                title.into(),
                link.into(),
                outcome.into(),
                distance.into(),
                self.through(article).into(),
            ]
        })))
    }

    /// `distance,articles,share`.
    ///
    /// # Errors
    /// There is no target.
    pub fn by_distance_table(&self) -> Result<Table<'_>> {
        self.check_target()?;
        Ok(self.headed(Table::on_demand(
            ["distance", "articles", "share"],
            self.at_distance.len(),
            |distance| {
                let articles = self.at_distance[distance];
                vec![distance.into(), count(articles), Cell::Probability(share(self, articles))]
            },
        )))
    }

    /// `paths,share,length,loop`: the `top` loops in which most paths end.
    pub fn loops_table(&self, top: usize) -> Table<'static> {
        let rows = self.loops.iter().take(top).map(|found| {
            let members: Vec<Id> = self.loop_from(found.first).collect();
            let caught = found.catchment as usize;
            let part = Cell::Probability(share(self, caught));
            vec![count(caught), part, count(members.len()), chain(self.wiki, &members).into()]
        });
        self.headed(Table::new(["paths", "share", "length", "loop"], rows.collect()))
    }

    /// `article,paths,share`: the `top` articles that most paths pass through.
    pub fn busiest_table(&self, top: usize) -> Table<'static> {
        let rows = self.busiest(top).into_iter().map(|article| {
            let through = self.through(article) as usize;
            let part = Cell::Probability(share(self, through));
            vec![self.wiki.title(article).into(), count(through), part]
        });
        self.headed(Table::new(["article", "paths", "share"], rows.collect()))
    }

    fn headed<'t>(&self, mut table: Table<'t>) -> Table<'t> {
        table.subject = rules(self);
        table.noting(self.wiki.notes())
    }
}

impl ArticlePath<'_> {
    /// `step,article`, and how the path ends.
    pub fn table(&self) -> Table<'_> {
        let mut table = Table::on_demand(["step", "article"], self.articles.len(), |step| {
            vec![step.into(), self.paths.wiki.title(self.articles[step]).into()]
        });
        let ending = ending(self.paths, &self.articles);
        table.details.insert("ending".into(), json!(ending));
        table.remarks.push(ending);
        self.paths.headed(table)
    }
}
