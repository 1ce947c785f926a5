//! Boards in tables and typed lists.

mod events;
mod header;
mod line;
mod names;
mod numbers;
mod outline;
mod rest;
mod rows;
mod sections;

use super::draft::BoardDraft;
use super::jumps;
use super::vocabulary::Kind;
use crate::error::Result;
use crate::formats::grid::Grid;
pub(super) use events::has_events;
use outline::Outline;

/// Each takes the lines that it explains out of the outline, and the last accounts for the rest.
const RECOGNISERS: &[fn(&mut Outline, &mut BoardDraft) -> Result<()>] = &[
    numbers::entry_for_each_square,
    numbers::coordinates,
    names::squares_by_name,
    names::players,
    numbers::line_of_sizes,
    numbers::triples,
    numbers::first_pair,
    names::named_jumps,
    numbers::counts,
    sections::other_sections,
    sections::unknown_header,
    sections::headings,
    rest::remaining_lines,
];

/// Reads a table into the draft. `kind` is that of the key above it, if it is part of a tree.
pub(super) fn read(table: &Grid, kind: Option<Kind>, draft: &mut BoardDraft) -> Result<()> {
    let mut outline = Outline { kind, ..rows::outline(table, draft)? };
    RECOGNISERS.iter().try_for_each(|recognise| recognise(&mut outline, draft))?;
    let Outline { mut links, dropped, .. } = outline;
    let mut is_kept = vec![true; links.len()];
    dropped.into_iter().for_each(|range| is_kept[range].fill(false));
    let mut is_kept = is_kept.into_iter();
    links.retain(|_| is_kept.next() == Some(true));
    links.iter_mut().for_each(|link| link.kind = link.kind.or(kind));
    jumps::add(links, draft)
}
