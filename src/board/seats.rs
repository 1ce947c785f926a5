//! The players: their number, squares, names and dice.

use super::dice::Dice;
use super::limits::MAX_PLAYERS;
use super::span::Span;
use super::spec::{BoardSpec, Given, origin_of, value_or_default};
use crate::error::{Cause, Error, Result};
use crate::origin::Origin;
use crate::text::{counted, grouped};

/// One player.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seat {
    pub name: Option<String>,
    pub square: u32,
    /// An index into the board's `dice` and `throws`.
    pub dice: usize,
}

impl BoardSpec {
    pub(super) fn seats(&self, span: Span) -> Result<(Vec<Dice>, Vec<Seat>)> {
        let count = self.stated_players().unwrap_or(2);
        if !(1..=MAX_PLAYERS).contains(&count) {
            return Err(Error::input(format!("a game cannot have {count} players"))
                .at(&origin_of(&self.players))
                .at(&origin_of(&self.at))
                .fix(format!("the limit is from 1 to {} players", grouped(MAX_PLAYERS as u64))));
        }
        let mismatch = |given: usize, what: &str, origin: &Origin, fix: &str| {
            let message =
                format!("there are {} but {}", counted(count, "player"), counted(given, what));
            Err(Error::new(Cause::Conflict, message).at(origin).fix(fix))
        };
        let squares = match &self.at {
            Some(at) if at.value.len() != count => {
                return mismatch(
                    at.value.len(),
                    "starting square",
                    &at.origin,
                    "give one square for each player, or leave their number unsaid",
                );
            }
            Some(at) => at.value.clone(),
            None => match &self.starts {
                Some(starts) if (1..count).contains(&starts.value.len()) => {
                    let fix = "give a start for every seat, or have fewer players";
                    return mismatch(starts.value.len(), "start", &starts.origin, fix);
                }
                Some(starts) if !starts.value.is_empty() => starts.value[..count].to_vec(),
                _ => vec![span.start; count],
            },
        };
        for &square in &value_or_default(&self.starts) {
            span.not_goal(square, "a seat's start", &origin_of(&self.starts))?;
        }
        let names: Vec<String> = value_or_default(&self.names);
        if names.len() > count {
            return mismatch(
                names.len(),
                "name",
                &origin_of(&self.names),
                "give at most one name for each player",
            );
        }
        if self.dice.len() > 1 && self.dice.len() != count {
            return mismatch(
                self.dice.len(),
                "dice setting",
                &self.dice[0].origin,
                "give the dice once for everyone, or once for each player",
            );
        }
        let (dice, dice_of_seat) = self.distinct_dice()?;
        let seat = |(index, square): (usize, u32)| {
            span.not_goal(square, &format!("player {}'s square", index + 1), &origin_of(&self.at))?;
            Ok(Seat {
                name: names.get(index).filter(|name| !name.is_empty()).cloned(),
                square,
                dice: dice_of_seat.get(index).copied().unwrap_or(0),
            })
        };
        Ok((dice, squares.into_iter().enumerate().map(seat).collect::<Result<_>>()?))
    }

    /// The different dice, and which of them each spelling means.
    fn distinct_dice(&self) -> Result<(Vec<Dice>, Vec<usize>)> {
        let mut spellings: Vec<&str> = Vec::new();
        let mut dice = Vec::new();
        let mut meanings = Vec::new();
        for Given { value, origin } in &self.dice {
            let known = spellings.iter().position(|spelling| spelling == value);
            meanings.push(known.unwrap_or(dice.len()));
            if known.is_none() {
                spellings.push(value);
                dice.push(value.parse::<Dice>().map_err(|error| error.at(origin))?);
            }
        }
        if dice.is_empty() {
            dice.push("d6".parse()?);
        }
        Ok((dice, meanings))
    }
}
