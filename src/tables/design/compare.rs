//! Several games side by side.

use serde_json::Value;

use crate::design::{ComparedGame, Comparison};
use crate::formats::table::{Cell, Table};
use crate::note::Note;
use crate::tables::rules::rules_of;
use crate::text::printable;

const COLUMNS: [&str; 6] =
    ["board", "mean_rounds", "sd_rounds", "median_rounds", "p90_rounds", "first_player_wins"];

impl Comparison {
    /// `board,mean_rounds,sd_rounds,median_rounds,p90_rounds,first_player_wins`, and
    /// `mean_minutes` if any board has a pace.
    pub fn table(&self) -> Table<'static> {
        let timed = self.games.iter().any(|game| game.mean_minutes.is_some());
        let columns = COLUMNS.into_iter().chain(timed.then_some("mean_minutes"));
        let mut table = Table::new(columns, self.games.iter().map(row).collect());
        let bounds = self.games.iter().map(|game| game.length.moments.error_bound);
        table.error_bound = bounds.reduce(f64::max);
        let mut headings = Vec::new();
        for ComparedGame { board, length, .. } in &self.games {
            let solved = length.moments.notes.iter().cloned().map(Note::from);
            let notes = board.notes.iter().cloned().chain(solved);
            table
                .notes
                .extend(notes.map(|note| {
                    Note::new(note.kind(), format!("{}: {}", board.name, note.text()))
                }));
            let rules = rules_of(board);
            headings.push(printable(&rules.heading()));
            table.subject.settings.insert(board.name.clone(), Value::Object(rules.settings));
        }
        table.remarks.push(headings.join("\n"));
        table
    }
}

fn row(game: &ComparedGame) -> Vec<Cell> {
    vec![
        game.board.name.as_str().into(),
        game.length.moments.mean_rounds.into(),
        game.length.moments.sd_rounds.into(),
        Cell::Count(game.length.median_rounds),
        Cell::Count(game.length.p90_rounds),
        Cell::Probability(game.first_player_wins),
        game.mean_minutes.map(Cell::Minutes).into(),
    ]
}
