//! Where paths end, against a walk from every article.

use std::fs;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::json;

use super::*;
use crate::common::{assert_close, csv, run};

#[test]
fn the_small_wiki_has_the_counts_that_its_table_shows() {
    let summary = csv("links data/links/small-wiki.xml");
    let counts = ["articles", "reach_target", "other_loop", "dead_end", "links_to_absent_pages"];
    assert_eq!(counts.map(|name| summary.value(name)), [18.0, 13.0, 3.0, 2.0, 1.0]);
    // The distances are 0, 1, 1, 2, 3, 4, 5, 5, 6, 7, 8, 8 and 9.
    assert_close(summary.value("mean_distance"), 59.0 / 13.0, 1e-15);
    assert_eq!((summary.value("median_distance"), summary.value("longest_distance")), (5.0, 9.0));
    let details = run("links data/links/small-wiki.csv --top 1 --format json").json();
    assert_eq!(details["longest_path"][0], "Bingo");
    assert_eq!(details["loops"], json!([{"paths": 3, "articles": ["Chicken", "Egg"]}]));
    assert_eq!(details["busiest"], json!([{"article": "Knowledge", "paths": 11}]));
}

#[test]
fn a_path_says_how_it_ends() {
    for (start, ending) in [
        ("die", "reaches Philosophy in 6 links"),
        ("Omelette", "A loop: Chicken links to Egg again"),
        ("Silence", "Silence has no link"),
        ("Tic-tac-toe", "Pencil game, which the input lacks"),
    ] {
        let path = run(&format!("links data/links/small-wiki.xml --from {start}"));
        assert!(path.output().contains(ending), "{}", path.stdout);
    }
}

#[test]
fn an_unknown_title_suggests_near_ones() {
    links(SMALL_WIKI, &["--target", "Philosphy"]).refused(&["--target", "`Philosophy`"]);
    links(SMALL_WIKI, &["--from", "markov chains"]).refused(&["--from", "`Markov chain`"]);
    links(SMALL_WIKI, &["--target", "Pencil game"]).refused(&["lacks that article"]);
}

/// The articles on the path from `start`, and its outcome. Article 0 is the target.
fn walk(next: &[usize], start: usize) -> (Vec<usize>, &'static str) {
    let mut path = vec![start];
    loop {
        match *path.last().unwrap() {
            0 => return (path, "reach_target"),
            at if next[at] >= next.len() => return (path, "dead_end"),
            at if path.contains(&next[at]) => return (path, "other_loop"),
            at => path.push(next[at]),
        }
    }
}

#[test]
fn random_wikis_agree_with_a_walk_from_each_article() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for size in (1..200).step_by(7) {
        let next: Vec<usize> = (0..size).map(|_| random.next_u32() as usize % (size + 2)).collect();
        let table: String = (0..size).map(|n| format!("{n},{}\n", next[n])).collect();
        let walks: Vec<_> = (0..size).map(|start| walk(&next, start)).collect();
        let rows = links(&table, &["--target", "0", "--by-article"]).csv().rows;
        assert_eq!(rows.len(), size);
        for (n, (path, outcome)) in walks.iter().enumerate() {
            let distance = (*outcome == "reach_target").then(|| (path.len() - 1).to_string());
            let through = walks.iter().filter(|(path, _)| path.contains(&n)).count();
            let expected = [outcome.to_string(), distance.unwrap_or_default(), through.to_string()];
            assert_eq!(rows[n][2..], expected, "article {n} of {next:?}");
        }
        let looping = walks.iter().filter(|(_, outcome)| *outcome == "other_loop").count();
        let loops = links(&table, &["--target", "0", "--loops", "--top", "999"]).csv();
        assert_eq!(loops.column("paths").iter().sum::<f64>(), looping as f64);
    }
}

#[test]
fn very_long_chains_need_no_stack() {
    let table: String = (0..300_000).map(|n| format!("{n},{}\n", n + 1)).collect();
    assert_eq!(links(table, &["--target", "299999"]).csv().value("mean_distance"), 149_999.5);
    let mut pages: Vec<String> =
        (0..100_000).map(|n| redirect(&n.to_string(), &(n + 1).to_string())).collect();
    pages.push(article("A", "[[0]]"));
    assert_eq!(first_links(dump(&pages)), ["A>100000"]);
}

#[test]
fn the_report_has_the_distances_and_keeps_titles_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let target = "<script>x</script>";
    let options = ["--target", target, "--report", folder.path().to_str().unwrap()];
    links(format!("A,{target}\n{target},\n"), &options).output();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("distances.csv"), "distance,articles,share\n0,1,0.5\n1,1,0.5\n");
    assert!(!read("index.html").contains(target) && !read("distances.svg").contains(target));
}

#[test]
fn a_program_needs_a_target_only_for_questions_about_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("links.csv");
    std::fs::write(&file, "article,first_link\nA,B\nB,C\nC,B\n").unwrap();
    let wiki = chutes::games::links::Wiki::read([file]).unwrap();
    let untargeted = wiki.paths(None).unwrap();
    assert_eq!((untargeted.in_loops, untargeted.loops_table(5).rows().len()), (3, 1));
    assert_eq!(untargeted.table(5).err().unwrap().setting(), Some("target"));
    let paths = wiki.paths(Some("C")).unwrap();
    let path = paths.path_from("A").unwrap();
    assert_eq!((path.titles().collect::<String>(), path.reaches_target()), ("ABC".into(), true));
}
