//! Dumps in all their forms, whole and broken.

use std::fs;

use super::*;

#[test]
fn every_packing_and_encoding_gives_the_same_table() {
    let marked = format!("\u{feff}{SMALL_WIKI}");
    for input in [
        SMALL_WIKI.into(),
        marked.clone().into_bytes(),
        SMALL_WIKI.replace('\n', "\r\n").into_bytes(),
        SMALL_WIKI.replace('\n', "\r").into_bytes(),
        format!("<?xml version=\"1.0\"?>\n{SMALL_WIKI}").into_bytes(),
        bzip2(SMALL_WIKI.as_bytes()),
        SMALL_WIKI.as_bytes().chunks(100).flat_map(bzip2).collect(),
        bzip2(&utf16(&marked, u16::to_le_bytes)),
        utf16(&marked, u16::to_be_bytes),
        utf16(SMALL_WIKI, u16::to_le_bytes),
    ] {
        assert_eq!(links(input, &["--first-links"]).output(), SMALL_TABLE);
    }
}

#[test]
fn namespaces_and_case_come_from_the_header() {
    let header = |case| {
        format!(
            "<siteinfo><case>{case}</case><namespaces><namespace key=\"0\"/>\
             <namespace key=\"14\">Категория</namespace></namespaces></siteinfo>"
        )
    };
    let page = article("Зар", "[[категория:Игри]] [[Category:A]] [[куб]]");
    let old_style = "<page><title>Категория:Игри</title></page>".to_owned();
    assert_eq!(first_links(dump(&[header("first-letter"), page.clone(), old_style])), ["Зар>Куб"]);
    assert_eq!(first_links(dump(&[header("case-sensitive"), page])), ["Зар>куб"]);
    let portal = article("A", "[[Portal:Revolution]]");
    assert_eq!(first_links(dump(&[header("first-letter"), portal])), ["A>Portal:Revolution"]);
}

#[test]
fn a_wikis_own_prefix_leads_to_its_articles() {
    let first = |database: &str, text: &str| {
        let header = format!("<siteinfo><dbname>{database}</dbname></siteinfo>");
        first_links(dump(&[header, article("A", &format!("{text} [[Next]]"))])).concat()
    };
    for own in ["[[:en:Own]]", "[[w:own]]", "[[W:EN: Own|x]]"] {
        assert_eq!(first("enwiki", own), "A>Own");
        assert_eq!(first("dewiki", own), "A>Next");
    }
    assert_eq!(first("zh_min_nanwiktionary", "[[wikt:zh-min-nan:Own]]"), "A>Own");
    assert_eq!(first("enwiki", "[[:en:Help:A]] [[:en:de:A]] [[:De: Haus]]"), "A>Next");
}

#[test]
fn redirects_are_followed_wherever_they_stand() {
    let wiki = dump(&[
        article("A", "[[Back]] [[Out]] [[First]]"),
        redirect("First", "Second#Part"),
        article("Second", "#redirect: [[b]]"),
        article("B", "[[Gone]]"),
        redirect("Gone", "Absent"),
        redirect("Back", "A"),
        redirect("Out", "Help:A"),
        article("C", "[[Round]] [[A]]"),
        redirect("Round", "About"),
        redirect("About", "Round"),
    ]);
    assert_eq!(first_links(&wiki), ["A>B", "B>Absent", "C>Round"]);
    let run = links(&wiki, &["--target", "first"]);
    run.said(&["the input lacks", "loop of redirects"]);
    let counts = ["articles", "reach_target", "dead_end", "longest_distance"];
    assert_eq!(counts.map(|name| run.csv().value(name)), [3.0, 2.0, 1.0, 1.0]);
    links(&wiki, &["--target", "Round"]).refused(&["`Round`", "loop"]);
    links(&wiki, &["--target", "Gone"]).refused(&["redirects to `Absent`"]);
}

#[test]
fn an_article_that_runs_out_of_kept_links_is_reported() {
    let text: String = (0..70).map(|n| format!("[[Alias {n}]] ")).collect();
    let mut pages = vec![article("A", &text)];
    pages.extend((0..70).map(|n| redirect(&format!("Alias {n}"), "A")));
    links(dump(&pages), &["--first-links"]).said(&["first 64 links of 1 article"]);
}

#[test]
fn the_last_revision_counts() {
    let revisions =
        ["[[Old]]", "[[New]]"].map(|text| format!("<revision><text>{text}</text></revision>"));
    let page = format!("<page><title>A</title>{}</page>", revisions.concat());
    assert_eq!(first_links(dump(&[page])), ["A>New"]);
}

#[test]
fn parts_make_one_wiki() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("1.xml", dump(&[article("A", "[[Thought]]")]).as_bytes());
    write("2.bz2", &bzip2(dump(&[redirect("Thought", "B"), article("B", "[[C]]")]).as_bytes()));
    write("3.csv", b"article,first_link\nC,Philosophy\nPhilosophy,\n");
    let run = crate::common::run_in(folder.path(), "links 1.xml 2.bz2 3.csv 1.xml --format csv");
    run.said(&["repeats a title 1 time"]);
    assert_eq!((run.csv().value("reach_target"), run.csv().value("mean_distance")), (4.0, 1.5));
    crate::common::run_in(folder.path(), "links 1.xml 4.xml").refused(&["4.xml", "cannot open"]);
    crate::common::run_in(folder.path(), "links 3.csv --out 3.csv").refused(&["never overwritten"]);
}

#[test]
fn a_truncated_dump_is_an_error_with_its_position() {
    let whole = SMALL_WIKI.trim_end().as_bytes();
    for input in [whole.to_vec(), bzip2(whole), whole.chunks(900).flat_map(bzip2).collect()] {
        for length in (20..input.len()).step_by(input.len() / 12).chain([input.len() - 1]) {
            links(&input[..length], &[]).refused(&["truncated", "byte "]);
        }
    }
    let before_egg = SMALL_WIKI.find("  <page>\n    <title>Egg").unwrap();
    let whole_streams = bzip2(&whole[..before_egg]);
    links(whole_streams, &[]).refused(&["truncated", "`Chicken`"]);
}

#[test]
fn what_is_no_dump_is_refused_with_the_cause() {
    let mut damaged = bzip2(SMALL_WIKI.as_bytes());
    damaged[300] ^= 0x55;
    links(damaged, &[]).refused(&["damaged", "bzip2 data fails a check", "download"]);
    links("<html><body>Not found</body></html>", &[]).refused(&["`html`", "not a MediaWiki dump"]);
    links("<mediawiki><page></mediawiki>", &[]).refused(&["damaged", "byte "]);
    links(dump(&[redirect("A", "B")]), &[]).refused(&["no articles"]);
    links(b"\x1f\x8b\x08", &[]).refused(&["gzip -dc"]);
    links("", &[]).refused(&["empty"]);
}
