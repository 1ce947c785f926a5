//! Edge lists: one move on each row.

use hashbrown::HashMap;

use super::draft::Draft;
use super::names::{Names, Register, name_in};
use super::{ChainOptions, Layout};
use crate::error::{Error, Result};
use crate::formats::grid::{Row, Table};
use crate::formats::words::{any_among, has_digit, is_among, is_blank, is_number, words};
use crate::text::quoted;

pub(super) const FROM: &str = "from source src origin current previous prev before";
pub(super) const TO: &str = "to target dst dest destination next successor after";
/// These may also be the states of a matrix, so they count only beside a column of weights.
const LOOSELY_FROM: &str = "start state i row old";
const LOOSELY_TO: &str = "end j col column new";
const WEIGHT: &str = "probability probabilities prob proba pr p chance weight count counts freq frequency value n percent percentage pct share proportion rate rates intensity";
const RATE: &str = "rate rates intensity";
const ACTION: &str = "action actions choice decision";
const ID: &str = "id index unnamed";

/// Where an edge list has its parts.
pub(super) struct Columns {
    from: usize,
    to: usize,
    /// Without one, every move counts once.
    weight: Option<usize>,
    /// What the table calls that column.
    weight_name: Option<String>,
    /// The column that names a choice, in a decision process.
    action: Option<usize>,
    pub may_be_a_matrix: bool,
    /// The cells that a row may fill.
    width: usize,
    /// The line of the first move.
    first_line: usize,
    header: Option<(usize, Vec<String>)>,
}

/// The columns of the table, if it may be an edge list.
pub(super) fn find_columns(table: &Table, options: &ChainOptions) -> Result<Option<Columns>> {
    if matches!(options.layout, Some(Layout::Rows | Layout::Columns)) {
        return Ok(None);
    }
    let mut rows = table.rows();
    let mut top: Vec<Row> = Vec::new();
    while let Some(row) =
        rows.next_but_comments()?.filter(|row| top.len() < 40 && row.cells.len() < 100)
    {
        top.push(row.clone());
    }
    let is_forced = options.layout == Some(Layout::Edges);
    let named = (1..top.len().min(11)).find_map(|at| named_columns(&top[at - 1], &top[at..]));
    match named.filter(|_| options.header != Some(false)).or_else(|| plain_columns(&top, options)) {
        None if is_forced => Err(Error::input("no columns of from, to and probability were found")
            .at(table.origin)
            .fix("begin the table with the header from,to,probability")),
        columns => Ok(columns),
    }
}

/// The columns that a header names.
fn named_columns(header: &Row, below: &[Row]) -> Option<Columns> {
    let first = below.first()?;
    // R writes no name above its row numbers.
    let shift = usize::from(
        first.cells.len() == header.cells.len() + 1
            && first.cell(0) == "1"
            && !first.cell(header.cells.len()).is_empty(),
    );
    let names: Vec<Vec<String>> = header.cells.iter().map(|name| words(name)).collect();
    let mut free: Vec<usize> = (0..names.len()).filter(|&at| !header.cell(at).is_empty()).collect();
    // pandas heads a column of values `0`. Unlike a move of weight 0, such a row names no state.
    let is_state_below = |name: &str| below.iter().any(|row| row.filled().any(|cell| cell == name));
    let values = free.split_last().filter(|(last, others)| {
        header.cell(**last) == "0" && !others.iter().any(|&at| is_state_below(header.cell(at)))
    });
    let values = values.map(|(last, _)| *last);
    free.retain(|&at| Some(at) != values);
    let is_matrix = free
        .iter()
        .map(|&at| header.cell(at))
        .any(|name| is_number(name) || first.filled().next() == Some(name));
    let mut take = |list: &str, not: &str| {
        let is_named = |at: &usize| any_among(&names[*at], list) && !any_among(&names[*at], not);
        // `probability` is preferred to `count`, as the list has it.
        let rank = |at: &usize| {
            list.split(' ').position(|word| names[*at].iter().any(|name| name == word))
        };
        let found = free.iter().copied().filter(is_named).min_by_key(rank)?;
        free.retain(|&at| at != found);
        Some(found)
    };
    let weight = take(WEIGHT, "id").or(values);
    let (from, to) = (take(FROM, TO), take(TO, FROM));
    let (from, to) = match weight {
        Some(_) => {
            (from.or_else(|| take(LOOSELY_FROM, LOOSELY_TO)), to.or_else(|| take(LOOSELY_TO, "")))
        }
        None => (from, to),
    };
    free.retain(|&at| !matches!(&names[at][..], [word] if is_among(word, ID)));
    let has_number = |at: usize| is_number(first.cell(at + shift));
    let is_weight = |at: usize| match values == Some(at) {
        true => !has_number(at.saturating_sub(1)) || names.iter().any(|name| name == &["level"]),
        false => names[at].concat().len() > 1,
    };
    let (from, to, weight) = match (from, to, weight, &free[..]) {
        (Some(from), Some(to), Some(_), _) => (from, to, weight),
        (Some(from), Some(to), None, others) if others.len() < 2 || !has_number(from) => {
            let may_be_weight = |&at: &usize| has_number(at) && !any_among(&names[at], ID);
            (from, to, others.iter().copied().find(may_be_weight))
        }
        (Some(from), None, Some(_), &[to]) | (None, Some(to), Some(_), &[from]) => {
            (from, to, weight)
        }
        (None, None, Some(last), &[from, to]) if last > to && is_weight(last) => (from, to, weight),
        _ => return None,
    };
    let is_state =
        |at: usize| !is_number(first.cell(at + shift)) || is_whole(first.cell(at + shift));
    let is_certain = any_among(&names[from], "from source") && any_among(&names[to], "to target");
    (!is_matrix && (is_certain || is_state(from) && is_state(to))).then(|| Columns {
        from: from + shift,
        to: to + shift,
        weight: weight.map(|at| at + shift),
        weight_name: weight.filter(|_| weight != values).map(|at| header.cell(at).into()),
        action: free
            .iter()
            .find(|&&at| at != from && at != to && any_among(&names[at], ACTION))
            .map(|at| at + shift),
        may_be_a_matrix: false,
        width: header.cells.len() + shift,
        first_line: header.line + 1,
        header: Some((shift, header.cells.iter().map(|name| name.to_string()).collect())),
    })
}

/// Three columns, or two of names.
fn plain_columns(top: &[Row], options: &ChainOptions) -> Option<Columns> {
    let is_forced = options.layout == Some(Layout::Edges);
    // A slip in the first move must not turn it into a title.
    let is_move = |row: &Row| {
        row.filled().count() == 3
            && row.filled().last().is_some_and(|last| {
                is_number(last) || is_blank(last) || has_digit(last) && last.contains(['.', '/'])
            })
    };
    let is_pair =
        |row: &Row| row.filled().count() == 2 && (is_forced || !row.filled().any(is_number));
    let has_weights = top.iter().any(is_move);
    let first = top.iter().position(|row| if has_weights { is_move(row) } else { is_pair(row) })?;
    let (titles, moves) =
        top.split_at(first + usize::from(options.header == Some(true) && first == 0));
    let left = moves.first()?.cells.iter().position(|cell| !cell.is_empty())?;
    let is_state = |cell: &str| !cell.is_empty() && (!is_number(cell) || is_whole(cell));
    let is_narrow = |row: &Row| row.filled().count() <= 3 && row.cell(left + 3).is_empty();
    let could_be_moves = titles.last().into_iter().chain(moves).all(is_narrow)
        && !titles.iter().any(|row| row.filled().count() > 1 && row.filled().any(is_number))
        && moves.iter().all(|row| is_state(row.cell(left)) && is_state(row.cell(left + 1)));
    let are_moves = has_weights || moves.len() > 1 && moves.iter().all(is_pair);
    let heading =
        titles.last().filter(|row| row.filled().count() > 1).map(|row| row.cell(left + 2));
    (is_forced || (could_be_moves && are_moves)).then(|| Columns {
        from: left,
        to: left + 1,
        weight: has_weights.then_some(left + 2),
        weight_name: heading.filter(|name| has_weights && !name.is_empty()).map(Into::into),
        action: None,
        may_be_a_matrix: has_weights && !is_forced && may_be_a_matrix(moves, left, titles.last()),
        width: left + 2 + usize::from(has_weights),
        first_line: moves[0].line,
        header: None,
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
    if !all(0, is_number) {
        let is_named_above = |row: &Row| {
            title.is_some_and(|title| title.filled().any(|name| name == row.cell(left)))
        };
        return rows.len() == 2 || rows.iter().all(is_named_above);
    }
    // Nobody lists a move that cannot happen.
    let has_zeros = !all(2, |cell| !is_zero(cell));
    has_zeros
        || match rows.len() {
            2 => title.is_some(),
            3 => all(2, is_whole),
            4 => all(2, is_whole) && rows[0].cell(left + 2) != "1",
            _ => false,
        }
}

fn is_whole(cell: &str) -> bool {
    name_in(cell).parse::<i64>().is_ok()
}

fn is_zero(cell: &str) -> bool {
    cell.parse() == Ok(0.0)
}

pub(super) fn read(table: &Table, columns: &Columns, draft: &mut Draft) -> Result<()> {
    draft.layout = Some(Layout::Edges);
    columns.note_the_unused(draft);
    columns.judge_the_weights(draft)?;
    let mut actions = HashMap::new();
    let mut register = Register::default();
    let mut rows = table.rows();
    let mut footer: Option<Row> = None;
    while let Some(row) = rows.next()? {
        if draft.skips_comment(row) || columns.is_header(row) {
            continue;
        }
        let (from, to) = (row.cell(columns.from), row.cell(columns.to));
        let weight = columns.weight.map_or("1", |at| row.cell(at));
        let is_total = to.is_empty() && is_among(&from.to_lowercase(), "total sum");
        if row.line < columns.first_line || is_total {
            draft.pass_over_row(row);
        } else if from.is_empty()
            || to.is_empty()
            || weight.is_empty()
            || row.cells[columns.width.min(row.cells.len())..].iter().any(|cell| is_number(cell))
        {
            // A remark may follow the last move, but a broken row among the moves may not.
            if row.filled().count() > 1 || !row.text().contains(' ') {
                return Err(not_a_move(row, draft));
            }
            draft.pass_over_row(row);
            footer.get_or_insert_with(|| row.clone());
        } else if let Some(row) = &footer {
            return Err(not_a_move(row, draft));
        } else {
            let (from, to) = (register.state(from), register.state(to));
            if let Some(action) =
                columns.action.map(|at| row.cell(at)).filter(|cell| !cell.is_empty())
            {
                let first = actions.entry(from).or_insert_with(|| action.to_owned());
                if first != action {
                    return Err(
                        a_choice(row.cell(columns.from), [first, action]).at(&draft.at(row.line))
                    );
                }
            }
            draft.add(from, to, weight, row.line)?;
        }
    }
    name_states(register, draft);
    Ok(())
}

impl Columns {
    /// Files that were joined repeat their header.
    fn is_header(&self, row: &Row) -> bool {
        self.header.as_ref().is_some_and(|(_, names)| {
            names.len() == row.cells.len()
                && names.iter().zip(&row.cells).all(|(name, cell)| name == cell)
        })
    }

    /// Acts on a name that says that the weights are rates, or does not say what they are.
    fn judge_the_weights(&self, draft: &mut Draft) -> Result<()> {
        let Some(name) = &self.weight_name else { return Ok(()) };
        let words = words(name);
        if !any_among(&words, WEIGHT) {
            draft.guessed_column = Some(name.clone());
        } else if any_among(&words, RATE) {
            let cause = format!(
                "the column {} holds rates, as of a chain in continuous time",
                quoted(name)
            );
            if !draft.options.normalize {
                return Err(Error::input(cause).at(&draft.origin).fix(
                    "rename it `probability` if they are the chances of one step; or add --normalize, to count jumps and not time",
                ));
            }
            draft.note(&format!("{cause}, so the answers count jumps and not time"));
        }
        Ok(())
    }

    fn note_the_unused(&self, draft: &mut Draft) {
        let Some((shift, names)) = &self.header else {
            if draft.options.layout.is_none() {
                draft.note("read as one move on each line: from, to and probability; --layout changes that");
            }
            return;
        };
        let is_used =
            |at: usize| [Some(self.from), Some(self.to), self.weight].contains(&Some(at + shift));
        for (_, name) in
            names.iter().enumerate().filter(|(at, name)| !is_used(*at) && !name.is_empty())
        {
            draft.pass_over(format!("the column {}", quoted(name)));
        }
    }
}

fn a_choice(state: &str, actions: [&str; 2]) -> Error {
    let (state, [one, other]) = (quoted(state), actions.map(quoted));
    Error::input(format!("state {state} has a choice between {one} and {other}, so this is a decision process and not a chain"))
        .fix("keep one action for each state; or remove their column, if chance picks among them")
}

fn not_a_move(row: &Row, draft: &Draft) -> Error {
    Error::input(format!("{} is not one move", quoted(&row.text()))).at(&draft.at(row.line)).fix(
        "write from, to and a probability on each line, and quote a number with a decimal comma",
    )
}

/// Gives the draft its states. A slip in a name makes a new absorbing state, so a likely one is
/// noted.
pub(super) fn name_states(register: Register, draft: &mut Draft) {
    let names = register.into_names();
    let mut leaves = vec![false; names.len()];
    draft.entries.iter().for_each(|entry| leaves[entry.from as usize] = true);
    let ends = names.iter().zip(&leaves).filter(|(name, leaves)| !**leaves && !is_number(name));
    for (end, _) in ends.take(20) {
        if let Some(other) =
            names.iter().find(|other| *other != end && other.eq_ignore_ascii_case(end))
        {
            draft.note(&format!("{} and {} were taken as two states", quoted(end), quoted(other)));
        }
    }
    draft.states = names.len();
    draft.names = Names::Listed(names);
}
