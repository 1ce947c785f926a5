//! A board as it was understood.

use crate::analysis::reachability::Reach;
use crate::board::Board;
use crate::formats::table::{Cell, Table};
use crate::text::listed;

/// The rules and every jump, with the warnings as notes. CSV gets only `from,to`, which is a board
/// file again.
pub(crate) fn as_understood(board: &Board, is_csv: bool) -> Table<'_> {
    let columns = &["from", "to", "kind"][..if is_csv { 2 } else { 3 }];
    let row = |index: usize| {
        let (from, to) = board.jumps[index];
        let kind = if to > from { "ladder" } else { "chute" };
        [Cell::from(from), to.into(), kind.into()][..columns.len()].to_vec()
    };
    let mut table = Table::on_demand(columns, board.jumps.len(), row);
    table = table.noting(&Reach::of(board).warnings());
    if board.seats.iter().any(|seat| seat.name.is_some()) {
        let names = (0..board.players()).map(|seat| board.player_name(seat));
        table.remarks.push(format!("The players are {}.", listed(names)));
    }
    if table.notes.is_empty() {
        table.remarks.push("Every square and every jump can be reached.".into());
    }
    table.notes.extend(board.csv_warning().filter(|_| is_csv).map(Into::into));
    table.about(board)
}
