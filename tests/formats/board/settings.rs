//! Rules in files mean what the options of the same name mean.

use super::run_on;

/// Asserts that a file gives the same board as these options do.
#[track_caller]
fn assert_means(name: &str, text: &str, options: &str) {
    let saved = |args: &str| {
        let run = run_on(&[(name, text.as_bytes())], &format!("init - {args}"));
        let is_rule = |line: &&str| {
            !line.starts_with("name =")
                && !line.contains("description =")
                && !line.contains("columns =")
        };
        run.output().lines().filter(is_rule).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(
        saved(&format!("--from {name}")),
        saved(&format!("--from empty {options}")),
        "{text}"
    );
}

#[test]
fn natural_toml_values() {
    for (text, options) in [
        ("dice = [1, 2, 2, -3]", "--dice 1,2,2,-3"),
        ("dice = [\"d6\", \"d8\", \"2d4\"]", "--dice d6 --dice d8 --dice 2d4"),
        ("dice = [[1, 2], \"1:1,2:3\"]", "--dice 1,2 --dice 1:1,2:3"),
        ("dice = { 1 = 0.25, 2 = 0.75 }", "--dice 1:0.25,2:0.75"),
        (
            "roll_again = 6\nmax_rolls = 3\npenalty = \"cancel\"",
            "--roll-again 6 --max-rolls 3 --penalty cancel",
        ),
        (
            "dice = \"2d6\"\nroll-again = [7, \"doubles\"]\nopenings = { \"4+5\" = 53 }",
            "--dice 2d6 --roll-again 7,doubles --openings 4+5:53",
        ),
        (
            "enter = [1, 6]\nchained = false\n[skip]\n19 = 1\n50 = 2",
            "--enter 1,6 --chained no --skip 19:1,50:2",
        ),
        ("skip = [[19, 1], [50, 2]]", "--skip 19:1,50:2"),
        ("skip = \"19:1,50:2\"", "--skip 19:1,50:2"),
        ("players = [\"Ada\", \"Ben\", \"Cy\"]\nat = [1, 2, 3]", "--names Ada,Ben,Cy --at 1,2,3"),
        ("players = [\"Ada\"]", "--players 1 --names Ada"),
        (
            "[[players]]\nname = \"Ada\"\nat = 4\n[[players]]\nname = \"Ben\"\ndice = \"d8\"",
            "--names Ada,Ben --at 4,0 --dice d6 --dice d8",
        ),
        (
            "start = 1\nfinish = \"bounce\"\noccupied = \"swap\"\nhold = [8]\nmove-again = 9\nseconds-per-turn = 7.5",
            "--start 1 --finish bounce --occupied swap --hold 8 --move-again 9 --seconds-per-turn 7.5",
        ),
        ("[jumps]\n3 = 9\nfinish = \"pass\"", "--jumps 3:9 --finish pass"),
        ("without = [3]\n[jumps]\n3 = 9\n4 = 8", "--jumps 4:8"),
    ] {
        assert_means("a.toml", &format!("goal = 100\n{text}"), options);
    }
}

#[test]
fn other_programs_names_for_settings() {
    for (name, text, options) in [
        (
            "a.conf",
            "BOARD_SIZE=30\nNUMBER_OF_PLAYERS=3\nDICE_SIDES=8\nNUM_DICE=2",
            "--goal 30 --players 3 --dice 2d8",
        ),
        (
            "a.txt",
            "Size: 5x6\nPlayers: Ada, Ben\nDice: 1 2 3\n3 -> 9",
            "--goal 30 --names Ada,Ben --dice 1,2,3 --jumps 3:9",
        ),
        ("a.txt", "40 squares\nPlayers:\nAda\nBen\nCy\n", "--goal 40 --names Ada,Ben,Cy"),
        ("a.txt", "board 60\nLADDER_1=3:9\nSNAKE_1=8:2", "--goal 60 --jumps 3:9,8:2"),
        (
            "a.ini",
            "goal=50\nplayer1=Ada\nplayer2=Ben\nenter=1,6\nskip=19:1",
            "--goal 50 --names Ada,Ben --enter 1,6 --skip 19:1",
        ),
        (
            "a.json",
            r#"{"winningPosition": 60, "dice": {"count": 2, "sides": 4}, "exactFinish": false}"#,
            "--goal 60 --dice 2d4 --finish pass",
        ),
        (
            "a.json",
            r#"{"goal": 60, "exactFinish": true, "bounceBack": true}"#,
            "--goal 60 --finish bounce",
        ),
        (
            "a.yaml",
            "rows: 6\ncolumns: 7\nplayers:\n  - {name: Ada, position: 3}\n  - {name: Ben, position: 0}",
            "--goal 42 --names Ada,Ben --at 3,0",
        ),
    ] {
        assert_means(name, text, options);
    }
}

#[test]
fn options_and_later_files_override() {
    let files: [(&str, &[u8]); 1] =
        [("house.toml", b"finish = \"pass\"\nplayers = [\"Ada\", \"Ben\", \"Cy\"]")];
    let run = run_on(&files, "check classic house.toml --players 2 --format json");
    let rules = &run.json()["rules"];
    assert_eq!(
        (&rules["finish"], &rules["players"], &rules["chutes"]),
        (&"pass".into(), &2.into(), &10.into())
    );
    run.said(&["finish `pass` replaces `exact`"]);
}

#[test]
fn a_goal_is_assumed_only_from_81_to_100() {
    for (highest, is_assumed) in [(80, false), (81, true), (100, true), (101, false)] {
        let text = format!("3,{highest}");
        let files = [("a.csv", text.as_bytes())];
        let run = run_on(&files, "check a.csv");
        assert_eq!(run.code == Some(0), is_assumed, "{highest}");
        run.said(&["--goal", &highest.to_string()]);
        assert_eq!(
            run_on(&files, "check a.csv --goal 120 --format json").json()["rules"]["goal"],
            120
        );
    }
}
