//! The answers about a board, as tables.

use crate::analysis;
use crate::analysis::{ExactMoments, Length, Moments, Odds, Squares};
use crate::board::Board;
use crate::formats::number;
use crate::formats::table::{Cell, Table};
use crate::fraction::Fraction;
use crate::note::{Note, NoteKind};
use crate::race::{LEFT_AFTER_ROUNDS, Rounds};
use crate::text::counted;

/// The rows of a table of rounds, unless the user says otherwise.
pub(crate) const DEFAULT_MAX_ROUNDS: usize = 10_000;

/// `player,name,position,win_probability`.
pub(crate) fn odds(board: &Board, odds: &Odds) -> Table<'static> {
    seats(odds, |seat| [board.player_name(seat).into(), board.seats[seat].square.into()])
        .about(board)
}

/// As [`odds`], for any race. `describe` gives a seat's name and position.
pub(crate) fn seats(odds: &Odds, describe: impl Fn(usize) -> [Cell; 2]) -> Table<'static> {
    let row = |(seat, &win): (usize, &f64)| {
        let [name, position] = describe(seat);
        vec![(seat + 1).into(), name, position, Cell::Probability(win)]
    };
    let nobody = odds
        .may_never_end
        .then(|| vec!["none".into(), Cell::Missing, Cell::Missing, Cell::Probability(odds.nobody)]);
    let rows = odds.win.iter().enumerate().map(row).chain(nobody).collect();
    Table::new(["player", "name", "position", "win_probability"], rows)
        .qualified(odds.error_bound, &odds.notes)
}

/// `statistic,value`: the means alone.
pub(crate) fn moments(board: &Board, moments: &Moments) -> Table<'static> {
    statistics(board, moments, Vec::new())
}

/// `statistic,value`.
pub(crate) fn length(board: &Board, length: &Length) -> Table<'static> {
    let count = |rounds: Option<f64>| rounds.map_or(Cell::Missing, Cell::Count);
    let mut rows = vec![
        ("shortest_rounds", count(length.shortest_rounds)),
        ("mode_rounds", count(length.mode_rounds)),
        ("median_rounds", Cell::Count(length.median_rounds)),
        ("p90_rounds", Cell::Count(length.p90_rounds)),
        ("p99_rounds", Cell::Count(length.p99_rounds)),
    ];
    for (name, rounds) in [
        ("median_minutes", length.median_rounds),
        ("p90_minutes", length.p90_rounds),
        ("p99_minutes", length.p99_rounds),
    ] {
        rows.extend(minutes(board, rounds * board.players() as f64).map(|minutes| (name, minutes)));
    }
    let mut table = statistics(board, &length.moments, rows);
    table.notes.extend(length.mode_is_tied.then(|| TIED_MODE.into()));
    table
}

pub(crate) const TIED_MODE: &str =
    "the mode is one of several that are equally likely to 13 digits";

fn statistics(board: &Board, moments: &Moments, more: Vec<(&str, Cell)>) -> Table<'static> {
    let means = [
        Cell::Probability(moments.finish_probability),
        moments.mean_rounds.into(),
        moments.sd_rounds.into(),
        moments.mean_rounds_if_finished.into(),
        moments.mean_turns.into(),
        moments.mean_rolls.into(),
    ];
    let pace = minutes(board, moments.mean_turns).map(|minutes| ("mean_minutes", minutes));
    let rows = MEANS
        .into_iter()
        .zip(means)
        .chain(pace)
        .chain(more)
        .chain([("error_bound", Cell::Bound(moments.error_bound))]);
    Table::statistics(rows).qualified(moments.error_bound, &moments.notes).about(board)
}

const MEANS: [&str; 6] = [
    "finish_probability",
    "mean_rounds",
    "sd_rounds",
    "mean_rounds_if_finished",
    "mean_turns",
    "mean_rolls",
];

fn minutes(board: &Board, turns: f64) -> Option<Cell> {
    board.seconds_per_turn.map(|seconds| Cell::Minutes(turns * (seconds / 60.0)))
}

/// As [`moments`], in fractions. The standard deviation is seldom one, so the variance is added.
pub(crate) fn exact_moments(board: &Board, exact: &ExactMoments) -> Table<'static> {
    let or_infinity =
        |value: &Option<Fraction>| value.as_ref().map_or(f64::INFINITY.into(), Cell::fraction);
    let means = [
        Cell::fraction(&exact.finish_probability),
        or_infinity(&exact.mean_rounds),
        exact.sd_rounds.into(),
        exact.mean_rounds_if_finished.as_ref().map(Cell::fraction).into(),
        or_infinity(&exact.mean_rounds),
        or_infinity(&exact.mean_rolls),
    ];
    let more =
        [("variance_rounds", or_infinity(&exact.variance)), ("error_bound", Cell::Bound(0.0))];
    Table::statistics(MEANS.into_iter().zip(means).chain(more))
        .qualified(0.0, &exact.notes)
        .about(board)
}

/// `round,probability,cumulative`, where `unit` names the first column.
pub(crate) fn curve<'a>(rounds: &'a Rounds, unit: &str) -> Table<'a> {
    let row = |index: usize| {
        let sample = rounds.game[index];
        vec![
            (index + 1).into(),
            Cell::Probability(sample.probability),
            Cell::Probability(sample.cumulative),
        ]
    };
    noting_the_rest(
        Table::on_demand([unit, "probability", "cumulative"], rounds.game.len(), row),
        rounds,
        unit,
    )
}

/// `player,round,finish_probability,cumulative,win_probability`, where `unit` names the second column.
pub(crate) fn player_curves<'a>(rounds: &'a Rounds, unit: &str) -> Table<'a> {
    let (count, players) = (rounds.players.len(), rounds.players.first().map_or(0, Vec::len));
    let row = move |index: usize| {
        let (seat, round) = (index / count, index % count);
        let figures = rounds.players[round][seat];
        let (now, by_now) = figures.alone.unzip();
        let [now, by_now] =
            [now, by_now].map(|value| value.map_or(Cell::Missing, Cell::Probability));
        vec![(seat + 1).into(), (round + 1).into(), now, by_now, Cell::Probability(figures.win)]
    };
    let columns = ["player", unit, "finish_probability", "cumulative", "win_probability"];
    noting_the_rest(Table::on_demand(columns, count * players, row), rounds, unit)
}

fn noting_the_rest<'a>(table: Table<'a>, rounds: &Rounds, unit: &str) -> Table<'a> {
    let mut table = table.qualified(rounds.error_bound, &rounds.notes);
    if rounds.left >= LEFT_AFTER_ROUNDS {
        let setting = if unit == "step" { "max-steps" } else { "max-rounds" };
        table.notes.push(
            Note::new(
                NoteKind::Incomplete,
                format!(
                    "the table stops after {}, with up to {} still to come",
                    counted(rounds.game.len(), unit),
                    number::percent(rounds.left.min(1.0), 2),
                ),
            )
            .suggest(setting, "N"),
        );
    }
    table
}

/// `square,expected_visits,solo_visit_probability,solo_turns_left`.
pub(crate) fn squares<'a>(board: &Board, squares: &'a Squares) -> Table<'a> {
    let row = |index: usize| {
        let square = squares.squares[index];
        let visited = square.solo_visit_probability.map_or(Cell::Missing, Cell::Probability);
        vec![
            square.square.into(),
            square.expected_visits.into(),
            visited,
            square.solo_turns_left.into(),
        ]
    };
    let columns = ["square", "expected_visits", "solo_visit_probability", "solo_turns_left"];
    Table::on_demand(columns, squares.squares.len(), row)
        .qualified(squares.error_bound, &squares.notes)
        .about(board)
}

/// `square,probability`, from a probability for each square.
pub(crate) fn squares_after<'a>(board: &'a Board, probabilities: &'a [f64]) -> Table<'a> {
    let row = |slot: usize| {
        vec![(board.start as usize + slot).into(), Cell::Probability(probabilities[slot])]
    };
    let table = Table::on_demand(["square", "probability"], probabilities.len(), row).about(board);
    table.noting(&analysis::lone_token_notes(board))
}
