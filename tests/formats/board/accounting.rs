//! No part of a file that could change the game is dropped, and none is given a wrong shape.

use chutes::{Board, BoardReadOptions, Cause, Finish};

use super::{jumps_in, read, run_on};
use crate::common::workbooks::{with_part, xlsx};

fn read_ignoring(name: &str, text: &str) -> chutes::Result<Board> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    let mut options = BoardReadOptions::default();
    options.ignore = true;
    Board::read_with(&[folder.path().join(name)], &options, Board::builder())
}

#[test]
fn a_rule_that_is_not_understood_is_refused_unless_ignored() {
    for (text, part) in [
        ("Go back to start on red\ngoal: 30\n3 22", "back to start"),
        ("goal: 30\n3 -> 22\n\nSquare 9: quicksand", "quicksand"),
        ("Roll again after a six\ngoal: 30\n3 -> 22", "Roll again"),
        ("goal: 30\n3 -> 22\n19 -> 4 and miss a turn", "miss a turn"),
        (r#"{"goal": 30, "jumps": {"3": 22, "12": "skip"}}"#, "skip"),
        ("goal: 30\nLadders:\n3 22\nPrizes\n19 1", "Prizes"),
        ("goal,30\nsquare,type,to\n3,ladder,22\n19,skip,", "skip"),
        ("goal,30\nfrom,to,type\n3,22,ladder\n19,1,skip", "skip"),
        (
            r#"{"goal": 30, "tiles": [{"id": 3, "to": 22}, {"id": 9, "action": {"type": "SwapPlaces"}}]}"#,
            "SwapPlaces",
        ),
        (r#"{"goal": 30, "tiles": [{"id": 3, "to": 22}, {"id": 9, "jail": true}]}"#, "jail"),
        (
            r#"{"goal": 30, "tiles": [{"id": 3, "to": 22}, {"id": 9, "effect": "freeze"}]}"#,
            "freeze",
        ),
        (r#"{"goal": 30, "ladders": {"3": 22}, "swamps": [9, 14]}"#, "swamps"),
    ] {
        let error = read("a.txt", text).expect_err(text);
        assert_eq!(error.cause(), Cause::NotUnderstood, "{error}");
        assert!(error.message().contains(part), "{error}");
        assert_eq!(error.suggestions()[0].setting(), "ignore");
        let board = read_ignoring("a.txt", text).expect(text);
        assert_eq!((board.goal(), board.jumps()), (30, &[(3, 22)][..]), "{text}");
        assert!(board.notes().iter().any(|note| note.contains(part)), "{text}");
    }
}

#[test]
fn a_number_that_is_unused_where_no_jump_is_found_is_refused() {
    let error = read("a.json", r#"{"size": 30, "tiles": [{"id": 3, "hop": 8}]}"#).unwrap_err();
    assert!(error.cause() == Cause::NotUnderstood && error.message().contains("`hop`"), "{error}");
    assert_eq!(read("a.json", r#"{"size": 30, "version": 2}"#).unwrap().goal(), 30);
}

#[test]
fn a_setting_is_no_header() {
    for text in
        ["goal,30\nfinish,bounce\n3,22\n27,1", "goal;30\nfinish;bounce\nfrom;to\n3;22\n27;1"]
    {
        let board = read("a.csv", text).unwrap();
        let same = Board::builder().goal(30).jumps([(3, 22), (27, 1)]).finish(Finish::Bounce);
        assert_eq!(board.to_toml(), same.name("a").build().unwrap().to_toml());
    }
}

#[test]
fn shapes_keep_their_meaning() {
    for (text, goal, jumps) in [
        ("10 10 2\nL 3 22\nC 61 95", 100, &[(3, 22), (95, 61)][..]),
        ("5 6 1 1\n3 22\n27 1", 30, &[(3, 22), (27, 1)]),
        ("100 2\n3 22\n95 7", 100, &[(3, 22), (95, 7)]),
        ("30 1 1\n3 22\n27 1", 30, &[(3, 22), (27, 1)]),
        ("5 6\nL 3 22\nS 27 1", 30, &[(3, 22), (27, 1)]),
        ("[[-1, -1], [-1, 3]]", 4, &[(2, 3)]),
        ("[[-1, 1, -1], [1, 8, 7], [-1, 6, -1]]", 9, &[(2, 6), (4, 7), (5, 8), (6, 1), (8, 1)]),
        ("-1 -1 -1\n-1 8 -1\n-1 -1 -1", 9, &[(5, 8)]),
        (r#"{"size": 30, "tiles": [{"tile": 14, "type": "ladder", "to": 6}]}"#, 30, &[(14, 6)]),
        (
            r#"{"size": 30, "tiles": [{"id": 2, "next": 3, "previous": 1, "to": 28}]}"#,
            30,
            &[(2, 28)],
        ),
        ("description = \"a\u{2028}b\" # c\u{2028}d\ngoal = 30\n[jumps]\n3 = 22", 30, &[(3, 22)]),
    ] {
        let board = read("board", text).expect(text);
        assert_eq!((board.goal(), board.jumps()), (goal, jumps), "{text}");
    }
}

#[test]
fn players_squares_by_name() {
    let same =
        Board::builder().name("a").goal(30).names(["Ada", "Ben"]).at([4, 9]).build().unwrap();
    for (name, text) in [
        ("a.toml", "goal = 30\nat = { Ada = 4, Ben = 9 }"),
        ("a.json", r#"{"goal": 30, "players": {"Ada": 4, "Ben": 9}}"#),
        ("a.json", r#"{"goal": 30, "players": {"Ada": {"position": 4}, "Ben": {"position": 9}}}"#),
        ("a.yaml", "goal: 30\npositions: {Ben: 9, Ada: 4}\nplayers: [Ada, Ben]"),
        ("a.txt", "goal: 30\nPlayers:\nAda 4\nBen 9"),
        ("a.txt", "goal: 30\nPlayers: Ada, Ben\nBen: 9\nAda: 4"),
        ("a.txt", "goal: 30\nPlayers: Ada 4, Ben 9"),
        ("a.csv", "goal,30\nplayer,square\nAda,4\nBen,9"),
    ] {
        assert_eq!(read(name, text).expect(text).to_toml(), same.to_toml(), "{text}");
    }
}

#[test]
fn other_kinds_of_file_are_named_without_harmful_advice() {
    for (text, cause, word) in [
        ("0.5,0.5\n0,1", Cause::ChainInsteadOfBoard, "chain"),
        ("[[0.9, 0.1], [0.5, 0.5]]", Cause::ChainInsteadOfBoard, "chain"),
        (",sun,rain,snow\nsun,8,2,1\nrain,3,7,1\nsnow,1,1,1", Cause::ChainInsteadOfBoard, "chain"),
        ("from,to,probability\n1,2,0.5\n1,3,0.5", Cause::ChainInsteadOfBoard, "chain"),
        ("snakes <- c(27, 19, 24)\nsnake_ends <- c(4, 7, 16)", Cause::WrongKindOfFile, "program"),
        (
            "import random\nsnakes = {95: 7}\ndef move(at):\n    return at",
            Cause::WrongKindOfFile,
            "program",
        ),
        ("ladders = [((1, 7), (3, 9)), ((2, 6), (5, 8))]", Cause::Ambiguous, "coordinates"),
        ("Ladder from (1, 7) to (3, 9)", Cause::Ambiguous, "coordinates"),
        (r#"{"ladders": [[1, 7, 3, 9], [2, 6, 5, 8]]}"#, Cause::Ambiguous, "coordinates"),
        (
            r#"{"snakes": [{"head": {"row": 9, "col": 5}, "tail": {"row": 0, "col": 6}}]}"#,
            Cause::Ambiguous,
            "coordinates",
        ),
        ("row1,col1,row2,col2\n1,7,3,9", Cause::Ambiguous, "coordinates"),
        ("7 9 11\nL 3 22\nS 95 4", Cause::Ambiguous, "more numbers"),
    ] {
        let error = read("a.txt", text).expect_err(text);
        assert!(error.cause() == cause && error.message().contains(word), "{text}: {error}");
        assert_eq!(error.suggestions(), [], "{text}");
    }
}

#[test]
fn tabs_are_counted_with_the_empty_ones() {
    let book = xlsx(&[("Blank", ""), ("Old", "3,99"), ("New", "4,98")]);
    let run = run_on(&[("a.xlsx", &book)], "check a.xlsx --sheet 2 --format csv");
    assert_eq!(jumps_in(&run), [(3, 99)]);
}

#[test]
fn a_formula_saved_as_zero_is_refused_only_if_it_was_never_computed() {
    let book = xlsx(&[("S", "99,0")]);
    let saved =
        with_part(&book, "xl/worksheets/sheet1.xml", |xml| xml.replace("<v>0", "<f>3-3</f><v>0"));
    assert_eq!(read("a.xlsx", &saved).unwrap().jumps(), [(99, 0)]);
    let written = with_part(&saved, "xl/workbook.xml", |xml| {
        xml.replace("</sheets>", r#"</sheets><calcPr fullCalcOnLoad="1"/>"#)
    });
    assert!(read("a.xlsx", written).unwrap_err().message().contains("formula in cell B1"));
}
