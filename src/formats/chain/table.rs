//! Whether a table is a matrix, an edge list or neither.

use super::draft::{ChainDraft, PointMeaning};
use super::edges::columns::{self, EdgeColumns};
use super::names::name_in;
use super::options::ChainLayout;
use super::records::Records;
use super::vocabulary::is_log_header;
use super::{edges, matrix, sums};
use crate::error::{Cause, Error, Result};
use crate::formats::grid::{Grid, Row};
use crate::formats::words::is_number;
use crate::text::quoted;

pub(super) fn read(grid: Grid, draft: &mut ChainDraft) -> Result<()> {
    if draft.options.normalize && grid.is_text() {
        draft.points = PointMeaning::Unseen;
    }
    let mut records = Records::new(grid)?;
    let mut sample = records.sample()?;
    let stated = stated_states(&records, &sample, draft)?;
    if stated.is_some() {
        records.has_sizes = true;
        draft.assume(&format!("line {} was taken as the chain's size", sample[0].line));
    }
    let sizes = stated.map(|states| (states, sample.remove(0).line));
    let columns = edge_columns(&records, &sample, draft)?;
    let header_line =
        columns.as_ref().and_then(|columns| columns.header.as_ref()).map(|row| row.line);
    for comment in records.comments.iter().filter(|comment| Some(comment.line) != header_line) {
        draft.add_comment(&comment.text());
    }
    match &columns {
        Some(columns) if columns.may_be_a_matrix => read_either(&records, columns, draft)?,
        Some(columns) => edges::read(&records, columns, draft)?,
        None => {
            records.bring_names_first(&sample);
            matrix::read(&records, draft)?;
        }
    }
    if let Some((states, line)) = sizes.filter(|&(states, _)| draft.states > states) {
        draft.check_count("states", states, draft.states, line)?;
    }
    let mut doubtful = records.doubtful.iter().filter(|row| Some(row.line) != header_line);
    doubtful.try_for_each(|row| account_for_comment(row, draft))
}

/// The columns of the table, if it may be an edge list.
fn edge_columns(
    records: &Records,
    sample: &[Row],
    draft: &ChainDraft,
) -> Result<Option<EdgeColumns>> {
    let options = draft.options;
    if matches!(draft.layout, Some(ChainLayout::Rows | ChainLayout::Columns)) {
        return Ok(None);
    }
    let sample = &sample[..sample.iter().take_while(|row| row.cells.len() < 100).count()];
    if options.header != Some(false)
        && let Some(named) =
            columns::by_header(sample).or_else(|| columns::by_comment(&records.comments, sample))
    {
        return Ok(Some(named));
    }
    let plain = columns::by_position(sample, options);
    match options.layout {
        None => refuse_log(sample, draft).map(|()| plain),
        Some(_) => plain.map(Some).ok_or_else(|| {
            Error::new(Cause::Syntax, "no columns of from, to and probability were found")
                .at(&draft.origin)
                .fix("begin the table with the header from,to,probability")
        }),
    }
}

/// A few rows of three numbers are a matrix, unless they are a chain only as moves.
fn read_either(records: &Records, columns: &EdgeColumns, draft: &mut ChainDraft) -> Result<()> {
    let is_chain = |draft: &ChainDraft| sums::make_chain(&mut draft.clone()).is_ok();
    let mut moves = draft.clone();
    let are_moves = edges::read(records, columns, &mut moves).is_ok() && is_chain(&moves);
    let as_matrix = matrix::read(records, draft);
    if are_moves && as_matrix.is_ok() && is_chain(draft) {
        let text = "read as a matrix, though each line could be from, to and a weight";
        draft.assume_unless(text, &[("layout", "edges")]);
    } else if are_moves && are_plausible(&moves, records)? {
        *draft = moves;
        return Ok(());
    }
    as_matrix
}

/// Whether the moves are more than a faulty matrix that happens to fit: their states are numbered
/// without gaps, and they are not all zeros and ones.
fn are_plausible(moves: &ChainDraft, records: &Records) -> Result<bool> {
    let is_low = |name: &String| name.parse().is_ok_and(|number: usize| number <= moves.states);
    let has_fractions = moves.entries.iter().any(|entry| entry.weight.value.fract() != 0.0);
    let has_zeros =
        records.any(|row| row.filled().last().is_some_and(|last| name_in(last) == "0"))?;
    Ok(moves.names.listed().iter().all(is_low) && (has_fractions || !has_zeros))
}

/// The number of states, if the first row gives sizes that the other rows bear out: those of a
/// matrix, or the states and moves of an edge list.
fn stated_states(records: &Records, sample: &[Row], draft: &ChainDraft) -> Result<Option<usize>> {
    let [first, rest @ ..] = sample else { return Ok(None) };
    let sizes: Option<Vec<usize>> = first.filled().map(|cell| cell.parse().ok()).collect();
    let width = rest.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let fits_matrix = |states: usize| width == states || width == states + 1;
    let has_fractions = || rest.iter().any(|row| row.cell(2).contains(['.', '/']));
    let (states, rows) = match sizes.as_deref() {
        Some(&[states @ 2..=1_000_000]) if fits_matrix(states) => (states, states),
        Some(&[states @ 2..=1_000_000, rows]) if rows == states && fits_matrix(states) => {
            (states, rows)
        }
        Some(&[states @ (2..), moves]) if width == 3 => (states, moves),
        // Among counts, `3,3,7` is a move or a row of the matrix.
        Some(&[states @ (2..), columns, moves @ (2..)])
            if width == 3 && columns == states && (!draft.options.normalize || has_fractions()) =>
        {
            (states, moves)
        }
        _ => return Ok(None),
    };
    let mut found = 0;
    records.any(|row| {
        found += usize::from(row.filled().any(is_number));
        false
    })?;
    Ok((found - 1 == rows).then_some(states))
}

/// Refuses a table with a header such as `user,page`, whose rows are visits and not moves.
fn refuse_log(sample: &[Row], draft: &ChainDraft) -> Result<()> {
    let Some(at) = sample.iter().position(|row| row.filled().count() > 1) else { return Ok(()) };
    let (header, below) = (&sample[at], &sample[at + 1..]);
    let names_states =
        below.iter().any(|row| row.filled().any(|cell| header.filled().any(|name| name == cell)));
    let is_square = below.len() == header.filled().count()
        && below.iter().all(|row| row.filled().all(is_number));
    if !is_log_header(header.filled())
        || names_states
        || is_square
        || header.filled().any(is_number)
    {
        return Ok(());
    }
    let message =
        format!("{} is the header of a log of visits, not of moves", quoted(&header.text()));
    Err(Error::new(Cause::LogInsteadOfChain, message)
        .at(&draft.at(header.line))
        .fix("fit a chain to the log first"))
}

/// `#a,b,0.5` is a row that was commented out if `a` is a state, and may be a row of `#a` if not.
fn account_for_comment(row: &Row, draft: &mut ChainDraft) -> Result<()> {
    let is_state = |name: &str| draft.names.find(name, draft.states).is_some();
    let mut cells = row.filled();
    let name = cells.next().unwrap_or_default();
    let is_row = cells.clone().all(|cell| is_number(cell) || is_state(cell));
    let has_names = !draft.names.listed().is_empty();
    if is_row && has_names && !is_state(&name[1..]) {
        let why = format!("may be a comment, or a row of the state {}", quoted(name));
        let fix = "put the state's name in double quotes, or a space after the mark of a comment";
        return draft
            .not_understood(&quoted(&row.text()), &why, row.line, fix)
            .map_err(|error| error.in_state(name));
    }
    if cells.any(is_number) {
        draft.leave_out_row(row);
    }
    Ok(())
}
