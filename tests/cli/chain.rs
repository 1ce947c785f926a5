//! `chutes chain`: its answers, views and refusals, and the matrices that `matrix` saves for it.

use std::fs;
use std::path::Path;

use crate::common::{Csv, Run, assert_close, csv, run, run_in, run_with};

const WALK: &str = "chain data/chains/drunkard.csv";
const CLOSED_PAIR: &str = "from,to,probability\ns,end,0.5\ns,u,0.5\nu,v,1\nv,u,1\n";

fn chain(text: &str, options: &str) -> Run {
    let args: Vec<&str> = ["chain", "-"].into_iter().chain(options.split_whitespace()).collect();
    run_with(Path::new("."), &args, text.as_bytes())
}

/// Haddad and Monmege (2018): two arms of `length` states, from which a coin returns to the middle.
fn two_arms(length: usize) -> String {
    let arm = |(from, on): (usize, usize)| format!("{from},{on},0.5\n{from},{length},0.5\n");
    let arms: String = (1..length)
        .flat_map(|step| [(step, step - 1), (2 * length - step, 2 * length - step + 1)])
        .map(arm)
        .collect();
    format!("from,to,probability\n{length},{},0.7\n{length},{},0.3\n{arms}", length - 1, length + 1)
}

#[test]
fn the_textbook_walk() {
    // Grinstead and Snell, section 11.2.
    let exact = csv(&format!("{WALK} --fractions"));
    assert_eq!(exact.header.join(","), "state,mean_steps,sd_steps,p_home,p_bar");
    assert_eq!(
        ["a", "b", "c"].map(|state| [exact.text(state, "mean_steps"), exact.text(state, "p_home")]),
        [["3", "3/4"], ["4", "1/2"], ["3", "1/4"]]
    );
    csv(WALK).column("sd_steps").iter().for_each(|sd| assert_close(sd * sd, 8.0, 1e-14));
    assert_eq!(csv(&format!("{WALK} --fundamental --fractions")).rows[0], ["a", "3/2", "1", "1/2"]);
    assert_eq!(
        csv(&format!("{WALK} --from b --by-step")).column("probability")[..4],
        [0.0, 0.5, 0.0, 0.25]
    );
    let time = csv(&format!("{WALK} --from b --quantiles"));
    assert_eq!(
        ["shortest_steps", "median_steps", "p90_steps", "p99_steps"].map(|row| time.value(row)),
        [2.0, 2.0, 8.0, 14.0]
    );
    assert!(run(&format!("{WALK} --explain")).output().contains("B = N R"));
}

#[test]
fn a_race_on_a_chain() {
    // From `b` a token ends on each even step with 1/2, so the first of two wins 1/2 / (1 - 1/4).
    assert_close(
        csv(&format!("{WALK} --from b --players 2")).number("1", "win_probability"),
        2.0 / 3.0,
        1e-14,
    );
    let to_home = csv(&format!("{WALK} --from a,c --players 2 --target home"));
    assert_close(to_home.number("none", "win_probability"), 0.25 * 0.75, 1e-14);
    run(&format!("{WALK} --from a,b --players 3")).refused(&["2 states", "3 tokens"]);
    run(&format!("{WALK} --from home --by-step")).refused(&["home", "already"]);
}

#[test]
fn a_closed_class_of_two_states() {
    let ends = chain(CLOSED_PAIR, "--format csv").csv();
    assert_eq!(
        (ends.header.join(","), ends.rows[0].join(",")),
        ("state,mean_steps,sd_steps,p_end,p_u".into(), "s,1,0,0.5,0.5".into())
    );
    assert!(chain(CLOSED_PAIR, "").output().contains("u and v"));
    assert_eq!(
        chain(CLOSED_PAIR, "--format json").json()["closed_classes"],
        serde_json::json!([["end"], ["u", "v"]])
    );
    assert_eq!(chain(CLOSED_PAIR, "--classes --format csv").csv().rows[3], ["v", "u", "recurrent"]);
    let to_end = chain(CLOSED_PAIR, "--target end --format csv").csv();
    assert_eq!([to_end.rows[0].join(","), to_end.rows[2].join(",")], ["s,0.5,inf,1", "u,0,inf,"]);
}

#[test]
fn a_time_on_a_chain_with_no_transient_state_needs_a_target() {
    let weather = ",sun,rain\nsun,0.9,0.1\nrain,0.5,0.5\n";
    chain(weather, "--by-step").refused(&["--target"]);
    assert_eq!(
        chain(weather, "--target rain --fractions --format csv").csv().text("sun", "mean_steps"),
        "10"
    );
    chain(weather, "--target rian").refused(&["rian", "rain"]);
}

#[test]
fn stiff_chains_keep_their_digits() {
    let leak = chain("0.999999999999,0.000000000001\n0,1\n", "--format csv").csv();
    assert_close(leak.number("0", "mean_steps"), 1e12, 1e-14);
    let stiff = chain(&two_arms(100), "--from 100 --format csv").csv();
    assert_close(stiff.number("100", "p_0"), 0.7, 1e-14);
    assert_close(stiff.number("100", "mean_steps"), 1.901_475_900_342_344e30, 1e-14);
    let exact = chain(&two_arms(100), "--from 100 --fractions --format csv").csv();
    assert_eq!(
        [exact.text("100", "mean_steps"), exact.text("100", "p_0")],
        ["1901475900342344102245054808062", "7/10"]
    );
}

#[test]
fn values_beyond_f64_are_said_to_be_so() {
    // The mean is 3 * 2^(length - 1) - 2.
    let beyond = chain(&two_arms(1100), "");
    assert_eq!(beyond.code, Some(1));
    beyond.said(&["e331", "finite", "--fractions"]);
    let unlikely = "from,to,probability\na,b,1e-200\na,out,1\nb,in,1e-200\nb,out,1\n";
    let answer = chain(unlikely, "--target in --format csv");
    answer.said(&["above 0"]);
    assert_eq!(answer.csv().text("a", "mean_steps_if_reached"), "2");
}

#[test]
fn every_saved_matrix_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    for (file, options, start) in [
        ("m.csv", "", "0"),
        ("comma.csv", "--decimal-comma", "0"),
        ("exact.csv", "--fractions", "0"),
        ("m.json", "", "0"),
        ("m.mtx", "", "1"),
        ("m.tra", "", "init"),
    ] {
        run_in(folder.path(), &format!("matrix classic --skip 19:1,50:2 --out {file} {options}"))
            .output();
        let read =
            run_in(folder.path(), &format!("chain {file} --from {start} --format csv")).csv();
        assert_close(read.column("mean_steps")[0], 40.811856125815, 1e-13);
    }
}

#[test]
fn the_report_has_its_charts_and_tables_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("c.csv"),
        "from,to,probability\n<b>a,=b,0.5\n<b>a,end,0.5\n=b,<b>a,1\n",
    )
    .unwrap();
    run_in(folder.path(), "chain c.csv --players 2 --report out").output();
    let read = |name: &str| {
        String::from_utf8_lossy(&fs::read(folder.path().join("out").join(name)).unwrap())
            .into_owned()
    };
    assert_eq!(Csv::parse(&read("fundamental.csv")).rows, [["<b>a", "2", "1"], ["'=b", "2", "2"]]);
    assert_close(Csv::parse(&read("odds.csv")).number("1", "win_probability"), 2.0 / 3.0, 1e-14);
    for name in ["index.html", "heatmap.svg"] {
        assert!(!read(name).contains("<b>a") && read(name).contains("b&"), "{name}");
    }
    assert!(read("index.html").contains("3 steps") && read("first-passage.png").contains("PNG"));
}

#[test]
fn moves_between_named_states_are_not_an_empty_board() {
    for options in ["", "--goal 60"] {
        crate::common::run(&format!("odds data/chains/tennis.csv {options}"))
            .refused(&["chutes chain"]);
    }
}
