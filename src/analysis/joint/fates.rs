//! What follows from which steps are possible, found without storing them. All of it is exact.

use std::collections::BTreeSet;
use std::ops::Range;

use super::game::{Cursor, Game};
use crate::error::{Error, Result};
use crate::progress::Task;
use crate::text::squares_listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Unreached,
    /// Reached, but not yet judged. None is left after the search.
    Open,
    /// Someone can still win.
    Hopeful,
    /// Nobody can win, and the game will move on into a closed class.
    Doomed,
    /// In a closed class: the game comes back here for ever.
    Endless,
}

/// The fate of every position.
pub(super) struct Fates(pub Vec<Fate>);

impl Fates {
    /// One depth-first search for the communicating classes (Tarjan, 1972). A class is complete
    /// only after all that it leads to, so its fate follows from theirs.
    pub fn of(game: &Game) -> Result<Self> {
        let mut search = Search {
            game,
            cursor: game.cursor(),
            fates: vec![Fate::Unreached; game.positions()],
            ranks: vec![0; game.positions()],
            open: Vec::new(),
            path: Vec::new(),
            untried: Vec::new(),
        };
        let task = Task::new("finding positions", None);
        let mut found = 0u64;
        search.enter(game.first_position());
        while let Some(visit) = search.path.last_mut() {
            let next = (search.untried.len() > visit.first_untried).then(|| search.untried.pop());
            match next.flatten().map(|next| next as usize) {
                None => search.leave()?,
                Some(next) if search.fates[next] == Fate::Unreached => {
                    search.enter(next);
                    found += 1;
                    if found.is_multiple_of(1 << 16) {
                        task.advance(1 << 16);
                    }
                }
                Some(next) => visit.leads_to(search.fates[next], search.ranks[next]),
            }
        }
        Ok(Self(search.fates))
    }

    pub fn reached_in(&self, positions: Range<usize>) -> impl Iterator<Item = usize> {
        positions.filter(|&position| self.0[position] != Fate::Unreached)
    }

    pub fn endless(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&position| self.0[position] == Fate::Endless)
    }

    pub fn surely_ends(&self) -> bool {
        !self.0.contains(&Fate::Endless)
    }

    pub fn can_end(&self) -> bool {
        self.0.contains(&Fate::Hopeful)
    }

    /// The fewest rounds in which the game can end, by a search that goes turn by turn.
    pub fn shortest(&self, game: &Game) -> Option<u32> {
        let mut unseen: Vec<bool> = self.0.iter().map(|&fate| fate == Fate::Hopeful).collect();
        let (mut cursor, mut this_turn) = (game.cursor(), vec![game.first_position()]);
        let mut turns = 0;
        while !this_turn.is_empty() {
            let (mut next_turn, mut won) = (Vec::new(), false);
            while let Some(position) = this_turn.pop() {
                cursor.at(position).steps(|step, _| match step.to {
                    None => won = true,
                    Some(next) if !std::mem::take(&mut unseen[next]) => {}
                    Some(next) if game.begins_turn(next) => next_turn.push(next),
                    Some(next) => this_turn.push(next),
                });
            }
            if won {
                return Some((turns / game.board.players()) as u32 + 1);
            }
            (this_turn, turns) = (next_turn, turns + 1);
        }
        None
    }
}

struct Search<'a> {
    game: &'a Game<'a>,
    cursor: Cursor<'a>,
    fates: Vec<Fate>,
    /// Each open position's index in `open`.
    ranks: Vec<u32>,
    open: Vec<u32>,
    path: Vec<Visit>,
    /// The steps from `path` that led to unreached positions when they were listed.
    untried: Vec<u32>,
}

/// A position on the search's path, and what is known of its class so far.
struct Visit {
    rank: u32,
    /// The lowest rank that it leads to.
    lowest: u32,
    first_untried: usize,
    fate: Fate,
}

impl Visit {
    #[inline]
    fn leads_to(&mut self, fate: Fate, rank: u32) {
        match fate {
            Fate::Open => self.lowest = self.lowest.min(rank),
            Fate::Hopeful => self.fate = Fate::Hopeful,
            _ if self.fate == Fate::Endless => self.fate = Fate::Doomed,
            _ => {}
        }
    }
}

impl Search<'_> {
    fn enter(&mut self, position: usize) {
        let rank = self.open.len() as u32;
        (self.fates[position], self.ranks[position]) = (Fate::Open, rank);
        self.open.push(position as u32);
        let first_untried = self.untried.len();
        let mut visit = Visit { rank, lowest: rank, first_untried, fate: Fate::Endless };
        self.cursor.at(position).steps(|step, _| match step.to {
            None => visit.fate = Fate::Hopeful,
            Some(next) if self.fates[next] == Fate::Unreached => self.untried.push(next as u32),
            Some(next) => visit.leads_to(self.fates[next], self.ranks[next]),
        });
        self.path.push(visit);
    }

    fn leave(&mut self) -> Result<()> {
        let Some(visit) = self.path.pop() else { return Ok(()) };
        let completes_class = visit.lowest == visit.rank;
        if let Some(parent) = self.path.last_mut() {
            parent.leads_to(Fate::Open, visit.lowest);
            if completes_class || visit.fate != Fate::Endless {
                parent.leads_to(visit.fate, visit.rank);
            }
        }
        if completes_class {
            if visit.fate == Fate::Endless {
                self.check_turns_end(visit.rank as usize)?;
            }
            let class = self.open.drain(visit.rank as usize..);
            class.for_each(|member| self.fates[member as usize] = visit.fate);
        }
        Ok(())
    }

    /// Refuses a closed class, the open positions from `rank` on, that lies within one turn.
    fn check_turns_end(&mut self, rank: usize) -> Result<()> {
        let class = self.open[rank..].iter().map(|&member| member as usize);
        if class.clone().any(|member| self.game.begins_turn(member)) {
            return Ok(());
        }
        let squares: BTreeSet<u32> =
            class.map(|member| self.cursor.at(member).tokens[0].square).collect();
        Err(Error::input(format!(
            "a turn never ends on {}: every roll there earns another",
            squares_listed(&Vec::from_iter(squares))
        ))
        .fix("add --max-rolls, or leave a total out of --roll-again"))
    }
}
