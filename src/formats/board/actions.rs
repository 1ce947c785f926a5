//! What a square does, in the words of other people's files: "lose a turn", `BackToStart`.

use super::draft::BoardDraft;
use crate::board::Given;
use crate::board::action::{Action, Effects, Movement, Vocabulary};
use crate::board::track::Direction;
use crate::formats::words::{any_among, is_among, plain_number, words};

/// Words that change no action's meaning.
const PADDING: &str = "a an the you your must will player get gets take takes please all way";
/// What may stand before a square's number.
const PLACES: &str = "square tile cell space field land lands landing";
const PREPOSITIONS: &str = "on at if when";
/// Every action that is read from a line has one of these in it. Looking for them is quick.
const CLUES: [&str; 9] =
    ["miss", "skip", "again", "start", "begin", "turn", "roll", "throw", "lose"];
const NO_NAMES: Vocabulary = Vocabulary { decks: &[], tags: &[], start: 0 };

/// The action that the whole of `text` states, in our own words.
pub(super) fn stated_by(text: &str) -> Option<String> {
    spelled(&tokens(text)?)
}

/// Whether it is worth looking for an action in this cell.
pub(super) fn has_clue(cell: &str) -> bool {
    let has = |clue: &&str| {
        cell.as_bytes().windows(clue.len()).any(|part| part.eq_ignore_ascii_case(clue.as_bytes()))
    };
    CLUES.iter().any(has)
}

/// The square and the action of `Square 30: go back to start` or `Miss a turn on 19`.
pub(super) fn on_a_square(line: &str) -> Option<(u32, String)> {
    let tokens = tokens(line)?;
    let is_place = |token: &&String| is_among(token, PLACES) || is_among(token, PREPOSITIONS);
    let (place, square, action) = match tokens.split_at(tokens.iter().take_while(is_place).count())
    {
        (place, [square, action @ ..]) if plain_number(square).is_some() => (place, square, action),
        ([], [rest @ .., square]) => {
            let (action, place) =
                rest.split_at(rest.iter().rposition(|word| !is_place(&word))? + 1);
            (Some(place).filter(|place| !place.is_empty())?, square, action)
        }
        _ => return None,
    };
    let (square, action) = (square.parse().ok()?, spelled(action)?);
    // `On a 6, roll again` speaks of the dice.
    let may_be_a_throw = square <= 6 || square <= 12 && action.contains("roll again");
    (place.is_empty() || any_among(place, PLACES) || !may_be_a_throw).then_some((square, action))
}

/// Gives a square its event.
pub(super) fn add(square: u32, action: String, line: usize, draft: &mut BoardDraft) {
    draft.understood = true;
    draft.events.push(Given::new((square, action), &draft.at(line)));
}

/// The movement of an action that does nothing else.
fn lone_move(action: &str) -> Option<Movement> {
    let Action { movement, effects } = NO_NAMES.read(action).ok()?.action;
    movement.filter(|_| effects == Effects::default() && !action.to_lowercase().contains("start"))
}

/// Puts the events and text of all the files on the board.
///
/// An event that only moves the token along a straight track is a ladder or a chute, as
/// `17 back 10` is in any list of jumps.
pub(super) fn settle(draft: &mut BoardDraft) {
    let board = &mut draft.board;
    let is_straight = board.paths.as_ref().is_none_or(Vec::is_empty) && !board.is_a_loop();
    let first = board.start.as_ref().map_or(0, |start| start.value);
    let last = board.track_end.as_ref().or(board.goal.as_ref()).map_or(u32::MAX, |end| end.value);
    for event in draft.events.drain(..) {
        let from = event.value.0;
        let to = match lone_move(&event.value.1).filter(|_| is_straight) {
            Some(Movement::Steps(Direction::Forward, steps)) => from.checked_add(steps),
            Some(Movement::Steps(Direction::Back, steps)) => from.checked_sub(steps),
            Some(Movement::GoTo(square)) => Some(square),
            _ => None,
        };
        match to.filter(|to| (first..=last).contains(to)) {
            Some(to) => board.jumps.push(Given::new((from, to), &event.origin)),
            None => board.events.get_or_insert_default().push(event),
        }
    }
    if !draft.text.is_empty() {
        board.text.get_or_insert_default().append(&mut draft.text);
    }
}

/// The words and numbers that matter. A sign or a fraction is no part of any action.
fn tokens(text: &str) -> Option<Vec<String>> {
    let is_odd = |pair: &[u8]| {
        matches!(pair, [b'-' | b'+' | b'.' | b'/', b'0'..=b'9'] | [b'?', _] | [_, b'?'])
    };
    if text.len() > 200 || text.as_bytes().windows(2).any(is_odd) {
        return None;
    }
    let parts = |piece: &str| match piece.contains(char::is_numeric) {
        true => vec![piece.to_owned()],
        false => words(piece),
    };
    let tokens = text.split(|c: char| !c.is_alphanumeric()).flat_map(parts);
    Some(tokens.filter(|token| !is_among(token, PADDING)).collect())
}

fn spelled(tokens: &[String]) -> Option<String> {
    let tokens: Vec<&str> = tokens.iter().map(String::as_str).collect();
    let parts = tokens.split(|token| is_among(token, "and then")).map(part);
    let action = parts.collect::<Option<Vec<_>>>()?.join(" and ");
    (action != "nothing" && NO_NAMES.read(&action).is_ok()).then_some(action)
}

fn part(tokens: &[&str]) -> Option<String> {
    let misses = |verb| is_among(verb, "miss misses skip skips lose loses wait waits");
    let is_turn = |noun| is_among(noun, "turn turns go goes round rounds");
    let towards_start = |word: &&str| is_among(word, "go goes move return returns back to");
    Some(match *tokens {
        [] => return None,
        ["missturn" | "skipturn" | "loseturn"] => "miss 1".into(),
        [verb, noun] | [verb, "next", noun] if misses(verb) && is_turn(noun) => "miss 1".into(),
        [verb, count, noun] | [verb, "next", count, noun] if misses(verb) && is_turn(noun) => {
            let named = ["one", "two", "three", "four", "five"].iter().position(|n| *n == count);
            format!("miss {}", named.map_or(count.into(), |index| (index + 1).to_string()))
        }
        ["reroll" | "rollagain" | "extraturn"]
        | ["roll" | "rolls" | "throw" | "spin" | "play" | "go", "again"]
        | ["roll" | "throw", "dice" | "die", "again"]
        | ["extra" | "another" | "bonus", "turn" | "roll" | "throw" | "go"] => "roll again".into(),
        ["restart"] | ["start", "again" | "over"] => "go to start".into(),
        [ref way @ .., "to", "start" | "beginning"] if way.iter().all(towards_start) => {
            "go to start".into()
        }
        _ => tokens.join(" "),
    })
}
