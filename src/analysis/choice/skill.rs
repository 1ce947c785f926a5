//! How much the choices matter.

use super::strategies::Strategies;
use crate::board::{Board, Choose};
use crate::error::{Error, Result};

/// The chance that `best` beats `random` in a game of two, averaged over the two seats.
pub(crate) fn skill(board: &Board) -> Result<f64> {
    let best_wins = |seat: usize| {
        let mut pair = board.clone();
        pair.seats.resize(2, board.seats[0].clone());
        pair.seats.iter_mut().for_each(|seat| seat.choose = Choose::Random);
        pair.seats[seat].choose = Choose::Best;
        Strategies::new(&pair)?.first_best_wins().ok_or_else(|| {
            Error::input("these rules offer no choice, so there is no skill to measure")
                .fix("give each player several tokens, a choice of dice, or a fork")
        })
    };
    Ok((best_wins(0)? + best_wins(1)?) / 2.0)
}
