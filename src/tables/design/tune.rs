//! A tuned board.

use crate::design::{JumpChange, PlayTime, Tuned};
use crate::formats::number::{count, rounded};
use crate::formats::table::{Cell, Table};
use crate::note::{Note, NoteKind};
use crate::text::{counted, grouped};

impl Tuned {
    /// The jumps as `from,to`, with the length of their game and a note if the target was missed.
    pub fn table(&self) -> Table<'static> {
        let Self { board, length, search, .. } = self;
        let rows = board.jumps.iter().map(|&(from, to)| vec![from.into(), to.into()]).collect();
        let mut table =
            Table::new(["from", "to"], rows).bounded(length.moments.error_bound).about(board);
        let mut lines = vec![self.achieved()];
        lines.extend((!search.began_empty).then(|| changes(&self.changes)));
        lines.push(format!(
            "Seed {}: {} boards screened, with {:.0}% of a budget of {}.",
            search.options.seed,
            grouped(search.boards_screened),
            (100.0 * search.share_of_budget).ceil().min(100.0),
            search.options.budget
        ));
        table.remarks.push(lines.join("\n"));
        table.notes.extend((!self.target_met).then(|| self.missed()));
        table.details.insert("target_met".into(), self.target_met.into());
        table.detail("mean_rounds", length.moments.mean_rounds);
        table.detail("mean_minutes", self.mean_minutes);
        table.detail("p90_rounds", Cell::Count(length.p90_rounds));
        table.detail("jumps_changed", self.changes.len());
        table
    }

    fn achieved(&self) -> String {
        let aside = |minutes: Option<f64>| {
            minutes.map_or(String::new(), |minutes| format!(" ({} minutes)", rounded(minutes, 1)))
        };
        format!(
            "{} Solved afresh, the game lasts {} rounds on average{}, and 90% of games end by round {}{}.",
            if self.target_met { "On target." } else { "Target missed." },
            rounded(self.length.moments.mean_rounds, self.places()),
            aside(self.mean_minutes),
            count(self.length.p90_rounds),
            aside(self.p90_minutes)
        )
    }

    fn missed(&self) -> Note {
        let search = &self.search;
        let unit = if matches!(search.wanted, PlayTime::Minutes(_)) { "minutes" } else { "rounds" };
        let note = |advice: &str| {
            let text = format!(
                "the target was missed by {} {unit} when the budget of {} ran out, and this is the \
                 nearest board found; {advice}",
                rounded(search.miss, self.places()),
                search.options.budget
            );
            Note::new(NoteKind::Incomplete, text).suggest("count", "N")
        };
        match (search.out_of_reach, search.options.max_p90) {
            (Some((least, most)), _) => note(&format!(
                "it may be unreachable: the boards that were solved within these limits take from \
                 {} to {} {unit}; allow more or longer jumps",
                rounded(least, 2),
                rounded(most, 2)
            )),
            (None, Some(_)) => {
                note("raise the cap on the 90th percentile, or allow more jumps or work")
                    .suggest("budget", "UNITS")
            }
            (None, None) => note("allow more jumps, work or error, or search again")
                .suggest("budget", "UNITS")
                .suggest("tolerance", "AMOUNT")
                .suggest("seed", search.options.seed.wrapping_add(1)),
        }
    }

    /// Enough decimals to show a difference as small as the tolerance.
    fn places(&self) -> usize {
        (1.0 - self.search.tolerance.log10()).ceil().clamp(4.0, 10.0) as usize
    }
}

fn changes(changes: &[JumpChange]) -> String {
    let shown = |(from, to): (u32, u32)| format!("{from}:{to}");
    let change = |change: &JumpChange| match *change {
        JumpChange::Moved(old, new) => format!("{} became {}", shown(old), shown(new)),
        JumpChange::Removed(jump) => format!("{} was removed", shown(jump)),
        JumpChange::Added(jump) => format!("{} was added", shown(jump)),
    };
    let list: Vec<String> = changes.iter().map(change).collect();
    match list.len() {
        0 => "No jump changed.".into(),
        count => format!("{} changed: {}.", counted(count, "jump"), list.join(", ")),
    }
}
