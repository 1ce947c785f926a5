//! The list of built-in boards.

use crate::board::Board;
use crate::formats::table::Table;

/// A row for each board.
pub(crate) fn table(boards: &[Board]) -> Table<'static> {
    let row = |board: &Board| {
        vec![
            board.name().into(),
            board.goal.into(),
            board.jumps.len().into(),
            board.actions.draw.map_or(board.dice[0].to_string(), |_| "cards".into()).into(),
            board.finish.to_string().into(),
            board.description.clone().into(),
        ]
    };
    let columns = ["name", "goal", "jumps", "dice", "finish", "description"];
    Table::new(columns, boards.iter().map(row).collect())
}
