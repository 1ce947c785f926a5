//! The rules played out plainly, with maps and no algebra. It shares no code with the library.

use std::collections::BTreeMap;

use chutes::{Board, Finish, Penalty};

#[derive(Clone, Debug)]
pub struct Game {
    pub goal: i32,
    pub finish: Finish,
    pub jumps: BTreeMap<i32, i32>,
    pub enter: Option<i32>,
    pub skip: Option<(i32, u32)>,
    pub roll_again: Option<i32>,
    pub limit: Option<(u32, Penalty)>,
    /// Each player's square and spinner.
    pub players: Vec<(i32, Vec<i32>)>,
}

/// A square, and the turns still to miss.
type Place = (i32, u32);

/// Sums over the first rounds of a game.
#[derive(Default)]
pub struct Totals {
    pub wins: Vec<f64>,
    /// The probability of ending in each round, from round 1.
    pub curve: Vec<f64>,
    pub visits: BTreeMap<i32, f64>,
    pub rolls: f64,
    pub unfinished: f64,
}

impl Game {
    pub fn board(&self) -> chutes::Result<Board> {
        let spell = |faces: &Vec<i32>| {
            faces.iter().map(|face| format!("{face}:1")).collect::<Vec<_>>().join(",")
        };
        let dice: Vec<String> = self.players.iter().map(|(_, faces)| spell(faces)).collect();
        let mut builder = Board::builder()
            .goal(self.goal as u32)
            .finish(self.finish)
            .jumps(self.jumps.iter().map(|(&from, &to)| (from as u32, to as u32)))
            .enter(self.enter)
            .skip(self.skip.map(|(square, turns)| (square as u32, turns)))
            .roll_again(self.roll_again)
            .at(self.players.iter().map(|(square, _)| *square as u32))
            .dice_by_seat(dice.iter().map(String::as_str));
        if let (Some((rolls, penalty)), Some(_)) = (self.limit, self.roll_again) {
            builder = builder.max_rolls(rolls, penalty);
        }
        builder.build()
    }

    fn land(&self, square: i32, face: i32) -> Option<i32> {
        if square == 0 && self.enter.is_some_and(|needed| needed != face) {
            return None;
        }
        let mut target = square + face;
        if target > self.goal {
            target = match self.finish {
                Finish::Exact => return None,
                Finish::Pass => self.goal,
                _ => self.goal - (target - self.goal),
            };
        }
        target = target.max(0);
        while let Some(&end) = self.jumps.get(&target) {
            target = end;
        }
        Some(target)
    }

    /// Where one turn ends, and its mean number of rolls.
    fn turn(&self, (began, misses): Place, faces: &[i32]) -> (BTreeMap<Place, f64>, f64) {
        if misses > 0 {
            return (BTreeMap::from([((began, misses - 1), 1.0)]), 0.0);
        }
        let (mut ends, mut rolls) = (BTreeMap::new(), 0.0);
        let mut rolling = BTreeMap::from([(began, 1.0)]);
        for roll in 1..=200 {
            for (square, mass) in std::mem::take(&mut rolling) {
                rolls += mass;
                for &face in faces {
                    let share = mass / faces.len() as f64;
                    let again = self.roll_again == Some(face);
                    if let Some((_, penalty)) =
                        self.limit.filter(|&(most, _)| again && most == roll)
                    {
                        let end = match penalty {
                            Penalty::Forfeit => square,
                            Penalty::Cancel => began,
                            _ => 0,
                        };
                        *ends.entry((end, 0)).or_default() += share;
                        continue;
                    }
                    let landed = self.land(square, face);
                    let misses = self
                        .skip
                        .filter(|&(on, _)| landed == Some(on))
                        .map_or(0, |(_, turns)| turns);
                    let end = landed.unwrap_or(square);
                    if again && misses == 0 && end != self.goal {
                        *rolling.entry(end).or_default() += share;
                    } else {
                        *ends.entry((end, misses)).or_default() += share;
                    }
                }
            }
        }
        (ends, rolls)
    }

    pub fn play(&self, rounds: usize) -> Totals {
        let mut totals = Totals { wins: vec![0.0; self.players.len()], ..Totals::default() };
        let mut tokens: Vec<BTreeMap<Place, f64>> =
            self.players.iter().map(|(square, _)| [((*square, 0), 1.0)].into()).collect();
        let mut turns = BTreeMap::new();
        for _ in 0..rounds {
            totals.curve.push(0.0);
            for (mover, (_, faces)) in self.players.iter().enumerate() {
                let others = tokens.iter().enumerate().filter(|(seat, _)| *seat != mover);
                let game_is_on: f64 =
                    others.map(|(_, token)| token.values().sum::<f64>()).product();
                for (place, mass) in std::mem::take(&mut tokens[mover]) {
                    let (ends, rolls) =
                        turns.entry((mover, place)).or_insert_with(|| self.turn(place, faces));
                    *totals.visits.entry(place.0).or_default() += game_is_on * mass;
                    totals.rolls += game_is_on * mass * *rolls;
                    for (&end, share) in ends.iter() {
                        if end.0 == self.goal {
                            totals.wins[mover] += game_is_on * mass * share;
                            *totals.curve.last_mut().unwrap() += game_is_on * mass * share;
                        } else {
                            *tokens[mover].entry(end).or_default() += mass * share;
                        }
                    }
                }
            }
        }
        totals.unfinished = tokens.iter().map(|token| token.values().sum::<f64>()).product();
        totals
    }

    /// The chance that the first player, alone, ever rests on `square`.
    pub fn visit_probability(&self, square: i32, turns: usize) -> f64 {
        let (start, faces) = &self.players[0];
        let (mut token, mut seen) = (BTreeMap::from([((*start, 0), 1.0)]), 0.0);
        let mut known = BTreeMap::new();
        for _ in 0..turns {
            for (place, mass) in std::mem::take(&mut token) {
                if place.0 == square {
                    seen += mass;
                } else if place.0 != self.goal {
                    for (&end, share) in
                        known.entry(place).or_insert_with(|| self.turn(place, faces).0).iter()
                    {
                        *token.entry(end).or_default() += mass * share;
                    }
                }
            }
        }
        seen
    }
}
