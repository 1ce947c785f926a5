//! Which columns of an edge list hold the states and the weights.

use hashbrown::HashSet;

use crate::formats::chain::names::{is_whole, name_in};
use crate::formats::chain::options::{ChainLayout, ChainReadOptions};
use crate::formats::chain::vocabulary::{
    ACTION, FIT_COLUMNS, FROM, ID, LOOSELY_FROM, LOOSELY_TO, TO, WEIGHT,
};
use crate::formats::grid::Row;
use crate::formats::words::{any_among, has_digit, is_among, is_blank, is_number, words};

/// A header is sought in this many rows.
const MAX_TITLES: usize = 10;

/// Where an edge list has its parts.
#[derive(Default)]
pub(in crate::formats::chain) struct EdgeColumns {
    pub from: usize,
    pub to: usize,
    /// Without one, every move counts once.
    pub weight: Option<usize>,
    /// What the table calls that column.
    pub weight_name: Option<String>,
    /// The column that names a choice, in a decision process.
    pub action: Option<usize>,
    /// The headings of the other columns.
    pub unused: Vec<String>,
    /// The cells that a row may fill.
    pub width: usize,
    /// The line of the first move.
    pub first_line: usize,
    pub header: Option<Row<'static>>,
    pub may_be_a_matrix: bool,
}

/// The columns that one of the first rows names.
pub(in crate::formats::chain) fn by_header(sample: &[Row]) -> Option<EdgeColumns> {
    (1..sample.len().min(MAX_TITLES + 1)).find_map(|at| named(&sample[at - 1], &sample[at..]))
}

/// The columns that a comment names, as NumPy's `savetxt` writes its header.
pub(in crate::formats::chain) fn by_comment(
    comments: &[Row],
    sample: &[Row],
) -> Option<EdgeColumns> {
    let width = sample.first()?.filled().count();
    comments.iter().rev().take(MAX_TITLES).find_map(|comment| {
        let text = comment.text();
        let text = text.trim_start_matches(['#', '%', '/', ' ']);
        let marks: &[char] =
            if text.contains([',', ';', '\t']) { &[',', ';', '\t'] } else { &[' '] };
        let names = text.split(marks).map(str::trim).filter(|name| !name.is_empty());
        let header = Row::of_cells(comment.line, names);
        let columns = named(&header, sample)?;
        let has_states =
            |row: &Row| [columns.from, columns.to].iter().all(|&at| is_state(row.cell(at)));
        (header.cells.len() == width && !text.contains(':') && sample.iter().all(has_states))
            .then_some(columns)
    })
}

/// The headings of a table, and the columns that have no role yet.
struct Headings {
    words: Vec<Vec<String>>,
    free: Vec<usize>,
}

impl Headings {
    /// Takes the column whose heading has the earliest word of `list`, and none of `not`.
    fn take(&mut self, list: &str, not: &str) -> Option<usize> {
        let has = |at: usize, word: &str| self.words[at].iter().any(|name| name == word);
        let found = list.split_whitespace().find_map(|word| {
            self.free.iter().copied().find(|&at| has(at, word) && !any_among(&self.words[at], not))
        })?;
        self.free.retain(|&at| at != found);
        Some(found)
    }

    /// Whether a heading is this one word.
    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|words| words == &[word])
    }
}

fn named(header: &Row, below: &[Row]) -> Option<EdgeColumns> {
    let first = below.first()?;
    // A fitted chain may have states called `low` and `high`.
    if header.cells == FIT_COLUMNS {
        let (first_line, width) = (header.line + 1, FIT_COLUMNS.len());
        let header = Some(Row::of_cells(header.line, FIT_COLUMNS.into_iter()));
        let (to, weight) = (1, Some(3));
        return Some(EdgeColumns { to, weight, width, first_line, header, ..Default::default() });
    }
    let mut names: Vec<&str> = header.cells.iter().map(|name| &**name).collect();
    if has_row_names(header, below) {
        names.insert(0, "");
    }
    let values = unnamed_values(&names, below);
    let free = (0..names.len()).filter(|&at| !names[at].is_empty() && Some(at) != values).collect();
    let mut headings = Headings { words: names.iter().map(|name| words(name)).collect(), free };
    let names_a_state =
        |&at: &usize| is_number(names[at]) || first.filled().next() == Some(names[at]);
    if headings.free.iter().any(names_a_state) {
        return None;
    }
    let (from, to, weight) = roles(&mut headings, values, first)?;
    let Headings { words, free } = headings;
    // A matrix has its states as headings, also where its corner says `to from`.
    let is_state_below = |at: &usize| below.iter().any(|row| row.cell(from) == names[*at]);
    if free.iter().any(is_state_below) {
        return None;
    }
    let is_certain = any_among(&words[from], "from source") && any_among(&words[to], "to target");
    let others = (0..names.len()).filter(|&at| at != from && at != to && Some(at) != weight);
    (is_certain || is_state(first.cell(from)) && is_state(first.cell(to))).then(|| EdgeColumns {
        from,
        to,
        weight,
        weight_name: weight
            .filter(|&at| Some(at) != values && !is_among(names[at], TRIPLET_VALUE))
            .map(|at| names[at].into()),
        action: others.clone().find(|at| free.contains(at) && any_among(&words[*at], ACTION)),
        unused: others.map(|at| names[at].to_owned()).filter(|name| !name.is_empty()).collect(),
        width: names.len().max(values.map_or(0, |at| at + 1)),
        first_line: header.line + 1,
        header: Some(Row::of_cells(header.line, header.cells.iter().map(|name| &**name))),
        may_be_a_matrix: false,
    })
}

/// What R and SciPy call the values of a sparse matrix, beside `i,j` or `row,col`.
const TRIPLET_VALUE: &str = "x v val data";

/// The columns of from, to and the weight.
fn roles(
    headings: &mut Headings,
    values: Option<usize>,
    first: &Row,
) -> Option<(usize, usize, Option<usize>)> {
    let is_triplet =
        headings.has("i") && headings.has("j") || headings.has("row") && headings.has("col");
    let weight = headings.take(WEIGHT, "id").or(values);
    let weight = weight.or_else(|| is_triplet.then(|| headings.take(TRIPLET_VALUE, ""))?);
    let (mut from, mut to) = (headings.take(FROM, TO), headings.take(TO, FROM));
    if weight.is_some() {
        from = from.or_else(|| headings.take(LOOSELY_FROM, LOOSELY_TO));
        to = to.or_else(|| headings.take(LOOSELY_TO, ""));
    }
    let Headings { words, free } = headings;
    free.retain(|&at| !matches!(&words[at][..], [word] if is_among(word, ID)));
    let has_number = |at: usize| is_number(first.cell(at));
    // With no other known heading, `p` or `0` may as well be a state of a matrix.
    let is_clearly_weight = |at: usize| match values == Some(at) {
        true => !has_number(at.saturating_sub(1)) || words.iter().any(|name| name == &["level"]),
        false => words[at].concat().len() > 1,
    };
    match (from, to, weight, &free[..]) {
        (Some(from), Some(to), Some(_), _) => Some((from, to, weight)),
        (Some(from), Some(to), None, others) if others.len() < 2 || !has_number(from) => {
            let may_be_weight = |&at: &usize| has_number(at) && !any_among(&words[at], ID);
            Some((from, to, others.iter().copied().find(may_be_weight)))
        }
        (Some(from), None, Some(_), &[to]) | (None, Some(to), Some(_), &[from]) => {
            Some((from, to, weight))
        }
        (None, None, Some(last), &[from, to]) if last > to && is_clearly_weight(last) => {
            Some((from, to, weight))
        }
        _ => None,
    }
}

/// Whether each row begins with a name of its own that has no heading, as R's `write.table` and
/// pandas' `print` write them. They are numbers in any order, or are quoted.
fn has_row_names(header: &Row, below: &[Row]) -> bool {
    let (width, mut seen) = (header.cells.len(), HashSet::new());
    let rows = || below.iter().filter(|row| row.filled().count() > 1);
    let has_weight_heading = header.filled().any(|name| any_among(&words(name), WEIGHT));
    let ends_in_state = |row: &Row| is_state(row.cell(width));
    rows().count() > 0
        && (width > 2 || has_weight_heading || rows().all(ends_in_state))
        && rows().all(|row| {
            let is_name = is_number(row.cell(0))
                || row.text().starts_with('"')
                || !is_number(row.cell(width));
            row.cells.len() == width + 1
                && !row.cell(width).is_empty()
                && is_name
                && seen.insert(row.cell(0))
        })
}

/// The column of a pandas series, which is headed `0` in a file and not at all in print.
fn unnamed_values(names: &[&str], below: &[Row]) -> Option<usize> {
    let last = names.iter().rposition(|name| !name.is_empty())?;
    // Unlike a move of weight 0, such a header names no state.
    let is_below = |name: &&str| below.iter().any(|row| row.filled().any(|cell| cell == *name));
    if names[last] == "0" {
        return (!names[..last].iter().any(is_below)).then_some(last);
    }
    let is_series =
        last == 1 && below.iter().all(|row| row.cells.len() == 3 && is_number(row.cell(2)));
    let has_weight_heading = names.iter().any(|name| any_among(&words(name), WEIGHT));
    let names_states = names.iter().any(is_below);
    let has_direction =
        names.iter().any(|name| any_among(&words(name), FROM) || any_among(&words(name), TO));
    (is_series && has_direction && !has_weight_heading && !names_states).then_some(2)
}

/// Three columns, or two of names, with no header that is understood.
pub(in crate::formats::chain) fn by_position(
    sample: &[Row],
    options: &ChainReadOptions,
) -> Option<EdgeColumns> {
    let is_forced = options.layout == Some(ChainLayout::Edges);
    // A slip in the first move must not turn it into a title.
    let is_weight = |cell: &str| {
        is_number(cell) || is_blank(cell) || has_digit(cell) && cell.contains(['.', '/'])
    };
    let is_move =
        |row: &Row| row.filled().count() == 3 && row.filled().last().is_some_and(is_weight);
    let is_pair =
        |row: &Row| row.filled().count() == 2 && (is_forced || !row.filled().any(is_number));
    let has_weights = sample.iter().any(is_move);
    let first =
        sample.iter().position(|row| if has_weights { is_move(row) } else { is_pair(row) })?;
    let (titles, moves) =
        sample.split_at(first + usize::from(options.header == Some(true) && first == 0));
    let left = moves.first()?.cells.iter().position(|cell| !cell.is_empty())?;
    let is_narrow = |row: &Row| row.filled().count() <= 3 && row.cell(left + 3).is_empty();
    let has_states = |row: &Row| {
        is_state(row.cell(left)) && is_state(row.cell(left + 1)) && !row.cell(left + 1).is_empty()
    };
    let could_be_moves = titles.last().into_iter().chain(moves).all(is_narrow)
        && !titles.iter().any(|row| row.filled().count() > 1 && row.filled().any(is_number))
        && moves.iter().all(has_states)
        && (has_weights || moves.len() > 1 && moves.iter().all(is_pair));
    let heading =
        titles.last().filter(|row| row.filled().count() > 1).map(|row| row.cell(left + 2));
    (is_forced || could_be_moves).then(|| EdgeColumns {
        from: left,
        to: left + 1,
        weight: has_weights.then_some(left + 2),
        weight_name: heading.filter(|name| has_weights && !name.is_empty()).map(Into::into),
        width: left + 2 + usize::from(has_weights),
        first_line: moves[0].line,
        may_be_a_matrix: has_weights && !is_forced && may_be_a_matrix(moves, left, titles.last()),
        ..EdgeColumns::default()
    })
}

/// A matrix of three states, or of two with names, has three columns too.
fn may_be_a_matrix(rows: &[Row], left: usize, title: Option<&Row>) -> bool {
    let all = |column: usize, test: fn(&str) -> bool| {
        rows.iter().all(|row| test(row.cell(left + column)))
    };
    if !all(1, is_number) {
        return false;
    }
    if !all(0, |cell| is_number(cell) || cell.is_empty()) {
        let is_named_above = |row: &Row| {
            title.is_some_and(|title| {
                title.filled().count() > 1 && title.filled().any(|name| name == row.cell(left))
            })
        };
        return rows.len() == 2 || rows.iter().any(is_named_above);
    }
    let has_zeros = !all(2, |cell| name_in(cell) != "0");
    match rows.len() {
        1 => has_zeros,
        2 => has_zeros || title.is_some(),
        3 => has_zeros || all(2, is_whole),
        4 => has_zeros || all(2, is_whole) && rows[0].cell(left + 2) != "1",
        _ => false,
    }
}

/// Whether a cell may be a state. A number with decimals is a probability.
fn is_state(cell: &str) -> bool {
    !is_number(cell) || is_whole(cell)
}
