//! A table of rewards: `state` or `from,to`, and a column for each reward.

use super::amount::Amounts;
use super::layout::Layout;
use crate::analysis::chain::rewards::{Reward, Rewards};
use crate::error::{Cause, Error, Result};
use crate::formats::chain::names::StateIndex;
use crate::formats::chain::records::Records;
use crate::formats::chain::vocabulary::is_total;
use crate::formats::grid::{Grid, Row};
use crate::markov::named::MarkovChain;
use crate::note::{Note, NoteKind};
use crate::text::{listed, quoted};

/// `is_own` says that this is the chain's own file, whose probabilities are no rewards.
pub(super) fn read(
    grid: Grid,
    chain: &MarkovChain,
    is_own: bool,
    rewards: &mut Rewards,
) -> Result<()> {
    let (records, index) = (Records::new(grid)?, StateIndex::new(chain));
    let layout =
        Layout::of(&records.sample()?, &index, is_own).map_err(|error| error.at(grid.origin))?;
    let named = |(_, name): &(usize, String)| Reward { name: name.clone(), ..Reward::default() };
    let mut reader = RewardReader {
        each: layout.rewards.iter().map(named).collect(),
        layout,
        index,
        amounts: Amounts::default(),
        rows: 0,
    };
    let mut unused: Vec<String> =
        reader.layout.remarks.iter().map(|name| format!("the column {}", quoted(name))).collect();
    let mut rows = records.rows();
    while let Some(row) = rows.next()? {
        if reader.layout.header.as_ref().is_some_and(|header| header.cells == row.cells) {
            continue;
        }
        if reader.is_aside(row) {
            unused.push(format!("line {} ({})", row.line, quoted(&row.text())));
        } else {
            reader.add(row).map_err(|error| error.at(&grid.origin.at_line(row.line)))?;
        }
    }
    if let Some(row) = records.doubtful.iter().find(|row| reader.index.find(row.cell(0)).is_some())
    {
        return Err(Error::new(
            Cause::Ambiguous,
            format!("{} may be a comment or a row", quoted(&row.text())),
        )
        .at(&grid.origin.at_line(row.line))
        .fix("put the state's name in double quotes, or a space after the mark of a comment"));
    }
    if let Some((line, error)) = reader.amounts.unclear() {
        return Err(error.at(&grid.origin.at_line(line)));
    }
    let is_state = |reward: &Reward| reader.index.find(&reward.name).is_some();
    if reader.each.len() > 1 && reader.each.iter().all(is_state) {
        let text = "each column was taken as a reward on states; rewards on moves go under from,to";
        rewards.notes.push(Note::new(NoteKind::Assumed, format!("{}: {text}", grid.origin)));
    }
    if !unused.is_empty() && !is_own {
        rewards.notes.push(Note::new(
            NoteKind::Unused,
            format!("{}: not used: {}", grid.origin, listed(unused)),
        ));
    }
    reader
        .each
        .into_iter()
        .try_for_each(|reward| rewards.add(reward, |state| chain.state_name(state)))
}

struct RewardReader<'a> {
    layout: Layout,
    index: StateIndex<'a>,
    each: Vec<Reward>,
    amounts: Amounts,
    /// How many have been added.
    rows: usize,
}

impl RewardReader<'_> {
    /// Whether a row is a title, a footnote or a total.
    fn is_aside(&self, row: &Row) -> bool {
        let name = row.cell(self.layout.from.unwrap_or(0));
        let is_footnote = || row.filled().count() == 1 && row.text().contains(' ');
        row.line < self.layout.first_line
            || self.index.find(name).is_none() && (is_total(name) || is_footnote())
    }

    fn add(&mut self, row: &Row) -> Result<()> {
        if row.cells.iter().skip(self.layout.width).any(|cell| !cell.is_empty()) {
            return Err(Error::new(
                Cause::Syntax,
                format!("{} has more cells than the table has columns", quoted(&row.text())),
            )
            .fix("name every column, and write numbers without thousands separators"));
        }
        let states = |at: usize| self.index.states(row.cell(at));
        let from = self.layout.from.map_or(Ok(vec![self.rows]), states)?;
        let to = self.layout.to.map(states).transpose()?;
        self.rows += 1;
        for ((at, _), reward) in self.layout.rewards.iter().zip(&mut self.each) {
            let amount = self.amounts.read(row.cell(*at), row.line)?;
            match to.as_deref() {
                None => reward.on_states.extend(from.iter().map(|&state| (state, amount.clone()))),
                Some(&[to]) => {
                    reward.on_moves.extend(from.iter().map(|&from| ((from, to), amount.clone())))
                }
                Some(_) => {
                    return Err(Error::new(
                        Cause::Ambiguous,
                        "the end of this move is a label of several states",
                    )
                    .fix("give a row for each of them"));
                }
            }
        }
        Ok(())
    }
}
