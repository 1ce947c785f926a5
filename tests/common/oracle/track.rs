//! Moving along the track, one square at a time.

use super::settings::Game;

impl Game {
    fn after(&self, square: i32) -> Option<i32> {
        match self.paths.get(&square) {
            Some(to) => Some(to[0]),
            None if square < self.end => Some(square + 1),
            None => self.is_loop.then_some(self.start),
        }
    }

    fn before(&self, square: i32) -> Option<i32> {
        let leads_here = |from: &i32| match self.paths.get(from) {
            Some(to) => to.contains(&square),
            None => self.after(*from) == Some(square),
        };
        (self.start..=self.end).find(leads_here)
    }

    fn go_back(&self, from: i32, steps: i32) -> i32 {
        (0..steps).fold(from, |square, _| self.before(square).unwrap_or(square))
    }

    /// The square `stride` away, or `None` for an overshoot. A bounce turns `stride` round.
    pub fn advance(&self, mut square: i32, stride: &mut i32) -> Option<i32> {
        for left in (1..=*stride).rev() {
            square = match (self.after(square), self.finish.as_str()) {
                (Some(next), _) => next,
                (None, "exact") => return None,
                (None, "pass") => return Some(self.goal),
                (None, _) => {
                    *stride = -*stride;
                    return Some(self.go_back(square, left));
                }
            };
        }
        Some(self.go_back(square, -*stride))
    }

    /// As [`advance`](Self::advance), by every way through the forks.
    pub fn routes(&self, from: i32, steps: i32) -> Vec<i32> {
        if steps <= 0 || from == self.end {
            return Vec::from_iter(self.advance(from, &mut { steps }));
        }
        let next = self.paths.get(&from).cloned().unwrap_or(vec![from + 1]);
        let ends = next.into_iter().flat_map(|square| self.routes(square, steps - 1));
        Vec::from_iter(ends.collect::<std::collections::BTreeSet<i32>>())
    }

    /// Where a part of an action, such as `next red 2`, moves a token. `None` if it stays.
    pub fn target(&self, from: i32, words: &[&str]) -> Option<i32> {
        let number = |at: usize| words.get(at).map_or(1, |word| word.parse::<i32>().unwrap());
        let tagged = |step: fn(&Self, i32) -> Option<i32>| {
            let passed = std::iter::successors(step(self, from), |&square| step(self, square));
            let mut found =
                passed.take(5_000).filter(|square| self.tags[words[1]].contains(square));
            found.nth(number(2) as usize - 1)
        };
        match words[0] {
            "forward" => self.advance(from, &mut number(1)),
            "back" => self.before(from).map(|_| self.go_back(from, number(1))),
            "go" => Some(number(2)),
            "next" => tagged(Self::after)
                .or((self.finish == "pass" && !self.is_loop).then_some(self.goal)),
            "previous" => tagged(Self::before),
            _ => None,
        }
    }

    /// Takes the jumps from `square`, and adds them to `taken`.
    pub fn jump(&self, mut square: i32, taken: &mut Vec<i32>) -> i32 {
        while let Some(&end) = self.jumps.get(&square) {
            taken.push(square);
            square = end;
            if !self.chained {
                break;
            }
        }
        square
    }

    pub fn cannot_go_back(&self, square: i32) -> bool {
        self.before(square).is_none()
    }
}
