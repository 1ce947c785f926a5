//! One roll applied to a distribution over positions, without a stored matrix.
//!
//! Away from other tokens, the mover steps as it would alone, in every context alike. So one small
//! table is applied to many contexts at once, which the compiler vectorises. Only meetings, about
//! `players / squares` of all steps, are stored. They are masked out of the table's work and added
//! afterwards, so nothing is ever subtracted.

use std::ops::Range;

use super::game::JointGame;
use super::reachability::Reachability;
use super::sums::{map_pieces, sum, sum_of};

/// Contexts that are moved together.
const LANES: usize = 32;
/// About this many positions make a piece of work for one thread.
const PIECE: usize = 16_384;
/// Smaller probabilities become 0, since subnormal numbers are very slow on some processors.
const VANISHING: f64 = 1e-300;

type ContextLanes = [f64; LANES];

/// A stored step. `to` is an index into the output.
#[derive(Clone, Copy)]
struct MeetingStep {
    from: u32,
    to: u32,
    probability: f64,
}

/// The steps of one phase that end the turn, or those that earn another roll.
pub(super) struct RollOperator<'a> {
    game: &'a JointGame<'a>,
    /// The mover's places after these steps.
    targets: Range<usize>,
    /// For each target and then for a win, the places that lead there alone, with what chance.
    sources: Vec<Vec<(u32, f64)>>,
    /// For each place at rest, the places on the same square.
    sharing: Vec<Vec<u32>>,
    /// Ascending by target.
    meetings: Vec<MeetingStep>,
    winning_meetings: Vec<(u32, f64)>,
    /// Bounds the roundings that a probability goes through in [`apply`](Self::apply).
    pub roundings: f64,
}

impl<'a> RollOperator<'a> {
    /// The steps of `phase` that end the turn, and those that do not.
    pub fn of(game: &'a JointGame<'a>, reachability: &Reachability, phase: usize) -> [Self; 2] {
        let (resting, span) = (game.places.resting, game.span());
        let mut ending = Self::alone(game, phase, 0..resting);
        let mut going_on = Self::alone(game, phase, resting..game.places.all.len());
        let mut cursor = game.cursor();
        for position in reachability.reached_in(phase * span..(phase + 1) * span) {
            let from = (position % span) as u32;
            cursor.at(position).steps(|step, is_meeting| {
                let probability = step.probability;
                let meeting = |to: usize| MeetingStep { from, to: to as u32, probability };
                match is_meeting.then(|| step.to.map(|to| to % span)) {
                    None => {}
                    Some(None) => ending.winning_meetings.push((from, probability)),
                    Some(Some(to)) if to < game.resting_span() => ending.meetings.push(meeting(to)),
                    Some(Some(to)) => going_on.meetings.push(meeting(to - game.resting_span())),
                }
            });
        }
        [ending, going_on].map(Self::finished)
    }

    fn alone(game: &'a JointGame<'a>, phase: usize, targets: Range<usize>) -> Self {
        let mut sources = vec![Vec::new(); targets.len() + 1];
        for (from, steps) in (0..).zip(game.lone_steps(phase)) {
            for step in steps {
                let target = match step.to {
                    Some(place) if targets.contains(&place) => place - targets.start,
                    None if targets.start == 0 => targets.len(),
                    _ => continue,
                };
                sources[target].push((from, step.probability));
            }
        }
        let places = &game.places;
        let on_square_of = |resting: usize| {
            let all = (0..places.all.len()).filter(|&p| places.square(p) == places.square(resting));
            all.map(|place| place as u32).collect()
        };
        let sharing = (0..places.resting).map(on_square_of).collect();
        let (meetings, winning_meetings) = (Vec::new(), Vec::new());
        Self { game, targets, sources, sharing, meetings, winning_meetings, roundings: 0.0 }
    }

    /// Sorts the meetings, counts the roundings, and joins steps that have the same ends.
    fn finished(mut self) -> Self {
        self.meetings.sort_by_key(|meeting| (meeting.to, meeting.from));
        let most_met = self.meetings.chunk_by(|a, b| a.to == b.to).map(<[_]>::len).max();
        let most_alone = self.sources.iter().map(Vec::len).max();
        self.roundings = (most_met.unwrap_or(0) + most_alone.unwrap_or(0) + 2) as f64;
        self.meetings.dedup_by(|later, kept| {
            let same = (later.from, later.to) == (kept.from, kept.to);
            kept.probability += if same { later.probability } else { 0.0 };
            same
        });
        self.meetings.shrink_to_fit();
        for sources in &mut self.sources {
            sources.dedup_by(|later, kept| {
                kept.1 += if later.0 == kept.0 { later.1 } else { 0.0 };
                later.0 == kept.0
            });
        }
        self
    }

    /// The time of [`apply`](Self::apply), in vectorised multiplications.
    pub fn work(&self) -> f64 {
        let entries: usize = self.sources.iter().map(Vec::len).sum();
        let per_context = entries + 4 * self.game.places.all.len();
        (per_context * self.game.contexts.next_multiple_of(LANES) + 8 * self.meetings.len()) as f64
    }

    /// Writes where these steps take the probabilities `from`, which cover one phase, into `to`:
    /// by context and then by target. Gives the probability of a win.
    pub fn apply(&self, from: &[f64], to: &mut [f64]) -> f64 {
        let contexts = (PIECE / self.targets.len()).max(1).next_multiple_of(LANES);
        let processor = pulp::Arch::new();
        let pieces = to.chunks_mut(contexts * self.targets.len()).enumerate();
        let wins = map_pieces(pieces, |(index, piece)| {
            // Wider vectors change no rounding: the order of operations is fixed and none is fused.
            processor.dispatch(
                #[inline(always)]
                || self.apply_to_piece(from, index * contexts, piece),
            )
        });
        let met = &self.winning_meetings;
        sum_of(&wins) + sum(0..met.len(), &mut |index| met[index].1 * from[met[index].0 as usize])
    }

    #[inline(always)]
    fn apply_to_piece(&self, from: &[f64], first_context: usize, piece: &mut [f64]) -> f64 {
        let width = self.targets.len();
        let mut tile = vec![[0.0; LANES]; self.game.places.all.len()];
        let (mut taken, mut wins) = (Vec::new(), Vec::new());
        for (index, output) in piece.chunks_mut(LANES * width).enumerate() {
            let first = first_context + index * LANES;
            let contexts = first..first + output.len() / width;
            self.load(from, contexts.clone(), &mut tile);
            self.list_taken(contexts, &mut taken);
            taken.iter().for_each(|&(lane, place)| tile[place][lane] = 0.0);
            for (target, sources) in self.sources[..width].iter().enumerate() {
                for (row, value) in output.chunks_exact_mut(width).zip(&combine(sources, &tile)) {
                    row[target] = *value;
                }
            }
            for (lane, place) in taken.iter().filter(|(_, place)| self.targets.contains(place)) {
                output[lane * width + place - self.targets.start] = 0.0;
            }
            wins.push(sum_of(&combine(&self.sources[width], &tile)));
        }
        self.add_meetings(from, first_context * width, piece);
        sum_of(&wins)
    }

    /// Copies the probabilities of `contexts`, so that each place has them side by side.
    #[inline(always)]
    fn load(&self, from: &[f64], contexts: Range<usize>, tile: &mut [ContextLanes]) {
        let (resting, rolling) = tile.split_at_mut(self.game.places.resting);
        let (at_rest, within_turn) = from.split_at(self.game.resting_span());
        if contexts.len() < LANES {
            resting.fill([0.0; LANES]);
            rolling.fill([0.0; LANES]);
        }
        for (lanes, row) in resting.iter_mut().zip(at_rest.chunks_exact(self.game.contexts)) {
            match row[contexts.start..].first_chunk() {
                Some(full) => *lanes = *full,
                None => lanes[..contexts.len()].copy_from_slice(&row[contexts.clone()]),
            }
        }
        for (lane, context) in contexts.enumerate() {
            let row = &within_turn[context * rolling.len()..];
            rolling.iter_mut().zip(row).for_each(|(lanes, value)| lanes[lane] = *value);
        }
    }

    /// Each `(lane, place)` at which the mover would share a square with another token.
    #[inline(always)]
    fn list_taken(&self, contexts: Range<usize>, taken: &mut Vec<(usize, usize)>) {
        taken.clear();
        for (lane, context) in contexts.enumerate() {
            for other in self.game.others(context) {
                taken.extend(self.sharing[other].iter().map(|&place| (lane, place as usize)));
            }
        }
    }

    #[inline(always)]
    fn add_meetings(&self, from: &[f64], first: usize, piece: &mut [f64]) {
        let before = |end: usize| self.meetings.partition_point(|step| (step.to as usize) < end);
        for step in &self.meetings[before(first)..before(first + piece.len())] {
            piece[step.to as usize - first] += flushed(step.probability * from[step.from as usize]);
        }
    }
}

#[inline(always)]
fn combine(sources: &[(u32, f64)], tile: &[ContextLanes]) -> ContextLanes {
    let mut sums = [0.0; LANES];
    for &(place, probability) in sources {
        let values = &tile[place as usize];
        for lane in 0..LANES {
            sums[lane] += probability * values[lane];
        }
    }
    for sum in &mut sums {
        *sum = flushed(*sum);
    }
    sums
}

#[inline(always)]
fn flushed(probability: f64) -> f64 {
    if probability < VANISHING { 0.0 } else { probability }
}
