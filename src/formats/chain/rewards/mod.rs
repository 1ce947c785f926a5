//! Rewards from a table, from columns beside a chain, or from the files of PRISM and Storm.

mod amount;
mod explicit;
mod layout;
mod table;

use std::path::Path;

use super::vocabulary::is_reward;
use crate::analysis::chain::rewards::Rewards;
use crate::error::Result;
use crate::formats::grid::Grid;
use crate::formats::limits::MAX_CHAIN_BYTES;
use crate::formats::source::{Content, Sheet, Source, choose_sheet, only_sheet};
use crate::markov::named::MarkovChain;
use crate::note::{Note, NoteKind};
use crate::text::{listed, quoted};

/// Adds the rewards in a file, whose states are those of `chain`.
pub(crate) fn read(path: &Path, chain: &MarkovChain, rewards: &mut Rewards) -> Result<()> {
    let Source { origin, extension, content, .. } = Source::read(path, MAX_CHAIN_BYTES)?;
    let is_own = chain.inputs.iter().any(|own| same_file::is_same_file(own, path).unwrap_or(false));
    let read = match &content {
        Content::Text(text) if explicit::is_explicit(text, &extension) => {
            explicit::read(Grid::of_words(text, &origin), chain, rewards)
        }
        Content::Text(text) => table::read(Grid::of_text(text, &origin), chain, is_own, rewards),
        Content::Workbook(sheets) => {
            sheets_of_rewards(sheets, &mut rewards.notes).and_then(|sheets| {
                sheets.into_iter().try_for_each(|sheet| {
                    table::read(Grid::of_sheet(sheet), chain, is_own, rewards)
                })
            })
        }
    };
    read.map_err(|error| error.at(&origin))
}

/// The sheets with a name such as `Costs`, or else the only one.
fn sheets_of_rewards<'a>(sheets: &'a [Sheet], notes: &mut Vec<Note>) -> Result<Vec<&'a Sheet>> {
    let mut hidden = Vec::new();
    let shown = choose_sheet(sheets, None, &mut hidden)?;
    notes.extend(hidden.into_iter().map(Note::from));
    let (named, others): (Vec<&Sheet>, Vec<_>) =
        shown.into_iter().partition(|sheet| is_reward(&sheet.name));
    if named.is_empty() {
        let only = only_sheet(sheets, None, &mut Vec::new());
        return Ok(vec![
            only.map_err(|error| error.fix("call the sheet of the rewards `Rewards`"))?,
        ]);
    }
    if !others.is_empty() {
        let names = listed(others.iter().map(|sheet| quoted(&sheet.name)));
        notes.push(Note::new(
            NoteKind::Unused,
            format!("no rewards were read from the sheet {names}"),
        ));
    }
    Ok(named)
}
