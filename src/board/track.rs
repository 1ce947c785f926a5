//! Which square leads to which: a straight track, side paths, forks, or a loop.

use std::collections::{BTreeMap, BTreeSet};

/// The squares from `start` to `end`. Each leads to the next higher one, unless a path says otherwise.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub start: u32,
    pub end: u32,
    /// Whether `end` leads to `start`.
    pub is_loop: bool,
    /// The squares that lead elsewhere, each to a higher one. A fork is here with its lowest.
    pub paths: BTreeMap<u32, u32>,
    /// The squares that lead to several, ascending.
    pub forks: BTreeMap<u32, Vec<u32>>,
    /// The squares from which a step back does not lead to the next lower one. `None`: it leads
    /// nowhere.
    ways_back: BTreeMap<u32, Option<u32>>,
}

/// A way along the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Direction {
    Forward,
    Back,
}

impl Track {
    pub fn new(start: u32, end: u32, is_loop: bool, mut leads: BTreeMap<u32, Vec<u32>>) -> Self {
        let mut ways_back: BTreeMap<_, _> = leads.keys().map(|&from| (from + 1, None)).collect();
        // Going back, a token takes the lowest square that leads to its own.
        for (&from, targets) in leads.iter().rev() {
            ways_back.extend(targets.iter().map(|&to| (to, Some(from))));
        }
        let paths = leads.iter().map(|(&from, targets)| (from, targets[0])).collect();
        leads.retain(|_, targets| targets.len() > 1);
        Self { start, end, is_loop, paths, forks: leads, ways_back }
    }

    /// Where each route forward through the forks ends, after `count` squares or `count` of the
    /// `tagged` ones. A route that the track's end cuts short gives what was left to count.
    pub fn routes(&self, from: u32, count: u32, tagged: Option<&[u32]>) -> Vec<(u32, u32)> {
        let mut ends = Vec::new();
        // Each entry has a square, the first square that counts from there on, and the count left.
        let mut pending = BTreeSet::from([(from, from + 1, count)]);
        while let Some((square, first, left)) = pending.pop_first() {
            let (last, next) = self.stretch(square, Direction::Forward);
            let counted = tagged.map(|all| {
                &all[all.partition_point(|&s| s < first)..all.partition_point(|&s| s <= last)]
            });
            let room = counted.map_or(last + 1 - first, |counted| counted.len() as u32);
            if left <= room {
                ends.push((counted.map_or(first + left - 1, |on| on[left as usize - 1]), 0));
                continue;
            }
            let onward = self.forks.get(&last).map_or(next.as_slice(), Vec::as_slice);
            pending.extend(onward.iter().map(|&next| (next, next, left - room)));
            ends.extend(onward.is_empty().then_some((last, left - room)));
        }
        ends
    }

    /// The square `steps` away, and the steps left over where the track ends first.
    #[inline(always)]
    pub fn walk(&self, from: u32, direction: Direction, steps: u32) -> (u32, u32) {
        if self.is_loop || !self.paths.is_empty() {
            return self.walk_by_stretches(from, direction, steps);
        }
        match direction {
            Direction::Forward => {
                ((from + steps).min(self.end), (from + steps).saturating_sub(self.end))
            }
            Direction::Back => {
                let taken = steps.min(from - self.start);
                (from - taken, steps - taken)
            }
        }
    }

    fn walk_by_stretches(
        &self,
        mut square: u32,
        direction: Direction,
        mut left: u32,
    ) -> (u32, u32) {
        let mut left_a_lap_ago = None;
        loop {
            let (last, next) = self.stretch(square, direction);
            let room = square.abs_diff(last);
            if left <= room {
                return (if last >= square { square + left } else { square - left }, 0);
            }
            left -= room;
            let Some(next) = next else { return (last, left) };
            (square, left) = (next, left - 1);
            if self.wraps(last, direction) {
                // Whole laps change nothing.
                left = left_a_lap_ago.map_or(left, |before| left % (before - left));
                left_a_lap_ago = Some(left);
            }
        }
    }

    /// The `count`th of the ascending `squares` that a token passes, if it comes to that many.
    pub fn find(
        &self,
        from: u32,
        direction: Direction,
        squares: &[u32],
        count: u32,
    ) -> Option<u32> {
        let (mut square, mut left) = (from, count as usize);
        let (mut is_first, mut left_a_lap_ago) = (true, None);
        loop {
            let (last, next) = self.stretch(square, direction);
            let (low, high) = (square.min(last), square.max(last));
            let on_stretch = &squares
                [squares.partition_point(|&s| s < low)..squares.partition_point(|&s| s <= high)];
            let passed = |index: usize| match direction {
                Direction::Forward => on_stretch.get(index),
                Direction::Back => on_stretch.iter().rev().nth(index),
            };
            let own = usize::from(is_first && passed(0) == Some(&from));
            if let Some(&found) = passed(own + left - 1) {
                return Some(found);
            }
            left -= on_stretch.len() - own;
            if self.wraps(last, direction) && left_a_lap_ago.replace(left) == Some(left) {
                return None;
            }
            (square, is_first) = (next?, false);
        }
    }

    /// Each `(from, to)` of the paths and the forks, ascending.
    pub fn listed_edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.paths.iter().flat_map(|(from, to)| {
            let targets = self.forks.get(from).map_or(std::slice::from_ref(to), Vec::as_slice);
            targets.iter().map(|to| (*from, *to))
        })
    }

    /// The square that one step from `square` leads to.
    pub fn step(&self, square: u32, direction: Direction) -> Option<u32> {
        let (reached, left) = self.walk(square, direction, 1);
        (left == 0).then_some(reached)
    }

    /// The last of the consecutive squares from `square` on, and the one that follows it.
    fn stretch(&self, square: u32, direction: Direction) -> (u32, Option<u32>) {
        match direction {
            Direction::Forward => match self.paths.range(square..).next() {
                Some((&last, &next)) => (last, Some(next)),
                None => (self.end, self.is_loop.then_some(self.start)),
            },
            Direction::Back => match self.ways_back.range(..=square).next_back() {
                Some((&last, &next)) => (last, next),
                None => (self.start, self.is_loop.then_some(self.end)),
            },
        }
    }

    fn wraps(&self, last: u32, direction: Direction) -> bool {
        last == if direction == Direction::Forward { self.end } else { self.start }
    }
}
