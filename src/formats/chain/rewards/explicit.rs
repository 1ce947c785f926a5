//! The explicit rewards of PRISM and Storm: `STATE REWARD` or `FROM TO REWARD` on each line. PRISM
//! puts the numbers of states and of entries above them, and may name the structure in a comment.

use super::amount::Amounts;
use crate::analysis::chain::rewards::{Reward, Rewards};
use crate::error::{Cause, Error, Result};
use crate::formats::chain::names::StateIndex;
use crate::formats::grid::{Grid, Row};
use crate::formats::words::is_among;
use crate::markov::named::{MarkovChain, Names};
use crate::text::quoted;

const STRUCTURE: &str = "# Reward structure";
const HEADINGS: [&str; 3] = [STRUCTURE, "# State rewards", "# Transition rewards"];
/// The other parts of a `.pexp` file.
const OTHER_HEADINGS: [&str; 3] = ["# Transitions", "# Labels", "# States"];

pub(super) fn is_explicit(text: &str, extension: &str) -> bool {
    let mut lines = text.lines().take(20).filter(|line| !line.trim().is_empty());
    let has_heading =
        lines.clone().any(|line| HEADINGS.iter().any(|heading| line.starts_with(heading)));
    let is_numbers = |line: &str| line.split_whitespace().all(|word| word.parse::<f64>().is_ok());
    is_among(extension, "srew trew rew rews rewt pexp")
        || has_heading && lines.find(|line| !line.starts_with('#')).is_some_and(is_numbers)
}

/// The lines under one heading.
#[derive(Default)]
struct Structure {
    reward: Reward,
    /// PRISM's count of the entries, with its line.
    stated: Option<(usize, usize)>,
    /// The numbers on each line.
    width: Option<usize>,
}

pub(super) fn read(grid: Grid, chain: &MarkovChain, rewards: &mut Rewards) -> Result<()> {
    let (mut rows, mut structures) = (grid.rows(), vec![Structure::default()]);
    let (mut is_skipped, mut amounts, index) = (false, Amounts::default(), StateIndex::new(chain));
    while let Some(row) = rows.next()? {
        let text = row.text();
        let has = |headings: [&str; 3]| headings.iter().any(|heading| text.starts_with(heading));
        let last = structures.len() - 1;
        if has(HEADINGS) && structures[last].is_begun() {
            structures.push(Structure::default());
        }
        let last = structures.len() - 1;
        if let Some(name) = text.strip_prefix(STRUCTURE) {
            structures[last].reward.name = name.trim_matches([' ', ':', '"']).into();
        }
        is_skipped = !has(HEADINGS) && (is_skipped || has(OTHER_HEADINGS));
        if !is_skipped && !row.is_comment() {
            let read = structures[last].read(row, &index, &mut amounts);
            read.map_err(|error| error.at(&grid.origin.at_line(row.line)))?;
        }
    }
    structures.retain(Structure::is_begun);
    if structures.is_empty() {
        return Err(Error::input("it holds no rewards").fix("check that the file is complete"));
    }
    for Structure { mut reward, stated, .. } in structures {
        let found = reward.on_states.len() + reward.on_moves.len();
        if let Some((entries, line)) = stated.filter(|&(entries, _)| entries != found) {
            let message = format!("this line promises {entries} rewards, and the file has {found}");
            return Err(Error::new(Cause::Conflict, message)
                .at(&grid.origin.at_line(line))
                .fix("check that the file is complete, or correct the count"));
        }
        if reward.name.is_empty() {
            reward.name = "reward".into();
        }
        rewards.add(reward, |state| chain.state_name(state))?;
    }
    amounts.unclear().map_or(Ok(()), |(line, error)| Err(error.at(&grid.origin.at_line(line))))
}

impl Structure {
    fn is_begun(&self) -> bool {
        self.stated.is_some() || self.width.is_some()
    }

    fn read(&mut self, row: &Row, index: &StateIndex, amounts: &mut Amounts) -> Result<()> {
        let whole = |at: usize| row.cell(at).parse::<usize>().ok();
        // No state has the number of the states, so that marks PRISM's first line.
        if let (false, 2, Some(states), Some(entries)) =
            (self.is_begun(), row.cells.len(), whole(0), whole(1))
            && states == index.chain.states()
        {
            self.stated = Some((entries, row.line));
            return Ok(());
        }
        let state = |at: usize| state_numbered(row.cell(at), index);
        match (*self.width.get_or_insert(row.cells.len()), row.cells.len()) {
            (2, 2) => self.reward.on_states.push((state(0)?, amounts.read(row.cell(1), row.line)?)),
            (3, 3) => self
                .reward
                .on_moves
                .push(((state(0)?, state(1)?), amounts.read(row.cell(2), row.line)?)),
            _ => {
                return Err(Error::new(
                    Cause::Syntax,
                    format!("{} is not one reward like those above it", quoted(&row.text())),
                )
                .fix(OF_THIS_CHAIN));
            }
        }
        Ok(())
    }
}

const OF_THIS_CHAIN: &str =
    "check that the file belongs to this chain, and that the model is a DTMC";

/// The state with this number. They count from 0 in the chain's order, unless numbers are their names.
fn state_numbered(word: &str, index: &StateIndex) -> Result<usize> {
    let (chain, states) = (index.chain, index.chain.states());
    let is_named =
        matches!(&chain.names, Names::Listed(names) if names[0].parse::<usize>().is_ok());
    let state = match is_named {
        true => index.find(word),
        false => word.parse().ok().filter(|&state| state < states),
    };
    state.ok_or_else(|| {
        let message = format!("there is no state {}: the chain has {states}", quoted(word));
        Error::new(Cause::UnknownName, message).in_state(word).fix(OF_THIS_CHAIN)
    })
}
