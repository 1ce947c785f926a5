//! The design tools as a program calls them.

use chutes::design::{self, PlayTime, Swept, TuneOptions};
use chutes::{Board, Cause};

use super::{classic, gap};
use crate::common::{assert_close, oracle};

#[test]
fn results_are_data() {
    let board = classic().players(2).build().unwrap();
    let expected = oracle::solve("classic --players 2");
    let effects = design::jump_effects_of(&board, &[28]).unwrap();
    assert_close(effects.mean_rounds, expected.mean_rounds(), 1e-11);
    assert_eq!(effects.jumps.iter().filter(|jump| jump.rounds.is_some()).count(), 1);
    let sweep = design::sweep(&board, Swept::Players, 2..=3).unwrap();
    assert_close(sweep.at(2).unwrap().mean_turns, expected.mean_turns(), 1e-11);
    assert_eq!((&sweep.fewest_rounds[..], &sweep.fewest_turns[..]), (&[3][..], &[2][..]));
    let fair = design::fair(&board, 6).unwrap();
    let seated = oracle::solve(&format!("classic --at {},{}", fair.squares[0], fair.squares[1]));
    assert_close(fair.gap.1, gap(&seated.wins), 1e-8);
    for chart in [effects.chart().unwrap(), sweep.chart()] {
        assert!(chart.svg().unwrap().contains("classic: "));
    }
}

#[test]
fn impossible_arguments_are_errors() {
    let board = Board::builder().build().unwrap();
    let (high, low) = (5, 2);
    assert!(design::sweep(&board, Swept::Spinner, high..=low).is_err());
    assert!(design::compare(&[]).is_err());
    let mut options = TuneOptions::default();
    for rounds in [f64::NAN, f64::INFINITY, 0.0, -1.0] {
        let error = design::tune(&board, PlayTime::Rounds(rounds), &options).unwrap_err();
        assert_eq!((error.cause(), error.setting()), (Cause::InvalidValue, Some("mean-rounds")));
    }
    options.budget = f64::NAN;
    let error = design::tune(&board, PlayTime::Rounds(20.0), &options).unwrap_err();
    assert_eq!(error.setting(), Some("budget"));
}
