//! What a report says of events and cards.

use super::words::{amount, left_out};
use crate::board::Board;
use crate::design::EventEffects;
use crate::error::Result;
use crate::prose::{Prose, sentence, strong};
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

/// The event that changes the mean length most, if any is known to change it.
pub(super) fn strongest_event(effects: &EventEffects) -> Option<Prose> {
    let rated = effects.events.iter().filter_map(|event| Some((event, event.rounds?)));
    let telling =
        rated.filter(|(event, rounds)| rounds.is_finite() && rounds.abs() > event.error_bound);
    let (event, rounds) = telling.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    let is_sure = effects.events.iter().all(|event| event.rounds.is_some_and(f64::is_finite));
    let way = if rounds > 0.0 { "lengthens" } else { "shortens" };
    let point =
        strong(format!("The event that matters most is “{}” on {}", event.action, event.square));
    is_sure.then(|| {
        point + format!(". It {way} the game by {} on average.", amount(rounds.abs(), "round"))
    })
}

/// Adds what each event does to the length.
pub(super) fn with_effects(section: Section, effects: &Result<EventEffects>) -> Section {
    let effects = match effects {
        Ok(effects) => effects,
        Err(why) => return section.text(left_out("The effect of each event is", why.message())),
    };
    let how_to_read = "Each event is taken away in turn. A bar to the left of 0 is an event that \
                       shortens the game, and one to the right lengthens it.";
    let section = effects
        .chart()
        .into_iter()
        .fold(section, |all, chart| all.chart("event-effects", chart, how_to_read));
    let section = section.table("event-effects", "Event by event", effects.table());
    effects.notes.iter().fold(section, |section, note| section.text(sentence(note.text())))
}
