//! A file or standard input, as text or as the sheets of a workbook.

mod archive;
mod encoding;
pub(super) mod program;
mod workbook;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::limits::too_large;
use crate::error::{Cause, Error, Result};
use crate::origin::Origin;
pub(super) use encoding::{composed, plain};
pub(super) use workbook::{Sheet, choose_sheet};

/// What was read, and from where.
pub(super) struct Source {
    pub origin: Origin,
    /// The file's name without its folder and extension.
    pub stem: String,
    /// In lower case. Empty if there is none.
    pub extension: String,
    pub content: Content,
    /// The text before its invisible marks and Unicode forms were tidied, if it had any.
    pub verbatim: Option<String>,
}

pub(super) enum Content {
    /// Every line ends in `\n` alone.
    Text(String),
    /// The sheets that are not empty.
    Workbook(Vec<Sheet>),
}

impl Source {
    /// Reads a file of at most `limit` bytes. The path `-` is standard input.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
        let origin = Origin::file(&name);
        let bytes = if is_stdin { read_stdin(limit) } else { read_file(path, limit) };
        let (content, verbatim) = bytes
            .and_then(|bytes| Content::of(bytes, &origin))
            .map_err(|error| error.at(&origin))?;
        let text = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().into_owned()
        };
        Ok(Self {
            content,
            verbatim,
            stem: if is_stdin { "stdin".into() } else { text(path.file_stem()) },
            extension: text(path.extension()).to_lowercase(),
            origin,
        })
    }
}

impl Content {
    fn of(bytes: Vec<u8>, origin: &Origin) -> Result<(Self, Option<String>)> {
        let mut verbatim = None;
        let content = if workbook::is_workbook(&bytes) {
            Self::Workbook(workbook::sheets(&bytes, origin)?)
        } else {
            let mut text = encoding::decode(bytes)?;
            if let Some(tidy) = encoding::tidied(&text) {
                verbatim = Some(std::mem::replace(&mut text, tidy));
            }
            Self::Text(text)
        };
        let is_empty = match &content {
            Self::Text(text) => text.trim().is_empty(),
            Self::Workbook(sheets) => sheets.is_empty(),
        };
        if is_empty {
            return Err(Error::new(Cause::Unreadable, "it is empty")
                .fix("check that it was saved, and its name"));
        }
        Ok((content, verbatim))
    }
}

fn read_stdin(limit: u64) -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        use io::Write;
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let _ = writeln!(io::stderr(), "reading standard input; end it with {keys}");
    }
    read_all(io::stdin().lock(), 0, limit)
}

fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    if path.is_dir() {
        return Err(Error::new(Cause::Unreadable, "this is a folder").fix("name a file in it"));
    }
    let file = File::open(path).map_err(|error| unreadable(&error))?;
    let size = file.metadata().map_or(0, |found| found.len());
    if size > limit {
        return Err(too_large("the file", limit));
    }
    read_all(file, size, limit)
}

/// Looks at the beginning first, so that a large binary file is refused without being read.
fn read_all(reader: impl Read, expected: u64, limit: u64) -> Result<Vec<u8>> {
    let mut reader = reader.take(limit + 1);
    let mut bytes = Vec::new();
    reader.by_ref().take(4096).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
    if !workbook::is_workbook(&bytes) {
        encoding::refuse_binary(&bytes)?;
    }
    bytes.reserve(expected as usize);
    reader.read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
    if bytes.len() as u64 > limit {
        return Err(too_large("the input", limit));
    }
    Ok(bytes)
}

fn unreadable(error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => {
            Error::new(Cause::Unreadable, "there is no such file").fix("check its name and folder")
        }
        _ => Error::new(Cause::Unreadable, format!("cannot read it: {error}"))
            .fix("check that you may read it"),
    }
}
