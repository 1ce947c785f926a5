//! One player's arrangements of tokens, their moves, and the rank of a pair of them.

use hashbrown::HashMap;

use super::rules::{Clash, Rules, SquareBits};

/// In place of the rival's side after a move that it forbids.
const BLOCKED: u32 = u32::MAX;

/// One player's tokens. Those that are neither on the way nor home are on the start.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Side {
    pub home: usize,
    pub on_the_way: SquareBits,
}

impl Side {
    /// `None` unless `squares` are those of all of a player's tokens, each with room for it.
    pub fn of(rules: &Rules, squares: &[usize]) -> Option<Self> {
        let place = |side: Self, &square: &usize| side.moved(rules, 0, square);
        let fits = squares.len() == rules.tokens && squares.iter().all(|&s| s <= rules.goal);
        squares.iter().try_fold(fits.then(Self::default)?, place)
    }

    /// The sum of the squares of the tokens on the way.
    pub fn progress(self) -> usize {
        (0..SquareBits::BITS as usize).filter(|square| self.on_the_way >> square & 1 == 1).sum()
    }

    fn has(self, rules: &Rules, square: usize) -> bool {
        match square {
            0 => self.home + (self.on_the_way.count_ones() as usize) < rules.tokens,
            _ => self.on_the_way >> square & 1 == 1,
        }
    }

    /// `None` if another of the tokens is on `to`.
    fn moved(self, rules: &Rules, from: usize, to: usize) -> Option<Self> {
        let rest = Self { on_the_way: self.on_the_way & !(1 << from), ..self };
        match to {
            0 => Some(rest),
            _ if to == rules.goal => Some(Self { home: self.home + 1, ..rest }),
            _ if rest.has(rules, to) => None,
            _ => Some(Self { on_the_way: rest.on_the_way | 1 << to, ..rest }),
        }
    }
}

#[derive(Clone, Copy)]
struct SideMove {
    to: u32,
    clash: u16,
    roll: u8,
    rolls_again: bool,
}

/// Where a side's pairs are ranked.
#[derive(Clone, Copy)]
struct Row {
    first_rank: usize,
    footprint: usize,
}

/// All sides, numbered by tokens home and then by progress, so that the last has won.
///
/// The seats are alike, so only pairs `high >= low` are ranked, as a triangle by rows. A row leaves
/// out the sides that would share a square with `high`.
pub(super) struct Sides {
    pub all: Vec<Side>,
    numbers: HashMap<Side, u32>,
    rows: Vec<Row>,
    /// For each footprint, the sides that fit beside it.
    partners: Vec<Vec<u32>>,
    /// For each footprint and side, how many earlier sides fit beside that footprint.
    columns: Vec<u32>,
    moves: Vec<Vec<SideMove>>,
    /// For each side and clash, the side afterwards.
    struck: Vec<u32>,
    clashes: usize,
    pub pairs: usize,
}

impl Sides {
    pub fn new(rules: &Rules) -> Self {
        let all = all_sides(rules);
        let numbers: HashMap<Side, u32> = all.iter().copied().zip(0..).collect();
        let struck = |side: Side, clash: Clash| match clash {
            Clash::Blocks(square) if side.has(rules, square) => BLOCKED,
            Clash::Displaces { from, to } if side.has(rules, from) => {
                side.moved(rules, from, to).map_or(BLOCKED, |after| numbers[&after])
            }
            _ => numbers[&side],
        };
        let each_clash = |&side| rules.clashes.iter().map(move |&clash| struck(side, clash));
        let mut sides = Self {
            rows: Vec::new(),
            partners: Vec::new(),
            columns: Vec::with_capacity(rules.size().footprints as usize * all.len()),
            moves: all.iter().map(|&side| moves_of(rules, side, &numbers)).collect(),
            struck: all.iter().flat_map(each_clash).collect(),
            clashes: rules.clashes.len(),
            pairs: 0,
            numbers,
            all,
        };
        sides.rank_pairs(rules);
        sides
    }

    fn rank_pairs(&mut self, rules: &Rules) {
        let mut footprints = HashMap::new();
        for (high, side) in self.all.iter().enumerate() {
            let denied = rules.footprint(side.on_the_way);
            let footprint = *footprints.entry(denied).or_insert_with(|| {
                let mut partners = Vec::new();
                for (other, number) in self.all.iter().zip(0..) {
                    self.columns.push(partners.len() as u32);
                    partners.extend((other.on_the_way & denied == 0).then_some(number));
                }
                self.partners.push(partners);
                self.partners.len() - 1
            });
            self.rows.push(Row { first_rank: self.pairs, footprint });
            self.pairs += self.partners[footprint].partition_point(|&low| low as usize <= high);
        }
    }

    pub fn number(&self, side: Side) -> usize {
        self.numbers[&side] as usize
    }

    /// The rank of the first pair of `high`, and the other side of each of its pairs.
    pub fn row(&self, high: usize) -> (usize, &[u32]) {
        let Row { first_rank, footprint } = self.rows[high];
        let end = self.rows.get(high + 1).map_or(self.pairs, |next| next.first_rank);
        (first_rank, &self.partners[footprint][..end - first_rank])
    }

    /// Twice the rank of the pair, and one more if the mover is its low side.
    #[inline(always)]
    pub fn position(&self, mover: usize, rival: usize) -> usize {
        let row = self.rows[mover.max(rival)];
        let column = self.columns[row.footprint * self.rows.len() + mover.min(rival)];
        2 * (row.first_rank + column as usize) + usize::from(mover < rival)
    }

    /// Shows `visit` each move's roll, the position after it, and whether the mover rolls again.
    #[inline(always)]
    pub fn each_move(&self, mover: usize, rival: usize, mut visit: impl FnMut(u8, usize, bool)) {
        let struck = &self.struck[rival * self.clashes..][..self.clashes];
        for step in &self.moves[mover] {
            let rival = struck[usize::from(step.clash)];
            if rival != BLOCKED {
                let position = self.position(step.to as usize, rival as usize);
                visit(step.roll, position ^ usize::from(!step.rolls_again), step.rolls_again);
            }
        }
    }
}

fn all_sides(rules: &Rules) -> Vec<Side> {
    let mut sides: Vec<Side> =
        (0..=rules.tokens).map(|home| Side { home, on_the_way: 0 }).collect();
    for square in 1..rules.goal {
        let with_spare = sides.iter().filter(|side| side.has(rules, 0));
        let entered: Vec<Side> =
            with_spare.filter_map(|side| side.moved(rules, 0, square)).collect();
        sides.extend(entered);
    }
    sides.sort_by_cached_key(|side| (side.home, side.progress(), side.on_the_way.count_ones()));
    sides
}

fn moves_of(rules: &Rules, side: Side, numbers: &HashMap<Side, u32>) -> Vec<SideMove> {
    let held = (0..rules.goal).filter(|&from| side.has(rules, from));
    let steps = held.flat_map(|from| rules.moves[from].iter().map(move |step| (from, step)));
    let open = steps.filter_map(|(from, step)| {
        let to = numbers[&side.moved(rules, from, step.to)?];
        Some(SideMove { to, clash: step.clash, roll: step.roll, rolls_again: step.rolls_again })
    });
    open.collect()
}
