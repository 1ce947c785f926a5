//! The choices on offer in a position.

use crate::analysis::{Advice, Decision, RatedChoice};
use crate::board::Board;
use crate::formats::table::{Cell, Table};

impl Advice {
    /// The columns `from,to,win_probability`, or before the roll `dice,win_probability`. For a
    /// player who is alone, the last is `turns_left`.
    pub fn table(&self, board: &Board) -> Table<'_> {
        let row = |index: usize| {
            let RatedChoice { decision, win_probability, turns_left } = &self.choices[index];
            let worth = turns_left.map_or(Cell::Probability(*win_probability), Cell::from);
            match decision {
                Decision::Dice(dice) => vec![dice.clone().into(), worth],
                Decision::Move { from, to } => vec![(*from).into(), (*to).into(), worth],
            }
        };
        let choice: &[&str] = if self.roll.is_some() { &["from", "to"] } else { &["dice"] };
        let worth = if board.players() == 1 { "turns_left" } else { "win_probability" };
        Table::on_demand([choice, &[worth]].concat(), self.choices.len(), row)
            .bounded(self.error_bound)
            .noting(&self.notes)
            .about(board)
    }
}
