//! The fastest choices of the first player alone, square by square.

use std::collections::BTreeMap;

use crate::board::fastest::Fastest;
use crate::board::position::{Choice, Step};
use crate::board::{Board, Choose};
use crate::error::Result;

/// A moment at which a lone token's player decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Occasion {
    BeforeRoll,
    Total(i32),
    /// A card or an event takes the token past a fork.
    Action,
}

pub(crate) struct LoneChoices {
    /// With one token, the choice on each square at each occasion. Where the rest of the turn
    /// matters too, it is that of the earliest position.
    pub choices: BTreeMap<(u32, Occasion), Choice>,
    /// By slot. With one token, the mean turns left. With several, the percentage of the positions
    /// that offer a token on the square and another, in which that token is the one to move.
    pub values: Vec<f64>,
}

pub(crate) fn lone_choices(board: &Board) -> Result<LoneChoices> {
    let mut solo = board.solo(0);
    solo.seats[0].choose = Choose::Fastest;
    let fastest = Fastest::new(&solo, &[])?;
    let solved = &fastest.of_mover(&solo.first_position())?.1;
    let (mut choices, mut values) = (BTreeMap::new(), vec![0.0; solo.square_count()]);
    let mut offered = values.clone();
    for position in solved.states() {
        let square = position.flight().map_or(position.squares(0)[0], |[_, square]| square);
        if solo.tokens == 1 && position.begins_turn() && position.misses(0) == 0 {
            let is_sure = solved.finishing_chance(position) == Some(1.0);
            values[solo.slot(square)] =
                solved.value_of(position).filter(|_| is_sure).unwrap_or(f64::INFINITY);
        }
        let Step::Choose(offer) = solo.step(position) else { continue };
        let Some(index) = solved.choice(position).filter(|_| offer.len() > 1) else { continue };
        if solo.tokens == 1 {
            let later = solo.total_in(position).map_or(Occasion::Action, Occasion::Total);
            let occasion = if position.is_within_roll() { later } else { Occasion::BeforeRoll };
            choices.entry((square, occasion)).or_insert(offer[index]);
            continue;
        }
        let mut tokens: Vec<u32> = offer.iter().filter_map(left_by).collect();
        tokens.sort_unstable();
        tokens.dedup();
        if let Some(moved) = left_by(&offer[index]).filter(|_| tokens.len() > 1) {
            values[solo.slot(moved)] += 100.0;
            tokens.into_iter().for_each(|square| offered[solo.slot(square)] += 1.0);
        }
    }
    values.iter_mut().zip(offered).for_each(|(value, offers)| *value /= f64::max(offers, 1.0));
    Ok(LoneChoices { choices, values })
}

fn left_by(choice: &Choice) -> Option<u32> {
    if let Choice::Move { from, .. } = *choice { Some(from) } else { None }
}
