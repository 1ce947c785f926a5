//! Fair starting squares.

use crate::design::FairStart;
use crate::formats::number::rounded;
use crate::formats::table::Table;
use crate::note::Note;
use crate::text::squares_listed;

impl FairStart {
    /// The table of the odds from the chosen squares, with the gap before and after.
    pub fn table(&self) -> Table<'static> {
        let mut table = self.odds.table(&self.board).noting(&self.notes);
        let squares: Vec<String> = self.squares.iter().map(u32::to_string).collect();
        let advice = Note::from("these odds hold once each player starts on the chosen square");
        table.notes.push(advice.suggest("at", squares.join(",")));
        let (before, after) = self.gap;
        let mut lines = vec![format!(
            "The gap between the best and the worst odds goes from {} to {} percentage points.",
            rounded(100.0 * before, 4),
            rounded(100.0 * after, 4)
        )];
        lines.extend(self.exhaustive.then(|| {
            format!("No other choice among {} has a smaller gap.", squares_listed(&self.candidates))
        }));
        lines.extend(self.change_of_length());
        table.remarks.push(lines.join("\n"));
        table.detail("gap_before", before);
        table.detail("gap_after", after);
        table.details.insert("exhaustive".into(), self.exhaustive.into());
        table
    }

    /// Head starts shorten the game too.
    fn change_of_length(&self) -> Option<String> {
        let ((before, after), places, unit) = match self.mean_minutes {
            Some(minutes) => (minutes, 1, "minutes"),
            None => (self.mean_rounds, 2, "rounds"),
        };
        let shown = |mean: f64| mean.is_finite().then(|| rounded(mean, places));
        let (before, after) = (shown(before)?, shown(after)?);
        (before != after).then(|| format!("The mean length goes from {before} to {after} {unit}."))
    }
}
