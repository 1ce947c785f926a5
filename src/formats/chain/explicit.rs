//! The explicit `.tra` and `.lab` files of the model checkers PRISM and Storm.

use std::path::Path;

use super::draft::Draft;
use super::{ChainOptions, Layout};
use crate::error::{Error, Result};
use crate::formats::grid::{Row, Table};
use crate::formats::limits::{MAX_CHAIN_BYTES, MAX_STATES};
use crate::formats::source::{Content, Source};
use crate::formats::words::{is_among, is_number, words};
use crate::origin::Origin;
use crate::text::quoted;

const OTHER_MODELS: &str = "ctmc mdp ma ctmdp pomdp pta smg stpg lts imdp idtmc";

/// Whether text without a telling name begins as a `.tra` file does.
pub(super) fn is_explicit(text: &str) -> bool {
    let mut lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let whole_numbers =
        |line: &str| line.split_whitespace().take_while(|word| word.parse::<u64>().is_ok()).count();
    let has_counts = whole_numbers(first) == 2
        && first.split_whitespace().count() == 2
        && !first.starts_with('0')
        && first != "1 2";
    let first = first.to_lowercase();
    first == "dtmc"
        || is_among(&first, OTHER_MODELS)
        || text.starts_with("# Transitions (")
        || (has_counts && whole_numbers(second) >= 2 && second.split_whitespace().count() == 3)
}

pub(super) fn read<'a>(
    text: &str,
    origin: &Origin,
    options: &'a ChainOptions,
) -> Result<Draft<'a>> {
    let mut draft = Draft::new(origin, options);
    draft.layout = Some(Layout::Edges);
    let mut rows = Table::of_words(text, origin).rows();
    // PRISM's line of counts, and the highest state with its line.
    let mut stated: Option<(usize, usize)> = None;
    let mut highest = (0, 1);
    let mut found = 0;
    while let Some(row) = rows.next()? {
        if found == 0 {
            refuse_other_models(row).map_err(|error| error.at(&draft.at(row.line)))?;
        }
        match row.cells.len() {
            _ if row.is_comment() => {}
            1 if found == 0 && row.cell(0).eq_ignore_ascii_case("dtmc") => {}
            2 if found == 0 && stated.is_none() && is_number(row.cell(0)) => {
                let entries = draft.whole(row, 1)?;
                draft.claim_states(draft.whole(row, 0)?, entries, row.line)?;
                stated = Some((entries, row.line));
            }
            // A fourth word names an action.
            cells if cells == 3 || (cells == 4 && !is_number(row.cell(3))) => {
                let states = if stated.is_some() { draft.states } else { MAX_STATES };
                let from = draft.numbered_state(row, 0, 0, states)?;
                let to = draft.numbered_state(row, 1, 0, states)?;
                draft.add(from, to, row.cell(2), row.line)?;
                highest = highest.max((from.max(to) as usize + 1, row.line));
                found += 1;
            }
            _ => return Err(not_a_transition(row).at(&draft.at(row.line))),
        }
    }
    match stated {
        Some((entries, line)) => draft.check_count(entries, found, line)?,
        None => draft.claim_states(highest.0, found, highest.1)?,
    }
    Ok(draft)
}

/// Storm names the model on a line of its own, and PRISM in a comment.
fn refuse_other_models(row: &Row) -> Result<()> {
    let text = row.text();
    let names_model = row.cells.len() == 1 || text.starts_with("# Transitions");
    let name = text.trim_start_matches("# Transitions").to_lowercase();
    match words(&name).iter().find(|word| names_model && is_among(word, OTHER_MODELS)) {
        Some(model) => {
            Err(not_discrete(&format!("this model is of the kind {}", model.to_uppercase())))
        }
        None => Ok(()),
    }
}

fn not_a_transition(row: &Row) -> Error {
    let text = quoted(&row.text());
    if row.cells.len() >= 4 && row.filled().take(4).all(is_number) {
        return not_discrete(&format!("{text} has a choice between its states, as an MDP does"));
    }
    Error::input(format!("{text} is not a transition"))
        .fix("write two states and a probability on each line; PRISM writes that with -exporttrans")
}

fn not_discrete(why: &str) -> Error {
    Error::input(format!("{why}, and so is not a discrete-time Markov chain (DTMC)"))
        .fix("export a DTMC: the embedded chain of a CTMC, or an MDP under one strategy")
}

/// The labels in a `.lab` file, each with its states.
pub(super) fn read_labels(path: &Path, states: usize) -> Result<Vec<(String, Vec<usize>)>> {
    if path.metadata().is_ok_and(|file| file.len() == 0) {
        return Ok(Vec::new());
    }
    let Source { origin, content, .. } = Source::read(path, MAX_CHAIN_BYTES)?;
    let text = match &content {
        Content::Text(text) => text.as_str(),
        Content::Workbook(_) => "",
    };
    let mut labels = Labels::default();
    for (index, line) in text.lines().enumerate() {
        labels.read(line.trim(), states).map_err(|error| error.at(&origin.at_line(index + 1)))?;
    }
    for (_, members) in &mut labels.sets {
        members.sort_unstable();
        members.dedup();
    }
    Ok(labels.sets)
}

#[derive(Default)]
struct Labels<'a> {
    sets: Vec<(String, Vec<usize>)>,
    /// The word by which the lines of states refer to each set: PRISM's number or Storm's name.
    keys: hashbrown::HashMap<&'a str, usize>,
    is_declaring: bool,
}

impl<'a> Labels<'a> {
    fn read(&mut self, line: &'a str, states: usize) -> Result<()> {
        if line.starts_with('#') || line.is_empty() {
            self.is_declaring = line == "#DECLARATION" || (self.is_declaring && line != "#END");
        } else if self.is_declaring {
            line.split_whitespace().for_each(|name| self.declare(name, name));
        } else if line.contains("=\"") {
            let parts: Vec<&str> = line.split('"').collect();
            for pair in parts.chunks_exact(2) {
                self.declare(pair[0].trim().trim_end_matches('='), pair[1]);
            }
        } else {
            let mut words = line.split([' ', '\t', ':']).filter(|word| !word.is_empty());
            let state = words.next().unwrap_or_default();
            let state = state.parse().ok().filter(|&state| state < states).ok_or_else(|| {
                Error::input(format!("{} is not a state from 0 to {}", quoted(state), states - 1))
                    .fix("check that this file belongs to the .tra file beside it")
            })?;
            for key in words {
                let set = self.keys.get(key).ok_or_else(|| {
                    Error::input(format!("the label {} is not declared", quoted(key)))
                        .fix("declare it at the top of the file")
                })?;
                self.sets[*set].1.push(state);
            }
        }
        Ok(())
    }

    fn declare(&mut self, key: &'a str, name: &str) {
        self.keys.insert(key, self.sets.len());
        self.sets.push((name.into(), Vec::new()));
    }
}
