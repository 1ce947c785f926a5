//! Choosing a format, and writing a table in it.

use std::io::{self, Write};
use std::path::Path;

use super::{Table, csv, json, latex, markdown};
use crate::error::{Error, Result};
use crate::formats::files::{SaveOptions, extension, origin};
use crate::note::Note;

/// A way to write a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rounded and aligned, for people.
    Text,
    /// One header row and the rows, with every digit.
    Csv,
    /// One object with the rules, rows, error bound and notes.
    Json,
    /// A pipe table, rounded as for people.
    Markdown,
    /// LaTeX that needs no package, rounded as for people. It compiles alone or through `\input`.
    Latex,
    /// An Excel workbook of one sheet, with the columns of CSV and every digit.
    #[cfg(feature = "xlsx")]
    Xlsx,
}

impl Format {
    /// The format that the extension of `path` names: `.txt`, `.csv`, `.json`, `.md`, `.tex`
    /// or `.xlsx`.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match extension(path.as_ref()).as_str() {
            "txt" => Some(Self::Text),
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "md" => Some(Self::Markdown),
            "tex" => Some(Self::Latex),
            #[cfg(feature = "xlsx")]
            "xlsx" => Some(Self::Xlsx),
            _ => None,
        }
    }
}

impl Table<'_> {
    /// Writes the table to `out`.
    ///
    /// # Errors
    /// Those of `out`, or the table is too large for a workbook.
    pub fn write(&self, format: Format, out: impl Write) -> io::Result<()> {
        self.write_with(format, &SaveOptions::new(), out)
    }

    /// As [`write`](Self::write), with a choice of CSV dialect.
    ///
    /// # Errors
    /// Those of [`write`](Self::write).
    pub fn write_with(
        &self,
        format: Format,
        options: &SaveOptions,
        mut out: impl Write,
    ) -> io::Result<()> {
        match format {
            Format::Text => write!(out, "{self}"),
            Format::Csv => csv::write(self, options, &mut out),
            Format::Json => json::write(self, &mut out),
            Format::Markdown => markdown::write(self, &mut out),
            Format::Latex => latex::write(self, &mut out),
            #[cfg(feature = "xlsx")]
            Format::Xlsx => out.write_all(&self.xlsx().map_err(io::Error::other)?),
        }
    }

    /// Saves the table in the format that the file's extension names.
    ///
    /// # Errors
    /// The extension names no [`Format`], or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = Format::of_path(path).ok_or_else(|| {
            Error::input("this name's extension is no format for a table")
                .at(&origin(path))
                .fix("end the name in .csv, .json, .txt, .md, .tex or .xlsx")
        })?;
        self.save_with(path, format, &SaveOptions::new()).map(drop)
    }

    /// Saves the table in `format`, and returns any warnings for those who will open the file.
    ///
    /// # Errors
    /// The file cannot be written, `options` protect it, or the table is too large for a workbook.
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        format: Format,
        options: &SaveOptions,
    ) -> Result<Vec<Note>> {
        #[cfg(feature = "xlsx")]
        if format == Format::Xlsx {
            let bytes = self.xlsx()?;
            return options
                .write_file(path.as_ref(), |out| out.write_all(&bytes))
                .map(|()| Vec::new());
        }
        options.write_file(path.as_ref(), |out| self.write_with(format, options, out))?;
        Ok(if format == Format::Csv { self.csv_notes(options) } else { Vec::new() })
    }
}
