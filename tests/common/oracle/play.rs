//! Whole games: probability is pushed through the positions, one turn at a time.

use std::collections::BTreeMap;

use super::roll::Uses;
use super::settings::Game;
use super::turn::Tokens;

/// Sums over the rounds that were played.
#[derive(Default)]
pub struct Totals {
    pub wins: Vec<f64>,
    /// The probability of ending in each round, from round 1.
    pub curve: Vec<f64>,
    /// The turns begun on each square.
    pub visits: BTreeMap<i32, f64>,
    /// How often each jump is taken, by its first square.
    pub jumps: BTreeMap<i32, f64>,
    /// How often the event of each square is set off.
    pub events: BTreeMap<i32, f64>,
    pub rolls: f64,
    /// The probability that the game is still on.
    pub unfinished: f64,
    /// Whether later rounds could add nothing to the curve.
    pub is_complete: bool,
}

impl Totals {
    pub fn finish_probability(&self) -> f64 {
        self.curve.iter().sum()
    }

    /// Over the games that end.
    pub fn mean_rounds(&self) -> f64 {
        self.moment(1, 0.0)
    }

    /// Over the games that end.
    pub fn sd_rounds(&self) -> f64 {
        self.moment(2, self.mean_rounds()).sqrt()
    }

    pub fn mean_turns(&self) -> f64 {
        self.visits.values().sum()
    }

    /// The first round by which `share` of all games is over.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut over = 0.0;
        let round = self.curve.iter().position(|chance| {
            over += chance;
            over >= share - 1e-14
        });
        round.map_or(f64::INFINITY, |index| index as f64 + 1.0)
    }

    pub fn shortest(&self) -> Option<f64> {
        self.curve.iter().position(|&chance| chance > 0.0).map(|index| index as f64 + 1.0)
    }

    pub fn mode(&self) -> Option<f64> {
        let highest = self.curve.iter().copied().fold(0.0, f64::max);
        let first = self.curve.iter().position(|&chance| chance > highest * (1.0 - 1e-13));
        first.map(|index| index as f64 + 1.0)
    }

    fn moment(&self, power: i32, centre: f64) -> f64 {
        let rounds = self.curve.iter().zip(1..);
        let terms = rounds.map(|(chance, round)| chance * (f64::from(round) - centre).powi(power));
        terms.sum::<f64>() / self.finish_probability()
    }
}

/// Players who can affect each other, and the probability of each of their positions.
struct Group<'a> {
    game: &'a Game,
    seats: Vec<usize>,
    positions: Vec<Tokens>,
    numbers: BTreeMap<Tokens, usize>,
    mass: Vec<f64>,
    /// By mover and position, once it has been needed.
    turns: Vec<Vec<Option<KnownTurn>>>,
}

struct KnownTurn {
    ends: Vec<(usize, f64)>,
    win: f64,
    rolls: f64,
    uses: Uses,
    /// How often the whole game plays this turn.
    count: f64,
}

impl<'a> Group<'a> {
    fn new(game: &'a Game, seats: Vec<usize>) -> Self {
        let start: Tokens = seats.iter().map(|&seat| (game.players[seat].0, 0)).collect();
        Self {
            game,
            turns: seats.iter().map(|_| Vec::new()).collect(),
            seats,
            numbers: [(start.clone(), 0)].into(),
            positions: vec![start],
            mass: vec![1.0],
        }
    }

    fn work_out(&mut self, position: usize, mover: usize) -> KnownTurn {
        let dice = &self.game.players[self.seats[mover]].1;
        let turn = self.game.turn(&self.positions[position], mover, dice);
        let (mut ends, mut win) = (Vec::new(), 0.0);
        for (tokens, chance) in turn.ends {
            if tokens[mover].0 == self.game.goal {
                win += chance;
                continue;
            }
            let number = *self.numbers.entry(tokens.clone()).or_insert(self.positions.len());
            if number == self.positions.len() {
                self.positions.push(tokens);
            }
            ends.push((number, chance));
        }
        KnownTurn { ends, win, rolls: turn.rolls, uses: turn.uses, count: 0.0 }
    }

    /// Plays the turn of the group's `mover`, and returns its chance of finishing in it. `weight`
    /// is the chance that nobody outside the group has finished.
    fn play_turn(&mut self, mover: usize, weight: f64) -> f64 {
        let before = std::mem::take(&mut self.mass);
        self.turns[mover].resize_with(self.positions.len(), || None);
        for (position, &mass) in before.iter().enumerate() {
            if mass > 0.0 && self.turns[mover][position].is_none() {
                self.turns[mover][position] = Some(self.work_out(position, mover));
            }
        }
        self.mass = vec![0.0; self.positions.len()];
        let mut win = 0.0;
        for (turn, mass) in self.turns[mover].iter_mut().zip(before) {
            let Some(turn) = turn else { continue };
            turn.count += weight * mass;
            win += mass * turn.win;
            for &(next, chance) in &turn.ends {
                self.mass[next] += mass * chance;
            }
        }
        win
    }

    fn add_counts(&self, totals: &mut Totals, uses: &mut Uses) {
        for (mover, turns) in self.turns.iter().enumerate() {
            for (tokens, turn) in self.positions.iter().zip(turns) {
                let Some(turn) = turn else { continue };
                *totals.visits.entry(tokens[mover].0).or_default() += turn.count;
                totals.rolls += turn.count * turn.rolls;
                uses.add_all(&turn.uses, turn.count);
            }
        }
    }
}

impl Game {
    /// Plays until 50 rounds in a row add almost nothing to anyone's chance, or for `max_rounds`.
    pub fn play(&self, max_rounds: usize) -> Totals {
        let seats = 0..self.players.len();
        let mut groups: Vec<Group> = match self.occupied == "share" && self.hold.is_empty() {
            true => seats.map(|seat| Group::new(self, vec![seat])).collect(),
            false => vec![Group::new(self, seats.collect())],
        };
        let mut still_on = vec![1.0; groups.len()];
        let mut totals = Totals { wins: vec![0.0; self.players.len()], ..Totals::default() };
        while totals.curve.len() < max_rounds && !totals.is_complete {
            let mut ends_now = 0.0;
            for (index, group) in groups.iter_mut().enumerate() {
                still_on[index] = 1.0;
                let others_on: f64 = still_on.iter().product();
                for mover in 0..group.seats.len() {
                    let win = others_on * group.play_turn(mover, others_on);
                    totals.wins[group.seats[mover]] += win;
                    ends_now += win;
                }
                still_on[index] = group.mass.iter().sum();
            }
            totals.curve.push(ends_now);
            let lately: f64 = totals.curve.iter().rev().take(50).sum();
            // Where the game may never end, tokens take longer to settle than the curve does.
            let is_over = still_on.iter().product::<f64>() < 1e-15;
            totals.is_complete = totals.curve.len() >= if is_over { 50 } else { 1_200 }
                && lately <= 1e-18 * totals.finish_probability();
        }
        let mut uses = Uses::default();
        groups.iter().for_each(|group| group.add_counts(&mut totals, &mut uses));
        Totals {
            jumps: uses.jumps,
            events: uses.events,
            unfinished: still_on.iter().product(),
            ..totals
        }
    }

    /// The chance that the first player, alone, begins or ends one of `turns` turns on `square`.
    pub fn visit_probability(&self, square: i32, turns: usize) -> f64 {
        let mut alone = Group::new(self, vec![0]);
        let mut seen = 0.0;
        for _ in 0..turns {
            for (tokens, mass) in alone.positions.iter().zip(&mut alone.mass) {
                if tokens[0].0 == square {
                    seen += std::mem::take(mass);
                }
            }
            alone.play_turn(0, 1.0);
        }
        seen
    }
}
