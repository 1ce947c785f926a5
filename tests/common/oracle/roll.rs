//! One roll of a lone token: the move, its jumps, and the events and cards that follow.

use std::collections::BTreeMap;

use super::settings::{Fall, Game};

/// What actions do to the turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gifts {
    pub misses: i32,
    pub again: bool,
    pub end: bool,
}

/// Where a roll has got to.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rolled {
    pub square: i32,
    pub has_landed: bool,
    /// From the card that replaces the dice, and from the squares and their cards.
    pub own: Gifts,
    pub gained: Gifts,
    /// The jumps taken and the events set off since the last card was drawn.
    pub jumps: Vec<i32>,
    pub events: Vec<i32>,
}

/// How often each jump is taken and each event is set off, by square.
#[derive(Clone, Default)]
pub struct Uses {
    pub jumps: BTreeMap<i32, f64>,
    pub events: BTreeMap<i32, f64>,
}

impl Uses {
    pub fn add(&mut self, rolled: &Rolled, mass: f64) {
        rolled.jumps.iter().for_each(|&square| *self.jumps.entry(square).or_default() += mass);
        rolled.events.iter().for_each(|&square| *self.events.entry(square).or_default() += mass);
    }

    pub fn add_all(&mut self, other: &Self, times: f64) {
        other
            .jumps
            .iter()
            .for_each(|(&square, n)| *self.jumps.entry(square).or_default() += times * n);
        other
            .events
            .iter()
            .for_each(|(&square, n)| *self.events.entry(square).or_default() += times * n);
    }
}

impl Game {
    /// Every end of a roll from `from`, which has the probability `mass`.
    pub fn roll(
        &self,
        from: i32,
        fall: &Fall,
        mass: f64,
        uses: &mut Uses,
    ) -> BTreeMap<Rolled, f64> {
        let mut rolled = Rolled { square: from, ..Rolled::default() };
        let first = fall.card.clone().or_else(|| self.travel(&mut rolled, fall));
        let mut open = BTreeMap::from([((rolled, first), mass)]);
        let mut ends = BTreeMap::new();
        while let Some(((mut rolled, action), share)) = open.pop_first() {
            let Some(action) = action else {
                *ends.entry(rolled).or_default() += share;
                continue;
            };
            let next = self.act(&mut rolled, &action);
            let deck = action.split(" and ").find_map(|part| part.strip_prefix("draw "));
            let Some(deck) = deck else {
                *open.entry((rolled, next)).or_default() += share;
                continue;
            };
            uses.add(&rolled, share);
            (rolled.jumps, rolled.events) = (Vec::new(), Vec::new());
            // A ring of cards is followed until nothing is left in it.
            for card in self.decks[deck].iter().filter(|_| share > 1e-20 * mass) {
                *open.entry((rolled.clone(), card.card.clone())).or_default() +=
                    share * card.chance;
            }
        }
        ends
    }

    /// Moves by the dice, and returns the event that this sets off.
    fn travel(&self, rolled: &mut Rolled, fall: &Fall) -> Option<String> {
        let (from, total) = (rolled.square, fall.faces.iter().sum::<i32>());
        let is_entering = from == self.start && !self.enter.is_empty();
        if is_entering && !self.enter.contains(&total) || self.waits(from, &total.to_string()) {
            return None;
        }
        let (mut faces, mut stride) = (fall.faces.clone(), total);
        faces.sort();
        let mut square = match (self.openings.get(&faces), self.enter_on) {
            (Some(&opening), _) if from == self.start => opening,
            (_, Some(square)) if is_entering => square,
            _ => self.advance(from, &mut stride)?,
        };
        loop {
            square = self.jump(square, &mut rolled.jumps);
            let before = stride;
            match self.advance(square, &mut stride).filter(|_| self.move_again.contains(&square)) {
                Some(next) if next != square || stride != before => square = next,
                _ => break,
            }
        }
        (rolled.square, rolled.has_landed) = (square, true);
        let stays = total == 0 || total < 0 && self.cannot_go_back(from);
        if stays { None } else { self.set_off(rolled) }
    }

    fn set_off(&self, rolled: &mut Rolled) -> Option<String> {
        self.events.get(&rolled.square).cloned().inspect(|_| rolled.events.push(rolled.square))
    }

    /// Whether `square` keeps its token when a roll brings this total or tag.
    pub fn waits(&self, square: i32, brought: &str) -> bool {
        let parts = self.events.get(&square).into_iter().flat_map(|event| event.split(" and "));
        let mut lists = parts.filter_map(|part| part.strip_prefix("wait for "));
        lists.any(|list| list.split(" or ").all(|wanted| wanted != brought))
    }

    /// Does all of an action but its draw, and returns the event that this sets off.
    fn act(&self, rolled: &mut Rolled, action: &str) -> Option<String> {
        let (is_first, from, mut target) = (!rolled.has_landed, rolled.square, None);
        let gifts = if is_first { &mut rolled.own } else { &mut rolled.gained };
        for words in action.split(" and ").map(|part| part.split(' ').collect::<Vec<_>>()) {
            match words[..] {
                ["miss", turns] => gifts.misses += turns.parse::<i32>().unwrap(),
                ["roll", "again"] => gifts.again = true,
                ["end", "turn"] => gifts.end = true,
                ["next" | "previous", tag, ..] if is_first && self.waits(from, tag) => {}
                ["forward" | "back" | "go", ..] if is_first && self.waits(from, "") => {}
                _ => target = target.or(self.target(from, &words)),
            }
        }
        (rolled.square, rolled.has_landed) = (target?, true);
        if !(is_first || self.chained) {
            return None;
        }
        rolled.square = self.jump(rolled.square, &mut rolled.jumps);
        self.set_off(rolled)
    }
}
