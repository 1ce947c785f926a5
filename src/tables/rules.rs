//! The rules in force on a board, as they head every result.

use serde_json::{Value, json};

use super::contest::{Clock, Contest, Describe};
use crate::board::{Board, Finish, Occupied, Penalty};
use crate::formats::board::save;
use crate::formats::table::{Cell, Subject, Table};
use crate::text::{counted, listed};

impl Contest for Board {}

impl Describe for Board {
    fn head<'t>(&self, table: Table<'t>) -> Table<'t> {
        table.headed(rules_of(self), &self.notes)
    }

    fn seats(&self) -> Vec<[Cell; 2]> {
        let squares = |seat: usize| match self.tokens {
            1 => self.seats[seat].square.into(),
            _ => self.seats[seat].placing().to_string().into(),
        };
        let seat = |seat: usize| [self.player_name(seat).into(), squares(seat)];
        (0..self.players()).map(seat).collect()
    }

    fn clock(&self) -> Clock {
        let minutes = |seconds: f64| [seconds / 60.0, self.players() as f64 * seconds / 60.0];
        Clock::Rounds(self.seconds_per_turn.map(minutes))
    }
}

pub(crate) fn rules_of(board: &Board) -> Subject {
    let dice: Vec<String> =
        board.seats.iter().map(|seat| board.dice[seat.dice].to_string()).collect();
    let openings = board.openings.iter().map(|([a, b], to)| (format!("{a}+{b}"), json!(to)));
    let again = board.roll_again.totals.iter().map(|total| json!(total));
    let again: Vec<Value> =
        again.chain(board.roll_again.doubles.then(|| json!("doubles"))).collect();
    let names = board.seats.iter().map(|seat| seat.name.as_deref().unwrap_or_default());
    let names =
        board.seats.iter().any(|seat| seat.name.is_some()).then(|| names.collect::<Vec<_>>());
    let settings = [
        ("name", json!(board.name)),
        ("start", json!(board.start)),
        ("goal", json!(board.goal)),
        ("finish", json!(board.finish.to_string())),
        ("dice", json!(dice)),
        ("players", json!(board.players())),
        ("at", board.seats.iter().map(|seat| json!(seat.placing())).collect()),
        ("names", json!(names)),
        ("ladders", json!(ladders(board))),
        ("chutes", json!(board.jumps.len() - ladders(board))),
        ("chained", json!(board.chained)),
        ("enter", json!(board.enter)),
        ("skip", json!(board.skip)),
        ("roll-again", json!(again)),
        ("max-rolls", json!(board.max_rolls)),
        ("penalty", json!(board.max_rolls.map(|_| penalty(board)))),
        ("occupied", json!(board.occupied.to_string())),
        ("move-again", json!(board.move_again)),
        ("hold", json!(board.hold)),
        ("openings", Value::Object(openings.collect())),
        ("seconds-per-turn", json!(board.seconds_per_turn)),
    ];
    let mut subject =
        Subject::new(&board.name, phrases(board).into_iter().map(|(_, phrase)| phrase), settings);
    if board.is_loop() {
        subject.settings.insert("goal".into(), Value::Null);
    }
    if board.actions.draw.is_some() || board.chooses_dice {
        subject.settings.insert("dice".into(), Value::Null);
    }
    // The other rules are listed only where they are in force.
    for (key, value) in save::settings_in_force(board) {
        if !matches!(key.as_str(), "description" | "columns" | "max-states") {
            subject.settings.entry(key).or_insert(value);
        }
    }
    subject
}

/// Each rule in force in a few words, with the key of its setting.
pub(crate) fn phrases(board: &Board) -> Vec<(&'static str, String)> {
    let mut players = counted(board.players(), "player");
    if board.seats.iter().flat_map(|seat| seat.squares()).any(|square| square != board.start) {
        players += &format!(" on {}", listed(board.seats.iter().map(|seat| seat.placing())));
    }
    let jumps = match (ladders(board), board.jumps.len()) {
        (_, 0) => "no jumps".into(),
        (up, all) => format!("{}, {}", counted(up, "ladder"), counted(all - up, "chute")),
    };
    let dice_of = |seat: usize| &board.dice[board.seats[seat].dice];
    let dice = if let Some(deck) = board.actions.draw {
        format!("cards from the deck {}", board.actions.decks[deck].name)
    } else if board.chooses_dice {
        format!("a choice of dice {}", listed(&board.dice))
    } else if (0..board.players()).all(|seat| dice_of(seat) == dice_of(0)) {
        format!("dice {}", dice_of(0))
    } else {
        format!("dice by seat {}", listed((0..board.players()).map(dice_of)))
    };
    let finish = match board.finish {
        Finish::Exact => "exact finish",
        Finish::Pass => "pass the goal to finish",
        Finish::Bounce => "bounce back from the goal",
    };
    let mut phrases = vec![
        ("players", players),
        ("goal", track(board)),
        ("jumps", jumps),
        ("dice", dice),
        ("finish", finish.into()),
    ];
    if board.is_loop() {
        phrases.retain(|(key, _)| *key != "finish");
    }
    let decks = board.actions.decks.len() - usize::from(board.actions.draw.is_some());
    let counts = [
        ("events", board.actions.events.len(), "event"),
        ("decks", decks, "deck"),
        ("paths", board.track.paths.len() - board.track.forks.len(), "path"),
        ("paths", board.track.forks.len(), "fork"),
    ];
    phrases.extend(
        counts
            .iter()
            .filter(|(_, count, _)| *count > 0)
            .map(|&(key, count, noun)| (key, counted(count, noun))),
    );
    if !board.chained {
        phrases.push(("chained", "one jump at a time".into()));
    }
    let skips = board
        .skip
        .iter()
        .map(|(square, turns)| format!("{} on {square}", counted(*turns as usize, "turn")));
    let openings = board.openings.iter().map(|([a, b], to)| format!("{a}+{b} to {to}"));
    let lists = [
        ("enter", "enter on", listed(&board.enter)),
        ("enter-on", "enter at square", listed(board.enter_on)),
        ("skip", "miss", listed(skips)),
        ("move-again", "move again on", listed(&board.move_again)),
        ("hold", "held on", listed(&board.hold)),
        ("openings", "open with", listed(openings)),
        ("roll-again", "roll again on", board.roll_again.to_string()),
    ];
    phrases.extend(
        lists
            .iter()
            .filter(|(_, _, list)| !list.is_empty())
            .map(|(key, rule, list)| (*key, format!("{rule} {list}"))),
    );
    phrases.extend(board.max_rolls.map(|most| {
        if let Some(action) = &board.actions.penalty {
            return ("max-rolls", format!("on {most} such in a row {}", action.words));
        }
        let penalty = match board.penalty {
            Penalty::Forfeit => "ends the turn",
            Penalty::Cancel => "cancels the turn",
            Penalty::Restart => "restarts the token",
        };
        ("max-rolls", format!("{most} such in a row {penalty}"))
    }));
    match board.occupied {
        Occupied::Share => {}
        rule => phrases.push(("occupied", format!("tokens {rule}"))),
    }
    phrases.extend(choice_phrases(board));
    phrases
}

/// The rules on several tokens and on choices.
fn choice_phrases(board: &Board) -> impl Iterator<Item = (&'static str, String)> {
    let (meeting, first) = (&board.meeting, board.seats[0].choose);
    let choose = match board.seats.iter().all(|seat| seat.choose == first) {
        true => format!("choose {first}"),
        false => format!("choose by seat {}", listed(board.seats.iter().map(|seat| seat.choose))),
    };
    let (from, to) = (meeting.shared.start(), meeting.shared.end());
    let phrases = [
        ("tokens", board.tokens > 1, format!("{} tokens each", board.tokens)),
        ("shared", !meeting.shares_all, format!("squares {from} to {to} shared")),
        ("seat-offset", meeting.offset > 0, format!("seats {} apart", meeting.offset)),
        ("safe", !meeting.safe.is_empty(), format!("safe on {}", listed(&meeting.safe))),
        ("choose", board.has_choices(), choose),
    ];
    phrases.into_iter().filter_map(|(key, applies, phrase)| applies.then_some((key, phrase)))
}

fn track(board: &Board) -> String {
    let (start, end) = (board.start, board.track.end);
    match board.goal {
        _ if board.is_loop() => format!("a loop of squares {start} to {end}"),
        goal if goal < end => format!("squares {start} to {end} with the goal on {goal}"),
        _ => format!("squares {start} to {end}"),
    }
}

/// The penalty as a board file spells it.
pub(crate) fn penalty(board: &Board) -> String {
    board.actions.penalty.as_ref().map_or(board.penalty.to_string(), |action| action.words.clone())
}

fn ladders(board: &Board) -> usize {
    board.jumps.iter().filter(|(from, to)| to > from).count()
}
