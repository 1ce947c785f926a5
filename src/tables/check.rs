//! A board as it was understood.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use crate::board::Board;
use crate::formats::board::save;
use crate::formats::table::{Cell, Table, json};
use crate::text::listed;

/// The rules and the columns `from,to,kind`, then the [`parts`], with the `warnings` as notes.
pub(crate) fn as_understood(board: &Board, warnings: Vec<String>) -> Table<'_> {
    let mut table = jump_rows(board, &["from", "to", "kind"], warnings);
    for (name, caption, part) in parts(board) {
        let record = |row: Vec<Cell>| -> Value {
            let members = part.columns.iter().cloned().zip(row.iter().map(json::value));
            Map::from_iter(members).into()
        };
        table.details.insert(name.into(), part.rows().map(record).collect());
        table.parts.push((caption.into(), part));
    }
    table.parts_replace_rows = board.jumps.is_empty() && !table.parts.is_empty();
    table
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
        let all = match board.actions.events.is_empty() {
            true => "Every square and every jump",
            false => "Every square, every jump and every event",
        };
        table.remarks.push(format!("{all} can be reached."));
    }
    table.about(board)
}

/// The events, cards, tags and paths that the board has, each with a name and a caption.
pub(crate) fn parts(board: &Board) -> Vec<(&'static str, &'static str, Table<'static>)> {
    let parts = [
        ("events", "Events", events(board)),
        ("cards", "Cards", cards(board)),
        ("tags", "Tags", tags(board)),
        ("paths", "Paths", paths(board)),
    ];
    parts.into_iter().filter(|(_, _, table)| table.rows().len() > 0).collect()
}

/// Every square with an event or with text.
fn events(board: &Board) -> Table<'static> {
    let events = &board.actions.events;
    let squares: BTreeSet<u32> = events.keys().chain(board.text.keys()).copied().collect();
    let cell = |text: Option<&String>| text.cloned().unwrap_or_default().into();
    let row = |square: u32| {
        let action = events.get(&square).map(|event| &event.words);
        vec![square.into(), cell(action), cell(board.text.get(&square))]
    };
    let columns = if board.text.is_empty() { 2 } else { 3 };
    Table::new(&["square", "action", "text"][..columns], squares.into_iter().map(row).collect())
}

fn cards(board: &Board) -> Table<'static> {
    let rows = board.actions.decks.iter().flat_map(|deck| {
        deck.cards.iter().zip(&deck.throws).map(|((card, count), draw)| {
            let chance = Cell::Probability(draw.probability);
            vec![deck.name.clone().into(), card.words.clone().into(), (*count).into(), chance]
        })
    });
    Table::new(["deck", "card", "count", "probability"], rows.collect())
}

fn tags(board: &Board) -> Table<'static> {
    let rows = board.actions.tags.iter().map(|tag| {
        let squares: Vec<String> = tag.squares.iter().map(u32::to_string).collect();
        vec![tag.name.clone().into(), squares.join(", ").into()]
    });
    Table::new(["tag", "squares"], rows.collect())
}

fn paths(board: &Board) -> Table<'static> {
    let rows = board.track.listed_edges().map(|(from, to)| vec![from.into(), to.into()]);
    Table::new(["square", "leads_to"], rows.collect())
}
