//! What each event does.

use crate::design::EventEffects;
use crate::formats::table::Table;

impl EventEffects {
    /// `square,action,expected_uses,effect_rounds`.
    pub fn table(&self) -> Table<'_> {
        let row = |index: usize| {
            let event = &self.events[index];
            vec![
                event.square.into(),
                event.action.as_str().into(),
                event.uses.into(),
                event.rounds.into(),
            ]
        };
        let columns = ["square", "action", "expected_uses", "effect_rounds"];
        let mut table = Table::on_demand(columns, self.events.len(), row)
            .qualified(self.error_bound, &self.notes)
            .about(&self.board);
        let is_empty = self.events.is_empty();
        table.notes.extend(
            is_empty.then(|| "this board has no events and no squares that cost turns".into()),
        );
        table.detail("mean_rounds", self.mean_rounds);
        table
    }
}
