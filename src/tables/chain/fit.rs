//! A row for each observed move.

use serde_json::json;

use crate::analysis::Fit;
use crate::formats::chain::FIT_COLUMNS;
use crate::formats::table::{Cell, Subject, Table};
use crate::text::counted;

impl Fit {
    /// The columns `from,to,count,probability,low,high`, with Wilson's 95% interval in the last
    /// two. Saved, it is a chain file.
    pub fn table(&self) -> Table<'_> {
        let (states, moves) = (self.states(), self.moves());
        let mut table = Table::on_demand(FIT_COLUMNS, moves.len(), move |row| {
            let (seen, (low, high)) = (moves[row], moves[row].interval());
            vec![
                states[seen.from].as_str().into(),
                states[seen.to].as_str().into(),
                Cell::Count(seen.count as f64),
                match self.is_exact {
                    true => Cell::fraction(&seen.exact_probability()),
                    false => Cell::Probability(seen.probability()),
                },
                Cell::Probability(low),
                Cell::Probability(high),
            ]
        });
        table.remarks.push("Low and high are Wilson's 95% interval for each probability.".into());
        let total: u64 = moves.iter().map(|seen| seen.count).sum();
        let sizes = [("state", states.len() as u64), ("move", total), ("sequence", self.sequences)];
        let settings = [
            ("name", json!(self.name)),
            ("states", json!(states.len())),
            ("moves", json!(total)),
            ("sequences", json!(self.sequences)),
        ];
        let phrases = sizes.map(|(noun, count)| counted(count as usize, noun));
        table.headed(Subject::new(&self.name, phrases, settings), &self.notes)
    }
}
