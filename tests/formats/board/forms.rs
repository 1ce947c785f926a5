//! One board, written in many ways.

use super::{JUMPS, jumps_in, read, run_on};
use crate::common::run_with;
use crate::common::workbooks::{ods, xlsx};

/// Asserts that each text is the usual board, and reports all that are not.
#[track_caller]
fn assert_all_read(name: &str, texts: &[&str]) {
    let failure = |text: &&str| match read(name, text) {
        Ok(board) if board.jumps() == JUMPS && board.goal() == 100 => None,
        Ok(board) => Some(format!("{text}\n=> {:?} to {}", board.jumps(), board.goal())),
        Err(error) => Some(format!("{text}\n=> {error}")),
    };
    let failures: Vec<String> = texts.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

#[test]
fn tables_with_any_separator() {
    assert_all_read(
        "board.csv",
        &[
            "from,to\n5,31\n40,66\n23,7\n95,52\n",
            "5,31\r\n40,66\r\n23,7\r\n95,52",
            "5;31\r40;66\r23;7\r95;52\r",
            "5\t31\n40\t66\n23 7\n  95   52  \n",
            "sep=;\nfrom;to\n5,0;31,0\n40,0;66,0\n23,0;7,0\n95,0;52,0\n",
            "\"from\", \"to\"\n\"5\", \"31\"\n\"40\", \"66\"\n\"23\", \"7\"\n\"95\", \"52\"\n",
            "| To | From |\n|---|--:|\n| 31 | 5 |\n| 66 | 40 |\n| 7 | 23 |\n| 52 | 95 |\n",
            "End square  Start square\n31  5\n66  40\n7   23\n52  95\n",
            "# to from\n3.1e+01 5.0e+00\n6.6e+01 4.0e+01\n7.0e+00 2.3e+01\n5.2e+01 9.5e+01\n",
            "from,to\n5,31 # first\n\n# 8,30\n40,66\n,\n23,7\nfrom,to\n95,52,\n",
        ],
    );
}

#[test]
fn tables_with_any_columns() {
    assert_all_read(
        "board.csv",
        &[
            "Our board;;;\n;;;\nTYPE;End;Start;Remark\nLadder;31;5;\"up; 26\nsquares\"\nLadder;66;40;\nSnake;7;23;2 bad\nSnake;52;95;5\" long\nTotal;4;4;\n",
            "Snakes and Ladders 10 x 10\nExported 2021-03-04\nsource,destination\n5,31\n40,66\n23,7\n95,52\nPage 1 of 1\n",
            ",start,end\n0,5.0,31.0\n1,40.0,66.0\n2,23.0,7.0\n3,95.0,52.0\n",
            "#,To,From\n1,31,5\n2,66,40\n3,7,23\n4,52,95\n",
            "\"to\" \"from\"\n\"1\" 31 5\n\"2\" 66 40\n\"3\" 7 23\n\"4\" 52 95\n",
            "from,to\n1,5,31\n2,40,66\n3,23,7\n4,95,52\n",
            "1,5,31\n2,40,66\n3,23,7\n4,95,52\n",
            "5,31,26\n40,66,26\n23,7,-16\n95,52,-43\n",
            "5,31,ladder\n40,66,ladder\n7,23,snake\n95,52,snake,the 2nd\n",
            "Jacob,5,31\nRope,40,66\nKaa,23,7\nBoa,95,52\n",
            "Snake or Ladder,From,To\nL,5,31\nL,40,66\nS,7,23\nS,95,52\n",
            "name,from,to\nRope,5,31\nTotal climb,40,66\nKaa,23,7\nBoa,95,52\n",
            "```csv\n5,31\n40,66\n23,7\n95,52\n```\n",
            "new_position,old_position\n31,5\n66,40\n7,23\n52,95\n",
            ",0,1\n0,5,31\n1,40,66\n2,23,7\n3,95,52\n",
            "0,1\n5,31\n40,66\n23,7\n95,52\n",
            "pos1,pos2\n5,31\n40,66\n23,7\n95,52\n",
            "a,b\n5,31\n40,66\n23,7\n95,52\n",
            "to,trap\n31,5\n66,40\n7,23\n52,95\n",
            "Von;Nach;Typ\n5;31;Leiter\n40;66;Leiter\n7;23;Schlange\n95;52;Schlange\n",
            "kind,top,bottom\nL,31,5\nL,66,40\nS,23,7\nS,95,52\n",
            "head,tail,type\n31,5,ladder\n40,66,ladder\n23,7,snake\n95,52,snake\n",
            "square,offset\n5,26\n40,26\n23,-16\n95,-43\n",
            "id,startPos,endPos,color\n7,5,31,red\n9,40,66,red\n4,23,7,blue\n1,95,52,blue\n",
            "from,5,40,23,95\nto,31,66,7,52\n",
            "square,ladder to,snake to\n5,31,\n23,,7\n40,66,\n95,,52\n",
            "goal,100\nfrom,to\n5,31\n40,66\n23,7\n95,52\nplayers,2\n",
        ],
    );
}

#[test]
fn ladders_and_chutes_side_by_side() {
    assert_all_read(
        "board.csv",
        &[
            "Ladder top,Ladder bottom,,Snake tail,Snake head\n31,5,,7,23\n66,40,,,\n,,,52,95\n",
            "laddertop ladderbottom snakehead snaketail\n31 5 23 7\n66 40 95 52\n",
            "Ladders,,Snakes,\ntop,bottom,top,bottom\n31,5,23,7\n66,40,95,52\n",
            "Ladders,,Snakes,\n5,31,7,23\n40,66,52,95\n",
            "from,to,from,to\n5,31,23,7\n40,66,95,52\n",
            "Ladders,Snakes\n5-31,23-7\n40-66,95-52\n",
            "Ladders\nbottom,top\n5,31\n40,66\n\nChutes\nbottom,top\n7,23\n52,95\n",
        ],
    );
}

#[test]
fn typed_lists() {
    assert_all_read(
        "board.txt",
        &[
            "# from the box\nLadders:\n5 -> 31\n40=>66\n\nSnakes:\n23 → 7\n52 <- 95\n",
            "5-31\n40 – 66\n23 - 7\n95:52\n",
            "Ladder from 5 to 31\nThere is a ladder at 40 that goes up to 66.\nchute to 7 from 23\nSquare 95 slides down to square 52 (the worst of 4)\n",
            "# Ladders\n5=31\n40=66\n# Snakes\n7=23\n95=52\n",
            "snake1.head=23\nsnake1.tail=7\nsnake2.head=95\nsnake2.tail=52\nladders=5:31,40:66\n",
            "L 5 31\nl 40 66\nC 7 23\nS 52 95\n",
            "- 5 to 31\n- 40 to 66\n* 23 to 7\n* 95 to 52\n",
            "1. 5 -> 31\n2. 40 -> 66\n3. 23 -> 7\n4. 95 -> 52\n",
            "Ladder 1: 5 to 31\nLadder 2: 40 to 66\nSnake #1: 23 to 7\nSnake #2: 95 to 52\n",
            "Ladders: 5-31, 40-66\nSnakes: (7, 23), (52, 95)\n",
            "ladders=5,31,40,66\nsnakes=23,7,95,52\n",
            "## Ladders\n5 31\n40 66\n## Chutes\n7 23\n52 95\n",
            "Snakes and Ladders (1-100)\n5 goes all the way to 31\n40 66\n23 7\n95 52\n",
            "Snakes\n5 31\n40 66\n23 7\n95 52\n",
            "Ladders (2)\n5 31\n40 66\n2 snakes\n7 23\n52 95\n",
            "NUM_SNAKES=2\nNUM_LADDERS=2\n23 7\n95 52\n5 31\n40 66\n",
            "PLAYERS=2 # or more\nDICE_RANGE=1,6\nSNAKE=23,7\nSNAKE=95,52\nLADDER=5,31\nLADDER=40,66\n#SNAKE=9,8\n",
            "[board]\nsize=100\n[ladders]\n5=31\n40=66\n; bottom first\n[snakes]\n7=23\n52=95\n",
            "[ladder1]\nstart=5\nend=31\n[ladder2]\nstart=40\nend=66\n[snake1]\nhead=23\ntail=7\n[snake2]\nhead: 95\ntail: 52\n",
            "const ladders = {\n  5: 31,\n  40: 66,\n};\nconst snakes = { 23: 7, 95: 52 }; // down\n",
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<board>\n<ladder to=\"31\" from=\"5\"/>\n<ladder to=\"66\" from=\"40\"/>\n<snake id=\"1\" head=\"23\" tail=\"7\"/>\n<snake id=\"2\" head=\"95\" tail=\"52\"/>\n</board>\n",
        ],
    );
}

#[test]
fn jumps_given_as_distances() {
    let header = |name| format!("square,{name}\n5,26\n40,26\n23,-16\n95,-43\n");
    let tables = ["steps", "move", "spaces", "advance", "length", "distance"].map(header);
    assert_all_read("board.csv", &tables.each_ref().map(String::as_str));
    assert_all_read(
        "board.txt",
        &[
            "type,start,length\nladder,5,26\nladder,40,26\nsnake,23,16\nsnake,95,43\n",
            "Ladders:\nfrom,distance\n5,26\n40,26\nSnakes:\n23,16\n95,43\n",
            "ladder start,ladder length,snake start,snake length\n5,26,23,16\n40,26,95,43\n",
            "from,to,length\n5,31,26\n40,66,26\n23,7,16\n95,52,43\n",
            "Square 5: go forward 26\nSquare 40: advance 26 spaces\nSquare 23: go back 16\nSquare 95: go back to 52\n",
            "5 up 26\n40 climbs by 26\n23 back 16\n95: move 43 squares down\n",
            "5 up 26 to 31\n40 -> 66 (up 26)\nSquare 23: go back 16 to 7\n95 52\n",
            "5 +26\n40 +26\n23 -16\n95 -43\n",
            "5,+26\n40,+26\n23,-16\n95,-43\n",
            "5: +26, 40: +26, 23: -16, 95: -43\n",
            r#"{"5": "+26", "40": "+26", "23": -16, "95": -43}"#,
            r#"{"ladders": [{"start": 5, "length": 26}, {"start": 40, "length": 26}], "snakes": [{"start": 23, "length": 16}, {"start": 95, "length": 43}]}"#,
            "goal = 100\n[ladders]\n5 = +26\n40 = +26\n[chutes]\n23 = -16\n95 = -43\n",
        ],
    );
}

#[test]
fn other_things_among_the_jumps_are_left_alone() {
    let program = "snakes = {23: 7, 95: 52}\nladders = {5: 31, 40: 66}\n";
    for name in ["positions", "player_pos", "players", "pos", "scores"] {
        let board = read("game.py", format!("{program}{name} = {{1: 0, 2: 0}}\n")).unwrap();
        assert_eq!(board.jumps(), JUMPS, "{name}");
        assert!(!board.to_toml().contains("1: 0") && board.notes().join("").contains(name));
    }
    assert_all_read(
        "board.txt",
        &[
            "Ladders:\nas on the box\n5 31\n40 66\nHere come the nasty snakes:\n23 7\n95 52\n",
            "new Ladder(5, 31)\nnew Ladder(40, 66)\nnew Snake(23, 7)\nnew Snake(95, 52)\n",
            "board,from,to,type\nA,5,31,portal\nA,40,66,\n,23,7,snake\nA,95,52,snake\n",
            "square,type,offset\n5,ladder,26\n19,normal,\n23,snake,16\n40,ladder,26\n95,snake,43\n",
        ],
    );
}

#[test]
fn lists_with_count_lines() {
    assert_all_read(
        "input.txt",
        &[
            "2\n23 7\n95 52\n2\n5 31\n40 66\n2\nRed\nPlayer 2\n",
            "4\n23 7\n95 52\n5 31\n40 66\n",
            "100\n2\n23 7\n95 52\n2\n5 31\n40 66\n",
            "1\n2\n5 31\n40 66\n2\n23 7\n95 52\n",
            "2,2\n5,31 40,66\n23,7 95,52\n",
            "10 10\nS 23 7\nS 95 52\nL 5 31\nL 40 66\n",
            "Snakes\n2\n7 23\n52 95\nLadders\n2\n5 31\n40 66\n",
        ],
    );
}

const JSON: &[&str] = &[
    r#"{"5": 31, "40": 66, "23": 7, "95": 52}"#,
    "{5: 31, 40:66, 23: 7, 95: 52,}",
    "[(5, 31), (40, 66), (23, 7), (95, 52)]",
    "// ours\n{ladders: {5: 31, 40: 66}, /* down */ 'snakes': [[7, 23], [52, 95]]}",
    r#"{"boardSize": 10, "chutes": [[23, 7], [95, 52]], "ladders": ["5-31", "40 -> 66"]}"#,
    r#"{"total_cells": "100", "snakes": [{"head": "23", "tail": "7"}, {"tail": 52, "head": 95}], "ladders": [{"top": 31, "bottom": 5}, {"start": 40, "end": 66, "colour": "red"}]}"#,
    r#"[{"type": "ladder", "from": 5, "to": 31}, {"from": 40, "to": 66}, {"type": "snake", "from": 7, "to": 23}, {"to": 52, "from": 95}]"#,
    "{\"from\": 5, \"to\": 31}\n{\"from\": 40, \"to\": 66}\n{\"from\": 23, \"to\": 7}\n{\"from\": 95, \"to\": 52}\n",
    r#"{"game": {"window": {"width": 800, "size": 20}, "board": {"rows": 10, "cols": 10, "start": 0, "end": 100, "snakesAndLadders": {"5": 31, "40": 66, "23": 7, "95": 52}}}}"#,
    r#"{"from": {"0": 5, "1": 40, "2": 23, "3": 95}, "to": {"0": 31, "1": 66, "2": 7, "3": 52}}"#,
    r#"{"columns": ["to", "from"], "index": [0, 1, 2, 3], "data": [[31, 5], [66, 40], [7, 23], [52, 95]]}"#,
    r#"{"startLadder": [5, 40, 23, 95], "endLadder": [31, 66, 7, 52]}"#,
    r#"{"snakes": {"a": {"head": 23, "tail": 7}, "b": [95, 52]}, "ladders": {"5": {"to": 31}, "40": {"end": 66}}}"#,
    r#"{"snakeHeads": [23, 95], "snakeTails": [7, 52], "ladders": {"from": [5, 40], "to": [31, 66]}}"#,
    r#"{"tiles": [{"id": 5, "action": {"type": "LadderAction", "destinationTileId": 31}}, {"id": 6, "nextTile": 7}, {"id": 40, "ladder": 66}, {"position": 23, "snake": {"to": 7}}, {"id": 95, "nextTile": 96, "target": 52}]}"#,
];

#[test]
fn json_as_maps_pairs_and_records() {
    assert_all_read("board.json", JSON);
    assert_all_read("board.txt", JSON);
}

#[test]
fn yaml_and_toml() {
    let yaml = [
        "size: 100\nsnakes:\n  23: 7\n  95: 52\nladders:\n  5: 31\n  40: 66\n",
        "---\nsnakes:\n- head: 23\n  tail: 7\n- {head: 95, tail: 52}\nladders:\n- [5, 31]\n- - 40\n  - 66\n",
        "up: &up {5: 31, 40: 66}\nladders: *up\nchutes:\n  - 23: 7\n  - 95 -> 52\n",
    ];
    let toml = [
        "goal = 100\n[ladders]\n5 = 31\n40 = 66\n[chutes]\n23 = 7\n95 = 52\n",
        "jumps = [[5, 31], [40, 66], [23, 7], [95, 52]]\n",
        "jumps = \"5:31,40:66,23:7,95:52\"\n",
        "title = \"Ours\"\nauthor = \"us\"\n[board]\nsize = 100\n[[snakes]]\nhead = 23\ntail = 7\n[[snakes]]\nhead = 95\ntail = 52\n[ladders]\n\"5\" = 31\n40 = 66\n",
    ];
    for (name, texts) in
        [("board.yml", &yaml[..]), ("board", &yaml), ("board.toml", &toml), ("board", &toml)]
    {
        assert_all_read(name, texts);
    }
}

/// Something for each square from `first` to 100, made from its number and its jump's end.
fn each_square(first: u32, separator: &str, entry: impl Fn(u32, Option<u32>) -> String) -> String {
    let end = |square| JUMPS.iter().find(|jump| jump.0 == square).map(|jump| jump.1);
    (first..=100).map(|square| entry(square, end(square))).collect::<Vec<_>>().join(separator)
}

#[test]
fn one_entry_for_each_square() {
    let or = |plain: &'static str| {
        move |_, end: Option<u32>| end.map_or(plain.into(), |to| to.to_string())
    };
    let own = |square, end: Option<u32>| end.unwrap_or(square).to_string();
    let distance =
        |square, end: Option<u32>| (end.unwrap_or(square) as i32 - square as i32).to_string();
    let plain = each_square(1, ",", or("-1"));
    let squares: Vec<&str> = plain.split(',').collect();
    let row = |(index, row): (usize, &[&str])| {
        let mut row = row.to_vec();
        if index % 2 == 1 {
            row.reverse();
        }
        format!("[{}]", row.join(","))
    };
    let grid: Vec<String> = squares.chunks(10).enumerate().map(row).rev().collect();
    let tile = |id, end: Option<u32>| match end {
        Some(to) => {
            format!(r#"{{"id": {id}, "next": {}, "action": {{"destination": {to}}}}}"#, id + 1)
        }
        None => format!(r#"{{"id": {id}, "next": {}}}"#, id + 1),
    };
    assert_all_read(
        "board.txt",
        &[
            &format!("[{}]", each_square(0, ",", own)),
            &format!("[{}]", each_square(1, ",", own)),
            &format!("[{}]", each_square(0, ",", or("-1"))),
            &format!("[{}]", each_square(0, ",", or("null"))),
            &format!("{{\"board\": [{}]}}", each_square(0, ",", or("0"))),
            &format!("[{}]", each_square(0, ",", distance)),
            &format!("[{}]", grid.join(",\n")),
            &format!("[{}]", each_square(1, ",", tile)),
            &format!(
                "{{{}}}",
                each_square(1, ",", |square, end| format!("\"{square}\": {}", own(square, end)))
            ),
            &each_square(1, "\n", own),
            &format!(
                "square,goes to\n{}",
                each_square(1, "\n", |square, end| format!("{square},{}", or("")(square, end)))
            ),
        ],
    );
    let unclear = format!("[{plain}]");
    let files = [("board.json", unclear.as_bytes())];
    run_on(&files, "check board.json").refused(&["0 to 99 or 1 to 100", "--first-square"]);
    assert_eq!(jumps_in(&run_on(&files, "check board.json --first-square 1 --format csv")), JUMPS);
}

#[test]
fn any_usual_encoding() {
    let text = "Départ;Arrivée\r\n5;31\r\n40;66\r\n23;7\r\n95;52\r\n";
    let marked = format!("\u{feff}{text}");
    let encodings: [Vec<u8>; 6] = [
        marked.clone().into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
    ];
    for bytes in encodings {
        let board = read("board.csv", bytes).unwrap();
        assert_eq!(board.jumps(), JUMPS);
        assert!(board.notes().iter().all(|note| !note.contains("not used")), "{:?}", board.notes());
    }
}

#[test]
fn workbooks() {
    let whole =
        "Our board\n\n,Kind,From,To\n,ladder,5,31\n,ladder,40,66\n,snake,23,7\n,snake,95,52";
    let apart = [("Read me", "Enjoy"), ("Snakes", "7,23\n52,95"), ("Ladders", "5,31\n40,66")];
    for (name, make) in [("board.xlsx", xlsx as fn(&[(&str, &str)]) -> Vec<u8>), ("board.ods", ods)]
    {
        assert_eq!(read(name, make(&[("Sheet1", whole)])).unwrap().jumps(), JUMPS);
        assert_eq!(read(name, make(&apart)).unwrap().jumps(), JUMPS);
        let two = make(&[("Old", "3,99"), ("New", whole)]);
        run_on(&[(name, &two)], &format!("check {name}")).refused(&["`Old`", "`New`", "--sheet"]);
        let chosen = run_on(&[(name, &two)], &format!("check {name} --sheet new --format csv"));
        assert_eq!(jumps_in(&chosen), JUMPS);
        let slip = read(name, make(&[("Jumps", "from,to\n5,31\n4O,66")])).unwrap_err().to_string();
        assert!(slip.contains("sheet `Jumps`, line 3: `4O`"), "{slip}");
    }
}

#[test]
fn separate_files_are_merged_and_their_names_say_the_kind() {
    let files: [(&str, &[u8]); 3] = [
        ("snakes.txt", b"2\n7 23\n95 52\n"),
        ("ladders.txt", b"5 31\n40 66\n"),
        ("more.txt", b"5 9\n"),
    ];
    let run = run_on(&files, "check snakes.txt ladders.txt --format csv");
    assert_eq!(jumps_in(&run), JUMPS);
    run.said(&["turned round", "23 to 7 (line 2)"]);
    run_on(&files, "check snakes.txt ladders.txt more.txt").refused(&[
        "more.txt, line 1",
        "twice",
        "ladders.txt, line 1",
    ]);
    // Alone, the name may be that of the game.
    assert_eq!(read("chutes.csv", "5,99").unwrap().jumps(), [(5, 99)]);
}

#[test]
fn standard_input_in_any_form() {
    let workbook = xlsx(&[("Sheet1", "5,31\n40,66\n23,7\n95,52")]);
    for input in [&b"5 31\n40 66\n23 7\n95 52"[..], JSON[0].as_bytes(), &workbook] {
        let run = run_with(".".as_ref(), &["check", "-", "--format", "csv"], input);
        assert_eq!(jumps_in(&run), JUMPS);
    }
}

#[test]
fn what_is_assumed_or_passed_over_is_noted() {
    for (name, text, words) in [
        ("a.csv", "5,99", &["goal is assumed to be 100", "99", "goal = SQUARE"][..]),
        ("a.csv", "Title\nfrom,to,colour\n5,99,red", &["line 1 (`Title`)", "column `colour`"]),
        ("a.csv", "p,q\n5,99", &["line 1", "columns 1 and 2", "jump-columns"]),
        ("a.csv", "to,trap\n99,5", &["columns 2 and 1", "jump-columns"]),
        ("a.csv", ",0,1\n0,5,99\n1,9,3", &["columns 2 and 3", "jump-columns"]),
        ("a.txt", "99 back 21", &["distances", "from 99 to 78"]),
        ("a.txt", "99 -21", &["distances", "from 99 to 78"]),
        ("a.txt", "Snakes: 17, 54, 62, 99", &["two at a time", "17 and 54"]),
        ("a.json", r#"{"size": 100, "ladders": [1, 4, 9, 21]}"#, &["two at a time"]),
        ("a.txt", "C 5 99", &["turned round", "99 to 5"]),
        ("a.txt", "MUSIC=on\nLADDER=5,99", &["line 1", "MUSIC"]),
        (
            "a.json",
            r#"{"finsh": "pass", "jumps": {"5": 99}}"#,
            &["`finsh`", "did you mean `finish`"],
        ),
        ("a.json", r#"{"size": 6, "jumps": {"5": 33}}"#, &["assumed to be 36", "side"]),
    ] {
        let notes = read(name, text).unwrap().notes().join("\n");
        assert!(words.iter().all(|word| notes.contains(word)), "{text}: {notes}");
    }
}

#[test]
fn options_settle_what_is_ambiguous() {
    let wide: [(&str, &[u8]); 1] = [("a.csv", b"9,31,5\n4,66,40\n8,7,23\n2,52,95\n")];
    run_on(&wide, "check a.csv").refused(&["line 1", "9,31,5", "--jump-columns"]);
    assert_eq!(jumps_in(&run_on(&wide, "check a.csv --jump-columns 3,2 --format csv")), JUMPS);
    let levels: [(&str, &[u8]); 1] =
        [("a.json", br#"{"easy": {"ladders": {"5": 99}}, "hard": {"ladders": {"6": 88}}}"#)];
    run_on(&levels, "check a.json").refused(&["`easy`", "`hard`", "--sheet"]);
    assert_eq!(jumps_in(&run_on(&levels, "check a.json --sheet hard --format csv")), [(6, 88)]);
}
