//! Settings as text: the one reading that options and board files share.

use super::limits::HIGHEST_SQUARE;
use super::spec::{PenaltyRule, Placing};
use super::{BoardSpec, Given, RollAgain};
use crate::error::{Cause, Error, Result};
use crate::fraction::parse_fraction;
use crate::origin::Origin;
use crate::text::{nearest, quoted};

/// Every setting, by the name of its option and of its key in a board file.
pub(crate) const KEYS: [&str; 40] = [
    "name",
    "description",
    "start",
    "goal",
    "finish",
    "dice",
    "jumps",
    "without",
    "chained",
    "enter",
    "skip",
    "roll-again",
    "max-rolls",
    "penalty",
    "occupied",
    "move-again",
    "hold",
    "openings",
    "players",
    "at",
    "names",
    "columns",
    "seconds-per-turn",
    "max-states",
    "events",
    "decks",
    "tags",
    "paths",
    "text",
    "draw",
    "track-end",
    "loop",
    "starts",
    "enter-on",
    "tokens",
    "shared",
    "seat-offset",
    "safe",
    "dice-choice",
    "choose",
];

impl BoardSpec {
    /// Sets `key` from its text as an option. `dice`, `dice-choice`, `choose`, `jumps`, `without`,
    /// and the maps add to what is there; the others replace it.
    pub(crate) fn set(&mut self, key: &str, text: &str, origin: &Origin) -> Result<()> {
        self.read_setting(key, text.trim(), origin).map_err(|error| error.at(origin))
    }

    fn read_setting(&mut self, key: &str, text: &str, origin: &Origin) -> Result<()> {
        fn from<T>(origin: &Origin, value: T) -> Given<T> {
            Given { value, origin: origin.clone() }
        }
        fn each<T>(origin: &Origin, values: Vec<T>) -> impl Iterator<Item = Given<T>> {
            values.into_iter().map(|value| from(origin, value))
        }
        let count = |text| whole::<u32>(text, "a count");
        match key {
            "name" => self.name = Some(text.into()),
            "description" => self.description = Some(text.into()),
            "start" => self.start = Some(from(origin, square(text)?)),
            "goal" => self.goal = Some(from(origin, square(text)?)),
            "finish" => self.finish = Some(text.parse()?),
            "dice" => self.dice.push(from(origin, text.into())),
            "jumps" => self.jumps.extend(each(origin, list(text, jump)?)),
            "without" => self.without.extend(each(origin, list(text, square)?)),
            "chained" => self.chained = Some(yes_or_no(text)?),
            "enter" => self.enter = Some(from(origin, list(text, total)?)),
            "skip" => self.skip.get_or_insert_default().extend(each(origin, list(text, skip)?)),
            "roll-again" => self.roll_again = Some(from(origin, roll_again(text)?)),
            "max-rolls" if is_none(text) => self.max_rolls = Some(from(origin, None)),
            "max-rolls" => self.max_rolls = Some(from(origin, Some(count(text)?))),
            "penalty" => self.penalty = Some(from(origin, penalty(text))),
            "events" => self
                .events
                .get_or_insert_default()
                .extend(each(origin, by_square(text, "7:back 2,12:roll again")?)),
            "text" => self
                .text
                .get_or_insert_default()
                .extend(each(origin, by_square(text, "7:You dropped your hat")?)),
            "paths" => {
                for (square, targets) in by_square(text, "43:48")? {
                    self.paths
                        .get_or_insert_default()
                        .push(from(origin, (square, squares(&targets)?)));
                }
                self.paths.get_or_insert_default();
            }
            "tags" => {
                for (name, list) in entries(text, |_| true, "red:10,25,blue:3,9")? {
                    self.tags.push(from(origin, (name, squares(&list)?)));
                }
            }
            "decks" => {
                for (name, cards) in entries(text, |_| true, "luck:forward 3=4,nothing=2")? {
                    self.decks
                        .push(from(origin, (name, each(origin, list(&cards, card)?).collect())));
                }
            }
            "draw" => self.draw = Some(from(origin, (!is_none(text)).then(|| text.into()))),
            "track-end" => self.track_end = Some(from(origin, square(text)?)),
            "loop" => self.is_loop = Some(from(origin, yes_or_no(text)?)),
            "starts" => self.starts = Some(from(origin, list(text, square)?)),
            "enter-on" => self.enter_on = Some(from(origin, square(text)?)),
            "occupied" => self.occupied = Some(text.parse()?),
            "move-again" => self.move_again = Some(from(origin, list(text, square)?)),
            "hold" => self.hold = Some(from(origin, list(text, square)?)),
            "openings" => {
                self.openings.get_or_insert_default().extend(each(origin, list(text, opening)?))
            }
            "players" => self.players = Some(from(origin, count(text)? as usize)),
            "at" => self.at = Some(from(origin, list(text, placing)?)),
            "tokens" => self.tokens = Some(from(origin, count(text)?)),
            "shared" => self.shared = Some(from(origin, shared(text)?)),
            "seat-offset" => self.seat_offset = Some(from(origin, count(text)?)),
            "safe" => self.safe = Some(from(origin, list(text, square)?)),
            "dice-choice" => {
                self.dice_choice.get_or_insert_default().extend(each(origin, kinds_of_dice(text)?))
            }
            "choose" => self.choose.extend(each(origin, list(text, str::parse)?)),
            "names" => {
                self.names =
                    Some(from(origin, text.split(',').map(|name| name.trim().into()).collect()))
            }
            "columns" => self.columns = Some(from(origin, count(text)?)),
            "seconds-per-turn" => self.seconds_per_turn = Some(from(origin, seconds(text)?)),
            "max-states" => self.max_states = Some(whole(text, "a count")?),
            _ => return Err(unknown_key(key, &KEYS)),
        }
        Ok(())
    }
}

/// The error for a key that is none of `known`, with the nearest that is.
pub(crate) fn unknown_key(key: &str, known: &[&str]) -> Error {
    Error::new(Cause::UnknownName, format!("{} is not a setting", quoted(key))).fix(
        match nearest(key, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("remove it, or use one of: {}", known.join(", ")),
        },
    )
}

/// Reads a square. `12.0` and `1e6` are whole numbers too.
pub(crate) fn square(text: &str) -> Result<u32> {
    match whole::<u128>(text, "a square")? {
        number if number <= u128::from(HIGHEST_SQUARE) => Ok(number as u32),
        _ => Err(past_highest_square(&quoted(text.trim()))),
    }
}

pub(super) fn past_highest_square(square: &str) -> Error {
    Error::limit(format!("square {square} is past the limit of {HIGHEST_SQUARE}"))
        .fix(format!("use squares from 0 to {HIGHEST_SQUARE}"))
}

/// Reads a whole number that fits `T`. `role` is what it is for, such as "a square".
pub(crate) fn whole<T: TryFrom<i128>>(text: &str, role: &str) -> Result<T> {
    let text = text.trim();
    let refuse = |why: &str, fix: &str| {
        Error::input(format!("{} is {why} for {role}", quoted(text))).fix(fix)
    };
    let number = match text.parse::<i128>() {
        Ok(number) => number,
        Err(_) => match parse_fraction(text).filter(|_| !text.contains(['/', '%'])) {
            Some(number) if number.is_int() => {
                i128::try_from(number.numerator()).unwrap_or(i128::MAX)
            }
            _ => {
                return Err(refuse(
                    "no whole number, which is needed",
                    "write a whole number in digits, such as 12",
                ));
            }
        },
    };
    T::try_from(number).map_err(|_| match number {
        ..0 => refuse("too low", "use a number of 0 or more"),
        _ => refuse("too large", "use a smaller number"),
    })
}

fn is_none(text: &str) -> bool {
    text.is_empty() || text.eq_ignore_ascii_case("none")
}

fn list<T>(text: &str, item: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    if is_none(text) {
        return Ok(Vec::new());
    }
    // A gap in a list of players' squares would move the later players up a seat.
    text.trim_end_matches(',').split(',').map(|part| item(part.trim())).collect()
}

fn halves<'a>(text: &'a str, separator: char, example: &str) -> Result<(&'a str, &'a str)> {
    text.split_once(separator).ok_or_else(|| {
        Error::input(format!("{} has no `{separator}`", quoted(text)))
            .fix(format!("write {example}"))
    })
}

fn jump(text: &str) -> Result<(u32, u32)> {
    let (from, to) = halves(text, ':', "each jump as from:to, as in 7:35,42:11")?;
    let (from, to) = (square(from)?, to.trim().replace('−', "-"));
    if !to.starts_with(['+', '-']) {
        return Ok((from, square(&to)?));
    }
    // A sign makes the end a distance, as it does in a file.
    let distance: i64 = whole(&to, "a distance")?;
    Ok((from, square(&distance.saturating_add(from.into()).to_string())?))
}

fn skip(text: &str) -> Result<(u32, u32)> {
    let (on, turns) = halves(text, ':', "each as square:turns, as in 19:1,50:2")?;
    Ok((square(on)?, whole(turns, "a number of turns")?))
}

fn opening(text: &str) -> Result<([u32; 2], u32)> {
    let example = "each opening as face+face:square, as in 4+5:53";
    let (faces, to) = halves(text, ':', example)?;
    let (a, b) = halves(faces, '+', example)?;
    let (a, b): (u32, u32) = (whole(a, "a face")?, whole(b, "a face")?);
    Ok(([a.min(b), a.max(b)], square(to)?))
}

/// The `key:value` entries of a list whose values may hold commas. A new entry begins wherever a
/// comma is followed by a key and a colon.
fn entries(text: &str, is_key: fn(&str) -> bool, example: &str) -> Result<Vec<(String, String)>> {
    let mut entries: Vec<(String, String)> = Vec::new();
    for part in text.trim_end_matches(',').split(',').filter(|_| !is_none(text)) {
        let begins_entry = part.split_once(':').is_some_and(|(key, _)| is_key(key.trim()));
        match entries.last_mut().filter(|_| !begins_entry) {
            Some((_, value)) => value.extend([",", part]),
            None => {
                let (key, value) = halves(part, ':', &format!("it as in {example}"))?;
                entries.push((key.trim().into(), value.trim().into()));
            }
        }
    }
    Ok(entries)
}

fn by_square(text: &str, example: &str) -> Result<Vec<(u32, String)>> {
    let entries = entries(text, |key| key.parse::<f64>().is_ok(), example)?;
    entries.into_iter().map(|(key, value)| Ok((square(&key)?, value))).collect()
}

/// Squares with `,` or `+` between them.
pub(super) fn squares(text: &str) -> Result<Vec<u32>> {
    list(&text.replace('+', ","), square)
}

/// One player's squares, as in `3+7`.
fn placing(text: &str) -> Result<Placing> {
    // A sign before a number or its exponent joins nothing.
    if let Ok(only) = square(text) {
        return Ok(only.into());
    }
    text.split('+').map(square).collect::<Result<_>>().map(Placing)
}

fn shared(text: &str) -> Result<Option<[u32; 2]>> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(None);
    }
    let (first, last) = text.split_once("..").ok_or_else(|| {
        Error::input(format!("{} is not a range of squares", quoted(text)))
            .fix("write the first and the last, as in 5..12, or the word all")
    })?;
    Ok(Some([square(first)?, square(last.trim_start_matches('='))?]))
}

/// `d6,d3` is two kinds of dice. Other commas belong to one spinner.
fn kinds_of_dice(text: &str) -> Result<Vec<String>> {
    let is_list = is_none(text) || text.split(',').all(|part| part.contains(['d', 'D']));
    if is_list { list(text, |part| Ok(part.into())) } else { Ok(vec![text.into()]) }
}

/// `forward 3=4`, or a lone action for one card.
fn card(text: &str) -> Result<(String, u32)> {
    let (action, count) = text.rsplit_once('=').unwrap_or((text, "1"));
    Ok((action.trim().into(), whole(count, "a number of cards")?))
}

fn penalty(text: &str) -> PenaltyRule {
    text.parse().map_or_else(|_| PenaltyRule::Action(text.into()), PenaltyRule::Word)
}

fn total(text: &str) -> Result<i32> {
    whole(text, "a total of the dice")
}

fn roll_again(text: &str) -> Result<RollAgain> {
    let parts = list(text, |part| match part.to_lowercase().as_str() {
        "doubles" | "double" => Ok(None),
        _ => total(part)
            .map(Some)
            .map_err(|error| error.fix("give totals such as 6 or 1,6, or the word doubles")),
    })?;
    Ok(RollAgain { doubles: parts.contains(&None), totals: parts.into_iter().flatten().collect() })
}

fn yes_or_no(text: &str) -> Result<bool> {
    match text.to_lowercase().as_str() {
        "yes" | "true" | "on" => Ok(true),
        "no" | "false" | "off" => Ok(false),
        _ => {
            Err(Error::input(format!("{} is neither yes nor no", quoted(text)))
                .fix("write yes or no"))
        }
    }
}

fn seconds(text: &str) -> Result<f64> {
    text.parse().map_err(|_| {
        Error::input(format!("{} is not a number of seconds", quoted(text)))
            .fix("write a number such as 8 or 7.5")
    })
}
