//! Chains as programs print them and people type them, turned into tables.

use super::draft::ChainDraft;
use super::options::ChainLayout;
use super::table;
use crate::error::Result;
use crate::formats::grid::Grid;
use crate::formats::words::is_number;

/// Nobody pastes more from a console, and a larger file is spared the search.
const MAX_PRINTED_BYTES: usize = 2_000_000;

/// Reads lines such as `a -> b 0.5` or `a -> b`.
pub(super) fn read_arrows(text: &str, _: &str, draft: &mut ChainDraft) -> Result<bool> {
    let Some(rows) = arrows(text) else { return Ok(false) };
    let comments = text.lines().take_while(|line| line.starts_with("# "));
    comments.for_each(|comment| draft.add_comment(comment));
    table::read(Grid::of_rows(&rows, &draft.origin.clone()), draft).map(|()| true)
}

fn arrows(text: &str) -> Option<Vec<(usize, Vec<String>)>> {
    const GAPS: [char; 4] = [' ', '\t', ':', ','];
    let mut rows = vec![(0, vec!["from".to_owned(), "to".to_owned()])];
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || line.starts_with("# ") {
            continue;
        }
        let (from, rest) = line.split_once("->").or_else(|| line.split_once('→'))?;
        let (to, weight) = rest.trim().split_once(GAPS).unwrap_or((rest, ""));
        let weight = weight.trim_start_matches(GAPS);
        if is_number(weight) {
            rows[0].1.resize(3, "probability".into());
        } else if !weight.is_empty() {
            return None;
        }
        rows.push((number, [from, to, weight].map(|cell| cell.trim().into()).into()));
    }
    Some(rows)
}

/// Reads what NumPy, MATLAB, R, pandas or SciPy print.
pub(super) fn read(text: &str, _: &str, draft: &mut ChainDraft) -> Result<bool> {
    let bare = without_brackets(text).or_else(|| without_chatter(text, draft));
    let Some(bare) = bare else { return Ok(false) };
    table::read(Grid::of_words(&bare, &draft.origin.clone()), draft).map(|()| true)
}

/// The rows of NumPy's `array([[0.5, 0.5], [0, 1]])` or MATLAB's `P = [0.5 0.5; 0 1];` as lines of
/// words. JSON is left to its own reader.
fn without_brackets(text: &str) -> Option<String> {
    let (before, rest) = text.trim().split_once('[')?;
    let (body, after) = rest.rsplit_once(']')?;
    let begins_well = match before.trim_end() {
        "" => !body.contains(',') || body.contains(';'),
        code => code.ends_with(['=', '(']) && !code.contains('\n'),
    };
    // Anything else, such as `'` or `.T`, would change the matrix.
    let rest = after.trim_matches([')', ';', ',', ' ', '\n']);
    let ends_well = rest.strip_prefix("dtype=").unwrap_or(rest).chars().all(char::is_alphanumeric);
    if !begins_well || !ends_well || body.contains(['"', '\'', '=', '{', '#']) {
        return None;
    }
    // NumPy breaks a long row over several lines.
    Some(match body.contains('[') {
        true => body.replace(['\n', '[', ',', ';'], " ").replace(']', "\n"),
        false => body.replace(";\n", "\n").replace(';', "\n").replace(',', " "),
    })
}

/// A printed table without what its program says around it, or `None` if it says nothing. Every
/// line keeps its number.
fn without_chatter(text: &str, draft: &mut ChainDraft) -> Option<String> {
    if text.len() > MAX_PRINTED_BYTES {
        return None;
    }
    // knitr puts `##` before each line of R's output.
    let is_knitted = text.lines().all(|line| line.is_empty() || line.starts_with("##"));
    let unmarked = |line| if is_knitted { str::get(line, 3..).unwrap_or_default() } else { line };
    let mut lines: Vec<&str> = text.lines().map(unmarked).collect();
    let mut is_printed = is_knitted || lines.iter().take(5).any(|line| line.contains("[,1]"));
    // R's `markovchain` prints its name, its states and its direction.
    if let Some(last) =
        lines.iter().position(|line| line.trim_end().ends_with("is defined as follows:"))
    {
        if lines[last].contains("(by cols)") {
            draft.layout.get_or_insert(ChainLayout::Columns);
        }
        draft.titles.extend(
            lines[..last].iter().find(|line| !is_chatter(line)).map(|name| name.trim().into()),
        );
        lines[..=last].fill("");
        is_printed = true;
    }
    for line in lines.iter_mut().filter(|line| is_chatter(line)) {
        is_printed = true;
        *line = "";
    }
    let filled = || lines.iter().filter(|line| !line.is_empty());
    if filled().all(|line| line.trim_start().starts_with('(') && line.contains(")\t")) {
        // SciPy prints `(0, 1)` and a value.
        return Some(lines.join("\n").replace(['(', ',', ')'], " "));
    }
    unwrapped(&lines).or_else(|| is_printed.then(|| lines.join("\n")))
}

/// A prompt, or the size or type of what is printed.
fn is_chatter(line: &str) -> bool {
    let line = line.trim();
    // A state may be called `> 90 days`.
    let is_prompt = line.starts_with(">>> ")
        || line.strip_prefix("> ").is_some_and(|code| code.starts_with(char::is_alphabetic));
    is_prompt
        || ["dtype: ", "<Compressed Sparse", "<COOrdinate sparse", "Coords\t"]
            .iter()
            .any(|start| line.starts_with(start))
        || line.contains(", dtype: ")
        || line.contains(" stored elements and shape ")
        || line.contains(" sparse Matrix of class ")
        || line.starts_with('[') && line.ends_with(" columns]")
}

/// R and pandas print a wide matrix in blocks of columns, each under an indented header. Gives the
/// blocks side by side.
fn unwrapped(lines: &[&str]) -> Option<String> {
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !lines[at].trim().is_empty()).collect();
    let words = |at: usize| lines[at].trim_end_matches([' ', '\\']).split_whitespace();
    let name = |place: usize| words(filled[place]).next();
    let height = (3..filled.len()).find(|&place| name(place) == name(1))? - 1;
    let headers = || filled.iter().step_by(height).copied();
    let mut columns = hashbrown::HashSet::new();
    let is_wrapped = filled.len().is_multiple_of(height)
        && headers()
            .all(|at| lines[at].starts_with(' ') && words(at).all(|name| columns.insert(name)))
        && columns.len() + 1 == height
        && (height..filled.len())
            .all(|place| place % height == 0 || name(place) == name(place % height));
    if !is_wrapped {
        return None;
    }
    let mut joined = vec![String::new(); filled[height - 1] + 1];
    for (place, &at) in filled.iter().enumerate() {
        let repeats_name = place >= height && place % height > 0;
        joined[filled[place % height]]
            .extend(words(at).skip(usize::from(repeats_name)).flat_map(|word| [word, " "]));
    }
    Some(joined.join("\n"))
}
