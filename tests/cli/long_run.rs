//! `chutes chain` on a chain that is not stopped, and fractions step by step.

use std::path::Path;

use dashu_ratio::RBig;

use crate::common::{Run, assert_close, csv, run, run_with};

const OZ: &str = "chain data/chains/land-of-oz.csv";
/// A start that leads to a cycle of two states, or to an absorbing one.
const FORK: &str = "from,to,probability\ns,a,1/4\ns,z,3/4\na,b,1\nb,a,1\nz,z,1\n";

fn oz(options: &str) -> String {
    run(&format!("{OZ} {options} --format csv")).output().into()
}

fn fork(options: &str) -> Run {
    let args: Vec<&str> = ["chain", "-"].into_iter().chain(options.split_whitespace()).collect();
    run_with(Path::new("."), &args, FORK.as_bytes())
}

/// The values are Kemeny and Snell's.
#[test]
fn the_land_of_oz_has_its_shares_and_passage_times() {
    let shares = "state,class,share,mean_return_steps,period\nrain,rain,2/5,5/2,1\nnice,rain,1/5,5,1\nsnow,rain,2/5,5/2,1\n";
    assert_eq!(oz("--fractions"), shares);
    assert_eq!(oz("--long-run --fractions --mix rain=3,nice=4"), shares);
    let times = "state,rain,nice,snow\nrain,5/2,4,10/3\nnice,8/3,5,8/3\nsnow,10/3,4,5/2\n";
    assert_eq!(oz("--passage --fractions"), times);
    assert_close(csv(OZ).number("nice", "share"), 0.2, 1e-15);
    assert_close(csv(&format!("{OZ} --power 1e12")).number("snow", "nice"), 0.2, 1e-15);
}

#[test]
fn steps_come_as_fractions_and_as_head_counts() {
    assert!(oz("--power 2 --fractions").contains("\nrain,7/16,3/16,3/8\n"));
    assert_eq!(oz("--after 2 --from nice --fractions"), "step,rain,nice,snow\n2,3/8,1/4,3/8\n");
    assert_eq!(
        oz("--after 0..1 --mix rain=700,nice=300"),
        "step,rain,nice,snow\n0,700,300,0\n1,500,175,325\n"
    );
    assert!(oz("--after 1 --mix rain=1/3,snow=2/3 --fractions").ends_with("1,1/3,1/4,5/12\n"));
    run(&format!("{OZ} --after 1")).said(&["starting from rain"]);
    let far = fork("--after 1e12 --from s --fractions --format csv");
    assert_eq!(far.csv().text("1000000000000", "b"), "1/4");
}

#[test]
fn several_classes_have_shares_of_their_own_or_of_all_time() {
    let own = fork("--long-run --fractions --format csv");
    own.said(&["2 closed classes", "never settles"]);
    for row in ["s,s,0,inf,\n", "b,a,1/2,2,2\n", "z,z,1,1,1\n"] {
        assert!(own.output().contains(row), "{}", own.output());
    }
    let mixed = fork("--long-run --mix s=800,a=200 --fractions --format csv").csv();
    assert_eq!([mixed.text("b", "share"), mixed.text("z", "share")], ["1/5", "3/5"]);
    assert_eq!(mixed.text("b", "mean_return_steps"), "2");
}

#[test]
fn options_that_do_not_fit_are_refused() {
    for (options, words) in [
        ("--after 1 --mix rain=0", "sums to nothing"),
        ("--after 1 --mix rian=1", "did you mean `rain`"),
        ("--after 1 --mix rain=-1", "cannot be an amount"),
        ("--after 1 --from rain,snow", "--mix"),
        ("--after 5..2", "backwards"),
        ("--after 0..1e12", "cells"),
        ("--power 1.5", "whole number"),
        ("--power 1e12 --fractions", "too long"),
        ("--passage --from rain", "every start"),
        ("--long-run --target rain", "--target"),
        ("--quantiles", "no transient state"),
    ] {
        run(&format!("{OZ} {options}")).refused(&[words]);
    }
    fork("--mix s=1").refused(&["--after"]);
}

#[test]
fn a_report_has_the_cohort_and_the_long_run_whether_or_not_the_chain_ends() {
    for (chain, first_row) in [
        (format!("{OZ} --mix rain=700,snow=300"), "0,700,0,300"),
        ("chain data/chains/drunkard.csv --from b".into(), "0,0,0,1,0,0"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        run(&format!("{chain} --report {}", folder.path().display())).output();
        let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(read("cohort.csv").lines().nth(1), Some(first_row));
        assert!(read("long-run.svg").contains("in the long run"));
        assert!(read("index.html").contains("Where the chain is over time"));
    }
}

/// With a coin that moves 1 or 2 and an exact finish on 2, each turn ends the game with chance 1/2.
#[test]
fn a_geometric_game_has_its_fractions_round_by_round() {
    let game = "--goal 2 --dice d2 --fractions";
    assert_eq!(
        csv(&format!("length {game} --players 1 --by-round")).text("3", "probability"),
        "1/8"
    );
    let two = csv(&format!("length {game} --players 2 --by-round"));
    assert_eq!([two.text("2", "probability"), two.text("2", "cumulative")], ["3/16", "15/16"]);
    assert_eq!(csv(&format!("squares {game} --after 3")).text("1", "probability"), "1/8");
    assert_eq!(csv(&format!("matrix {game} --power 3")).text("0", "2"), "7/8");
    run(&format!("length {game} --by-round --max-rounds 2")).said(&["stops after 2 rounds"]);
    run("length tiny --by-round --fractions --occupied bump").refused(&["--players 1"]);
}

#[test]
fn fractions_step_by_step_agree_with_decimals() {
    for (command, row) in [
        ("length classic --players 3 --by-round", "20"),
        ("squares classic --after 25", "44"),
        ("chain data/chains/drunkard.csv --from a,b --players 2 --by-step", "4"),
        ("chain data/chains/drunkard.csv --from b --target home --by-step", "6"),
    ] {
        let exact: RBig =
            csv(&format!("{command} --fractions")).text(row, "probability").parse().unwrap();
        assert_close(csv(command).number(row, "probability"), exact.to_f64().value(), 1e-12);
    }
}
