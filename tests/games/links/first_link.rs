//! Which link of an article's text is its first.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::*;

/// Asserts the first link of each text, as that of an article called `Page 0`, `Page 1` and so on.
#[track_caller]
fn assert_first_links(cases: &[(&str, &str)]) {
    let pages = cases.iter().enumerate().map(|(n, case)| article(&format!("Page {n}"), case.0));
    let rows = links(dump(&pages.collect::<Vec<_>>()), &["--first-links"]).csv().rows;
    assert_eq!(rows.len(), cases.len());
    for (row, (text, expected)) in rows.iter().zip(cases) {
        assert_eq!(row[1], *expected, "in {text:.200}");
    }
}

#[track_caller]
fn assert_all_lead_to_yes(texts: &[&str]) {
    assert_first_links(&texts.iter().map(|&text| (text, "Yes")).collect::<Vec<_>>());
}

#[test]
fn what_is_not_the_articles_own_text_is_skipped() {
    assert_all_lead_to_yes(&[
        "{{About|[[No]]}} [[Yes]]",
        "{{Infobox\n| a = {{b|{{{c|[[No]]}}}}}\n\n| d = [[No]]\n|}}\n[[Yes]]",
        "{{a|<nowiki>}}</nowiki> <!-- }} --> <math>{{x}^{2}}</math> [[No]]}} [[Yes]]",
        "{| class=x\n|\n{|\n| [[No]]\n|}\n\n[[No]]\n|}\n[[Yes]]",
        ":{|\n|-\n[[No]]\n|} [[Yes]]",
        "{{Table start}}\n! [[No]]\n| [[No]]\n|}\n[[Yes]]",
        "{| class=x\n|[[No]]\n{{end}}\n\nText [[Yes]]",
        "{|\n|\n{{Col-end}}\n|-\n[[No]]\n{{S-end}}\n[[Yes]]",
        "<table><tr><td><table></table>[[No]]</td></tr></table>[[Yes]]",
        "a<ref name=\"x/y\">[[No]] ( ''</REF > [[Yes]] b)",
        "a<ref name=x /> [[Yes]] <ref>[[No]]</ref>",
        "<!-- [[No]]\n\n{{ --> [[Yes]]",
        "[[File:A.jpg|thumb|A [[No]] and\n\n[[No|no]] [http://example.org b]]] [[Yes]]",
        "[[image:A|[[No]]]] [[Bild:A.PNG|[[No]]]] [[Yes]]",
        "<gallery>\nA.jpg|[[No]]\n</gallery><nowiki>[[No]]</nowiki><pre>[[No]]</pre>[[Yes]]",
        "[[{{PAGENAME}} no]] [[Yes]]",
    ]);
}

#[test]
fn italics_are_skipped_and_bold_is_not() {
    assert_all_lead_to_yes(&[
        "''[[No]]'' '''[[Yes]]'''",
        "'''''[[No]]''''' [[Yes]]",
        "'''''[[No]]'' [[Yes]]'''",
        "'''''a''' [[No]]'' [[Yes]]",
        "''open to the end of the line [[No]]\n[[Yes]]",
        "''Emma'''s [[Yes]]",
        "l'''amour [[No]]'' [[Yes]]",
        "''''a'''' [[Yes]]",
        "''{{lang|a}}'' [[Yes]]",
        "<i>[[No]]</i> <em class=x>[[No]]</em> [[Yes]]",
        "[[No|''no'']] [[Yes|HMS ''Yes'']]",
        "''a [[No|b'' c]] and [[Yes]]",
        "''[[No|a'' b ''c]] [[No]]'' [[Yes]]",
        "it's [[Yes]], isn't it",
    ]);
}

#[test]
fn parentheses_count_only_outside_links() {
    assert_all_lead_to_yes(&[
        "([[No]] (and [[No]]) or\n[[No]]) [[Yes]]",
        "（[[No]]）[[Yes]]",
        "([[No|a)]] [[No]]) [[Yes|(a]] b)",
        "1) [[Yes]] (a)",
        "never closed ( [[Yes]]\n\n[[No]])",
        "{{a|(}} [[Yes]] )",
    ]);
    assert_first_links(&[("[[Mercury (planet)|Mercury]]", "Mercury (planet)")]);
}

#[test]
fn links_that_leave_the_articles_or_stay_on_the_page_are_skipped() {
    assert_all_lead_to_yes(&[
        "[[page_0]] [[Page 0#History|above]] [[#Notes]] [[]] [[Yes]]",
        "[[Category:A]] [[:Category:A]] [[ help : A]] [[User_talk:A]] [[WP:A]] [[Yes]]",
        "[[de:A]] [[:fr:A|a]] [[wikt:a]] [[Wiktionary:a]] [[zh-min-nan:A]] [[Yes]]",
        "[[bibcode:2001Natur|x]] [[:tok:ma]] [[Wiktionary: word|word]] [[Doom wiki:A]] [[Yes]]",
        "[https://example.org a] [[http://example.org]] [[Yes]]",
        "Lists are text:\n* [[Yes]]",
    ]);
}

#[test]
fn titles_are_normalised() {
    assert_first_links(&[
        ("[[ élan__vital #Origin | x]]s", "Élan vital"),
        ("[[:iPod]]", "IPod"),
        ("[[AT&amp;T&nbsp;Park]]", "AT&T Park"),
        ("[[1914&#8211;18]]", "1914–18"),
        ("[[caf%C3%A9]]", "Café"),
        ("[[100% cotton]]", "100% cotton"),
        ("[[ß]]", "ß"),
        ("[[თბილისი]]", "თბილისი"),
        ("[[Star Trek: Voyager]]", "Star Trek: Voyager"),
        ("[[It: Chapter Two]]", "It: Chapter Two"),
        ("[[A<!-- b -->c\u{200e}]]", "Ac"),
    ]);
}

#[test]
fn markup_that_is_never_closed_is_text() {
    assert_all_lead_to_yes(&[
        "{{open [[Yes]]",
        "}} ]] </ref> |} [[Yes]]",
        "<ref>open [[Yes]]",
        "[[open [[Yes]]",
        "[[[Yes]]]",
        "{{a|[[open}} [[Yes]]",
        "a <b and [[Yes]] > c",
    ]);
    assert_first_links(&[("<!-- open [[No]]", ""), ("{|\n[[No]]", ""), ("", "")]);
}

#[test]
fn heaps_of_broken_markup_take_linear_time_and_no_stack() {
    let heaps = ["{{", "{{a", "[[", "[[a", "[[File:a|", "<ref>", "<table>", "<", "(", "''", "}}"];
    let texts = heaps.map(|piece| piece.repeat(100_000) + "\n\n[[Yes]]");
    assert_all_lead_to_yes(&texts.each_ref().map(String::as_str));
}

#[test]
fn random_markup_never_stops_a_run() {
    let pieces: Vec<&str> =
        "{{,}},{,},[[,]],[,],{|,|},|,\n,'',''',(,),（,<,>,<ref>,</ref>,<table>,\
        </table>,<!--,-->,File:,:,#,%,%C3,&,;,é, ,a,<i>"
            .split(',')
            .collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = || -> String {
        (0..30).map(|_| pieces[random.next_u32() as usize % pieces.len()]).collect()
    };
    let pages: Vec<String> = (0..20_000).map(|n| article(&n.to_string(), &text())).collect();
    assert_eq!(first_links(dump(&pages)).len(), 20_000);
}
