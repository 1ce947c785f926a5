//! One turn, by the numbered steps of the manual's "One roll".

use std::collections::BTreeMap;

use super::roll::{Gifts, Rolled, Uses};
use super::settings::{Fall, Game};

/// Each token's square, and the turns that it must still miss.
pub type Tokens = Vec<(i32, i32)>;

/// All that one turn can come to.
#[derive(Default)]
pub struct Turn {
    pub ends: BTreeMap<Tokens, f64>,
    /// The mean number of rolls.
    pub rolls: f64,
    pub uses: Uses,
}

impl Game {
    pub fn turn(&self, before: &Tokens, mover: usize, dice: &[Fall]) -> Turn {
        let mut turn = Turn::default();
        if before[mover].1 > 0 || self.is_held(before, mover) {
            let mut after = before.clone();
            after[mover].1 = (after[mover].1 - 1).max(0);
            turn.ends.insert(after, 1.0);
            return turn;
        }
        let mut rolling = BTreeMap::from([((before.clone(), 0), 1.0)]);
        // A longer run of extra rolls has no weight in f64.
        for _ in 0..2_000 {
            rolling.retain(|_, mass| *mass > 1e-22);
            for ((tokens, earned), mass) in std::mem::take(&mut rolling) {
                turn.rolls += mass;
                for fall in dice {
                    let (mass, earns_roll) = (mass * fall.chance, self.earns_roll(fall));
                    if earns_roll && self.max_rolls == Some(earned + 1) {
                        let mut after = tokens.clone();
                        after[mover] = self.penalised(tokens[mover].0, before[mover].0);
                        *turn.ends.entry(after).or_default() += mass;
                        continue;
                    }
                    let earned = earned + usize::from(earns_roll && self.max_rolls.is_some());
                    for (rolled, mass) in self.roll(tokens[mover].0, fall, mass, &mut turn.uses) {
                        let mut after = tokens.clone();
                        let stands = self.settle(&mut after, mover, &rolled);
                        let gained = if stands { rolled.gained } else { Gifts::default() };
                        if stands {
                            turn.uses.add(&rolled, mass);
                        }
                        let (square, misses) = after[mover];
                        let may_roll = (earns_roll || rolled.own.again || gained.again)
                            && !(rolled.own.end || gained.end);
                        if may_roll
                            && square != self.goal
                            && misses == 0
                            && !self.is_held(&after, mover)
                        {
                            *rolling.entry((after, earned)).or_default() += mass;
                        } else {
                            *turn.ends.entry(after).or_default() += mass;
                        }
                    }
                }
            }
        }
        turn
    }

    pub fn earns_roll(&self, fall: &Fall) -> bool {
        let total: i32 = fall.faces.iter().sum();
        let is_doubles = matches!(fall.faces[..], [a, b] if a == b);
        self.roll_again
            .iter()
            .any(|rule| *rule == total.to_string() || rule == "doubles" && is_doubles)
    }

    fn is_held(&self, tokens: &Tokens, mover: usize) -> bool {
        let square = tokens[mover].0;
        self.hold.contains(&square) && tokens.iter().filter(|token| token.0 == square).count() == 1
    }

    fn penalised(&self, square: i32, began_on: i32) -> (i32, i32) {
        let mut token = (square, 0);
        for words in self.penalty.split(" and ").map(|part| part.split(' ').collect::<Vec<_>>()) {
            match words[..] {
                ["cancel"] => token.0 = began_on,
                ["restart"] => token.0 = self.start,
                ["miss", turns] => token.1 = turns.parse().unwrap(),
                _ => token.0 = self.target(square, &words).unwrap_or(token.0),
            }
        }
        token
    }

    /// Puts the token where its roll ended, and says whether it was not blocked.
    fn settle(&self, tokens: &mut Tokens, mover: usize, rolled: &Rolled) -> bool {
        let (left, square) = (tokens[mover].0, rolled.square);
        tokens[mover].1 = rolled.own.misses;
        if !rolled.has_landed {
            return true;
        }
        let others: Vec<usize> =
            (0..tokens.len()).filter(|&seat| seat != mover && tokens[seat].0 == square).collect();
        for other in others {
            match self.occupied.as_str() {
                "block" if !self.hold.contains(&square) => return false,
                "bump" if square != self.start => tokens[other] = (self.start, 0),
                "swap" if square != self.start => tokens[other] = (left, 0),
                _ => {}
            }
        }
        let misses =
            rolled.own.misses + rolled.gained.misses + self.skip.get(&square).unwrap_or(&0);
        tokens[mover] = (square, misses);
        true
    }
}
