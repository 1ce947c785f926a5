//! `--chart` and `--diagram`.

use std::fs;

use crate::common::{run, run_in};

const WALK: &str = "from,to,probability\na,b,1/3\na,lost,2/3\nb,a,1/4\nb,won,3/4\n";

/// The file that the command's last option writes. `chain` is the text of `c.csv`.
fn drawn(chain: &str, command: &str, extension: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c.csv"), chain).unwrap();
    run_in(folder.path(), &format!("{command} p.{extension}")).output();
    fs::read_to_string(folder.path().join(format!("p.{extension}"))).unwrap()
}

#[test]
fn each_question_has_its_chart() {
    for (command, title) in [
        ("length --goal 12", "When the game ends"),
        ("odds --goal 12 --by-round", "Chance of winning"),
        ("chain c.csv", "Steps until absorbed"),
        ("chain c.csv --target won --fractions", "Chance of reaching the target"),
        ("chain c.csv --by-step", "When the run ends"),
        ("chain c.csv --players 3", "Chance of winning"),
        ("chain c.csv --long-run", "long run"),
        ("chain c.csv --power 3", "to the power 3"),
        ("chain c.csv --passage", "first-passage times"),
        ("chain c.csv --explain", "fundamental matrix"),
        ("chain c.csv --classes", "States and moves"),
    ] {
        assert!(drawn(WALK, &format!("{command} --chart"), "svg").contains(title), "{command}");
    }
    run("odds classic --chart odds.jpg").refused(&[".svg or .png"]);
}

#[test]
fn a_diagram_has_every_state_and_probability() {
    let svg = drawn(WALK, "chain c.csv --fractions --diagram", "svg");
    for text in ["a", "b", "won", "lost", "1/3", "2/3", "1/4", "3/4", "Absorbing"] {
        assert_eq!(svg.matches(&format!(">{text}</text>")).count(), 1, "{text}");
    }
}

#[test]
fn names_stay_text_and_nearly_certain_is_not_certain() {
    let chain = "from,to,probability\n<b>&,\"x\"\"\\N\",0.9999\n<b>&,<b>&,0.0001\n";
    let svg = drawn(chain, "chain c.csv --diagram", "svg");
    assert!(!svg.contains("<b>") && svg.contains(">0.9999<"));
    let dot = drawn(chain, "chain c.csv --diagram", "dot");
    for line in [
        r#"0 [label="<b>&amp;"]"#,
        r#"1 [label="x\"\\N", peripheries=2]"#,
        r#"0 -> 1 [label="0.9999"]"#,
    ] {
        assert!(dot.contains(line), "{dot}");
    }
}

#[test]
fn a_large_chain_is_drawn_by_its_classes() {
    // A ring of 600 states leaks into a line of 400, whose last state absorbs.
    let ring =
        (0..600).map(|state| format!("s{state},s{},0.5\ns{state},s600,0.5\n", (state + 1) % 600));
    let line = (600..999).map(|state| format!("s{state},s{},1\n", state + 1));
    let chain = "from,to,probability\n".to_owned() + &ring.chain(line).collect::<String>();
    let svg = drawn(&chain, "chain c.csv --classes --diagram", "svg");
    for text in ["Class of s0:", "600\u{a0}states", "399 classes:", ">s999<"] {
        assert!(svg.contains(text), "{text}");
    }
}
