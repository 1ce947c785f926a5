//! Several games side by side.

use serde_json::Value;

use crate::design::compare::Compared;
use crate::formats::table::{Cell, Table};
use crate::report::board::curves::{Curve, first_passage};
use crate::report::chart::Chart;
use crate::tables::rules::rules_of;
use crate::text::printable;

/// A row for each game. `mean_minutes` is there if any game has a pace.
pub(crate) fn table(games: &[Compared]) -> Table<'static> {
    let timed = games.iter().any(|game| game.board.seconds_per_turn.is_some());
    let row = |Compared { board, length, first_player_wins }: &Compared| {
        let moments = &length.moments;
        let mut row = vec![
            board.name.as_str().into(),
            moments.mean_rounds.into(),
            moments.sd_rounds.into(),
            Cell::Count(length.median_rounds),
            Cell::Count(length.p90_rounds),
            Cell::Probability(*first_player_wins),
        ];
        let minutes = board.seconds_per_turn.map(|seconds| moments.mean_turns * seconds / 60.0);
        row.extend(timed.then(|| minutes.into()));
        row
    };
    let columns =
        ["board", "mean_rounds", "sd_rounds", "median_rounds", "p90_rounds", "first_player_wins"];
    let columns = columns.into_iter().chain(timed.then_some("mean_minutes"));
    let mut table = Table::new(columns, games.iter().map(row).collect());
    let bounds = games.iter().map(|game| game.length.moments.error_bound);
    table.error_bound = bounds.reduce(f64::max);
    let mut headings = Vec::new();
    for Compared { board, length, .. } in games {
        let notes = board.notes().iter().chain(&length.moments.notes);
        table.notes.extend(notes.map(|note| format!("{}: {note}", board.name).into()));
        let rules = rules_of(board);
        headings.push(printable(&rules.heading()));
        table.subject.settings.insert(board.name.clone(), Value::Object(rules.settings));
    }
    table.remarks.push(headings.join("\n"));
    table
}

/// Every game's first-passage curve.
pub(crate) fn chart(games: &[Compared]) -> Chart {
    let curves: Vec<Curve> = (games.iter())
        .map(|game| Curve { name: game.board.name.clone(), samples: &game.length.samples })
        .collect();
    first_passage(&curves, &[], "the game", "round")
}
