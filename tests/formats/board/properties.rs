//! Seeded properties of the readers and the writer.

use chutes::{Board, Finish, Occupied, Penalty};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::read;
use crate::common::workbooks::{ods, xlsx};

/// Bits of every syntax, which reach far deeper into the readers than random bytes do.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n",
    ",",
    ",",
    ";",
    "\t",
    " ",
    "  ",
    "|",
    "\"",
    "'",
    ":",
    ": ",
    "=",
    "-",
    "- ",
    "->",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "#",
    "//",
    "/*",
    "&a ",
    "*a",
    ".",
    "é",
    "→",
    "\r",
    "0",
    "1",
    "2",
    "3",
    "10",
    "97",
    "100",
    "-1",
    "19999999",
    "4294967296",
    "1e+9",
    "from",
    "to",
    "top",
    "bottom",
    "snakes",
    "ladder",
    "L",
    "kind",
    "square",
    "offset",
    "next",
    "id",
    "size",
    "rows",
    "dice",
    "players",
    "skip",
    "x",
    "null",
    "sep=",
];

fn any_file_name() -> impl Strategy<Value = &'static str> {
    select(&["a.csv", "a.json", "a.yaml", "a.toml", "snakes"][..])
}

prop_compose! {
    fn any_board()(
        (start, goal) in (0..3u32, 20..200u32),
        name in any::<String>(),
        jumps in btree_map(3..20u32, 3..20u32, 0..8),
        dice in vec(select(&["d6", "2d6", "d4+d8", "1,2,-3", "1:0.25,2:1/3", "3:1"][..]), 3),
        at in vec(3..20u32, 3),
        (finish, occupied) in (select(&[Finish::Exact, Finish::Pass, Finish::Bounce][..]), select(&[Occupied::Share, Occupied::Bump][..])),
        (chained, enter, skip) in (any::<bool>(), vec(-3..7, 0..3), btree_map(3..20u32, 1..4u32, 0..3)),
        rolls in proptest::option::of(1..5u32),
    ) -> chutes::Result<Board> {
        let board = Board::builder().name(name.trim()).start(start).goal(goal).at(at).dice_by_seat(dice);
        let board = board.jumps(jumps.into_iter().filter(|(from, to)| from != to)).chained(chained);
        let board = board.finish(finish).occupied(occupied).enter(enter).skip(skip);
        rolls.into_iter().fold(board, |board, most| board.roll_again([6]).max_rolls(most, Penalty::Restart)).build()
    }
}

/// Everything in a board but its notes and the spec that it was built from, which knows its lines.
fn in_full(board: &Board) -> String {
    let text = format!("{:?}", board.edit().build().unwrap());
    text.split_once(", rules: ").unwrap().0.into()
}

/// Asserts that a file is read, or refused with its name and a fix.
fn assert_answered(name: &str, content: &[u8]) {
    if let Err(error) = read(name, content) {
        let message = error.to_string();
        assert!(message.contains(name) && message.contains("fix:"), "{message}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_bytes_make_a_reader_panic(name in any_file_name(), bytes in vec(any::<u8>(), 0..60)) {
        assert_answered(name, &bytes);
    }

    #[test]
    fn no_text_makes_a_reader_panic(name in any_file_name(), pieces in vec(select(PIECES), 1..30)) {
        assert_answered(name, pieces.concat().as_bytes());
    }

    #[test]
    fn no_damage_to_a_workbook_makes_a_reader_panic(is_ods: bool, at: usize, byte: u8) {
        let mut bytes = if is_ods { ods } else { xlsx }(&[("S", "5,99")]);
        let at = at % bytes.len();
        bytes[at] = byte;
        assert_answered("a.xlsx", &bytes);
    }

    #[test]
    fn a_saved_board_reads_back_the_same(board in any_board()) {
        // The only boards here that cannot be built have a ring of jumps.
        let Ok(board) = board else { return Ok(()) };
        prop_assume!(!board.name().is_empty());
        prop_assert_eq!(in_full(&read("a.toml", board.to_toml()).unwrap()), in_full(&board));
    }

    #[test]
    fn saved_jumps_read_back_the_same(jumps in btree_map(0..30u32, 0..30u32, 0..30)) {
        let jumps: Vec<(u32, u32)> = jumps.into_iter().filter(|(from, to)| from != to).collect();
        let rows: String = jumps.iter().map(|(from, to)| format!("{from},{to}\n")).collect();
        let board = read("a.csv", format!("goal,30\nchained,no\nfrom,to\n{rows}")).unwrap();
        prop_assert_eq!(board.jumps(), jumps);
    }
}
