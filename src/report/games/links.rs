//! First links as charts and a page.

use crate::error::Result;
use crate::formats::number::percent;
use crate::games::links::{ArticlePath, Paths};
use crate::report::chart::{Bar, Bars, Chart, Unit};
use crate::report::page::contents::{Report, Section};
use crate::tables::games::links::sentences::{findings, share, target_title};
use crate::tables::games::links::tables::{rules, statistics};
use crate::text::grouped;

/// Further distances share a bar.
const MAX_BARS: usize = 400;

impl Paths<'_> {
    /// A page about where the paths end, with the `top` loops and busiest articles.
    ///
    /// # Errors
    /// There is no target.
    pub fn report(&self, top: usize) -> Result<Report> {
        let distances = self.by_distance_table()?;
        let (target, reaching) = (target_title(self), percent(share(self, self.reaching()), 1));
        let mut report = Report::new(rules(self))
            .titled(format!("The road to {target}"))
            .headline(reaching, format!("of the articles reach {target}"))
            .headline(format!("{:.1}", self.mean_distance().unwrap_or(0.0)), "links on average")
            .headline(grouped(self.longest_distance().unwrap_or(0) as u64), "links at the most")
            .noting(self.wiki.notes());
        for (topic, text) in findings(self) {
            report.add_finding(topic, text);
        }
        report.add_section(
            Section::new("Where paths end")
                .chart("outcomes", outcomes_chart(self), "Each article is counted in one bar.")
                .table("summary", "The whole wiki", statistics(self)),
        );
        report.add_section(
            Section::new("How far it is")
                .chart("distances", distances_chart(self), "Only articles that arrive are counted.")
                .table("distances", "Articles by distance", distances),
        );
        let (caption, busiest) =
            ("The articles that most paths pass through", self.busiest_table(top));
        report.add_section(Section::new("The busiest articles").table("busiest", caption, busiest));
        let longest = ArticlePath { paths: self, articles: self.longest_path() };
        report.add_section(Section::new("The longest path").table(
            "longest-path",
            "Step by step",
            longest.table(),
        ));
        if !self.loops.is_empty() {
            let (caption, loops) = ("The loops in which most paths end", self.loops_table(top));
            report.add_section(Section::new("Other loops").table("loops", caption, loops));
        }
        Ok(report)
    }
}

fn outcomes_chart(paths: &Paths) -> Chart {
    let outcomes = [
        (target_title(paths), paths.reaching()),
        ("Another loop", paths.in_loops),
        ("A dead end", paths.dead_ends),
    ];
    Chart::new(&Bars {
        title: "Where the first links lead".into(),
        value_label: "Share of the articles".into(),
        unit: Unit::Percent,
        subtitle: rules(paths).heading(),
        bars: outcomes.map(|(label, count)| Bar::new(label, share(paths, count))).into(),
        horizontal: true,
        ..Bars::default()
    })
}

fn distances_chart(paths: &Paths) -> Chart {
    let width = paths.at_distance.len().div_ceil(MAX_BARS).max(1);
    let bars = paths.at_distance.chunks(width).enumerate().map(|(index, counts)| {
        let articles: usize = counts.iter().sum();
        Bar::new(grouped((index * width) as u64), articles as f64)
            .with_text(grouped(articles as u64))
    });
    Chart::new(&Bars {
        title: format!("The distance to {}", target_title(paths)),
        category_label: match width {
            1 => "Links".into(),
            _ => format!("Links, in groups of {}", grouped(width as u64)),
        },
        value_label: "Articles".into(),
        subtitle: rules(paths).heading(),
        bars: bars.collect(),
        ..Bars::default()
    })
}
