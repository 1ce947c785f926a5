//! The game as one of its settings varies.

use super::range::Range;
use super::work::{MAX_WORK, solve_each};
use crate::analysis;
use crate::analysis::{Moments, Request};
use crate::board::Board;
use crate::board::dice::Dice;
use crate::board::limits::{MAX_PLAYERS, MAX_TOTALS};
use crate::error::{Error, ErrorKind, Result};
use crate::origin::Origin;
use crate::text::{counted, listed};

/// The setting that varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swept {
    /// The faces of everyone's spinner, which are 1 up to the value.
    Spinner,
    Players,
    /// The end of the jump from this square. Ending there too means no jump.
    JumpEnd(u32),
}

/// The game at one value.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub moments: Moments,
    pub players: usize,
    pub first_player_wins: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    pub swept: Swept,
    /// Ascending. `None` where the value makes no valid game.
    pub points: Vec<(u32, Option<Point>)>,
    pub notes: Vec<String>,
}

impl Sweep {
    pub fn solved(&self) -> impl Iterator<Item = (u32, &Point)> + Clone {
        self.points.iter().filter_map(|(value, point)| Some((*value, point.as_ref()?)))
    }
}

impl Board {
    /// Solves the game for every value in `range`.
    pub(crate) fn sweep(&self, swept: Swept, range: Range) -> Result<Sweep> {
        self.check_sweep(swept, range)?;
        let work = self.sweep_work(swept, range)?;
        // The last value costs most, and is the likeliest to be refused.
        let mut values: Vec<u32> = range.values().rev().collect();
        let mut solved = solve_each("sweeping", &values, work, |&value| {
            match self.varied(swept, value).and_then(|board| board.point()) {
                Err(error) if error.kind() != ErrorKind::Input => Err(error),
                point => Ok(point),
            }
        })?;
        values.reverse();
        solved.reverse();
        let mut refused = values.iter().zip(&solved).filter(|(_, point)| point.is_err()).peekable();
        let mut notes = self.sweep_notes(swept);
        if let Some(&(first, Err(error))) = refused.peek() {
            if solved.iter().all(Result::is_err) {
                return Err(error.clone());
            }
            let (values, why) = (listed(refused.map(|(value, _)| value)), error.message());
            notes.push(format!("there is no valid game at {values}; at {first}, {why}"));
        }
        let points = values.into_iter().zip(solved.into_iter().map(Result::ok)).collect();
        let mut sweep = Sweep { swept, points, notes };
        sweep.notes.extend(endless_note(&sweep));
        Ok(sweep)
    }

    fn varied(&self, swept: Swept, value: u32) -> Result<Board> {
        let settings = self.edit();
        match swept {
            Swept::Spinner => settings.dice(&format!("d{value}")),
            Swept::Players => settings.players(value as usize),
            Swept::JumpEnd(from) => settings
                .without(self.jump_from(from).map(|_| from))
                .jumps((value != from).then_some((from, value))),
        }
        .build()
    }

    fn point(&self) -> Result<Point> {
        let (moments, first_player_wins) = if self.players() == 1 {
            let moments = analysis::moments(self)?;
            let finishes = moments.finish_probability;
            (moments, finishes)
        } else {
            let played = analysis::solve(self, Request::default())?;
            (played.moments(), played.outcome.wins[0])
        };
        Ok(Point { moments, players: self.players(), first_player_wins })
    }

    fn check_sweep(&self, swept: Swept, range: Range) -> Result<()> {
        let (option, least, most) = match swept {
            Swept::Spinner => ("--spinner", 1, MAX_TOTALS as u32),
            Swept::Players => ("--players", 1, MAX_PLAYERS as u32),
            Swept::JumpEnd(from) if !(self.start..self.goal).contains(&from) => {
                return Err(Error::input(format!("no jump can begin on square {from}"))
                    .at(&Origin::setting("jump"))
                    .fix(format!("use a square from {} to {}", self.start, self.goal - 1)));
            }
            Swept::JumpEnd(_) => ("--to", self.start, self.goal),
        };
        if least <= range.least && range.most <= most {
            return Ok(());
        }
        Err(Error::input(format!("{range} goes beyond what is possible"))
            .at(&Origin::setting(option.trim_start_matches('-')))
            .fix(format!("stay within {least}..{most}")))
    }

    /// The work for the last value, which is the most, unless all together are too much.
    fn sweep_work(&self, swept: Swept, range: Range) -> Result<f64> {
        let work = match self.varied(swept, range.most) {
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            last => last.as_ref().unwrap_or(self).solve_work(),
        };
        // With tokens that meet, each further player costs far more than all the earlier values.
        let last_outweighs = swept == Swept::Players && self.has_meeting_rules();
        let (count, most) = (range.values().count(), (MAX_WORK / work).max(1.0) as usize);
        if count <= most || last_outweighs {
            return Ok(work);
        }
        Err(Error::limit(format!(
            "solving this game for {} is past the limit on work",
            counted(count, "value")
        ))
        .fix(format!("sweep at most {} at a time", counted(most, "value"))))
    }

    fn sweep_notes(&self, swept: Swept) -> Vec<String> {
        let placed = self.seats.iter().any(|seat| seat.square != self.start);
        let is_one_die = |dice: &Dice| {
            dice.to_string().strip_prefix('d').is_some_and(|sides| sides.parse::<u32>().is_ok())
        };
        let replaced = (swept == Swept::Spinner && !self.dice.iter().all(is_one_die)).then(|| {
            format!("each row's spinner takes the place of the dice {}", listed(&self.dice))
        });
        let note = match swept {
            Swept::Players if placed => format!(
                "the players' squares hold only for {}; in the other rows all begin on the start",
                counted(self.players(), "player")
            ),
            Swept::JumpEnd(from) if self.jump_from(from).is_none() => {
                format!("the board has no jump from {from}, so one is added")
            }
            Swept::Spinner if !self.enter.is_empty() || !self.roll_again.is_never() => {
                "the totals for entering and for rolling again are the same for every spinner"
                    .into()
            }
            _ => return Vec::from_iter(replaced),
        };
        replaced.into_iter().chain([note]).collect()
    }
}

fn endless_note(sweep: &Sweep) -> Option<String> {
    let endless = sweep.solved().filter(|(_, point)| point.moments.mean_rounds.is_infinite());
    let (first, point) = endless.clone().next()?;
    let values = listed(endless.map(|(value, _)| value));
    Some(format!(
        "the mean is infinite at {values}; at {first}, {}",
        point.moments.notes.join("; ")
    ))
}
