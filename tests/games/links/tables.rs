//! Tables of first links, as people and programs save them.

use super::*;

#[test]
fn the_usual_forms_are_read_alike() {
    let headless = SMALL_TABLE.split_once('\n').unwrap().1;
    let reversed = SMALL_TABLE.lines().map(|line| line.split_once(',').unwrap());
    for input in [
        headless.into(),
        headless.replace(',', "\t").replace('\n', "\r\n").into_bytes(),
        headless.replace(',', " ; ").replace('\n', "\r").into_bytes(),
        headless.replace(' ', "_").replace(',', " ").into_bytes(),
        format!("\u{feff}sep=;\nFrom;To\n{};\n", headless.replace(',', ";")).into_bytes(),
        format!("My crawl\n\n# a comment\n{SMALL_TABLE}{SMALL_TABLE}").into_bytes(),
        reversed.map(|(a, b)| format!("7,\"{b}\",\"{a}\"\n")).collect::<String>().into_bytes(),
        utf16(&format!("\u{feff}{SMALL_TABLE}"), u16::to_le_bytes),
        bzip2(SMALL_TABLE.as_bytes()),
        links(SMALL_WIKI, &["--by-article"]).output().into(),
        links(SMALL_WIKI, &["--first-links", "--decimal-comma"]).output().into(),
    ] {
        assert_eq!(links(input, &["--first-links"]).output(), SMALL_TABLE);
    }
}

#[test]
fn awkward_titles_are_read_back() {
    let titles = ["=1+1", "'=A", "-ism", "\"Heroes\"", "Paris, Texas", "A;B", "1984", "'Til", "@"];
    let next = |n: usize| format!("[[{}]]", titles[(n + 1) % titles.len()]);
    let pages: Vec<String> = (0..titles.len()).map(|n| article(titles[n], &next(n))).collect();
    let table = links(dump(&pages), &["--first-links"]).output().to_owned();
    assert!(table.contains("\n'=1+1,''=A\n"), "{table}");
    assert_eq!(links(&table, &["--first-links"]).output(), table);
    assert_eq!(links(&table, &["--target", "=1+1"]).csv().value("reach_target"), 9.0);
}

#[test]
fn unquoted_titles_keep_their_commas_and_quotes() {
    let rows = first_links("Paris, Texas\t\"Weird Al\" Yankovic\nPage\tLink\n");
    assert_eq!(rows, ["Paris, Texas>\"Weird Al\" Yankovic", "Page>Link"]);
}

#[test]
fn windows_1252_is_read_with_a_note() {
    let run = links(b"article,first_link\nCaf\xe9,Tea\n", &["--first-links"]);
    assert!(run.output().contains("Café,Tea"));
    run.said(&["line 2", "Windows-1252"]);
}

#[test]
fn links_match_titles_as_in_mediawiki_unless_case_matters() {
    assert_eq!(first_links("A,big_cat#Diet\nBig cat,a\n"), ["A>Big cat", "Big cat>A"]);
    assert_eq!(first_links("A,b\na,A\nB,a\n"), ["A>b", "a>A", "B>a"]);
}

#[test]
fn a_header_in_unknown_words_gets_a_note() {
    links("Artikel,Ziel\nA,Philosophy\nPhilosophy,A\n", &[]).said(&["`Artikel`", "header"]);
}

#[test]
fn bad_rows_are_refused_by_line() {
    let refused =
        |rows: &str, words| links(format!("article,first_link\n{rows}"), &[]).refused(words);
    refused("A,B\r\nA,C\n", &["line 3", "`A`", "twice"]);
    refused("Paris, Texas,City\n", &["line 2", "`City`", "quotes"]);
    refused(",B\n", &["line 2", "no article"]);
    refused("\"A\nB\",C\n", &["line 2", "quote"]);
    refused("A,\0\n", &["line 2", "text"]);
    links("Dice\nMarkov chain\nLogic\n", &[]).refused(&["two columns"]);
}
