//! Where a token spends its time on a loop.
//!
//! The chain of a lone token's steps has a stationary distribution in each closed class. A roll
//! ends where the next one begins, so the shares of rolls are that distribution on the states in
//! which the dice are thrown, scaled to sum to 1; likewise for turns. The classes are then weighted
//! by the chance of ending in each. It costs one elimination, and nothing is subtracted.

use crate::board::Board;
use crate::board::turns::{RollChain, roll_chain};
use crate::error::{Cause, Error, Result};
use crate::fraction::Fraction;
use crate::markov::Scalar;
use crate::note::Note;
use crate::text::squares_listed;

/// Where a lone token's rolls and turns end on a loop, in the long run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SquareShares {
    /// For each square from the start, the share of all rolls that end there.
    pub of_rolls: Vec<f64>,
    /// The same for turns. One that is missed ends where the token stands.
    pub of_turns: Vec<f64>,
    /// Bounds the relative error of every share within the range of `f64`.
    pub error_bound: f64,
    /// What the shares leave out, and how to read them where a token can be trapped.
    pub notes: Vec<Note>,
    /// The shares of rolls and of turns, where fractions were asked for.
    pub(crate) exact: Option<[Vec<Fraction>; 2]>,
}

/// The shares of a lone token of `seat`, solved in `T`.
pub(crate) fn shares<T: Scalar>(board: &Board, seat: usize) -> Result<SquareShares> {
    if !board.is_loop() {
        return Err(Error::input("this board has a goal, so a game on it has no long run")
            .fix("ask how often each square is visited in one game"));
    }
    let square = board.seat(seat)?.square;
    let RollChain { steps, begins_turn, rolls, .. } = roll_chain::<T>(board, seat, [square])?;
    let equilibrium = steps.chain.equilibrium()?;
    let of_steps = equilibrium.shares_from(&steps.chain, &[(steps.seed(square), T::one())])?;
    let mut shares = [(); 2].map(|()| vec![T::zero(); board.square_count()]);
    let mut notes = Vec::from_iter(super::lone_token_note(board));
    let (within_class, mut held_on) = (&equilibrium.shares.values, Vec::new());
    for class in &equilibrium.classes {
        let chance = T::sum(class.iter().map(|&state| &of_steps.values[state]));
        let is_held = !class.iter().any(|&state| rolls[state]);
        held_on.extend(is_held.then_some(class[0]));
        let counted = [if is_held { &begins_turn } else { &rolls }, &begins_turn];
        for (shares, counted) in shares.iter_mut().zip(counted) {
            let states = || class.iter().copied().filter(|&state| counted[state]);
            let total = T::sum(states().map(|state| &within_class[state]));
            if total.underflows() {
                let message = "a roll or a turn here takes more steps than f64 can count";
                return Err(Error::new(Cause::OutOfRange, message).fix("ask for fractions"));
            }
            for state in states() {
                shares[board.slot(steps.tokens[state].square)]
                    .add_product(&within_class[state].over(&total), &chance);
            }
        }
    }
    if equilibrium.classes.len() > 1 {
        let text = "a token ends up in one of several parts of the loop that it cannot leave, and the shares are the mean over its chances of each";
        notes.push(text.into());
    }
    if !held_on.is_empty() {
        let squares = squares_listed(&steps.squares(held_on));
        let text = format!(
            "a lone token is held for good on {squares}, where its rolls are counted as ending"
        );
        notes.push(text.into());
    }
    let exact = |shares: &[T]| shares.iter().map(|share| share.exact().cloned()).collect();
    let [of_rolls, of_turns] = [0, 1].map(|i| shares[i].iter().map(T::to_f64).collect());
    let rounding = (3 * steps.tokens.len() + 2) as f64 * T::ROUNDOFF;
    Ok(SquareShares {
        of_rolls,
        of_turns,
        error_bound: 2.0 * equilibrium.shares.error_bound + of_steps.error_bound + rounding,
        notes,
        exact: Option::zip(exact(&shares[0]), exact(&shares[1])).map(Into::into),
    })
}
