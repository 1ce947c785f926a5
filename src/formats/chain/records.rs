//! The rows of a grid that hold data, with each row's name in front.

use hashbrown::HashSet;

use super::names::is_whole;
use crate::error::Result;
use crate::formats::grid::{Grid, Row, Rows};
use crate::formats::words::{is_blank, is_number};

/// A shape is judged by this many rows.
const SAMPLE: usize = 40;

pub(super) struct Records<'a> {
    pub grid: Grid<'a>,
    /// The comments above the first row of data.
    pub comments: Vec<Row<'a>>,
    /// Comments such as `#a,b,0.5`, which may be rows.
    pub doubtful: Vec<Row<'a>>,
    /// Whether the first row of data is a line of sizes, and so skipped.
    pub has_sizes: bool,
    /// States such as `#1`, whose rows would pass for comments.
    hash_names: HashSet<String>,
    /// Whether row numbers stand before the names, in rows of this many cells.
    indexed_width: Option<usize>,
    /// The column of the names, if it is the last.
    names_at: Option<usize>,
}

impl<'a> Records<'a> {
    pub fn new(grid: Grid<'a>) -> Result<Self> {
        let mut records = Self {
            grid,
            comments: Vec::new(),
            doubtful: Vec::new(),
            has_sizes: false,
            hash_names: HashSet::new(),
            indexed_width: None,
            names_at: None,
        };
        if grid.may_have_cell(is_hash_name) {
            records.find_hash_names()?;
        }
        let mut rows = grid.rows();
        while let Some(row) = rows.next()?.filter(|row| records.is_comment(row)) {
            records.comments.push(row.clone());
        }
        Ok(records)
    }

    /// A word such as `#1` is a name if it also stands where no comment begins, or before another.
    fn find_hash_names(&mut self) -> Result<()> {
        let mut rows = self.grid.rows();
        while let Some(row) = rows.next()? {
            let first = row.filled().next().unwrap_or_default();
            if row.is_comment() && !is_hash_name(first) {
                continue;
            }
            let known = self.hash_names.len();
            let names = row.filled().skip(1).filter(|cell| is_hash_name(cell));
            self.hash_names.extend(names.map(String::from));
            if row.is_comment() && (is_hash_name(row.cell(1)) || known < self.hash_names.len()) {
                self.hash_names.insert(first.into());
            } else if row.is_comment() && row.filled().count() > 1 {
                self.doubtful.push(row.clone());
            }
        }
        self.doubtful.retain(|row| !self.hash_names.contains(row.filled().next().unwrap_or("")));
        Ok(())
    }

    #[inline]
    fn is_comment(&self, row: &Row) -> bool {
        row.is_comment() && !row.filled().next().is_some_and(|name| self.hash_names.contains(name))
    }

    pub fn rows(&self) -> DataRows<'a, '_> {
        DataRows { records: self, rows: self.grid.rows(), skips: self.has_sizes, last_length: 0 }
    }

    /// The first rows.
    pub fn sample(&self) -> Result<Vec<Row<'a>>> {
        let (mut rows, mut sample) = (self.rows(), Vec::new());
        while let Some(row) = rows.next()?.filter(|_| sample.len() < SAMPLE) {
            sample.push(row.clone());
        }
        Ok(sample)
    }

    /// Whether any row passes the test.
    pub fn any(&self, mut test: impl FnMut(&Row) -> bool) -> Result<bool> {
        let mut rows = self.rows();
        while let Some(row) = rows.next()? {
            if test(row) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Finds the names of a matrix's rows where they follow an index or the numbers.
    pub fn bring_names_first(&mut self, sample: &[Row]) {
        let is_name = |cell: &str| !is_number(cell) && !is_blank(cell);
        let has_numbers = |row: &&Row| row.filled().filter(|cell| is_number(cell)).count() > 1;
        let body: Vec<&Row> = sample.iter().filter(has_numbers).collect();
        let Some(width) = body.iter().map(|row| row.cells.len()).max() else { return };
        let last = body[0].cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
        let mut has_index = body.iter().all(|row| is_whole(row.cell(0)));
        if body.iter().all(|row| is_number(row.cell(0)) && is_name(row.cell(last))) {
            self.names_at = Some(last);
            has_index &= sample.iter().any(|row| row.cell(0).is_empty());
        } else {
            has_index &= body.iter().all(|row| is_name(row.cell(1)));
        }
        self.indexed_width = has_index.then_some(width);
    }

    fn arrange(&self, row: &mut Row) {
        if row.filled().count() < 2 {
            return;
        }
        // R writes no heading above an index.
        let is_indexed = |width| row.cells.len() >= width || is_whole(row.cell(0));
        let index = usize::from(self.indexed_width.is_some_and(is_indexed));
        if let Some(cells) = self.names_at.and_then(|last| row.cells.get_mut(index..=last)) {
            cells.rotate_right(1);
        }
        row.cells.drain(..index);
    }
}

/// `#1` or `%a`, but not `# a` or `#####`.
fn is_hash_name(cell: &str) -> bool {
    cell.strip_prefix(['#', '%']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
}

/// Lends one row at a time.
pub(super) struct DataRows<'a, 'r> {
    records: &'r Records<'a>,
    rows: Rows<'a>,
    skips: bool,
    last_length: usize,
}

impl<'a> DataRows<'a, '_> {
    #[inline]
    pub fn next(&mut self) -> Result<Option<&Row<'a>>> {
        loop {
            let Some(row) = self.rows.next()? else { return Ok(None) };
            if !self.records.is_comment(row) && !std::mem::take(&mut self.skips) {
                break;
            }
        }
        let (records, row) = (self.records, self.rows.current());
        // pandas prints spaces for a state that repeats the one above it.
        if (self.last_length, row.cells.len()) == (3, 2)
            && records.grid.is_spaced()
            && row.is_indented()
            && is_number(row.cell(1))
        {
            row.cells.insert(0, "".into());
        }
        self.last_length = row.cells.len();
        if records.indexed_width.is_some() || records.names_at.is_some() {
            records.arrange(row);
        }
        Ok(Some(row))
    }
}
