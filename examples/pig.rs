//! Solves the dice game Pig: roll as often as you dare, and hold to bank the turn's total. A 1 loses
//! it. The first to 100 wins. Neller and Presser (2004) give the first player 0.5306.

use chutes::{BestPlay, Game, Node};

const GOAL: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    scores: [u8; 2],
    mover: u8,
    turn_total: u8,
    rolls: bool,
}

impl State {
    /// The start of a turn. It must begin with a roll, or both players could hold for ever.
    fn turn(scores: [u8; 2], mover: u8) -> Self {
        Self { scores, mover, turn_total: 0, rolls: true }
    }

    fn banking(mut self, points: u8) -> Self {
        self.scores[usize::from(self.mover)] += points;
        Self::turn(self.scores, 1 - self.mover)
    }
}

struct Pig;

impl Game for Pig {
    type State = State;

    fn start(&self) -> State {
        State::turn([0, 0], 0)
    }

    fn node(&self, &state: &State) -> Node<State> {
        let player = usize::from(state.mover);
        if state.scores[player] + state.turn_total >= GOAL {
            Node::End { winner: Some(player) }
        } else if state.rolls {
            let after = |face| match face {
                1 => state.banking(0),
                _ => State { turn_total: state.turn_total + face, rolls: false, ..state },
            };
            Node::Chance((1..=6).map(|face| (after(face), 1.0 / 6.0)).collect())
        } else {
            let options = vec![state.banking(state.turn_total), State { rolls: true, ..state }];
            Node::Choice { player, options }
        }
    }
}

fn main() -> chutes::Result<()> {
    let play = BestPlay::winning_chance(&Pig, 0, 3_000_000)?;
    println!("The first player wins with {:.10}, within {:.0e}.", play.value(), play.error_bound());
    let holds = |&turn_total: &u8| {
        play.choice(&State { turn_total, rolls: false, ..Pig.start() }) == Some(0)
    };
    if let Some(total) = (2..GOAL).find(holds) {
        println!("In the first turn, hold at {total}.");
    }
    Ok(())
}
