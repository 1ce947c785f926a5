//! The design tools on boards with events, cards and tracks.

use chutes::Board;
use chutes::design::{
    PlayTime, Swept, TuneOptions, event_effects, event_effects_of, fair, jump_effects_of, sweep,
    tune,
};
use proptest::prelude::*;

use crate::common::oracle::{self, Game};
use crate::common::random_boards::game_with_events;
use crate::common::{assert_close, board_of, csv, run, run_with, seeded};

/// Holds the uses of every jump and event to the oracle's.
#[track_caller]
fn assert_uses(board: &Board, expected: &oracle::Totals) {
    let jumps = jump_effects_of(board, &[]).unwrap().jumps;
    let mut events = event_effects_of(board, &[]).unwrap().events;
    events.dedup_by_key(|event| event.square);
    let jumps = jumps.iter().map(|jump| (jump.uses, expected.jumps.get(&(jump.from as i32))));
    let events = events.iter().map(|event| (event, expected.events.get(&(event.square as i32))));
    // The oracle does not count the squares of `skip`.
    let events =
        events.filter(|(event, wanted)| wanted.is_some() || !event.action.starts_with("miss"));
    for (uses, wanted) in jumps.chain(events.map(|(event, wanted)| (event.uses, wanted))) {
        let wanted = wanted.copied().unwrap_or(0.0);
        assert!(
            uses.is_infinite() || (uses - wanted).abs() < 1e-9 * (1.0 + wanted),
            "{uses} is not {wanted}"
        );
        assert!(uses.is_finite() || expected.unfinished > 1e-12);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn uses_match_the_oracle(rules in game_with_events()) {
        // The oracle counts what comes before a card, even if the roll is then blocked.
        prop_assume!(!(rules.contains("block") && rules.contains("draw ")));
        let Some(board) = board_of(&rules).ok().filter(|board| board.odds().is_ok()) else {
            return Err(TestCaseError::reject("no valid game"));
        };
        let expected = Game::of(&rules).play(1_500);
        prop_assume!(expected.is_complete, "too slow for the oracle");
        assert_uses(&board, &expected);
    }
}

#[test]
fn a_roll_that_is_blocked_after_a_card_uses_nothing() {
    // The first card wins, or is blocked and leaves the event to be set off once in the next round.
    let rules = "--goal 9 --dice 1:1 --at 0,2 --occupied block --events '1:draw luck' \
        --decks 'luck:forward 1=1,go to 9=1'";
    let found = event_effects_of(&board_of(rules).unwrap(), &[]).unwrap();
    assert_close(found.events[0].uses, 1.0, 1e-12);
}

#[test]
fn an_effect_is_the_difference_from_the_game_without() {
    for tokens in ["share", "bump"] {
        let rules = |events: &str, skip: &str| {
            format!("--goal 12 --dice d3 --occupied {tokens} --events '{events}' {skip}")
        };
        let mean = |events, skip| oracle::solve(&rules(events, skip)).mean_rounds();
        let (both, skip) = ("4:back 2,7:roll again", "--skip 7:2");
        let found = event_effects(&board_of(&rules(both, skip)).unwrap()).unwrap().events;
        let without = [mean("7:roll again", skip), mean("4:back 2", skip), mean(both, "")];
        let actions: Vec<&str> = found.iter().map(|event| event.action.as_str()).collect();
        assert_eq!(actions, ["back 2", "roll again", "miss 2"]);
        for (event, without) in found.iter().zip(without) {
            assert!((event.rounds.unwrap() - (mean(both, skip) - without)).abs() < 1e-10);
        }
        assert_close(found[2].uses, found[1].uses, 1e-14);
    }
}

#[test]
fn an_event_that_the_board_needs_has_no_effect_but_a_note() {
    let rules = "--goal 9 --dice 1:1 --roll-again 1 --jumps 3:1 --events '2:end turn' --players 1";
    let found = event_effects(&board_of(rules).unwrap()).unwrap();
    assert_eq!(found.events[0].rounds, None);
    assert!(found.notes.iter().any(|note| note.text().contains("for ever without the event")));
}

#[test]
fn the_events_option_rates_alone_and_sets_with_a_value() {
    let table = csv("jumps picnic --events --only 21");
    assert_eq!(table.header, ["square", "action", "expected_uses", "effect_rounds"]);
    assert!(
        table.number("21", "effect_rounds") > 0.0 && table.text("6", "effect_rounds").is_empty()
    );
    assert_eq!(csv("jumps --events picnic --only 21").rows, table.rows);
    let set = ["jumps", "tiny", "--events", "1:roll again", "--format", "csv", "--events"];
    let first_column = |args: &[&str]| run_with(".".as_ref(), args, b"").csv().header.remove(0);
    assert_eq!([first_column(&set[..6]), first_column(&set)], ["from", "square"]);
}

#[test]
fn questions_about_an_end_are_refused_on_a_loop() {
    for command in [
        "jumps",
        "jumps --events",
        "sweep --players 2..3",
        "fair",
        "tune --mean-rounds 9",
        "compare classic",
    ] {
        run(&format!("{command} monopoly")).refused(&["loop", "chutes squares"]);
    }
    run("sweep candy-land --spinner 2..6").refused(&["moves by cards"]);
}

#[test]
fn a_jump_is_swept_past_the_goal() {
    let rules = "--goal 10 --track-end 14 --finish bounce --players 1";
    let found = sweep(&board_of(rules).unwrap(), Swept::JumpEnd(12), 0..=14).unwrap();
    let expected = oracle::solve(&format!("{rules} --jumps 12:13")).mean_rounds();
    assert_close(found.at(13).unwrap().mean_rounds, expected, 1e-11);
}

#[test]
fn compared_rules_may_hold_actions() {
    let rules = "events=7:back 2,9:roll again finish=pass";
    let args = ["compare", "empty", "--goal", "12", "--rules", rules, "--format", "csv"];
    let means = run_with(".".as_ref(), &args, b"").csv().column("mean_rounds");
    let expected = oracle::solve("--goal 12 --events '7:back 2,9:roll again' --finish pass");
    assert_close(means[1], expected.mean_rounds(), 1e-11);
}

#[test]
fn fair_begins_from_the_stated_starts() {
    let found = fair(&board_of("picnic --starts 5,0,0,0").unwrap(), 2).unwrap();
    let wins = |at: String| oracle::solve(&format!("picnic --at {at}")).wins;
    assert_close(found.gap.0, super::gap(&wins("5,0".into())), 1e-9);
    let chosen = wins(format!("{},{}", found.squares[0], found.squares[1]));
    assert_close(found.gap.1, super::gap(&chosen), 1e-8);
}

#[test]
fn tuning_leaves_events_and_their_targets_alone() {
    let board = board_of("picnic --players 1").unwrap();
    let mut options = TuneOptions::default();
    (options.count, options.tolerance, options.budget) = (Some(5), Some(0.01), 0.05);
    let tuned = tune(&board, PlayTime::Rounds(20.0), &options).unwrap();
    let jumps: Vec<String> =
        tuned.board.jumps().iter().map(|(from, to)| format!("{from}:{to}")).collect();
    let rules = format!("picnic --players 1 --without 3,37 --jumps {}", jumps.join(","));
    assert!((super::mean_rounds(board_of(&rules).unwrap().edit()) - 20.0).abs() <= 0.01);
    let events = [6, 9, 14, 21, 26, 31, 34];
    for (from, to) in tuned.board.jumps() {
        assert!(!events.contains(from) && !events.contains(to) && *from != 19);
    }
}

#[test]
fn a_mean_that_only_events_allow_is_not_called_unreachable() {
    let board =
        board_of("--goal 60 --finish pass --events '1:go to 58,2:go to 58' --dice d2 --players 1");
    let mut options = TuneOptions::default();
    (options.count, options.length, options.tolerance) = (Some(1), 1..=2, Some(0.6));
    assert!(tune(&board.unwrap(), PlayTime::Rounds(2.5), &options).unwrap().target_met);
}
