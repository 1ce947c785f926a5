//! The one validator: every board, however it was given, passes through here.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::dice::Dice;
use super::limits::{MAX_MISSED_TURNS, MAX_MOVES, MAX_ROLLS, MAX_TOKENS};
use super::span::Span;
use super::spec::{PenaltyRule, origin_of, value_or_default};
use super::throws::throws;
use super::{Board, BoardSpec, Given, Penalty, RollAgain};
use super::{notes, rings};
use crate::error::{Cause, Error, Result};
use crate::text::{counted, grouped};

impl BoardSpec {
    /// Checks the settings and makes the board.
    pub(crate) fn build(mut self) -> Result<Board> {
        let span = self.span()?;
        let tokens = checked(
            &self.tokens,
            |count| (1..=MAX_TOKENS).contains(count),
            &format!("tokens must be from 1 to {MAX_TOKENS}"),
            "give the number of each player's tokens, such as 4",
        )?;
        let tokens = tokens.unwrap_or(1) as usize;
        let (dice, seats) = self.seats(span, tokens)?;
        let roll_again = self.checked_roll_again(&dice)?;
        let openings = self.checked_openings(span, &dice)?;
        let actions = self.checked_actions(span)?;
        let throws: Vec<_> = match actions.draw {
            Some(deck) => vec![actions.decks[deck].throws.clone()],
            None => dice.iter().map(|dice| throws(dice, &roll_again, &openings)).collect(),
        };
        check_size(span, throws.iter().map(Vec::len).sum())?;
        let jumps = self.checked_jumps(span)?;
        let mut board = Board {
            start: span.start,
            goal: span.goal.unwrap_or(span.end),
            track: self.checked_track(span)?,
            actions,
            text: self.checked_text(span)?,
            enter_on: self.checked_enter_on(span)?,
            finish: self.finish.unwrap_or_default(),
            landing: self.landing(span)?,
            jumps,
            chained: self.chained.unwrap_or(true),
            enter: ascending(value_or_default(&self.enter)),
            skip: self.checked_skip(span)?,
            max_rolls: self.checked_max_rolls(&roll_again)?,
            roll_again,
            penalty: match self.penalty {
                Some(Given { value: PenaltyRule::Word(word), .. }) => word,
                _ => Penalty::Forfeit,
            },
            occupied: self.occupied.unwrap_or_default(),
            move_again: checked_squares(span, &self.move_again, "the move-again square")?,
            hold: checked_squares(span, &self.hold, "the holding square")?,
            openings,
            tokens,
            meeting: self.checked_meeting(span)?,
            chooses_dice: !self.dice_to_choose().is_empty() && dice.len() > 1,
            dice,
            throws,
            seats,
            columns: checked(
                &self.columns,
                |&n| n > 0,
                "columns must be 1 or more",
                "give the board's width, such as 10",
            )?,
            seconds_per_turn: checked(
                &self.seconds_per_turn,
                |&seconds| seconds > 0.0 && seconds <= 1e9,
                "seconds-per-turn must be above 0 and at most 1e9",
                "give the time of one turn, such as 8",
            )?,
            max_states: self.max_states,
            name: self.name.take().unwrap_or_else(|| "custom".into()),
            description: self.description.take(),
            notes: std::mem::take(&mut self.notes),
            note_texts: OnceLock::new(),
            rules: Arc::default(),
        };
        self.check_choices(&board)?;
        if let Some(squares) = &self.move_again {
            rings::check_move_again(&board).map_err(|error| error.at(&squares.origin))?;
        }
        rings::check_events(&board, |square| {
            let event = self.events.iter().flatten().find(|event| event.value.0 == square);
            event.map_or_else(|| origin_of(&self.draw), |event| event.origin.clone())
        })?;
        if self.chained.is_none() {
            notes::chained_jumps(&mut board);
        }
        notes::idle_rules(&mut board);
        notes::idle_choices(&mut board, &self);
        notes::full_decks(&mut board);
        board.rules = Arc::new(Self { jumps: Vec::new(), without: Vec::new(), ..self });
        Ok(board)
    }

    fn checked_roll_again(&self, dice: &[Dice]) -> Result<RollAgain> {
        let mut rule: RollAgain = value_or_default(&self.roll_again);
        rule.totals = ascending(rule.totals);
        if rule.doubles {
            need_pairs(dice, "doubles").map_err(|error| error.at(&origin_of(&self.roll_again)))?;
        }
        Ok(rule)
    }

    fn checked_max_rolls(&self, roll_again: &RollAgain) -> Result<Option<u32>> {
        let most = value_or_default(&self.max_rolls);
        let origin = origin_of(&self.max_rolls);
        match (most, &self.penalty) {
            (None, Some(penalty)) => {
                Err(Error::input("the penalty never applies without max-rolls")
                    .at(&penalty.origin)
                    .fix("say which roll of a turn brings it")
                    .suggest("max-rolls", 3))
            }
            (Some(most), _) if !(1..=MAX_ROLLS).contains(&most) => {
                Err(Error::input(format!("max-rolls cannot be {most}")).at(&origin).fix(format!(
                    "the limit is from 1 to {MAX_ROLLS}; leave it out to roll again without end"
                )))
            }
            (Some(most), _) if roll_again.is_never() => {
                Err(Error::input(format!("max-rolls is {most}, but no roll earns another"))
                    .at(&origin)
                    .fix("say which totals do")
                    .suggest("roll-again", 6))
            }
            _ => Ok(most),
        }
    }

    fn checked_openings(&self, span: Span, dice: &[Dice]) -> Result<BTreeMap<[u32; 2], u32>> {
        let mut openings = BTreeMap::new();
        for &Given { value: (faces @ [a, b], to), ref origin } in self.openings.iter().flatten() {
            need_pairs(dice, "opening throws").map_err(|error| error.at(origin))?;
            span.on_board(to, &format!("the opening {a}+{b}"), origin)?;
            let shows = |[first, second]: [u32; 2]| {
                a > 0 && a <= first.min(second) && b <= first.max(second)
            };
            if !dice.iter().filter_map(Dice::pair).any(|pair| shows(pair.sides)) {
                return Err(Error::input(format!("the dice never show the opening {a}+{b}"))
                    .at(origin)
                    .fix("use faces that the dice have"));
            }
            if openings.insert(faces, to).is_some() {
                return Err(Error::new(
                    Cause::Conflict,
                    format!("the opening {a}+{b} is given twice"),
                )
                .at(origin)
                .fix("keep one of them"));
            }
        }
        Ok(openings)
    }

    fn checked_enter_on(&self, span: Span) -> Result<Option<u32>> {
        let Some(Given { value: square, origin }) = &self.enter_on else { return Ok(None) };
        span.on_board(*square, "the square of entry", origin)?;
        if value_or_default(&self.enter).is_empty() {
            return Err(Error::new(Cause::Conflict, "`enter-on` never applies without `enter`")
                .at(origin)
                .fix("say which totals let a token enter")
                .suggest("enter", 6));
        }
        Ok(Some(*square))
    }

    fn checked_text(&self, span: Span) -> Result<BTreeMap<u32, String>> {
        let entry = |Given { value: (square, words), origin }: &Given<(u32, String)>| {
            span.on_board(*square, "the square with a text", origin)
                .map(|()| (*square, words.clone()))
        };
        self.text.iter().flatten().map(entry).collect()
    }

    fn checked_skip(&self, span: Span) -> Result<BTreeMap<u32, u32>> {
        let mut skip = BTreeMap::new();
        for &Given { value: (square, turns), ref origin } in self.skip.iter().flatten() {
            span.not_goal(square, "the skip square", origin)?;
            if turns > MAX_MISSED_TURNS {
                return Err(Error::limit(format!(
                    "square {square} costs {turns} turns, past the limit of {MAX_MISSED_TURNS}"
                ))
                .at(origin)
                .fix("use fewer turns"));
            }
            if skip.insert(square, turns).is_some() {
                return Err(Error::new(
                    Cause::Conflict,
                    format!("the turns missed on square {square} are given twice"),
                )
                .at(origin)
                .fix("keep one of them"));
            }
        }
        skip.retain(|_, turns| *turns > 0);
        Ok(skip)
    }
}

fn checked_squares(
    span: Span,
    squares: &Option<Given<Vec<u32>>>,
    subject: &str,
) -> Result<Vec<u32>> {
    let origin = origin_of(squares);
    let squares = ascending(value_or_default(squares));
    squares.iter().try_for_each(|&square| span.not_goal(square, subject, &origin))?;
    Ok(squares)
}

fn check_size(span: Span, throws: usize) -> Result<()> {
    let squares = u64::from(span.end - span.start);
    if squares * throws as u64 <= MAX_MOVES {
        return Ok(());
    }
    Err(Error::limit(format!(
        "{} squares with {} each are past the limit of {} moves",
        grouped(squares),
        counted(throws, "throw"),
        grouped(MAX_MOVES)
    ))
    .fix("use fewer squares, or dice with fewer totals"))
}

fn need_pairs(dice: &[Dice], rule: &str) -> Result<()> {
    match dice.iter().find(|dice| dice.pair().is_none()) {
        Some(dice) => Err(Error::new(
            Cause::Conflict,
            format!("{rule} need exactly two dice that are added, and the dice are {dice}"),
        )
        .fix("add two dice")
        .suggest("dice", "2d6")),
        None => Ok(()),
    }
}

fn checked<T: Copy + std::fmt::Debug>(
    setting: &Option<Given<T>>,
    allowed: impl Fn(&T) -> bool,
    rule: &str,
    fix: &str,
) -> Result<Option<T>> {
    match setting {
        Some(Given { value, origin }) if !allowed(value) => {
            Err(Error::input(format!("{rule}, not {value:?}")).at(origin).fix(fix))
        }
        _ => Ok(setting.as_ref().map(|given| given.value)),
    }
}

fn ascending<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort_unstable();
    values.dedup();
    values
}
