//! Perfect play, from the solver for games of chance and choice.

use super::position::{Ending, Mark, Position};
use crate::error::Result;
use crate::model::{BestPlay, Game, Node};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum State {
    Grid(Position),
    Tossed(Mark),
}

/// Tic-tac-toe from a position. A coin decides a draw, which puts it between a win and a loss.
struct Decided(Position);

impl Game for Decided {
    type State = State;

    fn start(&self) -> State {
        State::Grid(self.0)
    }

    fn node(&self, state: &State) -> Node<State> {
        let position = match *state {
            State::Grid(position) => position,
            State::Tossed(mark) => return Node::End { winner: Some(mark as usize) },
        };
        let after = |cell| State::Grid(position.after(cell));
        match position.outcome() {
            Some(Ending::Win(mark)) => Node::End { winner: Some(mark as usize) },
            Some(Ending::Draw) => {
                Node::Chance([Mark::X, Mark::O].map(|mark| (State::Tossed(mark), 0.5)).into())
            }
            None => Node::Choice {
                player: position.mover() as usize,
                options: position.moves().into_iter().map(after).collect(),
            },
        }
    }
}

/// The values of positions under the best play of both.
pub(super) struct Minimax(BestPlay<State>);

impl Minimax {
    pub fn solve(start: Position) -> Result<Self> {
        BestPlay::winning_chance(&Decided(start), Mark::X as usize, usize::MAX).map(Self)
    }

    /// 1 if `mark` wins from a position that can follow the start, 0 for a draw and -1 for a loss.
    pub fn value(&self, position: Position, mark: Mark) -> i8 {
        let chance = self.0.value_of(&State::Grid(position));
        let for_x = chance.map_or(0, |chance| (2.0 * chance - 1.0).round() as i8);
        if mark == Mark::X { for_x } else { -for_x }
    }
}
