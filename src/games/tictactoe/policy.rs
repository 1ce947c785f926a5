//! How a player picks a move.

use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;

use super::minimax::Minimax;
use super::position::Position;
use crate::error::{Error, Result};
use crate::fraction::{Fraction, parse_fraction};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Skill {
    /// Any empty cell.
    Random,
    /// A cell that wins, or else one that blocks a win, or else any.
    Greedy,
    /// Any cell of the best minimax value, however long it takes to win.
    Perfect,
}

/// Longer rates would make the fractions slow, and some odds too small for `f64`.
const MAX_DECIMALS: usize = 30;

const SKILLS: [(&str, Skill); 3] =
    [("random", Skill::Random), ("greedy", Skill::Greedy), ("perfect", Skill::Perfect)];

/// How a player moves. Parse it from `random`, `greedy` or `perfect`, or from `perfect:0.1` for one
/// random move in ten. Equally good moves are equally likely.
#[derive(Clone, Debug)]
pub struct Policy {
    skill: Skill,
    random_rate: Fraction,
}

impl Policy {
    pub(super) fn is_perfect(&self) -> bool {
        self.skill == Skill::Perfect
    }

    /// Each legal move with its probability, which may be 0. Only perfect play needs `minimax`.
    pub(super) fn choices(
        &self,
        position: Position,
        minimax: Option<&Minimax>,
    ) -> Vec<(usize, Fraction)> {
        let mover = position.mover();
        let moves = position.moves();
        let merits: Vec<i8> = (moves.iter())
            .map(|&cell| match self.skill {
                Skill::Random => 0,
                Skill::Greedy if position.after(cell).has_line(mover) => 2,
                Skill::Greedy => position.with(mover.other(), cell).has_line(mover.other()).into(),
                Skill::Perfect => minimax.map_or(0, |best| best.value(position.after(cell), mover)),
            })
            .collect();
        let Some(&best) = merits.iter().max() else { return Vec::new() };
        let best_moves = merits.iter().filter(|&&merit| merit == best).count();
        let by_chance = &self.random_rate / Fraction::from(moves.len());
        let by_skill =
            (Fraction::ONE - &self.random_rate) / Fraction::from(best_moves) + &by_chance;
        let chance = |merit| if merit == best { by_skill.clone() } else { by_chance.clone() };
        moves.into_iter().zip(merits.into_iter().map(chance)).collect()
    }
}

/// Reads `greedy`, or `perfect:0.1` for one random move in ten.
impl FromStr for Policy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, rate) = text.split_once(':').unwrap_or((text, "0"));
        let known = SKILLS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let &(_, skill) = known.ok_or_else(|| {
            Error::input(format!("{} is no policy", quoted(name)))
                .fix("use random, greedy, perfect, or perfect:0.1 for one random move in ten")
        })?;
        let is_probability = |rate: &Fraction| (Fraction::ZERO..=Fraction::ONE).contains(rate);
        let random_rate = parse_fraction(rate).filter(is_probability).ok_or_else(|| {
            Error::input(format!("{} is no rate of random moves", quoted(rate)))
                .fix("give a number from 0 to 1, as in perfect:0.1, perfect:1/10 or perfect:10%")
        })?;
        if *random_rate.denominator() > UBig::from(10u8).pow(MAX_DECIMALS) {
            return Err(Error::limit(format!("the rate {} has too many digits", quoted(rate)))
                .fix(format!("round it to {MAX_DECIMALS} decimal places")));
        }
        Ok(Self { skill, random_rate })
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SKILLS[self.skill as usize].0)?;
        if self.random_rate.is_zero() { Ok(()) } else { write!(f, ":{}", self.random_rate) }
    }
}
