//! Bingo as tables.

use serde_json::json;

use crate::formats::table::{Cell, Subject, Table};
use crate::games::bingo::{BALLS, FirstWin, Pattern};
use crate::note::{Note, NoteKind};
use crate::prose::{Prose, strong};
use crate::text::counted;

impl FirstWin {
    /// `statistic,value`: the mean, spread and quantiles of the number of calls.
    pub fn table(&self) -> Table<'static> {
        let mut table = Table::statistics([
            ("mean_calls", self.mean().into()),
            ("sd_calls", self.sd().into()),
            ("median_calls", self.quantile(0.5).into()),
            ("shortest_calls", self.shortest().into()),
            ("p90_calls", self.quantile(0.9).into()),
            ("p99_calls", self.quantile(0.99).into()),
        ]);
        table.subject = subject(self);
        table.remarks.push(finding(self).to_string());
        table
    }

    /// `call,probability,cumulative`, for calls 1 to 75.
    pub fn by_call_table(&self) -> Table<'static> {
        let row = |call: usize| {
            let chances = [self.probability(call), self.cumulative(call)].map(Cell::Probability);
            [call.into()].into_iter().chain(chances).collect()
        };
        let mut table =
            Table::new(["call", "probability", "cumulative"], (1..=BALLS).map(row).collect());
        table.subject = subject(self);
        let last = self.latest;
        let underflow = (self.shortest()..=last).find(|&call| self.probability(call) == 0.0);
        table.notes.extend(underflow.map(|call| {
            let text = format!(
                "a first bingo is possible up to call {last}, but from call {call} its probability \
                 is below 1e-300 and is written as 0"
            );
            Note::new(NoteKind::Incomplete, text)
        }));
        table
    }
}

pub(crate) fn subject(win: &FirstWin) -> Subject {
    let (name, phrase) = match win.pattern {
        Pattern::Line => ("line", "any row, column or diagonal wins"),
        Pattern::Corners => ("corners", "the four corners win"),
        Pattern::Blackout => ("blackout", "the whole card wins"),
    };
    let centre = if win.free_centre { "a free centre" } else { "no free centre" };
    Subject::new(
        "75-ball bingo",
        [cards(win), phrase.into(), centre.into()],
        [
            ("cards", json!(win.cards)),
            ("pattern", json!(name)),
            ("free-centre", json!(win.free_centre)),
        ],
    )
}

pub(crate) fn cards(win: &FirstWin) -> String {
    counted(win.cards as usize, "card")
}

pub(crate) fn finding(win: &FirstWin) -> Prose {
    Prose::from(format!("With {}, the first bingo takes ", cards(win)))
        + strong(format!("{:.1} calls", win.mean()))
        + format!(
            " on average. It has come by call {} in half of all games, and by call {} in nine of ten.",
            win.quantile(0.5),
            win.quantile(0.9)
        )
}
