//! The one validator: every board, however it was given, passes through here.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::dice::Dice;
use super::limits::{
    HIGHEST_SQUARE, MAX_MISSED_TURNS, MAX_MOVE_AGAIN_SQUARES, MAX_MOVES, MAX_PLAYERS, MAX_ROLLS,
};
use super::roll::Travel;
use super::settings::past_highest_square;
use super::span::Span;
use super::throws::throws;
use super::{Board, BoardSpec, Given, RollAgain, Seat};
use crate::error::{Cause, Error, Result};
use crate::note::{Note, NoteKind};
use crate::origin::Origin;
use crate::text::{counted, grouped, listed};

impl BoardSpec {
    /// Checks the settings and makes the board.
    pub(crate) fn build(mut self) -> Result<Board> {
        let span = self.span()?;
        let (dice, seats) = self.seats(span)?;
        let roll_again = self.checked_roll_again(&dice)?;
        let openings = self.checked_openings(span, &dice)?;
        let throws: Vec<_> = dice.iter().map(|dice| throws(dice, &roll_again, &openings)).collect();
        check_size(span, throws.iter().map(Vec::len).sum())?;
        let jumps = self.checked_jumps(span)?;
        let mut board = Board {
            start: span.start,
            goal: span.goal,
            finish: self.finish.unwrap_or_default(),
            landing: self.landing(span)?,
            jumps,
            chained: self.chained.unwrap_or(true),
            enter: ascending(value_or_default(&self.enter)),
            skip: self.checked_skip(span)?,
            max_rolls: self.checked_max_rolls(&roll_again)?,
            roll_again,
            penalty: value_or_default(&self.penalty),
            occupied: self.occupied.unwrap_or_default(),
            move_again: checked_squares(span, &self.move_again, "the move-again square")?,
            hold: checked_squares(span, &self.hold, "the holding square")?,
            openings,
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
        if let Some(squares) = &self.move_again {
            board.check_move_again().map_err(|error| error.at(&squares.origin))?;
        }
        if self.chained.is_none() {
            board.note_chained_jumps();
        }
        board.note_idle_rules();
        board.rules = Arc::new(Self { jumps: Vec::new(), without: Vec::new(), ..self });
        Ok(board)
    }

    fn span(&self) -> Result<Span> {
        let start = self.start.clone().unwrap_or(0.into());
        let goal = self.goal.clone().unwrap_or(100.into());
        if goal.value > HIGHEST_SQUARE {
            return Err(past_highest_square(&goal.value.to_string()).at(&goal.origin));
        }
        if start.value >= goal.value {
            return Err(Error::input(format!(
                "the goal, {}, is not above the start, {}",
                goal.value, start.value
            ))
            .at(&start.origin)
            .at(&goal.origin)
            .fix("raise the goal or lower the start")
            .suggest("goal", "SQUARE")
            .suggest("start", "SQUARE"));
        }
        Ok(Span { start: start.value, goal: goal.value })
    }

    fn seats(&self, span: Span) -> Result<(Vec<Dice>, Vec<Seat>)> {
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
            None => vec![span.start; count],
        };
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
            span.before_goal(
                square,
                &format!("player {}'s square", index + 1),
                &origin_of(&self.at),
            )?;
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
            (None, Some(penalty)) => Err(Error::input(format!(
                "the penalty `{}` never applies without max-rolls",
                penalty.value
            ))
            .at(&penalty.origin)
            .fix("say which roll of a turn brings it")
            .suggest("max-rolls", 3)),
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

    fn checked_skip(&self, span: Span) -> Result<BTreeMap<u32, u32>> {
        let mut skip = BTreeMap::new();
        for &Given { value: (square, turns), ref origin } in self.skip.iter().flatten() {
            span.before_goal(square, "the skip square", origin)?;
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

impl Board {
    fn check_move_again(&self) -> Result<()> {
        if self.move_again.len() > MAX_MOVE_AGAIN_SQUARES {
            return Err(Error::limit(format!(
                "{} move-again squares are past the limit of {MAX_MOVE_AGAIN_SQUARES}",
                self.move_again.len()
            ))
            .fix("use fewer"));
        }
        if self.move_again.is_empty() {
            return Ok(());
        }
        for square in self.start..self.goal {
            for throw in self.throws.iter().flatten() {
                if let Travel::Circles = self.travel(square, throw, &mut |_| {}) {
                    return Err(Error::new(Cause::EndlessMove, format!("a roll of {} from square {square} goes round the move-again squares for ever", throw.total))
                        .fix("move a jump that leads back to a move-again square"));
                }
            }
        }
        Ok(())
    }

    fn note_chained_jumps(&mut self) {
        let goes_on = |to: u32| self.landing[self.slot(to)] != to;
        let mut chained = self.jumps.iter().filter(|jump| goes_on(jump.1)).peekable();
        if chained.peek().is_some() {
            let jumps = listed(chained.map(|(from, to)| format!("{from} to {to}")));
            let note =
                format!("a jump that ends where another begins ({jumps}) takes that one too");
            self.notes.push(Note::new(NoteKind::Assumed, note).suggest("chained", "no"));
        }
    }

    /// Notes rules that were asked for but can have no effect.
    fn note_idle_rules(&mut self) {
        let never_thrown =
            |total: &&i32| !self.throws.iter().flatten().any(|throw| throw.total == **total);
        for (rule, totals) in [("enter", &self.enter), ("roll-again", &self.roll_again.totals)] {
            let idle = listed(totals.iter().filter(never_thrown));
            if !idle.is_empty() {
                let note = format!("{rule} lists {idle}, which the dice never total");
                self.notes.push(Note::new(NoteKind::Unused, note));
            }
        }
        let special = self.skip.keys().chain(&self.hold).chain(&self.move_again);
        let under_jumps =
            listed(special.filter(|&&square| self.chained && self.jump_from(square).is_some()));
        if !under_jumps.is_empty() {
            let note = format!(
                "a jump begins on {under_jumps}, so a token that lands there leaves before that square's other rule applies"
            );
            self.notes.push(Note::new(NoteKind::Unused, note));
        }
    }
}

fn checked_squares(
    span: Span,
    squares: &Option<Given<Vec<u32>>>,
    subject: &str,
) -> Result<Vec<u32>> {
    let origin = origin_of(squares);
    let squares = ascending(value_or_default(squares));
    squares.iter().try_for_each(|&square| span.before_goal(square, subject, &origin))?;
    Ok(squares)
}

fn check_size(span: Span, throws: usize) -> Result<()> {
    let squares = u64::from(span.goal - span.start);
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

fn value_or_default<T: Clone + Default>(setting: &Option<Given<T>>) -> T {
    setting.as_ref().map(|given| given.value.clone()).unwrap_or_default()
}

fn origin_of<T>(setting: &Option<Given<T>>) -> Origin {
    setting.as_ref().map(|given| given.origin.clone()).unwrap_or_default()
}

fn ascending<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort_unstable();
    values.dedup();
    values
}
