//! `winning_chance`, against the examples and limits of TopCoder's SRM 258.

use chutes::{ErrorKind, winning_chance};

#[track_caller]
fn assert_chances(starts: &[i32], ends: &[i32], players: &[i32], expected: &[f64]) {
    let chances = winning_chance(starts, ends, players).unwrap();
    assert_eq!(chances.len(), expected.len());
    for (chance, expected) in chances.iter().zip(expected) {
        assert!((chance - expected).abs() < 1e-12, "{chance} is not {expected}");
    }
}

#[test]
fn the_published_examples_match() {
    assert_chances(&[], &[], &[0, 0], &[0.6063557826968836, 0.3936442173031164]);
    assert_chances(
        &[7, 23, 42, 58, 87],
        &[35, 91, 11, 31, 22],
        &[0, 0, 0, 0],
        &[0.2850398049975441, 0.2591808222220256, 0.23726366951493458, 0.21851570326549555],
    );
    assert_chances(&[], &[], &[0, 30], &[0.013280440302841312, 0.9867195596971587]);
    assert_chances(
        &[79, 70, 50, 27, 3, 8, 35, 20, 97, 94, 92, 86, 53, 63, 61, 46, 48, 15],
        &[98, 90, 66, 83, 13, 30, 43, 41, 77, 74, 72, 23, 52, 59, 18, 25, 10, 5],
        &[21, 32, 56, 41],
        &[0.17890364754713348, 0.13868643400691752, 0.5037066355391879, 0.17870328290676118],
    );
}

#[test]
fn the_edges_of_the_limits_are_allowed() {
    // From 96 only a double one falls short, and from 98 nothing does.
    assert_chances(&[1], &[98], &[96, 98, 0], &[35.0 / 36.0, 1.0 / 36.0, 0.0]);
    // Twenty chutes to 0 make a very long game, in which going first hardly counts.
    let starts: Vec<i32> = (60..=98).step_by(2).collect();
    let chances = winning_chance(&starts, &[0; 20], &[0, 0]).unwrap();
    assert!((chances[0] + chances[1] - 1.0).abs() < 1e-12);
    assert!((0.5..0.501).contains(&chances[0]), "{chances:?}");
}

#[test]
fn each_broken_limit_is_named() {
    let refused = |starts: &[i32], ends: &[i32], players: &[i32], words: &str| {
        let error = winning_chance(starts, ends, players).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(words), "{error}");
    };
    let many: Vec<i32> = (1..=41).step_by(2).collect();
    refused(&[5], &[], &[0, 0], "same length, not 1 and 0");
    refused(&many, &[0; 21], &[0, 0], "at most 20 jumps, not 21");
    refused(&[], &[], &[0], "2 to 4 players, not 1");
    refused(&[], &[], &[0; 5], "2 to 4 players, not 5");
    refused(&[0], &[5], &[1, 1], "start_ladder[0] is 0, but must be from 1 to 98");
    refused(&[99], &[5], &[0, 0], "start_ladder[0] is 99");
    refused(&[5], &[99], &[0, 0], "end_ladder[0] is 99, but must be from 0 to 98");
    refused(&[], &[], &[0, -1], "players[1] is -1");
    refused(&[], &[], &[99, 0], "players[0] is 99");
    refused(&[5, 9, 5], &[1, 2, 3], &[0, 0], "distinct");
    refused(&[6, 9, 5], &[1, 2, 3], &[0, 0], "adjacent");
    refused(&[5, 9], &[9, 2], &[0, 0], "end_ladder[0] is 9, but must not be on the start");
    refused(&[5], &[1], &[0, 5], "players[1] is 5, but must not be on the start");
}
