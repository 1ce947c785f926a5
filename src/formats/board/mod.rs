//! Boards from built-in names and files.
//!
//! Two readers, [`list`] for rows and [`document`] for trees, fill a [`Draft`]. That becomes a
//! [`BoardSpec`], whose `build` is the one validator.

mod aliases;
pub(crate) mod builtin;
mod distance;
mod document;
mod draft;
mod header;
mod line;
mod link;
mod list;
mod options;
mod outline;
mod players;
mod record;
pub(crate) mod save;
mod sections;
mod size;
mod squares;
mod vocabulary;

use std::path::Path;

use super::grid::Table;
use super::limits::MAX_BOARD_BYTES;
use super::source::{Content, Sheet, Source, choose_sheet};
use super::tree::{self, Syntax};
use crate::board::{Board, BoardSpec};
use crate::error::{Error, Result};
use crate::origin::Origin;
use crate::text::quoted;
use draft::Draft;
use vocabulary::{Kind, words_of};

pub use options::BoardReadOptions;
use options::BoardReadOptions as ReadOptions;

/// The board in one file.
pub(crate) fn read(path: &Path) -> Result<Board> {
    let reading = ReadOptions::default();
    let mut draft = read_file(path, false, &reading)?;
    draft.size.settle_goal(&mut draft.board, &draft.origin)?;
    draft.board.build()
}

/// The board in `sources`, with `options` on top.
pub(crate) fn read_with(
    sources: &[&Path],
    reading: &ReadOptions,
    options: BoardSpec,
) -> Result<Board> {
    reading.check()?;
    let is_plain = options.goal.is_some() || !options.jumps.is_empty();
    let default = Path::new(if is_plain { "empty" } else { "classic" });
    let (first, later) = sources.split_first().unwrap_or((&default, &[]));
    let names_bind = Kind::both_in(sources.iter().filter_map(|path| named_kind(path)));
    let mut draft = read_source(first, names_bind, reading)?;
    if sources.is_empty() && is_plain {
        (draft.board.name, draft.board.description) = (Some("custom".into()), None);
    }
    for path in later {
        let mut later = read_source(path, names_bind, reading)?;
        let names =
            [&draft.board.name, &later.board.name].map(|name| name.as_deref().unwrap_or_default());
        later.board.name = Some(names.join(" + "));
        draft.merge(later);
    }
    if options.goal.is_some() {
        draft.board.goal.clone_from(&options.goal);
    }
    draft.size.settle_goal(&mut draft.board, &draft.origin)?;
    draft.board.overridden_by(options).build()
}

/// A built-in name means that board, whatever files there are. `./classic` is a file.
fn read_source<'a>(path: &Path, name_binds: bool, reading: &'a ReadOptions) -> Result<Draft<'a>> {
    let name = path.to_string_lossy();
    if let Some(text) = builtin::text(&name) {
        let mut draft = Draft::new(&Origin::file(&name), reading);
        document::read(&Syntax::Toml.parse(text, &draft.origin)?, true, &mut draft)?;
        if path.is_file() {
            draft.note(&format!("this is the built-in board; write ./{name} for the file"));
        }
        return Ok(draft);
    }
    if name != "-" && !name.contains(['.', '/', '\\']) && !path.exists() {
        let error =
            Error::input(format!("there is no such file or built-in board: {}", quoted(&name)));
        return Err(error.fix(builtin::hint(&name)));
    }
    read_file(path, name_binds, reading)
}

fn named_kind(path: &Path) -> Option<Kind> {
    Kind::among(&words_of(&path.file_name()?.to_string_lossy()))
}

fn read_file<'a>(path: &Path, name_binds: bool, reading: &'a ReadOptions) -> Result<Draft<'a>> {
    let source = Source::read(path, MAX_BOARD_BYTES)?;
    let mut draft = Draft::new(&source.origin, reading);
    (draft.named_kind, draft.name_binds) = (named_kind(path), name_binds);
    match &source.content {
        Content::Workbook(sheets) => read_workbook(sheets, &mut draft)?,
        Content::Text(text) => read_text(text, &source.extension, &mut draft)?,
    }
    if !draft.understood {
        return Err(draft.no_board());
    }
    draft.board.name.get_or_insert(source.stem);
    Ok(draft)
}

fn read_text(text: &str, extension: &str, draft: &mut Draft) -> Result<()> {
    let origin = draft.origin.clone();
    match tree::parse(text, extension, &origin)? {
        Some((syntax, root)) => {
            let may_be_ours = syntax == Syntax::Toml && matches!(extension, "toml" | "");
            document::read(&root, may_be_ours, draft)?;
        }
        None => list::read(&Table::of_text(text, &origin), None, draft)?,
    }
    draft.close()
}

/// Sheets of ladders, of chutes and of settings add up. Several whole boards need a choice.
fn read_workbook(sheets: &[Sheet], book: &mut Draft) -> Result<()> {
    let mut notes = Vec::new();
    let chosen = choose_sheet(sheets, book.options.sheet.as_deref(), &mut notes);
    book.board.notes.extend(notes.into_iter().map(Into::into));
    let sheets = chosen.map_err(|error| error.at(&book.origin))?;
    let kind_of = |sheet: &Sheet| Kind::among(&words_of(&sheet.name));
    let names_bind = Kind::both_in(sheets.iter().filter_map(|sheet| kind_of(sheet)));
    let mut drafts = Vec::new();
    for sheet in &sheets {
        let mut draft = Draft::new(&sheet.origin, book.options);
        draft.named_kind = kind_of(sheet).or(book.named_kind);
        draft.name_binds = if kind_of(sheet).is_some() { names_bind } else { book.name_binds };
        list::read(&Table::of_sheet(sheet), None, &mut draft).map_err(|error| {
            match sheets.len() {
                1 => error,
                _ => Error::input(format!("{error}, or choose another sheet with --sheet NAME")),
            }
        })?;
        draft.close()?;
        drafts.push((sheet, draft));
    }
    let boards: Vec<&Sheet> = drafts
        .iter()
        .filter(|(_, draft)| !draft.board.jumps.is_empty())
        .map(|(sheet, _)| **sheet)
        .collect();
    if boards.len() > 1
        && !(boards.len() == 2 && Kind::both_in(boards.iter().filter_map(|sheet| kind_of(sheet))))
    {
        return Err(document::several_boards(boards.iter().map(|sheet| sheet.name.as_str()))
            .at(&book.origin));
    }
    drafts.into_iter().for_each(|(_, draft)| book.merge(draft));
    Ok(())
}
