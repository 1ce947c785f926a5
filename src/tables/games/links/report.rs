//! The page and charts of `chutes links --report`.

use super::sentences::{findings, share, target_title};
use super::tables::{busiest, by_distance, loops, path, rules, statistics};
use crate::formats::number::percent;
use crate::games::links::Paths;
use crate::report::chart::{Bar, Bars, Chart, Unit};
use crate::report::page::{Page, Section};
use crate::text::grouped;

/// Further distances share a bar.
const MAX_BARS: usize = 400;

pub(crate) fn page<'a>(paths: &'a Paths, top: usize) -> Page<'a> {
    let target = target_title(paths);
    let mut page = Page::new(format!("The road to {target}"), rules(paths).phrases.join("; "));
    page.headlines = vec![
        (percent(share(paths, paths.reaching()), 1), format!("of the articles reach {target}")),
        (format!("{:.1}", paths.mean_distance().unwrap_or(0.0)), "links on average".into()),
        (grouped(paths.longest_distance().unwrap_or(0) as u64), "links at the most".into()),
    ];
    page.findings = findings(paths);
    page.sections = vec![
        Section::new("Where paths end")
            .chart("outcomes", outcomes_chart(paths), "Each article is counted in one bar.")
            .table("summary", "The whole wiki", statistics(paths)),
        Section::new("How far it is")
            .chart("distances", distances_chart(paths), "Only articles that arrive are counted.")
            .table("distances", "Articles by distance", by_distance(paths)),
        Section::new("The busiest articles").table(
            "busiest",
            "The articles that most paths pass through",
            busiest(paths, top),
        ),
    ];
    if let Some(&farthest) = paths.longest_path().first() {
        let steps = path(paths, farthest);
        page.sections.push(Section::new("The longest path").table(
            "longest-path",
            "Step by step",
            steps,
        ));
    }
    if !paths.loops.is_empty() {
        let caption = "The loops in which most paths end";
        page.sections.push(Section::new("Other loops").table("loops", caption, loops(paths, top)));
    }
    page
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
        bars: bars.collect(),
        ..Bars::default()
    })
}
