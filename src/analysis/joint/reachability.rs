//! What follows from which steps are possible, found without storing them. All of it is exact.

use std::collections::BTreeSet;
use std::ops::Range;

use super::game::{Cursor, JointGame};
use crate::board::turns::endless_turn;
use crate::error::Result;
use crate::markov::classes::{Graph, Status, search_classes};
use crate::progress::Task;

/// For every position, whether it is reached and whether the game can end from it.
pub(super) struct Reachability(pub Vec<Status>);

impl Reachability {
    /// Refuses a game with a closed class that lies within one turn.
    pub fn of(game: &JointGame) -> Result<Self> {
        let task = Task::new("finding positions", None);
        let mut graph = PositionGraph { cursor: game.cursor(), task, found: 0 };
        let check_turns_end = |class: &[u32], status| {
            let class = class.iter().map(|&position| position as usize);
            if status != Status::Recurrent || class.clone().any(|member| game.begins_turn(member)) {
                return Ok(());
            }
            let mut cursor = game.cursor();
            let squares: BTreeSet<u32> =
                class.map(|member| cursor.at(member).tokens[0].square).collect();
            Err(endless_turn(&Vec::from_iter(squares)))
        };
        search_classes(&mut graph, game.positions(), [game.first_position()], check_turns_end)
            .map(Self)
    }

    pub fn reached_in(&self, positions: Range<usize>) -> impl Iterator<Item = usize> {
        positions.filter(|&position| self.0[position] != Status::Unreached)
    }

    pub fn endless(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&position| self.0[position] == Status::Recurrent)
    }

    pub fn surely_ends(&self) -> bool {
        !self.0.contains(&Status::Recurrent)
    }

    pub fn can_end(&self) -> bool {
        self.0.contains(&Status::CanFinish)
    }

    /// The fewest rounds in which the game can end, by a search that goes turn by turn.
    pub fn shortest(&self, game: &JointGame) -> Option<u32> {
        let mut unseen: Vec<bool> =
            self.0.iter().map(|&status| status == Status::CanFinish).collect();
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

/// The game's steps, with a count of the positions for the display of progress.
struct PositionGraph<'a> {
    cursor: Cursor<'a>,
    task: Task,
    found: u64,
}

impl Graph for PositionGraph<'_> {
    #[inline]
    fn each_successor(&mut self, position: usize, mut visit: impl FnMut(Option<usize>)) {
        self.found += 1;
        if self.found.is_multiple_of(1 << 16) {
            self.task.advance(1 << 16);
        }
        self.cursor.at(position).steps(|step, _| visit(step.to));
    }
}
