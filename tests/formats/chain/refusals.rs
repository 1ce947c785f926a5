//! Files that would give a wrong number if a part were dropped, and the advice that they get.

use chutes::{Cause, ChainReadOptions, MarkovChain};

use super::*;

fn read(name: &str, text: &str, options: &ChainReadOptions) -> chutes::Result<MarkovChain> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    MarkovChain::read_with(folder.path().join(name), options)
}

#[test]
fn a_part_that_is_not_understood_is_quoted_or_ignored() {
    // Without that part, `a` stays three times in four.
    for (text, part) in [
        (",a,b,cost,qaly\na,0.75,0.25,2000,1\nb,0,1,0,0", "`cost` and `qaly`"),
        (",Kosten,a,b\na,20,0.75,0.25\nb,0,0,1", "`Kosten`"),
        (",a,b,cost,years\na,3,1,20,2", "`cost` and `years`"),
        ("a,b,reward\n0.75,0.25,-4\n0,1,0", "`reward`"),
        (",a,b\na,3,1\nb,0,1\ncost,20,0", "the row `cost`"),
        ("\"\",\"a\",\"b\",NA\n\"a\",3,1,2", "`NA`"),
        ("\"from\",\"to\",\"n\"\n\"a\",\"a\",3\n\"a\",\"b\",1\n\"b\",NA,1", "`NA`"),
        ("from,to,n\na,a,3\na,b,1\nNaN,a,1", "`NaN`"),
        ("from,to,n\na,a,3\na,b,1\n#N/A,a,1", "`#N/A`"),
        ("from,to,n\n#1,a,1\na,a,3\na,b,1", "`#1`"),
        ("a,b,9\nfrom,to,n\na,a,3\na,b,1", "`a,b,9`"),
        ("S,a,b\na,3,1\nb,0,1\n\nNext year\nS,a,b\na,1,1\nb,0,1", "second table"),
        (r#"{"states": ["a", "b"], "matrix": [[3, 1], [0, 1]], "byrow": true}"#, "`byrow`"),
    ] {
        let error = read("p.csv", text, &ChainReadOptions::new().normalize(true)).expect_err(text);
        assert_eq!(error.cause(), Cause::NotUnderstood, "{error}");
        assert!(error.message().contains(part) && error.line().is_some(), "{error}");
        assert_eq!(error.suggestions()[0].setting(), "ignore");
        let run = chain("p.csv", text, "--normalize --ignore");
        run.said(&["not used"]);
        assert_eq!(run.csv().number("a", "mean_steps"), 4.0, "{text}");
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    for (name, text, words) in [
        ("p.csv", "user,page\nu1,home\nu1,cart\nu2,home", "log of visits"),
        ("p.csv", "id,state,time\n1,well,0\n1,ill,1\n2,well,0", "log of visits"),
        ("p.csv", "customer,month,plan\n1,1,basic\n1,2,pro", "log of visits"),
        ("p.csv", "u1,home\nu1,cart\nu2,home", "log of who"),
        ("p.sta", "(x,y)\n0:(0,0)\n1:(1,0)", "only the states"),
        ("p", "# States\n(x,y)\n0:(0,0)\n1:(1,0)", "only the states"),
        ("p.trew", "2 2\n0 1 1\n1 1 1", "only the transition rewards"),
        ("p", "# Reward structure \"r\"\n# Transition rewards\n2 1\n0 1 1", "rewards"),
        ("p.R", "P <- matrix(c(0.5, 0.5,\n0, 1), nrow = 2)", "source code"),
        ("p.srew", "2 1\n0 1", "only the state rewards"),
        ("p.json", r#"{"type": "ctmc", "matrix": [[0, 1], [0, 0]]}"#, "CTMC"),
    ] {
        let error = read(name, text, &ChainReadOptions::new().normalize(true)).expect_err(text);
        let is_log = words.starts_with("log");
        let cause = if is_log { Cause::LogInsteadOfChain } else { Cause::WrongKindOfFile };
        assert_eq!(error.cause(), cause, "{error}");
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn costs_and_rates_are_never_to_be_normalized() {
    for (name, text, words) in [
        ("p.csv", ",a,b,cost\na,0.5,0.5,20\nb,0,1,0", "`cost`"),
        ("p.csv", "from,to,cost\na,b,20\na,c,5", "`cost`"),
        ("p.csv", "from,to,rate\na,b,2", "continuous time"),
        ("p.csv", "# Rates per hour\n,a,b\na,0,2.5\nb,0,0", "continuous time"),
        ("p.csv", ",a,b,c\na,0,2.5,0.5\nb,0,0,4\nc,0,0,0", "continuous time"),
        ("p.tra", "2 1\n0 1 2.5", "continuous time"),
    ] {
        let run = chain(name, text, "");
        run.refused(&[words]);
        assert!(!run.stderr.contains("normalize"), "{}", run.stderr);
    }
    chain("p.tra", "2 1\n0 1 2.5", "--normalize").said(&["jumps and not time"]);
}

#[test]
fn an_error_names_its_cause_and_its_state() {
    for (text, cause, state, words) in [
        (
            "From/to,Good,Weak,D\nGood,90,6,4\nWeak/C,5,80,15",
            Cause::NotUnderstood,
            Some("Weak/C"),
            "`Weak`",
        ),
        ("0.5,0.5,0\n0,0.5,0.5", Cause::NotSquare, None, "which states have no row"),
        ("0.5,0.5\n0,1\n\n0.4,0.6\n0,1", Cause::NotUnderstood, None, "second table"),
        ("from,to,p\na,b,0.5\na,c,NA", Cause::InvalidValue, Some("a"), "missing value"),
        ("to\\from,a,b\na,0.5,0.5\nb,0,1", Cause::RowSum, Some("a"), "as its labels say"),
        ("von,nach\na,b\nb,a\nb,c", Cause::Ambiguous, None, "may be a header"),
    ] {
        let error = read("p.csv", text, &ChainReadOptions::new()).expect_err(text);
        assert_eq!((error.cause(), error.state()), (cause, state), "{error}");
        assert!(error.message().contains(words), "{error}");
    }
}
