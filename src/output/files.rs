//! Writing files whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Origin, Result};

/// Writes one file through a temporary neighbour, so that a failure leaves the old one.
pub(crate) fn write_file(
    path: &Path,
    inputs: &[PathBuf],
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    refuse_input(path, inputs)?;
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        // A pipe or a device such as /dev/stdout is written to, never replaced.
        let file =
            File::options().append(true).open(path).map_err(|error| unwritable(path, &error))?;
        return fill(file, path, write);
    }
    // Following a link keeps it a link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    Staged::new(&target, write)?.commit()
}

/// Writes `files` into `folder`, all or none. Other files there stay, except that those named in
/// `outdated`, which an earlier run may have made and this one did not, are removed.
pub(crate) fn write_folder(
    folder: &Path,
    files: &[(String, Vec<u8>)],
    outdated: &[&str],
    inputs: &[PathBuf],
) -> Result<()> {
    files.iter().try_for_each(|(name, _)| refuse_input(&folder.join(name), inputs))?;
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    let stage = |(name, bytes): &(String, Vec<u8>)| {
        Staged::new(&folder.join(name), |out| out.write_all(bytes))
    };
    commit_all(files.iter().map(stage))?;
    for path in outdated.iter().map(|name| folder.join(name)) {
        if path.is_file() && refuse_input(&path, inputs).is_ok() {
            fs::remove_file(&path).map_err(|error| unwritable(&path, &error))?;
        }
    }
    Ok(())
}

/// Writes the contents of a file.
pub(crate) type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes files that belong together, all or none.
pub(crate) fn write_files(files: &[(PathBuf, Contents)], inputs: &[PathBuf]) -> Result<()> {
    files.iter().try_for_each(|(path, _)| refuse_input(path, inputs))?;
    commit_all(files.iter().map(|(path, write)| Staged::new(path, write)))
}

fn commit_all(files: impl Iterator<Item = Result<Staged>>) -> Result<()> {
    files.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Staged::commit)
}

/// A user's name as one harmless path component.
pub(crate) fn folder_name(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let joined: String = words.join("-").chars().take(60).collect();
    if joined.is_empty() { "board".into() } else { joined }
}

/// A finished temporary file, which is removed unless it is committed.
struct Staged {
    temporary: PathBuf,
    target: PathBuf,
}

impl Staged {
    fn new(target: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let existing = fs::metadata(target).ok();
        if existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(Error::input("this is a folder, and a file is to be written")
                .at(&origin(target))
                .fix("choose another name"));
        }
        let name: String =
            target.file_name().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        let temporary = target.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
        let file = File::create_new(&temporary).map_err(|error| unwritable(target, &error))?;
        let staged = Self { temporary, target: target.into() };
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())
                .map_err(|error| unwritable(target, &error))?;
        }
        fill(file, target, write)?;
        Ok(staged)
    }

    fn commit(self) -> Result<()> {
        fs::rename(&self.temporary, &self.target).map_err(|error| unwritable(&self.target, &error))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        let _ = fs::remove_file(&self.temporary);
    }
}

fn fill(
    file: File,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)
        .and_then(|()| out.flush())
        .map_err(|error| Error::io(format!("writing failed: {error}")).at(&origin(path)))
}

fn refuse_input(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let Ok(target) = fs::canonicalize(path) else { return Ok(()) };
    if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
        return Err(Error::input("this file is an input, and is never overwritten")
            .at(&origin(path))
            .fix("write to another name or folder"));
    }
    Ok(())
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::input(format!("cannot write here: {error}"))
        .at(&origin(path))
        .fix("choose a place in a folder that exists and that you may write to")
}

fn origin(path: &Path) -> Origin {
    Origin::named(&path.to_string_lossy())
}
