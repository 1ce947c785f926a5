//! Games that cannot end, and runs that would not.

use super::{assert_near, chutes, simulate};
use crate::common::{assert_close, oracle, run};

#[test]
fn stuck_tokens_are_counted() {
    let solo = oracle::solve("classic --dice 2d6 --players 1");
    let mean: f64 = (1..).zip(&solo.curve).map(|(round, ends)| f64::from(round) * ends).sum();
    // An extra roll, though never earned, makes the other engine play.
    for board in ["classic --dice 2d6", "classic --dice 2d6 --roll-again 13"] {
        let table = simulate(&format!("{board} --players 1 --games 100000"));
        assert_near(&table, "never_ends", solo.unfinished, board);
        assert_near(&table, "mean_rounds_if_finished", mean / solo.finish_probability(), board);
        assert_eq!(table.text("mean_rounds", "simulated"), "inf");
        assert_eq!(table.text("mean_rounds", "std_error"), "");
    }
    let run = run("simulate classic --dice 2d6 --games 100000 --format csv");
    run.said(&["proved unable to end", "99"]);
    assert_near(&run.csv(), "never_ends", solo.unfinished.powi(2), "two players");
    assert_close(run.csv().number("never_ends", "exact"), solo.unfinished.powi(2), 1e-10);
}

#[test]
fn the_goose_deadlocks_as_published() {
    // Groote, Wiedijk and Zantema, 2016, give 23%.
    let table = simulate("goose --players 2 --games 100000");
    let expected = oracle::solve("goose --players 2");
    assert_eq!((100.0 * expected.unfinished).round(), 23.0);
    assert_near(&table, "never_ends", expected.unfinished, "goose");
    assert_near(&table, "win_1", expected.wins[0], "goose");
}

#[test]
fn closed_sets_of_every_kind_are_proved() {
    let wall = format!("--jumps {}", chutes(50..=55, 0));
    for board in [
        &format!("{wall} --players 4"),
        &format!("{wall} --players 9 --occupied bump"),
        &format!("{wall} --occupied swap --dice d6 --dice d4"),
        "--goal 9 --dice 1:1 --hold 4 --players 1",
        // Player 1 is stuck on 3 and blocks it; player 2 goes round and round behind it.
        "--goal 6 --at 3,0 --dice 0:1 --dice 1,-1 --occupied block",
        // Every turn is cancelled.
        "--goal 9 --dice d2 --roll-again 1,2 --max-rolls 3 --penalty cancel",
        // Player 1's turn has no end, so player 2 never moves.
        "--goal 9 --dice 2,-2 --dice d6 --roll-again 2,-2",
    ] {
        let table = simulate(&format!("{board} --games 300"));
        assert_eq!(table.text("never_ends", "simulated"), "1", "{board}");
        assert_eq!(table.text("longest_rounds", "simulated"), "", "{board}");
    }
}

#[test]
fn a_token_that_can_be_rescued_is_not_given_up() {
    for board in [
        // Square 2 is a dead end for steps of 0 and 3, but a bump or a swap leads off it.
        "--goal 3 --at 2,1 --dice 0,3 --dice 0:999,1:1,-1:1 --occupied bump --jumps 0:1",
        "--goal 3 --at 2,0 --dice 0,3 --dice 0:999,2:1 --occupied swap",
        "--goal 3 --at 2 --dice 0:99,3:1 --roll-again 0 --max-rolls 100 --penalty restart",
        "--goal 3 --at 2,0 --dice 1:1 --dice 0:999,2:1 --hold 2",
    ] {
        let table = simulate(&format!("{board} --games 300"));
        assert!(table.rows.iter().all(|row| row[0] != "never_ends"), "{board}");
    }
}

#[test]
fn a_run_of_years_is_refused_with_the_exact_answer() {
    let stiff = chutes((1..=96).filter(|square| square % 6 != 0), 0);
    // The solo mean is 731231688012679/216.
    run(&format!("simulate --jumps {stiff} --finish pass --players 1")).refused(&[
        "too long",
        "the exact answer",
        "3.3853318889e12",
    ]);
    run("simulate classic --players 4 --games 1e19").refused(&["years", "--games", "19.266975"]);
}

#[test]
fn a_long_game_is_never_silently_cut_off() {
    let stiff = chutes((1..=96).filter(|square| square % 6 != 0), 0);
    run(&format!("simulate --jumps {stiff} --finish pass --games 1 --exact never"))
        .refused(&["too long", "250,000,000"]);
}
