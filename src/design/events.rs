//! What each event and each missed-turn square does to the length of the game.

use super::removal::Removals;
use super::uses::landings;
use crate::board::{Board, BoardBuilder};
use crate::error::{Error, Result};
use crate::note::Note;

/// The part in the game of one event, or of one square that costs turns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EventEffect {
    /// The square.
    pub square: u32,
    /// What it does, as an action: a square that costs two turns is `miss 2`.
    pub action: String,
    /// How often it is set off in one game, by all players together.
    pub uses: f64,
    /// The mean rounds with it less those without it. `None` where both are infinite, where the
    /// board is not valid without it, and where it was not asked for.
    pub rounds: Option<f64>,
    /// Bounds the absolute error of `rounds`.
    pub error_bound: f64,
}

/// The result of [`event_effects`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EventEffects {
    /// Ascending. A square that has an event and also costs turns comes twice, its event first.
    pub events: Vec<EventEffect>,
    /// The game's mean length with all of them.
    pub mean_rounds: f64,
    /// Bounds the relative error of each mean.
    pub error_bound: f64,
    /// Why a figure is infinite or missing.
    pub notes: Vec<Note>,
    pub(crate) board: Board,
}

/// The setting that makes a square do something.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SquareRule {
    Event,
    Skip,
}

/// How often each event and each missed-turn square is hit, and what it does to the mean length.
/// The game is solved once more for each.
///
/// # Errors
/// The game cannot be solved, or all those solves would take minutes. [`event_effects_of`] can
/// then give some of the effects.
pub fn event_effects(board: &Board) -> Result<EventEffects> {
    event_effects_of(board, &parts(board).iter().map(|part| part.0).collect::<Vec<_>>())
}

/// The uses of all, and the effects of only those on `squares`.
///
/// # Errors
/// One of the squares has no event and costs no turn, or as for [`event_effects`].
pub fn event_effects_of(board: &Board, squares: &[u32]) -> Result<EventEffects> {
    let parts = parts(board);
    let mut chosen = Vec::new();
    for &square in squares {
        let found =
            [SquareRule::Event, SquareRule::Skip].map(|by| parts.binary_search(&(square, by)).ok());
        if found == [None; 2] {
            return Err(nothing_on(square, &parts));
        }
        chosen.extend(found.into_iter().flatten());
    }
    chosen.sort_unstable();
    chosen.dedup();
    let squares: Vec<u32> = chosen.iter().map(|&index| parts[index].0).collect();
    let Removals { mean_rounds, error_bound, effects, notes } =
        Removals::solve(board, "event", &squares, |part| without(board, parts[chosen[part]]))?;
    let landings = landings(board)?;
    let unrated = |&(square, setting): &(u32, SquareRule)| {
        let (action, uses) = match setting {
            SquareRule::Event => (board.actions.events[&square].words.clone(), &landings.events),
            SquareRule::Skip => (format!("miss {}", board.skip[&square]), &landings.skips),
        };
        EventEffect {
            square,
            action,
            uses: uses[board.slot(square)],
            rounds: None,
            error_bound: 0.0,
        }
    };
    let mut events: Vec<_> = parts.iter().map(unrated).collect();
    for (index, effect) in chosen.into_iter().zip(effects) {
        (events[index].rounds, events[index].error_bound) = effect;
    }
    Ok(EventEffects { events, mean_rounds, error_bound, notes, board: board.clone() })
}

/// Ascending.
fn parts(board: &Board) -> Vec<(u32, SquareRule)> {
    let events = board.actions.events.keys().map(|&square| (square, SquareRule::Event));
    let mut parts: Vec<_> =
        events.chain(board.skip.keys().map(|&square| (square, SquareRule::Skip))).collect();
    parts.sort_unstable();
    parts
}

fn without(board: &Board, (square, setting): (u32, SquareRule)) -> BoardBuilder {
    let mut settings = board.edit();
    match setting {
        SquareRule::Event => {
            settings.0.events.get_or_insert_default().retain(|event| event.value.0 != square)
        }
        SquareRule::Skip => {
            settings.0.skip.get_or_insert_default().retain(|skip| skip.value.0 != square)
        }
    }
    settings
}

fn nothing_on(square: u32, parts: &[(u32, SquareRule)]) -> Error {
    let fix = match parts.iter().map(|part| part.0).min_by_key(|near| near.abs_diff(square)) {
        Some(near) => format!("name one that does; the nearest is {near}"),
        None => "choose a board that has events".into(),
    };
    Error::input(format!("square {square} neither has an event nor costs a turn")).fix(fix)
}
