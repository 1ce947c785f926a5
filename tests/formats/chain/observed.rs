//! Chains fitted to sequences and logs.

use std::collections::BTreeMap;

use chutes::Fit;
use proptest::prelude::*;

use super::chain;
use crate::common::{Run, assert_close, run_with, seeded};

const LOG: &str = "--id user --state page --time at";
/// The moves of `a > b > a > c` and `a > b > b`.
const USUAL: &str = "a>b:2 a>c:1 b>a:1 b>b:1";

fn fit(content: impl AsRef<[u8]>, options: &str) -> Run {
    let args = format!("fit - --format csv {options}");
    run_with(".".as_ref(), &args.split_whitespace().collect::<Vec<_>>(), content.as_ref())
}

#[track_caller]
fn counts(run: &Run) -> String {
    let rows = run.csv().rows;
    rows.iter().map(|row| format!("{}>{}:{}", row[0], row[1], row[2])).collect::<Vec<_>>().join(" ")
}

#[test]
fn sequences_in_every_form() {
    for (text, options) in [
        ("a > b > a > c\na > b > b\n", ""),
        ("path\na>b>a>c\n\n# a comment\n\"a > b > b\",,\n", ""),
        ("Journeys, May\na -> b -> a -> c\na → b → b\n", ""),
        ("a,b,a,c\na,b,b,\n", ""),
        ("# Journeys, May\na b a c\na b b\n", ""),
        ("day1;day2;day3;day4\na;b;a;c\nNA;a;b;b\n", ""),
        ("id,2021,2022,2023,2024\n7,a,b,a,c\n9,a,b,b,NA\n", ""),
        ("7\ta\tb\ta\tc\n9\ta\tb\tb\n", "--id 1"),
        ("who,path\n7,a > b > a > c\n9,a > b > b\n", "--sequence path"),
        ("path,n\na > b,2\nb > b > a > c,1\nx > y,0\n", "--sequence path --weight n"),
        ("from,to\na,b\na,b\na,c\nb,a\nb,b\n", ""),
    ] {
        assert_eq!(counts(&fit(text, options)), USUAL, "{text}");
    }
    assert_eq!(
        counts(&fit("+,-,+\n-,-\n", "")),
        "+>-:1 ->+:1 ->-:1".replace('+', "'+").replace('-', "'-")
    );
    assert_eq!(counts(&fit("1,2,3\n1,2,2\n", "")), "1>2:2 2>2:1 2>3:1");
    assert_eq!(counts(&fit("home page > log in\nlog in\n", "")), "home page>log in:1");
}

#[test]
fn logs_in_every_form() {
    for (text, options) in [
        ("user,page\n1,a\n2,a\n1,b\n2,b\n2,b\n1,a\n1,c\n", "--id user --state page"),
        ("#1 a\n#2 a\n#1 b\n#2 b\n#2 b\n#1 a\n#1 c\n", "--id 1 --state 2"),
        ("Log\nAt;User;Page\n10;x;c\n9;x;a\n-1;x;a\n2,5;x;b\n3;y;b\n1;y;a\n2;y;b\n", LOG),
        (
            "user,page,at,remark\nx,b,2024-03-01T00:30+01:00,\"two\nlines\"\nx,a,2024-02-29T23:00Z,\n\
             x,a,2024-02-29 19:00-05:00,\nx,c,2024-03-01T00:00:00.5Z,\nuser,page,at,remark\n\
             y,b,2025-01-01T00:00Z,\ny,b,2024-12-31T00:00Z,\ny,a,1969-01-01T00:00Z,\n",
            LOG,
        ),
    ] {
        assert_eq!(counts(&fit(text, options)), USUAL, "{text}");
    }
    assert_eq!(
        counts(&fit("sky\nlight rain\nsun\nsun\n", "--state sky")),
        "light rain>sun:1 sun>sun:1"
    );
}

#[test]
fn what_is_unclear_is_said() {
    let log = |rows: &str, options: &str| fit(format!("user,page,at\n{rows}"), options);
    log("1,a,01/02/2024\n", LOG).refused(&["line 2", "day or the month"]);
    log("1,a,2024-01-01T10:00Z\n1,b,2024-01-01T10:30\n", LOG).refused(&["line 3", "offset"]);
    log("1,a,1\n1,b,2\n", "--id usr --state page").refused(&["`usr`", "`user`"]);
    log("1,a,1\n1,b,2\n", "").refused(&["log", "--state page"]);
    log("1,a,1\n2,b,2\n", LOG).refused(&["no move"]);
    log("1,a,1\n1,b,c,2\n", LOG).refused(&["line 3", "more cells"]);
    log("1,a,1\n1,b,1\n", LOG).said(&["same id and time", "lines 2 and 3", "`b` was never left"]);
    log("1,a,1\n1,b,2\n1,b,2\n", LOG).said(&["same id, time and state", "lines 3 and 4"]);
    let gap = "1,a,1\n1,NA,2\n1,b,3\n1,c,4\n";
    log(gap, LOG).refused(&["line 3", "missing state", "--ignore"]);
    assert_eq!(counts(&log(gap, &format!("{LOG} --ignore"))), "b>c:1");
    fit("user,page,time\n1,a,2\n1,b,1\n", "--id user --state page").said(&["--time time"]);
    fit("a > b,3\n", "").refused(&["--sequence"]);
    fit("Sale. > sale\n", "").said(&["`Sale.` and `sale` were taken as two states"]);
    fit("a,,b\n", "").refused(&["missing state"]);
    chain("log.csv", "user,page\n1,a\n1,b\n", "").refused(&["chutes fit"]);
    chain("paths.txt", "a > b > c\na > c\n", "").refused(&["chutes fit"]);
}

/// Over a megabyte is read in blocks, and quoted remarks run across their ends.
#[test]
fn a_long_log_is_streamed() {
    let row = |at: u32| format!("{},s{},{at},\"a\r\n{}\"\r\n", at % 2, at / 2 % 3, "b".repeat(80));
    let log = format!("user,page,at,remark\r\n{}", (0..12_002).rev().map(row).collect::<String>());
    assert_eq!(counts(&fit(&log, LOG)), "s0>s1:4000 s1>s2:4000 s2>s0:4000");
    fit(log + "1,s1,noon,\r\n", LOG).refused(&["line 24006"]);
}

/// Wilson's bounds are the probabilities from which the count is 1.96 standard deviations away.
#[test]
fn intervals_solve_wilsons_equation() {
    let fit = Fit::from_sequences((0..263).map(|i| ["a", if i < 81 { "b" } else { "c" }])).unwrap();
    let (low, high) = fit.moves()[0].interval();
    let score = |p: f64| (81.0 - 263.0 * p) / (263.0 * p * (1.0 - p)).sqrt();
    assert_close(score(low), 1.959963984540054, 1e-13);
    assert_close(score(high), -1.959963984540054, 1e-13);
    let (low, high) = Fit::from_sequences([["a", "b"]]).unwrap().moves()[0].interval();
    assert_close(low, 1.0 / (1.0 + 1.959963984540054f64.powi(2)), 1e-14);
    assert_eq!(high, 1.0);
}

#[test]
fn the_result_is_a_chain_file() {
    let fitted = fit("low > high > low > count\nlow > low > count\n", "--fractions");
    let read = chain("fitted.csv", fitted.output(), "--fractions");
    assert_eq!((read.csv().text("low", "mean_steps"), &*read.stderr), ("5/2", ""));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn shuffled_rows_give_the_counts_of_their_sequences(
        visits in prop::collection::vec((0..4usize, 0..4u8), 20..60)
            .prop_map(|visits| visits.into_iter().enumerate().collect::<Vec<_>>())
            .prop_shuffle(),
    ) {
        let rows = visits.iter().map(|(at, (user, page))| format!("{at},p{page},u{user}\n"));
        let found = counts(&fit(format!("at,page,user\n{}", rows.collect::<String>()), LOG));
        let (mut sorted, mut latest, mut expected) = (visits.clone(), [None; 4], BTreeMap::new());
        sorted.sort();
        for (_, (user, page)) in sorted {
            if let Some(before) = latest[user].replace(page) {
                *expected.entry((before, page)).or_insert(0) += 1;
            }
        }
        let expected = expected.iter().map(|((from, to), count)| format!("p{from}>p{to}:{count}"));
        prop_assert_eq!(found, expected.collect::<Vec<_>>().join(" "));
    }
}
