//! Bad boards, and files past the limits.

use chutes::ErrorKind;

use super::{read, run_on};
use crate::common::workbooks::{ods_of, zipped};

#[test]
fn each_fault_names_the_file_the_line_the_value_and_a_fix() {
    let mut failures = Vec::new();
    for (name, text, line, value) in [
        ("a.csv", "from,to\n5,31\n90,120", 3, "120"),
        ("a.csv", "from,to\n5.5,31\n95,9", 2, "5.5"),
        ("a.csv", "from,to\n100,4", 2, "100"),
        ("a.csv", "from,to\n5,31\n23,\n95,9", 3, "23"),
        ("a.csv", "from,to\n5,31\n,7\n95,9", 3, "7"),
        ("a.csv", "from,to\n5,31\n95,9\nten,22", 4, "ten"),
        ("a.csv", "from,to\n5,31\nx,y\n95,9", 3, "x,y"),
        ("a.csv", "from,to\n5,31\n95,-9", 3, "-9"),
        ("a.csv", "from,to\n5,31\n9,9\n95,9", 3, "9"),
        ("a.csv", "from,to\n10,30\n30,10\n95,9", 3, "30 to 10"),
        ("a.csv", "from,to\n5,31\n95,9\n5,40", 4, "twice"),
        ("a.csv", "from,to,note\n5,31,\"a\n6,32,b\"\n95,9,", 2, "quote"),
        ("a.csv", "ladder from,ladder to,snake head\n5,99,23", 1, "snake head"),
        ("a.json", r#"{"size": 100, "snakes": [{"x": 9, "y": 7}]}"#, 1, "`x`"),
        ("a.csv", "top,bottom\n95,9", 2, "--jump-columns"),
        ("a.csv", "5,31\n95,9\n6O,19", 3, "6O"),
        ("a.csv", "5,31\n95,9\n23,x", 3, "x"),
        ("a.csv", "5,31\n95,9\n2x,7", 3, "2x"),
        ("a.csv", "S,NaN,17\nS,95,9", 1, "NaN"),
        ("a.csv", "5,31\n23\n95,9", 2, "23"),
        ("a.csv", "5,31\n23,7,8\n95,9", 2, "23,7,8"),
        ("a.txt", "5 31\n95 9\n23 seven", 3, "23 seven"),
        ("a.txt", "L 5 31\nS 23\nS 95 9", 2, "23"),
        ("a.txt", "L 5 31\nX 23 7\nS 95 9", 2, "X 23 7"),
        ("a.txt", "3\n5 31\n95 9", 1, "3"),
        ("a.txt", "1\n5 31\n1\n95 9\n1\n6 32", 5, "several boards"),
        ("a.csv", "start,length\n4,10\n9,22", 2, "up or down"),
        ("a.csv", "head,length\n99,10", 1, "square,offset"),
        ("a.csv", "kind,from,distance\nladder,99,-10", 2, "other way"),
        ("a.txt", "99 back 21\n17 back 30", 2, "leaves the board"),
        ("a.txt", "1. 17 back 3\n2. 99 back 21", 1, "distance"),
        ("a.txt", "4 10\n99 -21", 2, "square,offset"),
        ("a.json", r#"{"snakes": {"99": -21}, "ladders": {"4": 10}}"#, 1, "square,offset"),
        ("a.txt", "Ladders:\n4 14\nSnakes:\n99 78\nskip:\n19 1", 5, "skip:"),
        ("a.txt", "Ladders:\n4 14\nSnakes:\n99 78\nDice:\n1 6", 5, "Dice:"),
        ("a.txt", "Snakes:\n99 78\nMiss a turn\n19 1\n50 2", 3, "Miss a turn"),
        ("a.txt", "Snakes:\n99 78\nPrizes\n19 1 50 2", 3, "Prizes"),
        ("a.txt", "# Snakes\n99 78\n# Miss a turn\n19 1", 3, "Miss a turn"),
        ("a.txt", "Prizes\n19 1\nSnakes:\n99 78", 1, "Prizes"),
        ("a.csv", "from,to\n4,14\n99,78\n\nsquare,turns missed\n19,1", 5, "turns missed"),
        ("a.csv", "square,prize\n19,1\n\nfrom,to\n99,78", 1, "prize"),
        ("a.csv", "from,to,type\n99,78,snake\n19,1,skip", 3, "`skip`"),
        ("a.csv", "99,78,snake\n19,1,skip", 2, "skip"),
        ("a.json", r#"[{"from": 99, "to": 1, "type": "skip"}]"#, 1, "`skip`"),
        ("a.csv", "board,from,to\nA,4,14\nA,99,78\nB,5,25", 4, "several boards"),
        (
            "a.json",
            r#"[{"level": 1, "from": 99, "to": 1}, {"level": 2, "from": 9, "to": 1}]"#,
            1,
            "several boards",
        ),
        ("a.txt", "size = 100\ngoal = 50\ngoal = 60", 3, "60"),
        ("a.toml", "goal = 100\nfinsh = \"bounce\"", 2, "`finish`"),
        ("a.toml", "goal = 100\n[ladder_s]\n5 = 31", 2, "`ladders`"),
        ("a.toml", "goal = 100\nfinish = bounce", 2, "quotes"),
        ("a.toml", "goal = 100\ndice = 6", 2, "d6"),
        ("a.toml", "goal = 100\n[ladders]\n5 = 31\n5 = 32", 4, "5 = 32"),
        ("a.toml", "goal = 100\n[ladders]\n5O = 61", 3, "5O"),
        ("a.toml", "goal = 100\nat = [0, 101]", 2, "101"),
        ("a.json", "{\"5\": 31,\n\"5\": 99}", 2, "twice"),
        ("a.json", "[[5, 31],\n[23],\n[95, 9]]", 2, "23"),
        ("a.json", "[{\"from\": 5, \"to\": 99},\n{\"from\": 23}]", 2, "23"),
        ("a.json", "{\"ladders\": [\n{\"from\": [0, 1], \"to\": [9, 90]}]}", 2, "row and a column"),
        ("a.json", "{\"from\": [5, 23],\n\"to\": [99]}", 2, "99"),
        ("a.txt", "[[5, 31],\n[95, 9]", 2, "JSON"),
        ("a.yaml", "snakes:\n  95: 9\n 23: 7", 3, "23: 7"),
    ] {
        let run = run_on(&[(name, text.as_bytes())], &format!("check {name}"));
        let words = [&format!("{name}, line {line}:"), value, "fix:"];
        if run.code != Some(2) || !words.iter().all(|word| run.stderr.contains(word)) {
            failures.push(format!("{text}\n=> {}", run.stderr));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn files_without_a_board() {
    let files: [(&str, &[u8]); 4] = [
        ("empty.csv", b" \n"),
        ("letter.txt", b"Dear all,\nsee you soon.\n"),
        ("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0"),
        ("broken.xlsx", b"PK\x03\x04 and no more"),
    ];
    for (args, cause) in [
        ("empty.csv", "empty"),
        ("letter.txt --goal 50", "no jump"),
        ("picture.png", "binary"),
        ("broken.xlsx", "not a workbook"),
        ("missing.csv", "no such file"),
        (".", "folder"),
        ("clasic", "did you mean `classic`"),
    ] {
        run_on(&files, &format!("check {args}")).refused(&[cause, "fix:"]);
    }
}

#[test]
fn files_past_the_limits() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(","));
    let aliases = format!("a0: &a0 [1]\n{}", (1..30).map(level).collect::<String>());
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let repeated = r#"<table:table table:name="S"><table:table-row table:number-rows-repeated="6000"><table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/></table:table-row></table:table>"#;
    // The directory at the end of a zip file states each part's size, 24 bytes into its entry.
    let mut bomb = zipped(&[("xl/workbook.xml", "x")]);
    let entry = bomb.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&2_000_000_000u32.to_le_bytes());
    for (name, content) in [
        ("a.yaml", aliases.into_bytes()),
        ("a.json", deep.clone().into_bytes()),
        ("a.yaml", deep.clone().into_bytes()),
        ("a.toml", format!("a = {deep}").into_bytes()),
        ("a.toml", b"goal = 1e18".into()),
        ("a.txt", (0..5_000).map(|line| format!("word{line}\n")).collect::<String>().into_bytes()),
        ("a.ods", ods_of(repeated)),
        ("a.xlsx", bomb),
    ] {
        let error = read(name, content).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{name}: {error}");
    }
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(300_000_000).unwrap();
    assert_eq!(chutes::Board::read(huge.path()).unwrap_err().kind(), ErrorKind::Limit);
}
