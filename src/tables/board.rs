//! A shim.

pub(crate) fn odds(board: &crate::Board, odds: &crate::Odds) -> crate::Table<'static> {
    odds.table(board)
}
