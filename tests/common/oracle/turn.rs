//! One turn, by the numbered steps of the manual's "One roll".

use std::collections::BTreeMap;

use super::settings::{Fall, Game};

/// Each token's square, and the turns that it must still miss.
pub type Tokens = Vec<(i32, i32)>;

/// All that one turn can come to.
#[derive(Default)]
pub struct Turn {
    pub ends: BTreeMap<Tokens, f64>,
    /// The mean number of rolls.
    pub rolls: f64,
    /// The mean number of times that each jump is taken, by its first square.
    pub jumps: BTreeMap<i32, f64>,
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
        let mut rolling = BTreeMap::from([(before.clone(), 1.0)]);
        // A longer run of extra rolls has no weight in f64.
        for number in 1..=200 {
            for (tokens, mass) in std::mem::take(&mut rolling) {
                turn.rolls += mass;
                for fall in dice {
                    let (mut tokens, mass) = (tokens.clone(), mass * fall.chance);
                    let mut again = self.earns_roll(fall);
                    if again && self.max_rolls == Some(number) {
                        again = false;
                        match self.penalty.as_str() {
                            "cancel" => tokens[mover].0 = before[mover].0,
                            "restart" => tokens[mover].0 = self.start,
                            _ => {}
                        }
                    } else {
                        for from in self.roll(&mut tokens, mover, fall) {
                            *turn.jumps.entry(from).or_default() += mass;
                        }
                    }
                    let (square, misses) = tokens[mover];
                    again &= square != self.goal && misses == 0 && !self.is_held(&tokens, mover);
                    let after = if again { &mut rolling } else { &mut turn.ends };
                    *after.entry(tokens).or_default() += mass;
                }
            }
        }
        turn
    }

    fn earns_roll(&self, fall: &Fall) -> bool {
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

    /// Moves the tokens, and returns the jumps taken.
    fn roll(&self, tokens: &mut Tokens, mover: usize, fall: &Fall) -> Vec<i32> {
        let left = tokens[mover].0;
        let mut jumps = Vec::new();
        let Some(square) = self.travel(left, fall, &mut jumps) else { return jumps };
        let others: Vec<usize> =
            (0..tokens.len()).filter(|&seat| seat != mover && tokens[seat].0 == square).collect();
        for other in others {
            match self.occupied.as_str() {
                "block" if !self.hold.contains(&square) => return Vec::new(),
                "bump" if square != self.start => tokens[other] = (self.start, 0),
                "swap" if square != self.start => tokens[other] = (left, 0),
                _ => {}
            }
        }
        tokens[mover] = (square, self.skip.get(&square).copied().unwrap_or(0));
        jumps
    }

    /// Where the token lands, or `None` if it does not move.
    fn travel(&self, from: i32, fall: &Fall, jumps: &mut Vec<i32>) -> Option<i32> {
        let mut stride: i32 = fall.faces.iter().sum();
        if from == self.start && !self.enter.is_empty() && !self.enter.contains(&stride) {
            return None;
        }
        let mut faces = fall.faces.clone();
        faces.sort();
        let mut square = match self.openings.get(&faces) {
            Some(&opening) if from == self.start => opening,
            _ => self.advance(from, &mut stride)?,
        };
        loop {
            while let Some(&end) = self.jumps.get(&square) {
                jumps.push(square);
                square = end;
                if !self.chained {
                    break;
                }
            }
            if !self.move_again.contains(&square) {
                return Some(square);
            }
            let before = stride;
            match self.advance(square, &mut stride) {
                Some(next) if next != square || stride != before => square = next,
                _ => return Some(square),
            }
        }
    }

    fn advance(&self, from: i32, stride: &mut i32) -> Option<i32> {
        let excess = from + *stride - self.goal;
        let square = match self.finish.as_str() {
            _ if excess <= 0 => from + *stride,
            "exact" => return None,
            "pass" => self.goal,
            _ => {
                *stride = -*stride;
                self.goal - excess
            }
        };
        Some(square.max(self.start))
    }
}
