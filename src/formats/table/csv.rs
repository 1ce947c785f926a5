//! A table as CSV.

use std::io::{self, Write};

use super::{Cell, Table};
use crate::formats::files::SaveOptions;
use crate::formats::number;
use crate::note::{Note, NoteKind};
use crate::text::needs_guard;

/// One header row and the rows, with every digit.
pub(super) fn write(table: &Table, options: &SaveOptions, out: &mut dyn Write) -> io::Result<()> {
    if options.bom {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let delimiter = if options.decimal_comma { b';' } else { b',' };
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(out);
    let field = |cell: Cell| match cell {
        Cell::Text(text) | Cell::Statistic(text) => guarded(text),
        Cell::Fraction(text) => text,
        Cell::Integer(value) => value.to_string(),
        other => match other.number().map(number::exact) {
            Some(text) if options.decimal_comma => text.replace('.', ","),
            text => text.unwrap_or_default(),
        },
    };
    // Unwrapping keeps the kind of the I/O error, by which a closed pipe is known.
    let unwrapped = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    writer.write_record(table.columns.iter().cloned().map(guarded)).map_err(unwrapped)?;
    for row in table.rows() {
        writer.write_record(row.into_iter().map(field)).map_err(unwrapped)?;
    }
    writer.flush()
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn guarded(text: String) -> String {
    if needs_guard(&text) { format!("'{text}") } else { text }
}

impl Table<'_> {
    /// How a spreadsheet would spoil this table if it opened it as a CSV file.
    pub(crate) fn csv_notes(&self, options: &SaveOptions) -> Vec<Note> {
        let mut is_ascii = self.columns.iter().all(|column| column.is_ascii());
        let mut has_fractions = false;
        for cell in self.rows().flatten() {
            match cell {
                Cell::Text(text) => is_ascii &= text.is_ascii(),
                Cell::Fraction(text) => has_fractions |= text.contains('/'),
                _ => {}
            }
        }
        let garbled = "Excel on Windows garbles the text that is not ASCII in a CSV file, unless \
                       the file begins with a byte order mark";
        let dates = "a spreadsheet turns a fraction such as 1/6 into a date when it opens a CSV \
                     file; import those columns as text, or save a workbook";
        let garbled = Note::new(NoteKind::Explanation, garbled).suggest("bom", "");
        let notes = [(!is_ascii && !options.bom, garbled), (has_fractions, dates.into())];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
    }
}
