//! What a report says of events and cards.

use crate::board::Board;
use crate::report::page::contents::Section;
use crate::tables::check;

pub(super) const FULL_DECK: &str = "Exact answers draw every card from the full deck. A real deck is \
    dealt until it runs out, which can change the figures; a simulation can deal it that way.";

/// The events, cards, tags and paths as they were understood, if the board has any.
pub(super) fn rule_tables(board: &Board) -> Option<Section> {
    let parts = check::parts(board);
    let title = match (board.actions.events.is_empty(), board.actions.decks.is_empty()) {
        (false, false) => "Events and cards",
        (false, true) => "Events",
        (true, false) => "Cards",
        (true, true) => "The track",
    };
    let section = (!parts.is_empty()).then(|| Section::new(title))?;
    Some(
        parts
            .into_iter()
            .fold(section, |all, (name, caption, table)| all.table(name, caption, table)),
    )
}
