//! Chains from files: matrices, edge lists, Matrix Market, and PRISM's and Storm's explicit files.
//!
//! Each reader fills a [`Draft`] with the numbers as written. [`sums`] then decides whether they
//! are a chain.

mod draft;
mod edges;
mod explicit;
mod market;
mod matrix;
mod matrix_extras;
mod matrix_names;
mod names;
mod nested;
mod options;
mod save;
mod sums;
mod typed;
mod weight;
pub(crate) mod write;

use std::path::Path;

use super::grid::Table;
use super::limits::MAX_CHAIN_BYTES;
use super::source::{Content, Sheet, Source, choose_sheet};
use super::tree;
use crate::error::{Error, Result};
use crate::markov::named::MarkovChain;
use crate::origin::Origin;
use crate::text::{listed, quoted};
use draft::{Draft, Points};

pub use options::{ChainLayout, ChainReadOptions};
pub(crate) use options::{ChainLayout as Layout, ChainReadOptions as ChainOptions};
pub(crate) use read::read;
pub use save::ChainFormat;
pub(crate) use save::{save, write_transitions};

mod read {
    pub(crate) fn read(
        path: &std::path::Path,
        options: &super::ChainOptions,
    ) -> crate::Result<crate::MarkovChain> {
        super::read_chain(path, options, &mut Vec::new())
    }
}

/// Reads a chain from a file, or from standard input if the path is `-`. `notes` gets the notes on
/// how it was read, which may explain an error here or later.
pub(crate) fn read_chain(
    path: &Path,
    options: &ChainOptions,
    notes: &mut Vec<String>,
) -> Result<MarkovChain> {
    let Source { origin, stem, extension, content } = Source::read(path, MAX_CHAIN_BYTES)?;
    let mut inputs = vec![path.to_path_buf()];
    let mut labels = Vec::new();
    let mut draft = match &content {
        Content::Workbook(sheets) => read_workbook(sheets, &origin, options)?,
        Content::Text(text) if extension == "mtx" || market::is_market(text) => {
            market::read(text, &origin, options)?
        }
        Content::Text(text) if extension == "tra" || explicit::is_explicit(text) => {
            let draft = explicit::read(text, &origin, options)?;
            let beside = path.with_extension("lab");
            if beside.is_file() && path != Path::new("-") {
                labels = explicit::read_labels(&beside, draft.states)?;
                inputs.push(beside);
            }
            draft
        }
        Content::Text(_) if extension == "lab" => {
            return Err(Error::input("this holds only the labels of a chain")
                .at(&origin)
                .fix("give the .tra file beside it"));
        }
        Content::Text(text) => read_text(text, &extension, &origin, options)?,
    };
    drop(content);
    let made = sums::make_chain(&mut draft);
    notes.clone_from(&draft.notes);
    let (chain, exact) = made?;
    Ok(MarkovChain {
        name: stem,
        description: None,
        chain,
        exact,
        labels,
        notes: draft.notes.into_iter().map(Into::into).collect(),
        inputs,
        names: draft.names,
    })
}

fn read_text<'a>(
    text: &str,
    extension: &str,
    origin: &Origin,
    options: &'a ChainOptions,
) -> Result<Draft<'a>> {
    if let Some(bare) = typed::without_brackets(text) {
        return read_table(&Table::of_words(&bare, origin), options);
    }
    if let Some(rows) = typed::arrows(text) {
        return read_table(&Table::of_rows(&rows, origin), options);
    }
    match tree::parse(text, extension, origin)? {
        Some((_, root)) => nested::read(&root, origin, options),
        None => read_table(&Table::of_text(text, origin), options),
    }
}

fn read_table<'a>(table: &Table, options: &'a ChainOptions) -> Result<Draft<'a>> {
    let mut draft = Draft::new(table.origin, options);
    if options.normalize && table.is_text() {
        draft.points = Points::Unseen;
    }
    match edges::find_columns(table, options)? {
        Some(columns) if !columns.may_be_a_matrix => edges::read(table, &columns, &mut draft)?,
        Some(columns) => {
            matrix::read(table, &mut draft)?;
            let mut other = Draft::new(table.origin, options);
            if edges::read(table, &columns, &mut other).is_ok()
                && sums::make_chain(&mut other).is_ok()
            {
                draft.note(
                    "read as a matrix; if each line is from, to and a weight, add --layout edges",
                );
            }
        }
        None => matrix::read(table, &mut draft)?,
    }
    Ok(draft)
}

/// The one sheet with numbers in it, or the chosen one.
fn read_workbook<'a>(
    sheets: &[Sheet],
    origin: &Origin,
    options: &'a ChainOptions,
) -> Result<Draft<'a>> {
    let mut notes = Vec::new();
    let sheets = choose_sheet(sheets, options.sheet.as_deref(), &mut notes)
        .map_err(|error| error.at(origin))?;
    let has_numbers = |sheet: &&Sheet| {
        let cells = sheet.rows.iter().flat_map(|(_, cells)| cells);
        sheets.len() == 1 || cells.filter(|cell| super::words::is_number(cell)).nth(1).is_some()
    };
    let (tables, others): (Vec<&Sheet>, Vec<&Sheet>) =
        sheets.iter().copied().partition(has_numbers);
    let [sheet] = tables[..] else {
        let names = listed(sheets.iter().map(|sheet| quoted(&sheet.name)));
        return Err(Error::input(format!("it is not clear which sheet holds the chain: {names}"))
            .at(origin)
            .fix("choose one with --sheet NAME"));
    };
    notes.extend(others.iter().map(|sheet| format!("{}: not used", sheet.origin)));
    let mut draft = read_table(&Table::of_sheet(sheet), options)?;
    draft.notes.splice(0..0, notes);
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Bits of every format, which reach far deeper into the readers than random bytes do.
    const PIECES: &str = "\n~\n~\n~,~,~,~;~ ~\"~[~]~{~}~:~#~é~0~0~1~1~2~0.5~0.5~1/2~50%~-1~1e-320~\
        99999999999~a~b~from~to~p~total~->~=~NaN~dtmc\n~%%MatrixMarket matrix array real symmetric\n";

    proptest! {
        #![proptest_config(Config {
            cases: 5_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn any_text_is_a_chain_or_an_error_with_a_fix(
            pieces in vec(select(PIECES.split('~').collect::<Vec<_>>()), 1..24),
            (normalize, exact, header) in any::<(bool, bool, Option<bool>)>(),
        ) {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, pieces.concat()).unwrap();
            let options = ChainOptions { normalize, exact, header, ..ChainOptions::default() };
            match read_chain(file.path(), &options, &mut Vec::new()) {
                Err(error) => prop_assert!(error.to_string().contains("fix:"), "{error}"),
                Ok(MarkovChain { chain, .. }) => for state in 0..chain.states() {
                    let sum: f64 = chain.row(state).map(|(_, chance)| chance).sum();
                    prop_assert!((sum - 1.0).abs() < 1e-14);
                    prop_assert!(chain.row(state).all(|(to, _)| to < chain.states()));
                },
            }
        }
    }
}
