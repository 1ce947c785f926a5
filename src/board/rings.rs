//! Refuses a board on which one roll could go on for ever.

use super::Board;
use super::act::ActionOutcome;
use super::action::Action;
use super::limits::MAX_MOVE_AGAIN_SQUARES;
use super::travel::Travel;
use crate::error::{Cause, Error, Result};
use crate::markov::Chain;
use crate::model::{self, HashNumbering};
use crate::origin::Origin;
use crate::text::{listed, quoted, squares_listed};

pub(super) fn check_move_again(board: &Board) -> Result<()> {
    if board.move_again.len() > MAX_MOVE_AGAIN_SQUARES {
        return Err(Error::limit(format!(
            "{} move-again squares are past the limit of {MAX_MOVE_AGAIN_SQUARES}",
            board.move_again.len()
        ))
        .fix("use fewer"));
    }
    if board.move_again.is_empty() {
        return Ok(());
    }
    for square in board.squares_in_play() {
        for throw in board.throws.iter().flatten() {
            if let Travel::Circles = board.travel(square, throw, &mut |_| {}) {
                let message = format!(
                    "a roll of {} from square {square} goes round the move-again squares for ever",
                    throw.total
                );
                return Err(Error::new(Cause::EndlessMove, message)
                    .fix("move a jump that leads back to a move-again square"));
            }
        }
    }
    Ok(())
}

/// A point within a roll.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RollPoint {
    Over,
    Event(u32),
    /// A token on this square draws from this deck.
    Draw(u32, usize),
}

/// Follows every event and card as a chain of its own. A closed class is a ring that no token
/// leaves. Any other ring is summed exactly, unless turns to miss would pile up in it without bound.
pub(super) fn check_events(board: &Board, origin_of: impl Fn(u32) -> Origin) -> Result<()> {
    let (events, decks) = (&board.actions.events, &board.actions.decks);
    if events.is_empty() && decks.is_empty() {
        return Ok(());
    }
    let first_draw = board.actions.draw.map(|deck| RollPoint::Draw(board.start, deck));
    let starts = [RollPoint::Over].into_iter().chain(events.keys().copied().map(RollPoint::Event));
    let mut numbering = HashNumbering::new(starts.chain(first_draw));
    let mut costly_steps = Vec::new();
    let chain: Chain = model::explore(&mut numbering, 0, |stage, outcomes| {
        let (square, actions): (u32, Vec<Action>) = match stage {
            RollPoint::Over => return Ok(()),
            RollPoint::Event(square) => (square, vec![events[&square].action]),
            RollPoint::Draw(square, deck) => {
                (square, decks[deck].cards.iter().map(|card| card.0.action).collect())
            }
        };
        let sequels = |action: Action| match board.act(square, action, true, &mut |_| {}) {
            ActionOutcome::Forks(movement) => {
                let ways = board.ways(square, movement);
                let stays = ways.is_empty().then_some(ActionOutcome::Stays);
                let land = |to| board.land(Some(to), true, &mut |_| {});
                ways.into_iter().map(land).chain(stays).map(|sequel| (action, sequel)).collect()
            }
            sequel => vec![(action, sequel)],
        };
        let sequels: Vec<_> = actions.into_iter().flat_map(sequels).collect();
        let share = 1.0 / sequels.len() as f64;
        for (action, sequel) in sequels {
            let next = match sequel {
                ActionOutcome::Draws(deck) => RollPoint::Draw(square, deck),
                ActionOutcome::Lands(reached, true) if events.contains_key(&reached) => {
                    RollPoint::Event(reached)
                }
                _ => RollPoint::Over,
            };
            costly_steps.extend((action.effects.misses > 0).then_some([stage, next]));
            outcomes.add(next, share);
        }
        Ok(())
    })?;
    let classes = chain.classes();
    let mut class_of = vec![0; chain.states()];
    for (index, (states, _)) in classes.iter().enumerate() {
        states.iter().for_each(|&state| class_of[state] = index);
    }
    let class_of = |stage: &RollPoint| numbering.get(stage).map(|state| class_of[state]);
    let refuse = |class: usize, fault: &str, fix: &str| {
        let stages: Vec<RollPoint> =
            classes[class].0.iter().map(|&state| numbering.states()[state]).collect();
        let (ring, square) = describe(board, &stages);
        let error = Error::new(Cause::EndlessMove, format!("{ring} a ring {fault}")).fix(fix);
        Err(error.at(&origin_of(square)))
    };
    if let Some(closed) = (1..classes.len()).find(|&class| classes[class].1) {
        return refuse(closed, "that a token would never leave", "change one of its actions");
    }
    let within_ring =
        |[from, to]: &[RollPoint; 2]| class_of(from).filter(|&class| Some(class) == class_of(to));
    match costly_steps.iter().find_map(within_ring) {
        Some(class) => refuse(
            class,
            "with `miss` in it, so the turns to miss could add up without limit",
            "take `miss` out of the ring, or break the ring",
        ),
        None => Ok(()),
    }
}

/// The subject and verb of a sentence on a ring, and one of its squares.
fn describe(board: &Board, ring: &[RollPoint]) -> (String, u32) {
    let (mut squares, mut decks, mut any_square) = (Vec::new(), Vec::new(), board.start);
    for &stage in ring {
        match stage {
            RollPoint::Event(square) => squares.push(square),
            RollPoint::Draw(square, deck) => {
                any_square = square;
                decks.push(quoted(&board.actions.decks[deck].name));
            }
            RollPoint::Over => {}
        }
    }
    squares.sort_unstable();
    match squares[..] {
        [] => (format!("the cards of {} form", listed(decks)), any_square),
        [only] => (format!("the event on square {only} forms"), only),
        [.., last] => (format!("the events on {} form", squares_listed(&squares)), last),
    }
}
