//! Observed sequences and logs, counted into a [`Fit`].

mod columns;
mod log;
mod options;
mod sequences;
mod tally;
mod time;

use std::io::BufRead;
use std::path::Path;

use crate::analysis::Fit;
use crate::error::{Cause, Error, Result};
use crate::formats::grid::{Grid, GridStream, SEPARATORS, SPACES};
use crate::formats::limits::MAX_CHAIN_BYTES;
use crate::formats::source::{Content, Opened, Source, only_sheet, unreadable};
use crate::note::Note;
use crate::progress::Task;
use columns::{LogColumns, sample};
use log::Log;
pub use options::FitOptions;
use tally::Tally;

/// Reads a file, or standard input if the path is `-`. A large log is read a block at a time.
pub(crate) fn read(path: &Path, options: &FitOptions) -> Result<Fit> {
    check(options)?;
    let is_log = options.state.is_some();
    let opened = match is_log {
        true => Source::open(path, MAX_CHAIN_BYTES)?,
        false => Opened::Whole(Source::read(path, MAX_CHAIN_BYTES)?),
    };
    let (stem, tally) = match opened {
        Opened::Whole(source) => (source.stem.clone(), read_whole(&source, options)?),
        Opened::Stream { origin, stem, text } => {
            let mut tally = Tally::new(&origin, options);
            read_stream(text, &mut tally).map_err(|error| error.at(&origin))?;
            (stem, tally)
        }
    };
    let mut fit = tally.finish(is_log)?;
    fit.name = stem;
    Ok(fit)
}

fn check(options: &FitOptions) -> Result<()> {
    if options.state.is_none() && options.time.is_some() {
        return Err(Error::input(
            "times order the rows of a log, and no column of states is named",
        )
        .fix("name it")
        .suggest("state", "COLUMN"));
    }
    if options.state.is_some() && (options.sequence.is_some() || options.weight.is_some()) {
        return Err(Error::new(Cause::Conflict, "a log has no column of sequences or of weights")
            .fix("name either the column of states, or those"));
    }
    Ok(())
}

/// The columns that were named, in the order that their reader expects.
fn named(options: &FitOptions) -> [Option<&str>; 3] {
    match options.state {
        Some(_) => [&options.id, &options.state, &options.time].map(Option::as_deref),
        None => [&options.id, &options.sequence, &options.weight].map(Option::as_deref),
    }
}

fn read_whole<'a>(source: &Source, options: &'a FitOptions) -> Result<Tally<'a>> {
    let (mut tally, names) = (Tally::new(&source.origin, options), named(options));
    let grid = match &source.content {
        Content::Text(text) => {
            let grid = |separator| Grid::of_records(text, separator, 0, &source.origin);
            grid(separator(grid, &names))
        }
        Content::Workbook(sheets) => {
            let mut notes = Vec::new();
            let sheet = only_sheet(sheets, options.sheet.as_deref(), &mut notes);
            tally.notes.extend(notes.into_iter().map(Note::from));
            Grid::of_sheet(sheet.map_err(|error| error.at(&source.origin))?)
        }
    };
    tally.origin = grid.origin.clone();
    if names == [None; 3] {
        sequences::read_plain(grid, &mut tally)?;
    } else if options.state.is_none() {
        let columns = LogColumns::find(grid, &names, &mut tally)?;
        sequences::read_columns(grid, &columns, &mut tally)?;
    } else {
        let mut log = Log::new(LogColumns::find(grid, &names, &mut tally)?);
        log.add(grid, &mut tally)?;
        log.finish(&mut tally);
    }
    Ok(tally)
}

fn read_stream(text: impl BufRead, tally: &mut Tally) -> Result<()> {
    let (origin, names) = (tally.origin.clone(), named(tally.options));
    let (mut stream, task) = (GridStream::new(text), Task::new("reading blocks of the log", None));
    let advance = |stream: &mut GridStream<_>| {
        task.advance(1);
        let has_more = stream.advance_records().map_err(|error| unreadable(&error))?;
        let Some(line) = stream.binary_line() else { return Ok(has_more) };
        Err(Error::new(Cause::WrongKindOfFile, "this is not a line of a table")
            .at(&origin.at_line(line))
            .fix("check that the file is text, and is not damaged"))
    };
    advance(&mut stream)?;
    let separator = separator(|separator| stream.records(separator, &origin), &names);
    let mut log = Log::new(LogColumns::find(stream.records(separator, &origin), &names, tally)?);
    loop {
        log.add(stream.records(separator, &origin), tally)?;
        if !advance(&mut stream)? {
            log.finish(tally);
            return Ok(());
        }
    }
}

/// The separator that brings out the named columns and splits the most rows. States may hold
/// spaces, so those divide cells only where nothing else does and there are no arrows.
fn separator<'a>(grid: impl Fn(u8) -> Grid<'a>, names: &[Option<&str>]) -> u8 {
    let merit = |&separator: &u8| {
        let rows = sample(grid(separator)).unwrap_or_default();
        let split = rows.iter().filter(|row| row.cells.len() > 1).count();
        // A title may have a comma, and a lone column may have a space.
        let splits_most = 2 * split > rows.len() || split > 1;
        let score = match separator {
            SPACES if rows.iter().any(|row| sequences::has_arrow(&row.text())) => 0,
            SPACES if names.iter().flatten().count() == 1 && split < rows.len() => 0,
            SPACES => 2 * usize::from(splits_most),
            _ => 3 * split * usize::from(splits_most) + usize::from(split > 0),
        };
        (LogColumns::fit(grid(separator), names), score)
    };
    SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(SPACES)
}
