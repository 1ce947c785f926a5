//! Tables of events, actions in other people's words, and the rules that only our own files have.

use super::{read, run_on};
use chutes::{Board, Cause};
use serde_json::{Value, json};

fn setting(board: &Board, key: &str) -> Value {
    serde_json::to_value(board.spec()).unwrap()[key].clone()
}

#[test]
fn a_table_of_events_plays_as_the_same_board_in_toml() {
    let toml = r#"goal = 30
        events = { 4 = "forward 3", 7 = "back 2 and miss 1", 9 = "draw luck", 12 = "roll again", 15 = "wait for 1 or 6" }
        decks.luck = { "next red" = 2, nothing = 1 }
        tags.red = [11, 20]"#;
    let table = "My game\ngoal,30\ndecks,luck:next red=2,nothing=1\nSquare,Action,Text\n\
        4,forward 3,\n7,back 2 and miss 1,\"Oh, your hat\"\n9,draw luck,\n10,,A tree\n\
        12,Roll again!,\n15,wait for 1 or 6,\ntags,red:11,20\n";
    let [ours, typed] = [read("a.toml", toml).unwrap(), read("a.csv", table).unwrap()];
    let [expected, mean] = [&ours, &typed].map(|board| board.length().unwrap().moments.mean_rounds);
    assert!((mean - expected).abs() < 1e-12, "{mean} is not {expected}");
    assert_eq!(typed.jumps(), [(4, 7)]);
    assert_eq!(setting(&typed, "text"), json!({"7": "Oh, your hat", "10": "A tree"}));
}

#[test]
fn a_move_is_an_event_where_a_jump_would_differ() {
    let board = read("a.csv", "goal,30\npaths,10:15\nsquare,action\n16,back 2").unwrap();
    assert_eq!((board.jumps(), setting(&board, "events")), (&[][..], json!({"16": "back 2"})));
    let board = read("a.csv", "goal,30\nsquare,action\n28,forward 5\n17,back 10").unwrap();
    assert_eq!(board.jumps(), [(17, 7)]);
    assert_eq!(setting(&board, "events"), json!({"28": "forward 5"}));
}

#[test]
fn a_bad_row_of_events_is_named() {
    for (row, part) in [
        ("7,foward 2", "`forward`"),
        ("7,draw luck", "luck"),
        (",miss 1", "square"),
        ("#REF!,back 2", "square"),
    ] {
        let error = read("a.csv", format!("goal,30\nsquare,action\n{row}")).unwrap_err();
        assert!(error.line() == Some(3) && format!("{error:?}").contains(part), "{error:?}");
    }
}

#[test]
fn plain_words_are_read_as_their_action() {
    let tiles =
        |tile| format!(r#"{{"goal": 30, "tiles": [{{"id": 3, "to": 22}}, {{"id": 9, {tile}}}]}}"#);
    let line = |line| format!("goal: 30\n3 -> 22\n{line}");
    for (text, action) in [
        (line("Square 9: go back to start"), "go to start"),
        (line("On 9 you miss a turn"), "miss 1"),
        (line("9, lose two turns"), "miss 2"),
        (line("Roll again on square 9"), "roll again"),
        (line("9 go back 3 spaces and skip your next turn"), "go back 3 spaces and miss 1"),
        ("goal,30\nfrom,to\n3,22\n9,extra turn".into(), "roll again"),
        ("goal,30\nsquare,type,to\n3,ladder,22\n9,miss a turn,".into(), "miss 1"),
        (r#"{"goal": 30, "jumps": {"3": 22, "9": "roll again"}}"#.into(), "roll again"),
        (tiles(r#""action": {"type": "BackToStart"}"#), "go to start"),
        (tiles(r#""skipTurn": true"#), "miss 1"),
    ] {
        let board = read("a.txt", &text).expect(&text);
        assert_eq!(
            (board.jumps(), setting(&board, "events")),
            (&[(3, 22)][..], json!({"9": action}))
        );
    }
}

#[test]
fn a_number_that_may_be_a_throw_is_no_square() {
    for rule in ["On a 6 roll again", "Miss a turn on 1", "9 do not miss a turn"] {
        let error = read("a.txt", format!("goal: 30\n3 -> 22\n{rule}")).expect_err(rule);
        assert_eq!(error.cause(), Cause::NotUnderstood, "{error}");
    }
}

#[test]
fn another_program_may_use_our_newer_keys_for_its_own_ends() {
    for member in [r#""events": {"7": "miss a turn"}"#, r#""paths": [[7, 12]]"#, r#""safe": [8]"#] {
        let board = read("a.json", format!(r#"{{"size": 30, "snakes": {{"17": 4}}, {member}}}"#));
        let board = board.expect(member);
        assert_eq!((board.jumps(), setting(&board, "events")), (&[(17, 4)][..], json!({})));
        assert!(board.notes()[0].contains("not used"), "{member}");
    }
}

#[test]
fn the_json_of_check_reads_back_with_every_rule() {
    let past_the_goal = "--goal 20 --track-end 26 --starts 0,1,2 --enter 6 --enter-on 4";
    for board in [
        "picnic",
        "candy-land",
        "monopoly",
        "ur",
        "ludo",
        "--goal 9 --paths 2:3+6 --choose random",
        past_the_goal,
    ] {
        let saved = run_on(&[], &format!("check {board} --format json"));
        let again = run_on(&[("a.json", saved.output().as_bytes())], "check a.json --format json");
        let [saved, again] =
            [saved, again].map(|run| serde_json::from_str::<Value>(run.output()).unwrap());
        for member in ["rules", "rows", "events", "cards", "tags", "paths"] {
            assert_eq!(saved[member], again[member], "{board}");
        }
    }
}

#[test]
fn check_shows_actions_as_understood_and_finds_those_out_of_reach() {
    let toml = "goal = 12\ntrack-end = 14\ndice = \"2:1\"\n[events]\n2 = \"Draw Luck\"\n5 = \"miss a turn\"\n\
        [decks.luck]\n\"go forward 2 squares\" = 3\nnothing = 1";
    let run = run_on(&[("a.toml", toml.as_bytes())], "check a.toml --format json");
    let shown: Value = serde_json::from_str(run.output()).unwrap();
    assert_eq!(shown["events"][0], json!({"square": 2, "action": "draw luck"}));
    let card = json!({"deck": "luck", "card": "forward 2", "count": 3, "probability": 0.75});
    assert_eq!(shown["cards"][0], card);
    let notes = shown["notes"].to_string();
    assert!(notes.contains("9, 11, 13 and 14") && notes.contains("`miss 1` on 5"), "{notes}");
}

#[test]
fn check_follows_every_way_at_a_fork() {
    let run = run_on(&[], "check --goal 12 --dice 1:1 --paths 2:3+8,4:10");
    run.said(&["no token can reach squares 5 to 7"]);
}

#[test]
fn spaces_after_commas_change_nothing() {
    let table = "goal, 40\nsquare, action, text\n4, miss 1, A long way round\n7, roll again, Go on";
    let board = read("a.csv", table).unwrap();
    assert_eq!(setting(&board, "events"), json!({"4": "miss 1", "7": "roll again"}));
    assert_eq!(setting(&board, "text")["4"], "A long way round");
}
