//! The game as one of its settings varies.

use std::ops::RangeInclusive;

use super::range::{check_not_empty, spelled};
use super::variants::{length_and_first_odds, minutes, solve_each};
use crate::analysis::cost;
use crate::board::Board;
use crate::board::dice::Dice;
use crate::board::limits::{MAX_PLAYERS, MAX_TOTALS};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::note::{Note, NoteKind};
use crate::origin::Origin;
use crate::text::{counted, listed};

/// The setting that a [`sweep`] varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Swept {
    /// The faces of everyone's spinner, which are 1 up to the value.
    Spinner,
    /// The number of players.
    Players,
    /// The end of the jump from this square. Ending there too means no jump.
    JumpEnd(u32),
}

/// The game at one value of a [`Sweep`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The mean number of rounds. It is infinite where the game may never end.
    pub mean_rounds: f64,
    /// The standard deviation of the number of rounds.
    pub sd_rounds: f64,
    /// The mean number of turns of all players together.
    pub mean_turns: f64,
    /// The mean length in minutes, if the board has a pace.
    pub mean_minutes: Option<f64>,
    /// The first player's probability of winning.
    pub first_player_wins: f64,
    /// Bounds the relative error of the means.
    pub error_bound: f64,
    /// Each player's odds, were the seats even. `None` for one player.
    pub(crate) equal_share: Option<f64>,
    why_endless: Vec<String>,
}

/// The result of [`sweep`]. Its lists of best values hold every value that ties, ascending, and
/// none with which the game may never end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The setting that varies.
    pub swept: Swept,
    /// Each value, ascending, with its game. `None` where the value makes no valid game.
    pub points: Vec<(u32, Option<SweepPoint>)>,
    /// The values with the least mean number of rounds.
    pub fewest_rounds: Vec<u32>,
    /// The values with the least mean number of turns, and so of minutes.
    pub fewest_turns: Vec<u32>,
    /// The values at which the first of several players is nearest to an equal share.
    pub fairest: Vec<u32>,
    /// What was assumed, and why a value has no game or no finite mean.
    pub notes: Vec<Note>,
    pub(crate) board: Board,
}

impl Sweep {
    /// The game at `value`, if that was swept and makes a valid game.
    pub fn at(&self, value: u32) -> Option<&SweepPoint> {
        let index = self.points.binary_search_by_key(&value, |point| point.0).ok()?;
        self.points[index].1.as_ref()
    }

    pub(crate) fn solved(&self) -> impl Iterator<Item = (u32, &SweepPoint)> + Clone {
        solved(&self.points)
    }
}

type SweepPoints = [(u32, Option<SweepPoint>)];

/// Solves the game for each of the `values` of one setting.
///
/// # Errors
/// The board is a loop, the range is empty or goes beyond what the setting allows, no value
/// makes a valid game, or the solves would take minutes.
pub fn sweep(board: &Board, swept: Swept, values: RangeInclusive<u32>) -> Result<Sweep> {
    board.check_has_goal()?;
    check_values(board, swept, &values)?;
    let cost = cost_of_each(board, swept, &values)?;
    // The last value costs most, and is the likeliest to be refused.
    let descending: Vec<u32> = values.rev().collect();
    let mut results = solve_each("sweeping", &descending, cost, |&value| {
        match varied(board, swept, value).and_then(|variant| solve(&variant)) {
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            point => Ok((value, point)),
        }
    })?;
    results.reverse();
    let assumed = |text| Note::new(NoteKind::Assumed, text);
    let mut notes: Vec<Note> = assumptions(board, swept).into_iter().map(assumed).collect();
    notes.extend(invalid_note(&results)?);
    let points: Vec<_> = results.into_iter().map(|(value, point)| (value, point.ok())).collect();
    notes.extend(endless_note(&points));
    Ok(Sweep {
        swept,
        fewest_rounds: minimising(&points, |point| Some(point.mean_rounds)),
        fewest_turns: minimising(&points, |point| Some(point.mean_turns)),
        fairest: minimising(&points, |point| {
            Some((point.first_player_wins - point.equal_share?).abs())
        }),
        points,
        notes,
        board: board.clone(),
    })
}

fn varied(board: &Board, swept: Swept, value: u32) -> Result<Board> {
    let settings = board.edit();
    match swept {
        Swept::Spinner => settings.dice(&format!("d{value}")),
        Swept::Players => settings.players(value as usize),
        Swept::JumpEnd(from) => settings
            .without(board.jump_from(from).map(|_| from))
            .jumps((value != from).then_some((from, value))),
    }
    .build()
}

fn solve(board: &Board) -> Result<SweepPoint> {
    let (moments, first_player_wins) = length_and_first_odds(board)?;
    let players = board.players();
    Ok(SweepPoint {
        mean_rounds: moments.mean_rounds,
        sd_rounds: moments.sd_rounds,
        mean_turns: moments.mean_turns,
        mean_minutes: minutes(board, moments.mean_turns),
        first_player_wins,
        error_bound: moments.error_bound,
        equal_share: (players > 1).then(|| moments.finish_probability / players as f64),
        why_endless: moments.notes,
    })
}

fn solved(points: &SweepPoints) -> impl Iterator<Item = (u32, &SweepPoint)> + Clone {
    points.iter().filter_map(|(value, point)| Some((*value, point.as_ref()?)))
}

/// The values whose games surely end and have the least `figure`, to within the error bound.
fn minimising(points: &SweepPoints, figure: impl Fn(&SweepPoint) -> Option<f64>) -> Vec<u32> {
    let ending = solved(points).filter(|(_, point)| point.mean_rounds.is_finite());
    let least = ending.clone().filter_map(|(_, point)| figure(point)).fold(f64::INFINITY, f64::min);
    let ties = |point: &SweepPoint| {
        figure(point).is_some_and(|own| own - least <= own.max(1.0) * point.error_bound)
    };
    ending.filter(|(_, point)| ties(point)).map(|(value, _)| value).collect()
}

fn check_values(board: &Board, swept: Swept, values: &RangeInclusive<u32>) -> Result<()> {
    let (setting, least, most) = match swept {
        Swept::Spinner if board.actions.draw.is_some() => {
            let message = "this board moves by cards, so it has no spinner to vary";
            return Err(Error::new(Cause::Conflict, message)
                .at(&Origin::setting("spinner"))
                .fix("vary the players or a jump, or compare boards with different decks"));
        }
        Swept::Spinner => ("spinner", 1, MAX_TOTALS as u32),
        Swept::Players => ("players", 1, MAX_PLAYERS as u32),
        Swept::JumpEnd(from) if !board.all_squares().contains(&from) || board.is_goal(from) => {
            return Err(Error::new(Cause::OffBoard, format!("no jump can begin on square {from}"))
                .at(&Origin::setting("jump"))
                .fix(match (board.start, board.track.end) {
                    (start, end) if board.is_goal(end) => {
                        format!("use a square from {start} to {}", end - 1)
                    }
                    (start, end) => format!("use a square from {start} to {end}, but not the goal"),
                }));
        }
        Swept::JumpEnd(_) => ("to", board.start, board.track.end),
    };
    check_not_empty(values, setting)?;
    if least <= *values.start() && *values.end() <= most {
        return Ok(());
    }
    Err(Error::input(format!("{} goes beyond what is possible", spelled(values)))
        .at(&Origin::setting(setting))
        .fix(format!("stay within {least}..{most}")))
}

/// The cost of the last value, which is the greatest. Refuses values that cost too much together.
fn cost_of_each(board: &Board, swept: Swept, values: &RangeInclusive<u32>) -> Result<f64> {
    let cost = match varied(board, swept, *values.end()) {
        Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
        last => cost::of_solve(last.as_ref().unwrap_or(board)),
    };
    // With tokens that meet, each further player costs far more than all the earlier values.
    let last_outweighs = swept == Swept::Players && board.has_meeting_rules();
    let (count, most) = (values.clone().count(), (cost::A_MINUTE_OR_TWO / cost).max(1.0) as usize);
    if count <= most || last_outweighs {
        return Ok(cost);
    }
    Err(Error::limit(format!(
        "solving this game for {} is past the limit on work",
        counted(count, "value")
    ))
    .fix(format!("sweep at most {} at a time", counted(most, "value"))))
}

fn assumptions(board: &Board, swept: Swept) -> Vec<String> {
    let placed = board.spec().at.is_some();
    let waits = board.actions.events.values().any(|event| event.wait.is_some());
    let is_one_die = |dice: &Dice| {
        dice.to_string().strip_prefix('d').is_some_and(|sides| sides.parse::<u32>().is_ok())
    };
    let replaced = (swept == Swept::Spinner && !board.dice.iter().all(is_one_die))
        .then(|| format!("each row's spinner takes the place of the dice {}", listed(&board.dice)));
    let note = match swept {
        Swept::Players if placed => format!(
            "the players' squares hold only for {}; in the other rows all begin on the start",
            counted(board.players(), "player")
        ),
        Swept::JumpEnd(from) if board.jump_from(from).is_none() => {
            format!("the board has no jump from {from}, so one is added")
        }
        Swept::Spinner if !board.enter.is_empty() || !board.roll_again.is_never() => {
            "the totals for entering and for rolling again are the same for every spinner".into()
        }
        Swept::Spinner if waits => {
            "the totals that squares wait for are the same for every spinner".into()
        }
        _ => return Vec::from_iter(replaced),
    };
    replaced.into_iter().chain([note]).collect()
}

/// Names the values that make no valid game. If none makes one, that is an error.
fn invalid_note(results: &[(u32, Result<SweepPoint>)]) -> Result<Option<Note>> {
    let invalid = results.iter().filter_map(|(value, point)| Some((value, point.as_ref().err()?)));
    let Some((first, error)) = invalid.clone().next() else { return Ok(None) };
    if invalid.clone().count() == results.len() {
        return Err(error.clone());
    }
    let (values, why) = (listed(invalid.map(|(value, _)| value)), error.message());
    let text = format!("there is no valid game at {values}; at {first}, {why}");
    Ok(Some(Note::new(NoteKind::Incomplete, text)))
}

fn endless_note(points: &SweepPoints) -> Option<Note> {
    let endless = solved(points).filter(|(_, point)| point.mean_rounds.is_infinite());
    let (first, point) = endless.clone().next()?;
    let (values, why) = (listed(endless.map(|(value, _)| value)), point.why_endless.join("; "));
    Some(format!("the mean is infinite at {values}; at {first}, {why}").into())
}
