//! What a square or a card does, and the words that say so.

use super::limits::{HIGHEST_SQUARE, MAX_MISSED_TURNS};
use super::settings::{square, whole};
use super::track::Direction;
use crate::error::{Cause, Error, Result};
use crate::text::{listed, nearest, quoted};

const VOCABULARY: [&str; 11] = [
    "forward",
    "back",
    "go to",
    "next",
    "previous",
    "draw",
    "miss",
    "roll again",
    "end turn",
    "wait for",
    "nothing",
];
/// An action has at most one of each part, so more than these are no action.
const MAX_PARTS: usize = 12;
/// Laps of a loop are counted one by one in the search for a tag.
const MAX_TAG_COUNT: u32 = 1_000;

/// The part of an action that moves the token or draws. Tags and decks go by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Movement {
    Steps(Direction, u32),
    GoTo(u32),
    ToTag { direction: Direction, tag: usize, count: u32 },
    Draw(usize),
}

impl Movement {
    /// Whether it follows the track forwards, and so may pass a fork.
    pub fn goes_forward(self) -> bool {
        use Direction::Forward;
        matches!(self, Self::Steps(Forward, _) | Self::ToTag { direction: Forward, .. })
    }
}

/// What an action does to the turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Effects {
    pub misses: u32,
    pub rolls_again: bool,
    pub ends_turn: bool,
}

impl Effects {
    #[inline(always)]
    pub fn earn_a_roll(self) -> bool {
        self.rolls_again && self.misses == 0 && !self.ends_turn
    }
}

impl std::ops::AddAssign for Effects {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.misses += more.misses;
        self.rolls_again |= more.rolls_again;
        self.ends_turn |= more.ends_turn;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Action {
    pub movement: Option<Movement>,
    pub effects: Effects,
}

/// What lets a waiting token go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wait {
    pub totals: Vec<i32>,
    pub tags: Vec<usize>,
}

/// An action as a square or a card states it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Instruction {
    pub action: Action,
    pub wait: Option<Wait>,
    /// As it was understood, in the manual's words.
    pub words: String,
}

/// The names that an action may use.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub decks: &'a [&'a str],
    pub tags: &'a [&'a str],
    pub start: u32,
}

impl Vocabulary<'_> {
    /// Reads actions that are joined by `and`.
    pub fn read(self, text: &str) -> Result<Instruction> {
        let words: Vec<&str> =
            text.trim().trim_end_matches(['.', '!']).split_whitespace().collect();
        let is_and = |word: &&str| word.eq_ignore_ascii_case("and");
        let pieces: Vec<&[&str]> = words.split(is_and).take(MAX_PARTS + 1).collect();
        if pieces.len() > MAX_PARTS {
            return Err(Error::input(format!("{} has too many parts for an action", quoted(text))));
        }
        let (mut whole, mut first, mut offset) = (Instruction::default(), 0, 0);
        while first < pieces.len() {
            // A name may have `and` in it, so the longest reading wins.
            let length =
                |count: usize| pieces[first..][..count].iter().map(|p| p.len() + 1).sum::<usize>();
            let read = |count: usize| self.part(&words[offset..offset + length(count) - 1]);
            let longer = (2..=pieces.len() - first).rev().find_map(|n| Some((n, read(n).ok()?)));
            let (count, part) = longer.map_or_else(|| read(1).map(|part| (1, part)), Ok)?;
            whole.join(part, text)?;
            (offset, first) = (offset + length(count), first + count);
        }
        Ok(whole)
    }

    fn part(self, words: &[&str]) -> Result<Instruction> {
        let lower: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
        let lower: Vec<&str> = lower.iter().map(String::as_str).collect();
        let effects = |effects, words: String| Instruction {
            action: Action { movement: None, effects },
            wait: None,
            words,
        };
        let none = Effects::default();
        match lower[..] {
            ["nothing"] => Ok(effects(none, "nothing".into())),
            ["roll" | "spin" | "throw", "again"] => {
                Ok(effects(Effects { rolls_again: true, ..none }, "roll again".into()))
            }
            ["end", "turn"] | ["end", "the" | "your", "turn"] => {
                Ok(effects(Effects { ends_turn: true, ..none }, "end turn".into()))
            }
            ["miss", count] | ["miss", count, "turn" | "turns"] => {
                let misses = amount(count, "a number of turns", MAX_MISSED_TURNS)?;
                Ok(effects(Effects { misses, ..none }, format!("miss {misses}")))
            }
            ["wait", "for", _, ..] => self.wait(&words[2..]),
            _ => self.movement(words, &lower).map(|movement| Instruction {
                action: Action { movement: Some(movement), effects: none },
                wait: None,
                words: self.spell(movement),
            }),
        }
    }

    fn movement(self, words: &[&str], lower: &[&str]) -> Result<Movement> {
        let by_steps =
            lower.strip_prefix(&["go"]).or(lower.strip_prefix(&["move"])).unwrap_or(lower);
        let way = |word| {
            if matches!(word, "back" | "previous") { Direction::Back } else { Direction::Forward }
        };
        if let [word @ ("forward" | "back"), count]
        | [word @ ("forward" | "back"), count, "square" | "squares" | "space" | "spaces"] =
            *by_steps
        {
            return Ok(Movement::Steps(
                way(word),
                amount(count, "a number of squares", HIGHEST_SQUARE)?,
            ));
        }
        match *lower {
            ["go", "to", "start"] | ["go", "to", "the", "start"] => Ok(Movement::GoTo(self.start)),
            ["go", "to", target] | ["go", "to", "square", target] => {
                square(target).map(Movement::GoTo)
            }
            ["draw", _, ..] => {
                index_of(&words[1..].join(" "), self.decks, "deck").map(Movement::Draw)
            }
            [word @ ("next" | "previous"), _, ..] => {
                let (tag, count) = self.tag_and_count(&words[1..])?;
                Ok(Movement::ToTag { direction: way(word), tag, count })
            }
            _ => Err(unknown_action(&words.join(" "), lower)),
        }
    }

    /// `red` or `red 2`. A tag's own name may end in a number.
    fn tag_and_count(self, words: &[&str]) -> Result<(usize, u32)> {
        match (index_of(&words.join(" "), self.tags, "tag"), words) {
            (Ok(tag), _) => Ok((tag, 1)),
            (Err(_), [name @ .., count]) if !name.is_empty() && count.parse::<i64>().is_ok() => {
                let tag = index_of(&name.join(" "), self.tags, "tag")?;
                Ok((tag, amount(count, "a count", MAX_TAG_COUNT)?))
            }
            (Err(error), _) => Err(error),
        }
    }

    /// `1 or 6`, `1, 2 or 6` or `red`.
    fn wait(self, words: &[&str]) -> Result<Instruction> {
        let text = words.join(" ");
        let is_one_name = index_of(&text, self.tags, "tag").is_ok();
        let choices = if is_one_name { text.clone() } else { text.replace(" or ", ",") };
        let (mut wait, mut spelled) = (Wait::default(), Vec::new());
        for choice in
            choices.split(|c| c == ',' && !is_one_name).map(str::trim).filter(|c| !c.is_empty())
        {
            if let Ok(total) = choice.trim_start_matches("a ").parse::<i32>() {
                wait.totals.push(total);
                spelled.push(total.to_string());
            } else {
                let tag = index_of(choice, self.tags, "tag")?;
                wait.tags.push(tag);
                spelled.push(self.tags[tag].into());
            }
        }
        let words = format!("wait for {}", spelled.join(" or "));
        Ok(Instruction { action: Action::default(), wait: Some(wait), words })
    }

    fn spell(self, movement: Movement) -> String {
        match movement {
            Movement::Steps(Direction::Forward, steps) => format!("forward {steps}"),
            Movement::Steps(Direction::Back, steps) => format!("back {steps}"),
            Movement::GoTo(square) => format!("go to {square}"),
            Movement::Draw(deck) => format!("draw {}", self.decks[deck]),
            Movement::ToTag { direction, tag, count } => {
                let word = if direction == Direction::Forward { "next" } else { "previous" };
                let count = if count == 1 { String::new() } else { format!(" {count}") };
                format!("{word} {}{count}", self.tags[tag])
            }
        }
    }
}

impl Instruction {
    /// Adds a part of the action `text`.
    fn join(&mut self, part: Self, text: &str) -> Result<()> {
        let decides_move = |it: &Self| it.action.movement.is_some() || it.wait.is_some();
        if decides_move(self) && decides_move(&part) {
            let what = match self.wait.is_some() || part.wait.is_some() {
                true => "a wait beside another wait, a move or a draw",
                false => "two moves",
            };
            return Err(Error::new(
                Cause::Conflict,
                format!("the action {} has {what}", quoted(text)),
            )
            .fix("keep one part that moves the token, draws or waits"));
        }
        self.action.movement = self.action.movement.or(part.action.movement);
        self.action.effects += part.action.effects;
        self.wait = self.wait.take().or(part.wait);
        self.words += if self.words.is_empty() { "" } else { " and " };
        self.words += &part.words;
        Ok(())
    }
}

/// A count from 1 to `max`, in digits or as `a` or `one`.
fn amount(text: &str, role: &str, max: u32) -> Result<u32> {
    let amount: u64 = if matches!(text, "a" | "one") { 1 } else { whole(text, role)? };
    match u32::try_from(amount) {
        Ok(0) => {
            Err(Error::input(format!("0 is too low for {role}"))
                .fix("write `nothing` for no action"))
        }
        Ok(amount) if amount <= max => Ok(amount),
        _ => Err(Error::limit(format!("{amount} is past the limit of {max} for {role}"))
            .fix("use fewer")),
    }
}

/// The index of the deck or tag `name`. Case matters only where two names differ in nothing else.
pub(super) fn index_of(name: &str, known: &[&str], kind: &str) -> Result<usize> {
    let folded = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let found = known.iter().position(|&known| known == name);
    found.or_else(|| known.iter().position(|known| folded(known) == folded(name))).ok_or_else(
        || {
            let fix = match nearest(name, known.iter().copied()) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None if known.is_empty() => {
                    format!("the board has no {kind}s: define it under [{kind}s]")
                }
                None => {
                    format!("the {kind}s are {}", listed(known.iter().map(|name| quoted(name))))
                }
            };
            Error::new(Cause::UnknownName, format!("there is no {kind} {}", quoted(name))).fix(fix)
        },
    )
}

fn unknown_action(text: &str, lower: &[&str]) -> Error {
    let [one, two] = [1, 2].map(|count| lower[..count.min(lower.len())].join(" "));
    let distance = |known: &&str| {
        let typed = if known.contains(' ') { &two } else { &one };
        strsim::damerau_levenshtein(&typed.chars().take(40).collect::<String>(), known)
    };
    let meant = VOCABULARY
        .into_iter()
        .min_by_key(distance)
        .filter(|known| distance(known) <= 1 + known.len() / 4);
    let all = "the actions are forward N, back N, go to S, next TAG, previous TAG, draw DECK, miss N, \
               roll again, end turn, wait for TOTALS and nothing";
    let fix = meant.map_or(all.into(), |meant| format!("did you mean `{meant}`? {all}"));
    Error::new(Cause::UnknownName, format!("{} is not an action", quoted(text))).fix(fix)
}
