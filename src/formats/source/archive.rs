//! Measuring a zipped workbook before it is opened, since a few kilobytes can ask for gigabytes.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::error::{Cause, Error, Result};
use crate::formats::limits::{MAX_CELLS, MAX_UNPACKED_BYTES, too_large};
use crate::text::{grouped, quoted};

/// Text counts towards the limit on cells at this rate.
pub(super) const BYTES_PER_CELL: u64 = 32;

pub(super) enum Zipped {
    Xlsx,
    Ods,
}

/// Which workbook this is, provided that it is whole and within the limits.
pub(super) fn inspect(bytes: &[u8]) -> Result<Zipped> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        // The stated size allows a quick refusal, but it may be a lie.
        let size = match part.size() {
            stated if stated > left => stated,
            _ => io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?,
        };
        left = left
            .checked_sub(size)
            .ok_or_else(|| too_large("the unpacked workbook", MAX_UNPACKED_BYTES))?;
    }
    let Ok(mut part) = archive.by_name("content.xml") else { return Ok(Zipped::Xlsx) };
    let mut xml = String::new();
    part.read_to_string(&mut xml).map_err(damaged)?;
    if ods_cells(&xml) > MAX_CELLS {
        return Err(too_many_cells());
    }
    Ok(Zipped::Ods)
}

/// The cells that an ODS file's repeated rows and columns come to, with long text counted as
/// several. Its reader expands them all as it opens the file.
fn ods_cells(xml: &str) -> u64 {
    let mut all = 0u64;
    for sheet in xml.split("</table:table>") {
        let (mut row, mut height, mut width) = (0u64, 0, 0);
        for row_xml in sheet.split("<table:table-row").skip(1) {
            let rows = repeats(row_xml, "number-rows-repeated");
            row += rows;
            let mut column = 0u64;
            let cells = row_xml.split("<table:table-cell");
            for cell in cells.flat_map(|cell| cell.split("<table:covered-table-cell")).skip(1) {
                let columns = repeats(cell, "number-columns-repeated");
                column += columns;
                if ["value", "formula"].iter().any(|content| cell.contains(content)) {
                    (height, width) = (row, width.max(column));
                    let spaces = cell.matches("text:c=").count() as u64 * repeats(cell, "text:c=");
                    let length = (cell.len() as u64 + spaces) / (10 * BYTES_PER_CELL);
                    all = all.saturating_add((rows * columns).saturating_mul(length));
                }
            }
        }
        all = all.saturating_add(height.saturating_mul(width));
    }
    all
}

/// The number in an attribute, or 1 if there is none.
fn repeats(xml: &str, attribute: &str) -> u64 {
    let Some((_, rest)) = xml.split_once(attribute) else { return 1 };
    let value = rest.split(['"', '\'']).nth(1).unwrap_or_default();
    value.parse().unwrap_or(u64::MAX).min(MAX_CELLS + 1)
}

/// Whether an XLSX file asks to have its formulas computed when it is opened, as one does that a
/// library wrote and no spreadsheet program has saved.
pub(super) fn awaits_calculation(bytes: &[u8]) -> bool {
    let workbook = ZipArchive::new(Cursor::new(bytes))
        .ok()
        .and_then(|mut archive| io::read_to_string(archive.by_name("xl/workbook.xml").ok()?).ok());
    workbook.is_some_and(|xml| {
        ["1", "true"].iter().any(|yes| xml.contains(&format!("fullCalcOnLoad=\"{yes}\"")))
    })
}

pub(super) fn damaged(error: impl Display) -> Error {
    Error::new(
        Cause::Syntax,
        format!("this is not a workbook that can be read: {}", quoted(&error.to_string())),
    )
    .fix("save it as .xlsx, .ods or CSV, without a password; unpack a zip file first")
}

pub(super) fn too_many_cells() -> Error {
    Error::limit(format!("the workbook spans more than the limit of {} cells", grouped(MAX_CELLS)))
        .fix("delete stray cells far from the table, or save it as CSV")
}
