//! Small games with choices, against the slow oracle.

use proptest::collection::btree_map;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::oracle::Game;
use crate::common::random_boards::option_of;
use crate::common::{assert_close, board_of, seeded};

/// Asserts the first player's mean alone, and their odds.
#[track_caller]
fn assert_matches(options: &str, strategies: [&str; 2]) -> Option<()> {
    let lone = format!("{options} --players 1 --choose {}", strategies[0]);
    let pair = format!("{options} --players 2 --choose {}", strategies.join(","));
    let (turns, wins) = (Game::of(&lone).lone_turns()?, Game::of(&pair).first_wins()?);
    assert_close(board_of(&lone).unwrap().moments().unwrap().mean_rounds, turns, 1e-9);
    assert_close(board_of(&pair).unwrap().odds().unwrap().win[0], wins, 1e-9);
    Some(())
}

/// One kind of choice, with jumps, events and a rule for tokens that meet.
fn game() -> impl Strategy<Value = String> {
    let choice = select(vec![
        "--tokens 2 --dice d3",
        "--dice-choice d4 --dice-choice d2",
        "--paths 2:3+5,4:6 --dice d3",
    ]);
    let event = select(vec!["roll again", "miss 1", "back 1 and end turn", "forward 2", "draw d"]);
    let events = btree_map(1..7, event, 0..3).prop_map(|events| {
        events
            .iter()
            .map(|(square, event)| format!(" --events '{square}:{event}'"))
            .collect::<String>()
    });
    let jump = option::of((1..7, 0..8))
        .prop_map(|jump| option_of("jumps", jump.map(|(a, b)| format!("{a}:{b}"))));
    let meeting = select(vec![
        "share",
        "bump",
        "swap",
        "block",
        "bump --shared 2..5 --safe 4",
        "swap --shared 1..6 --seat-offset 2",
    ]);
    (choice, events, jump, meeting, select(vec!["exact", "pass"])).prop_map(|(choice, events, jump, meeting, finish)| {
        format!("--goal 8 {choice} --decks 'd:go to 1=1,nothing=2'{events}{jump} --occupied {meeting} --finish {finish}")
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_games_match_the_oracle(
        options in game(),
        strategies in proptest::array::uniform2(select(vec!["best", "fastest", "random"])),
    ) {
        let odds = board_of(&format!("{options} --choose random")).and_then(|board| board.odds());
        prop_assume!(odds.is_ok_and(|odds| !odds.may_never_end));
        prop_assume!(assert_matches(&options, strategies).is_some(), "too slow for the oracle");
    }
}

#[test]
fn ur_and_ludo_match_the_oracle() {
    assert_matches("ur --tokens 1", ["best", "best"]).unwrap();
    assert_matches("ur --tokens 2", ["best", "random"]).unwrap();
    assert_matches("ludo --tokens 1 --seat-offset 20", ["fastest", "fastest"]).unwrap();
}
