//! A board as it was understood.

use crate::board::Board;
use crate::formats::board::save;
use crate::formats::table::{Cell, Table};
use crate::text::listed;

/// The rules and the columns `from,to,kind`, with the `warnings` as notes.
pub(crate) fn as_understood(board: &Board, warnings: Vec<String>) -> Table<'_> {
    jump_rows(board, &["from", "to", "kind"], warnings)
}

/// The columns `from,to`, which as CSV are a board file again.
pub(crate) fn jumps(board: &Board, warnings: Vec<String>) -> Table<'_> {
    jump_rows(board, &["from", "to"], warnings).noting(save::csv_warning(board).as_slice())
}

fn jump_rows<'a>(board: &'a Board, columns: &[&str], warnings: Vec<String>) -> Table<'a> {
    let row = |index: usize| {
        let (from, to) = board.jumps[index];
        vec![Cell::from(from), to.into(), if to > from { "ladder" } else { "chute" }.into()]
    };
    let mut table = Table::on_demand(columns, board.jumps.len(), row).noting(&warnings);
    if board.seats.iter().any(|seat| seat.name.is_some()) {
        let names = (0..board.players()).map(|seat| board.player_name(seat));
        table.remarks.push(format!("The players are {}.", listed(names)));
    }
    if warnings.is_empty() {
        table.remarks.push("Every square and every jump can be reached.".into());
    }
    table.about(board)
}
