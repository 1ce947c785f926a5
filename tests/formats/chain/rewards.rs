//! Rewards files in every form, and bad ones.

use crate::common::{Run, run_in};

/// From `a` it spends 20/9 steps in `a` and 5/9 in `b`, and moves from `a` to `b` 5/9 times.
const CHAIN: &str = ",a,b,end\na,0.5,0.25,0.25\nb,0.2,0,0.8\nend,0,0,1\n";

fn run(files: &[(&str, &str)], options: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("p.csv", CHAIN)].iter().chain(files) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    run_in(folder.path(), &format!("chain {options} --fractions --format csv"))
}

fn with(rewards: &str, options: &str) -> Run {
    run(&[("r.csv", rewards)], &format!("p.csv --rewards r.csv {options}"))
}

#[track_caller]
fn first(run: &Run) -> String {
    run.csv().rows[0][1..].join(" ")
}

/// 1800 in `a` and -4.5 in `b` make 4000 - 5/2.
#[test]
fn tables_of_states() {
    for text in [
        "state,cost\na,1800\nb,-4.5\n",
        "b,-9/2\na,1.8e3\nend,0\n",
        "Costs, by state\n\n,cost\na,\"$1,800.00\"\nb,($4.50)\nend,\nTotal,1795.5\nAt 2024 prices\n",
        "State;Cost;Source\na;1.800,00 €;the 2019 survey\nb;−4,5;a guess\n",
        "\"cost\"\n\"a\" 1800\n\"b\" -4.5\n",
        ",state,cost\n0,a,1800\n1,b,-4.5\n",
        "cost\tstate\n1 800\ta\n-4.5\tb\n",
    ] {
        assert_eq!(first(&with(text, "")), "7995/2", "{text}");
    }
}

#[test]
fn moves_and_states_join_by_name() {
    let files = [("s.csv", "state,cost,time\na,9,1\n"), ("m.csv", "to,from,fee,Cost\nb,a,9,-18\n")];
    let both = run(&files, "p.csv --rewards s.csv --rewards m.csv");
    assert_eq!(both.csv().header, ["state", "cost", "time", "fee"]);
    assert_eq!(first(&both), "10 20/9 5");
    // The first move is discounted once, under every count.
    assert_eq!(first(&with("a,b,8\n", "--steps 1 --discount 100% --count end")), "1");
    assert_eq!(first(&with("state,time\na,1\nb,1\n", "--target b")), "2");
    assert_eq!(first(&with("state,time\na,1\nb,7\n", "--drop b")), "3");
    with("from,to,fee\nb,b,1\n", "").said(&["never makes", "`b` to `b`"]);
}

#[test]
fn rewards_beside_the_chain() {
    for text in [
        ",a,b,end,cost,years\na,0.5,0.25,0.25,9,1\nb,0.2,0,0.8,-9,1\nend,0,0,1,0,0\n",
        "a,b,end,cost,years\n0.5,0.25,0.25,9,1\n0.2,0,0.8,-9,1\n0,0,1,0,0\n",
        "state,0,1,2,cost,years\n0,0.5,0.25,0.25,9,1\n1,0.2,0,0.8,-9,1\n2,0,0,1,0,0\n",
        "from,to,p,cost,years\na,a,0.5,9,1\na,b,0.25,9,1\na,end,0.25,9,1\nb,a,0.2,-9,1\nb,end,0.8,-9,1\n",
    ] {
        let own = run(&[("m.csv", text)], "m.csv --rewards m.csv");
        assert_eq!((first(&own).as_str(), own.stderr.as_str()), ("15 25/9", ""), "{text}");
    }
    run(&[("m.csv", ",a,b,cost\na,0.5,0.5,9\nb,0,1,0\n")], "m.csv").refused(&["--rewards m.csv"]);
    run(&[], "p.csv --rewards p.csv").refused(&["no column of rewards"]);
}

#[test]
fn the_files_of_prism_and_storm() {
    let model = ("m.tra", "3 6\n0 0 0.5\n0 1 0.25\n0 2 0.25\n1 0 0.2\n1 2 0.8\n2 2 1\n");
    let both = |states: &str, moves: &str| {
        run(
            &[model, ("m.srew", states), ("m.trew", moves)],
            "m.tra --rewards m.srew --rewards m.trew",
        )
    };
    assert_eq!(first(&both("3 2\n0 9\n1 9\n", "3 1\n0 1 -9\n")), "20");
    assert_eq!(first(&both("0 9\n1 9\n", "0 1 -9\n")), "20");
    let named = both("# Reward structure \"time\"\n# State rewards\n3 1\n0 9\n", "3 1\n0 1 9\n");
    assert_eq!((named.csv().header[1].as_str(), first(&named).as_str()), ("time", "20 5"));
    both("3 2\n0 9\n", "3 0\n").refused(&["line 1", "promises 2"]);
    both("3 1\n7 9\n", "3 0\n").refused(&["line 2", "no state `7`"]);
}

#[test]
fn bad_files_are_refused_at_their_line() {
    with("state,cost\na,1\nedn,2\n", "").refused(&["r.csv, line 3", "`edn`", "`end`"]);
    with("from,to,cost\na,c,1\n", "").refused(&["line 2", "`c`"]);
    with("state,cost\na,1\nb,NA\n", "").refused(&["line 3", "not a number"]);
    with("state,cost\na,NA\nb,1\n", "").refused(&["line 2", "not a number"]);
    with("state,cost\na,\"1,800\"\n", "").refused(&["line 2", "thousands"]);
    with("state,cost\na,1,800\nb,2\n", "").refused(&["line 2", "more cells"]);
    with("state,cost\na,1\na,2\n", "").refused(&["twice", "`a`"]);
    with("a,1,2\n", "").refused(&["no names"]);
    with("state,cost\na,1\n", "--discount qaly=0.03").refused(&["`qaly`", "`cost`"]);
    with("state,cost\na,1\n", "--out r.csv").refused(&["r.csv"]);
}

#[test]
fn a_total_without_limit_has_a_note() {
    let endless = with("state,up,down\nend,1,-1\n", "");
    assert_eq!(first(&endless), "inf -inf");
    endless.said(&["`up`", "gains for ever", "`down`", "loses for ever"]);
    let swinging =
        run(&[("p.csv", "0,1\n1,0\n"), ("r.csv", "0,1\n1,-1\n")], "p.csv --rewards r.csv");
    assert_eq!(first(&swinging), "");
    swinging.said(&["swings"]);
}

#[test]
fn removal_effects_in_fractions() {
    let removal = run(&[], "p.csv --target end --from a --removal").csv();
    assert_eq!(removal.header, ["state", "probability_without", "removal_effect"]);
    assert_eq!(removal.rows, [["a", "0", "1"], ["b", "1/2", "1/2"]]);
}
