//! The throws of the dice that a board's rules tell apart.

use std::collections::{BTreeMap, BTreeSet};

use super::RollAgain;
use super::action::Action;
use super::dice::Dice;
use crate::fraction::{Fraction, to_float};

/// All the ways for the dice to fall that the rules treat alike, or one kind of card.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Throw {
    pub total: i32,
    /// Whether the dice qualify for another roll.
    pub again: bool,
    /// Where these faces take a token that is on the start.
    pub opening: Option<u32>,
    /// What the card says. A card's total is 0, and means nothing.
    pub card: Option<Action>,
    pub probability: f64,
    pub exact: Fraction,
}

impl Throw {
    /// The draw of a card of which a deck of `size` has `count`.
    pub(super) fn of_card(action: Action, count: u32, size: u64) -> Self {
        let exact = Fraction::from(count) / Fraction::from(size);
        let probability = to_float(&exact);
        Self { total: 0, again: false, opening: None, card: Some(action), probability, exact }
    }
}

/// Splits each total by what its faces mean. Ascending by total.
pub(super) fn throws(
    dice: &Dice,
    again: &RollAgain,
    openings: &BTreeMap<[u32; 2], u32>,
) -> Vec<Throw> {
    let plain = |total: i32| (total, again.totals.binary_search(&total).is_ok(), None);
    let totals = dice.totals().iter();
    let mut chances: BTreeMap<_, _> =
        totals.map(|(total, chance)| (plain(*total), chance.clone())).collect();
    if let Some(pair) = dice.pair() {
        let [first, second] = pair.sides;
        let one_way = Fraction::ONE / Fraction::from(first * second);
        let doubles = (1..=first).filter(|_| again.doubles).map(|face| [face, face]);
        let opening_faces = openings.keys().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let special: BTreeSet<[u32; 2]> = doubles.chain(opening_faces).collect();
        for [a, b] in special.into_iter().filter(|&[a, b]| a <= first && b <= second) {
            let total = (a + b) as i32 + pair.bonus;
            let earns_roll = plain(total).1 || (again.doubles && a == b);
            let opening = openings.get(&[a.min(b), a.max(b)]).copied();
            *chances.entry(plain(total)).or_default() -= &one_way;
            *chances.entry((total, earns_roll, opening)).or_default() += &one_way;
        }
    }
    chances
        .into_iter()
        .filter(|(_, chance)| !chance.is_zero())
        .map(|((total, again, opening), exact)| Throw {
            total,
            again,
            opening,
            card: None,
            probability: to_float(&exact),
            exact,
        })
        .collect()
}
