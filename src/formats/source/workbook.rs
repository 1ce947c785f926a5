//! The sheets of `.xlsx`, `.xls` and `.ods` workbooks, as rows of text.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};

use super::archive::{
    BYTES_PER_CELL, Zipped, awaits_calculation, damaged, inspect, too_many_cells,
};
use super::encoding::composed;
use crate::error::{Cause, Error, Result};
use crate::formats::limits::MAX_CELLS;
use crate::formats::words::is_number;
use crate::origin::Origin;
use crate::text::{listed, quoted};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(in crate::formats) struct Sheet {
    pub name: String,
    pub origin: Origin,
    /// The place of its tab, counted from 1 with the empty ones.
    tab: usize,
    hidden: bool,
    /// The row and column of the first formula that was saved without its value.
    uncomputed: Option<(u32, u32)>,
    /// How many formulas were saved without a value.
    formulas: usize,
    /// The rows that are not empty, each with its number.
    pub rows: Vec<(usize, Vec<String>)>,
}

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(super) fn sheets(bytes: &[u8], origin: &Origin) -> Result<Vec<Sheet>> {
    let mut book = Book { origin, sheets: Vec::new(), cells: 0 };
    let file = Cursor::new(bytes);
    if bytes.starts_with(COMPOUND_FILE) {
        let mut options = XlsOptions::default();
        options.max_cells = MAX_CELLS as usize;
        book.read_ranges(Xls::new_with_options(file, options).map_err(damaged)?)?;
    } else {
        match inspect(bytes)? {
            Zipped::Ods => book.read_ranges(Ods::new(file).map_err(damaged)?)?,
            Zipped::Xlsx => {
                book.read_cells(Xlsx::new(file).map_err(damaged)?, awaits_calculation(bytes))?
            }
        }
    }
    book.sheets.retain(|sheet| !sheet.rows.is_empty() || sheet.uncomputed.is_some());
    Ok(book.sheets)
}

/// The sheet with this name or number, or else all that are not hidden. A formula without a
/// value in one of them is an error, since it would pass for a blank.
pub(in crate::formats) fn choose_sheet<'a>(
    sheets: &'a [Sheet],
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Vec<&'a Sheet>> {
    let mut chosen = wanted_sheets(sheets, wanted, notes)?;
    // A sheet of remarks, with no number but in a formula such as TODAY(), holds no table.
    let has_numbers =
        |sheet: &Sheet| sheet.rows.iter().flat_map(|(_, cells)| cells).any(|cell| is_number(cell));
    let is_remarks =
        |sheet: &Sheet| sheet.uncomputed.is_some() && sheet.formulas == 1 && !has_numbers(sheet);
    if !chosen.iter().all(|sheet| is_remarks(sheet)) {
        let unused = chosen.extract_if(.., |sheet| is_remarks(sheet));
        notes.extend(
            unused.map(|sheet| format!("{}: not used, as it has no numbers", sheet.origin)),
        );
    }
    match chosen.iter().find_map(|sheet| Some((sheet, sheet.uncomputed?))) {
        None => Ok(chosen),
        Some((sheet, (row, column))) => {
            let cell = format!("{}{}", column_letters(column), u64::from(row) + 1);
            Err(Error::new(Cause::Ambiguous, format!("the formula in cell {cell} was saved without its value"))
                .at(&sheet.origin)
                .fix("open the workbook in a spreadsheet program, recalculate all its formulas, and save it"))
        }
    }
}

/// As [`choose_sheet`], where nothing tells which of several sheets is meant.
pub(in crate::formats) fn only_sheet<'a>(
    sheets: &'a [Sheet],
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<&'a Sheet> {
    let chosen = choose_sheet(sheets, wanted, notes)?;
    let [sheet] = chosen[..] else {
        let names = listed(chosen.iter().map(|sheet| quoted(&sheet.name)));
        let message = format!("it is not clear which sheet is meant: {names}");
        return Err(Error::new(Cause::Ambiguous, message)
            .fix("choose one")
            .suggest("sheet", "NAME"));
    };
    Ok(sheet)
}

/// `A` for 0, and `AA` for 26.
fn column_letters(column: u32) -> String {
    let before = (column / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

fn wanted_sheets<'a>(
    sheets: &'a [Sheet],
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Vec<&'a Sheet>> {
    let Some(wanted) = wanted else {
        let (hidden, shown): (Vec<_>, Vec<_>) = sheets.iter().partition(|sheet| sheet.hidden);
        if shown.is_empty() {
            return Ok(hidden);
        }
        notes.extend(hidden.iter().map(|sheet| format!("{}: hidden, and not used", sheet.origin)));
        return Ok(shown);
    };
    let by_name = sheets.iter().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
    let by_number = || sheets.iter().find(|sheet| wanted.parse() == Ok(sheet.tab));
    let sheet = by_name.or_else(by_number).ok_or_else(|| {
        let names = listed(sheets.iter().map(|sheet| quoted(&sheet.name)));
        Error::new(
            Cause::UnknownName,
            format!("there is no sheet {} with anything in it", quoted(wanted)),
        )
        .fix(format!("choose one of {names}"))
        .suggest("sheet", "NAME")
    })?;
    Ok(vec![sheet])
}

/// The sheets read so far.
struct Book<'a> {
    origin: &'a Origin,
    sheets: Vec<Sheet>,
    cells: u64,
}

type File<'a> = Cursor<&'a [u8]>;

impl Book<'_> {
    /// Cell by cell, so that a stray cell far away costs only its own row.
    fn read_cells(&mut self, mut file: Xlsx<File>, awaits_calculation: bool) -> Result<()> {
        // XlsxWriter saves 0 for every formula. One other value shows that they were computed.
        let (mut zeros, mut are_computed) = (Vec::new(), !awaits_calculation);
        for about in worksheets(&file) {
            self.begin(&about);
            let mut reader = file.worksheet_cells_reader(&about.name).map_err(damaged)?;
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
                let value = Data::from(cell.value);
                if cell.formula.is_some() && value == Data::Empty {
                    self.mark_uncomputed(cell.pos);
                } else if cell.formula.is_some() && matches!(value, Data::Float(0.0) | Data::Int(0))
                {
                    zeros.push((self.sheets.len() - 1, cell.pos));
                } else {
                    are_computed |= cell.formula.is_some();
                }
                self.put(cell.pos.0 as usize, cell.pos.1 as usize, &value)?;
            }
        }
        for (sheet, cell) in zeros.into_iter().filter(|_| !are_computed) {
            self.sheets[sheet].uncomputed.get_or_insert(cell);
        }
        Ok(())
    }

    fn read_ranges<'f, R: Reader<File<'f>>>(&mut self, mut file: R) -> Result<()>
    where
        R::Error: Display,
    {
        for about in worksheets(&file) {
            self.begin(&about);
            let range = file.worksheet_range(&about.name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                self.put(top as usize + row, left as usize + column, value)?;
            }
            // Here a formula that gives "" looks uncomputed too, so one with a value clears all.
            let formulas = file.worksheet_formula(&about.name).map_err(damaged)?;
            let (top, left) = formulas.start().unwrap_or_default();
            let cells = formulas.used_cells().filter(|(_, _, formula)| !formula.contains("\"\""));
            let cells: Vec<_> =
                cells.map(|(row, column, _)| (top + row as u32, left + column as u32)).collect();
            let is_blank = |&cell: &(u32, u32)| {
                range.get_value(cell).is_none_or(|value| value.to_string().is_empty())
            };
            if let Some(&first) = cells.first().filter(|_| cells.iter().all(is_blank)) {
                self.mark_uncomputed(first);
            }
        }
        Ok(())
    }

    fn mark_uncomputed(&mut self, cell: (u32, u32)) {
        if let Some(sheet) = self.sheets.last_mut() {
            sheet.uncomputed.get_or_insert(cell);
            sheet.formulas += 1;
        }
    }

    fn begin(&mut self, about: &calamine::Sheet) {
        self.sheets.push(Sheet {
            name: about.name.clone(),
            origin: self.origin.in_sheet(&about.name),
            tab: self.sheets.len() + 1,
            hidden: about.visible != SheetVisible::Visible,
            uncomputed: None,
            formulas: 0,
            rows: Vec::new(),
        });
    }

    fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<()> {
        let text = match value {
            // A date's serial number must not pass for a square or a chance.
            Data::DateTime(date) => match date.to_ymd_hms_milli() {
                (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
                }
            },
            Data::Float(number) if number.abs() < 1e-5 && *number != 0.0 => format!("{number:e}"),
            other => composed(other.to_string().trim().to_owned()),
        };
        let Some(sheet) = self.sheets.last_mut().filter(|_| !text.is_empty()) else {
            return Ok(());
        };
        if sheet.rows.last().is_none_or(|last| last.0 != row + 1) {
            sheet.rows.push((row + 1, Vec::new()));
        }
        let last = sheet.rows.len() - 1;
        let cells = &mut sheet.rows[last].1;
        self.cells += (column + 1).saturating_sub(cells.len()) as u64;
        self.cells += text.len() as u64 / BYTES_PER_CELL;
        if self.cells > MAX_CELLS {
            return Err(too_many_cells());
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }
}

fn worksheets<'f>(file: &impl Reader<File<'f>>) -> Vec<calamine::Sheet> {
    let all = file.sheets_metadata().iter();
    all.filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}
