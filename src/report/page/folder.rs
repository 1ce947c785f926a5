//! The files of a report, and which files in its folder are its own.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Block, Page, html};
use crate::error::{Cause, Error, Result};
use crate::formats::files::{Contents, SaveOptions, create_folder};
use crate::formats::table::Format;
use crate::origin::Origin;
use crate::report::chart::Chart;

/// A file's name and contents.
pub(super) type Named = (String, Vec<u8>);

const INDEX: &str = "index.html";

/// How `page.html` begins its list of the report's files.
const FILE_LIST: &str = "<meta name=\"chutes-files\" content=\"";

pub(super) fn write(page: &Page, folder: &Path, options: &SaveOptions) -> Result<()> {
    let mut files = attachments(page, options)?;
    files.push((INDEX.into(), html::render(page, &files)?.into_bytes()));
    let own = earlier_files(folder);
    for (name, contents) in files.iter().filter(|(name, _)| !own.contains(name)) {
        refuse_stranger(&folder.join(name), contents)?;
    }
    let is_outdated = |name: &&str| files.iter().all(|file| file.0 != *name);
    let outdated: Vec<PathBuf> =
        own.iter().map(String::as_str).filter(is_outdated).map(|name| folder.join(name)).collect();
    create_folder(folder)?;
    let writers: Vec<_> = files
        .iter()
        .map(|(_, bytes)| |out: &mut dyn std::io::Write| out.write_all(bytes))
        .collect();
    let files: Vec<(PathBuf, Contents)> = files
        .iter()
        .zip(&writers)
        .map(|((name, _), write)| (folder.join(name), write as Contents))
        .collect();
    options.write_files(&files, &outdated)
}

/// Every file but the page, by name. The PNG files cost the most, so two threads share them.
fn attachments(page: &Page, options: &SaveOptions) -> Result<Vec<Named>> {
    let blocks = || page.sections.iter().flat_map(|section| &section.blocks);
    let charts: Vec<(&str, &Chart)> = blocks()
        .filter_map(|block| match block {
            Block::Chart { name, chart, .. } => Some((*name, chart)),
            _ => None,
        })
        .collect();
    let next = AtomicUsize::new(0);
    let draw_pictures = || -> Result<Vec<Named>> {
        std::iter::from_fn(|| charts.get(next.fetch_add(1, Ordering::Relaxed)))
            .map(|(name, chart)| Ok((format!("{name}.png"), chart.png()?)))
            .collect()
    };
    std::thread::scope(|scope| {
        // Without a second thread, this one draws them all.
        let second = std::thread::Builder::new().spawn_scoped(scope, draw_pictures);
        let texts = blocks().filter_map(|block| text_file(block, options).transpose());
        let mut files: Vec<Named> = texts.collect::<Result<_>>()?;
        files.extend(draw_pictures()?);
        if let Ok(second) = second {
            files.extend(second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        files.sort();
        Ok(files)
    })
}

fn text_file(block: &Block, options: &SaveOptions) -> Result<Option<Named>> {
    Ok(match block {
        Block::Chart { name, chart, .. } => Some((format!("{name}.svg"), chart.svg()?.into())),
        Block::Table { name, table, .. } => {
            let mut csv = Vec::new();
            table.write_with(Format::Csv, options, &mut csv).map_err(|error| {
                Error::new(Cause::Io, format!("{name}.csv could not be made: {error}"))
            })?;
            Some((format!("{name}.csv"), csv))
        }
        Block::Text(_) | Block::Markup(_) => None,
    })
}

/// The files of the report that is already in the folder, as its page lists them.
fn earlier_files(folder: &Path) -> Vec<String> {
    let (index, mut head) = (folder.join(INDEX), Vec::new());
    if index.is_file() {
        // A page that cannot be read lists nothing.
        let _ = File::open(index).and_then(|file| file.take(4096).read_to_end(&mut head));
    }
    let head = String::from_utf8_lossy(&head);
    let list = head.split_once(FILE_LIST).and_then(|(_, rest)| rest.split_once('"'));
    let Some((names, _)) = list else { return Vec::new() };
    let is_attachment = |name: &&str| {
        name.split_once('.').is_some_and(|(stem, extension)| {
            stem.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
                && ["csv", "svg", "png"].contains(&extension)
        })
    };
    names.split(' ').filter(is_attachment).chain([INDEX]).map(String::from).collect()
}

/// Refuses to replace a file that no report made, unless nothing would be lost.
fn refuse_stranger(path: &Path, contents: &[u8]) -> Result<()> {
    let length = fs::metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len());
    let same =
        || length == contents.len() as u64 && fs::read(path).is_ok_and(|old| old == contents);
    if length == 0 || same() {
        return Ok(());
    }
    Err(Error::input("this file is not from an earlier report, and is never overwritten")
        .at(&Origin::file(&path.to_string_lossy()))
        .fix("write the report to another folder, or move this file away"))
}
