//! Event squares, decks and tags, checked against the board and against each other.

use std::collections::BTreeMap;

use super::action::{Instruction, Movement, Vocabulary, index_of};
use super::limits::{MAX_CARDS, MAX_EVENTS, MAX_NAMES, MAX_TOTALS};
use super::span::Span;
use super::spec::{BoardSpec, Entries, Given, PenaltyRule};
use super::throws::Throw;
use crate::error::{Cause, Error, Result};
use crate::origin::Origin;
use crate::text::{grouped, quoted};

/// Squares that actions can name together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub name: String,
    /// Ascending.
    pub squares: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub name: String,
    /// Each kind of card, and how many there are of it.
    pub cards: Vec<(Instruction, u32)>,
    /// A draw from the full deck, in the order of `cards`.
    pub throws: Vec<Throw>,
}

/// All of a board that is written in actions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Actions {
    pub events: BTreeMap<u32, Instruction>,
    pub decks: Vec<Deck>,
    pub tags: Vec<Tag>,
    /// The deck that replaces the dice.
    pub draw: Option<usize>,
    /// The penalty, where it is an action.
    pub penalty: Option<Instruction>,
}

impl BoardSpec {
    pub(super) fn checked_actions(&self, span: Span) -> Result<Actions> {
        let tags = self.checked_tags(span)?;
        let deck_names = distinct_names(&self.decks, "deck")?;
        let tag_names: Vec<&str> = tags.iter().map(|tag| tag.name.as_str()).collect();
        let vocabulary = Vocabulary { decks: &deck_names, tags: &tag_names, start: span.start };
        let read = |text: &str, origin: &Origin| {
            let instruction = vocabulary.read(text).map_err(|error| error.at(origin))?;
            if let Some(Movement::GoTo(square)) = instruction.action.movement {
                span.on_board(square, &format!("the action {}", quoted(text)), origin)?;
            }
            Ok(instruction)
        };
        let draw = self.draw.as_ref().and_then(|name| {
            let deck =
                |deck: &String| index_of(deck, &deck_names, "deck").map_err(|e| e.at(&name.origin));
            name.value.as_ref().map(deck)
        });
        let penalty = self.penalty.as_ref().and_then(|penalty| match &penalty.value {
            PenaltyRule::Action(text) => Some(checked_penalty(text, &penalty.origin, &read)),
            PenaltyRule::Word(_) => None,
        });
        let actions = Actions {
            decks: self
                .decks
                .iter()
                .map(|deck| checked_deck(deck, &read))
                .collect::<Result<_>>()?,
            events: self.checked_events(span, draw.is_some(), &read)?,
            draw: draw.transpose()?,
            penalty: penalty.transpose()?,
            tags: Vec::new(),
        };
        self.check_cards_replace_dice(&actions)?;
        Ok(Actions { tags, ..actions })
    }

    fn checked_tags(&self, span: Span) -> Result<Vec<Tag>> {
        distinct_names(&self.tags, "tag")?;
        let tag = |Given { value: (name, squares), origin }: &Given<(String, Vec<u32>)>| {
            let subject = format!("a square of the tag {}", quoted(name));
            squares.iter().try_for_each(|&square| span.on_board(square, &subject, origin))?;
            let mut squares = squares.clone();
            squares.sort_unstable();
            squares.dedup();
            Ok(Tag { name: name.clone(), squares })
        };
        self.tags.iter().map(tag).collect()
    }

    fn checked_events(
        &self,
        span: Span,
        cards_replace_dice: bool,
        read: &impl Fn(&str, &Origin) -> Result<Instruction>,
    ) -> Result<BTreeMap<u32, Instruction>> {
        let given = self.events.as_deref().unwrap_or_default();
        if given.len() > MAX_EVENTS {
            let (count, limit) = (grouped(given.len() as u64), grouped(MAX_EVENTS as u64));
            return Err(Error::limit(format!("{count} events are past the limit of {limit}"))
                .fix("use fewer"));
        }
        let mut events = BTreeMap::new();
        for Given { value: (square, text), origin } in given {
            span.not_goal(*square, "the event square", origin)?;
            let event = read(text, origin)?;
            check_wait(&event, cards_replace_dice).map_err(|error| error.at(origin))?;
            if events.insert(*square, event).is_some() {
                return Err(Error::new(Cause::Conflict, format!("square {square} has two events"))
                    .at(origin)
                    .fix("keep one, or join them with `and`"));
            }
        }
        Ok(events)
    }

    /// A card has no total and no faces.
    fn check_cards_replace_dice(&self, actions: &Actions) -> Result<()> {
        let Some(draw) = self.draw.as_ref().filter(|_| actions.draw.is_some()) else {
            return Ok(());
        };
        let rules_for_dice = [
            ("dice", !self.dice.is_empty()),
            ("dice-choice", !self.dice_to_choose().is_empty()),
            ("enter", self.enter.as_ref().is_some_and(|totals| !totals.value.is_empty())),
            ("roll-again", self.roll_again.as_ref().is_some_and(|rule| !rule.value.is_never())),
            (
                "move-again",
                self.move_again.as_ref().is_some_and(|squares| !squares.value.is_empty()),
            ),
            ("openings", self.openings.as_ref().is_some_and(|openings| !openings.is_empty())),
        ];
        let Some((rule, _)) = rules_for_dice.into_iter().find(|(_, is_set)| *is_set) else {
            return Ok(());
        };
        let message = format!(
            "`draw` replaces the dice by cards, which have no total, so `{rule}` cannot apply"
        );
        Err(Error::new(Cause::Conflict, message).at(&draw.origin).fix("keep one of the two rules"))
    }
}

fn distinct_names<'a, T>(named: &'a [Given<(String, T)>], kind: &str) -> Result<Vec<&'a str>> {
    if named.len() > MAX_NAMES {
        let message =
            format!("{} {kind}s are past the limit of {MAX_NAMES}", grouped(named.len() as u64));
        return Err(Error::limit(message).fix("use fewer"));
    }
    let mut names = Vec::new();
    for Given { value: (name, _), origin } in named {
        if names.contains(&name.as_str()) {
            let message = format!("the {kind} {} is given twice", quoted(name));
            return Err(Error::new(Cause::Conflict, message).at(origin).fix("keep one of them"));
        }
        names.push(name);
    }
    Ok(names)
}

fn checked_deck(
    deck: &Given<(String, Entries<String, u32>)>,
    read: &impl Fn(&str, &Origin) -> Result<Instruction>,
) -> Result<Deck> {
    let Given { value: (name, given), origin } = deck;
    let size: u64 = given.iter().map(|card| u64::from(card.value.1)).sum();
    if size == 0 {
        return Err(Error::input(format!("the deck {} is empty", quoted(name)))
            .at(origin)
            .fix("list each card with how many there are, as in \"forward 3\" = 4"));
    }
    if size > MAX_CARDS || given.len() > MAX_TOTALS {
        let (cards, kinds) = (grouped(MAX_CARDS), grouped(MAX_TOTALS as u64));
        let message = format!(
            "the deck {} is past the limit of {cards} cards of {kinds} kinds",
            quoted(name)
        );
        return Err(Error::limit(message).at(origin).fix("use fewer"));
    }
    let mut cards = Vec::new();
    for Given { value: (text, count), origin } in given {
        let card = read(text, origin)?;
        if card.wait.is_some() {
            return Err(Error::input(format!(
                "the card {} waits, which only a square can",
                quoted(text)
            ))
            .at(origin)
            .fix("let the card `go to` a square that waits"));
        }
        cards.extend((*count > 0).then_some((card, *count)));
    }
    let throws =
        cards.iter().map(|(card, count)| Throw::of_card(card.action, *count, size)).collect();
    Ok(Deck { name: name.clone(), cards, throws })
}

fn checked_penalty(
    text: &str,
    origin: &Origin,
    read: &impl Fn(&str, &Origin) -> Result<Instruction>,
) -> Result<Instruction> {
    let penalty =
        read(text, origin).map_err(|error| match (error.cause(), text.contains(' ')) {
            (Cause::UnknownName, false) => error.fix(
                "choose one of: forfeit, cancel, restart; or write an action, such as `go to 10`",
            ),
            _ => error,
        })?;
    let draws = matches!(penalty.action.movement, Some(Movement::Draw(_)));
    if draws || penalty.wait.is_some() || penalty.action.effects.rolls_again {
        let message = format!("a penalty ends the turn, so {} cannot be one", quoted(text));
        return Err(Error::new(Cause::Conflict, message)
            .at(origin)
            .fix("use a move, `miss`, or both"));
    }
    Ok(penalty)
}

fn check_wait(event: &Instruction, cards_replace_dice: bool) -> Result<()> {
    let Some(wait) = &event.wait else { return Ok(()) };
    let (why, fix) = match cards_replace_dice {
        true if !wait.totals.is_empty() => {
            ("`draw` replaces the dice by cards, which have no total", "wait for a tag")
        }
        false if !wait.tags.is_empty() => {
            ("without `draw` the players throw dice, which name no tag", "wait for a total")
        }
        _ => return Ok(()),
    };
    Err(Error::new(Cause::Conflict, format!("{} would never end: {why}", quoted(&event.words)))
        .fix(fix))
}
