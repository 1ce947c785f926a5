//! The maps that the live board can show: a shade and a label for each square, and their captions.

use serde_json::{Value, json};

use crate::analysis::conditioned::{ConditionedToken, Prospect};
use crate::board::Board;
use crate::formats::number::percent;
use crate::report::board::layout::BoardGrid;
use crate::report::board::shading::{Shading, compact};
use crate::report::board::words::lone_token;
use crate::report::chart::Scale;
use crate::report::chart::Unit;
use crate::report::chart::palette::{self, BLANK, Colour, ENDLESS, PAPER, css};
use crate::text::{printable, squares_listed};

/// The steps of the colour scale. The [`SPECIAL`] shades follow them.
const SHADES: usize = 64;
const SPECIAL: [(Colour, &str); 3] = [(BLANK, "blank"), (ENDLESS, "endless"), (PAPER, "beyond")];

pub(super) fn shades() -> Vec<Value> {
    let scale = (0..SHADES).map(|shade| (palette::heat(shade as f64 / (SHADES - 1) as f64), ""));
    let shade =
        |(fill, kind)| json!({"fill": css(fill), "text": css(palette::ink_on(fill)), "kind": kind});
    scale.chain(SPECIAL).map(shade).collect()
}

/// The maps by name. That of the visits takes its caption from the still heat map.
pub(super) fn all(
    board: &Board,
    grid: &BoardGrid,
    visits: &[f64],
    token: &ConditionedToken,
) -> Value {
    let (who, from) = (printable(&lone_token(board)), board.seats[0].square);
    let prospects = &token.from_square;
    let is_conditioned = |ahead: &Prospect| !ahead.surely_finishes && ahead.turns_left.is_finite();
    let if_it_finishes = |is_so| if is_so { ", in the games that it finishes" } else { "" };
    let turns_left: Vec<f64> = prospects.iter().map(|p| p.map_or(0.0, |p| p.turns_left)).collect();
    let turns_if = if_it_finishes(prospects.iter().flatten().any(is_conditioned));
    let rounds_if =
        if_it_finishes(prospects[board.slot(from)].as_ref().is_some_and(is_conditioned));
    let why = why_not_finished(board, token);

    let turns_meaning = format!("Turns still to go for {who}{turns_if}");
    let mut turns = one_frame(board, grid, &turns_left, &turns_meaning);
    turns["caption"] = json!(format!(
        "The map shows the mean number of turns to the goal for {who}, from each square{turns_if}. \
         Darker is further.{why}"
    ));
    let mut rounds = by_round(&token.by_round, &format!("Where {who} is likely to be{rounds_if}"));
    rounds["caption"] = json!(format!(
        "The map shows the chance that {who}, having begun on {from}, is on each square after that \
         round{rounds_if}. Darker is likelier.{why}"
    ));
    let visits = one_frame(board, grid, visits, "Turns begun on the square in one game");
    json!({"visits": visits, "turns-left": turns, "round": rounds})
}

/// Sentences to follow a caption, or nothing where a lone token always finishes.
fn why_not_finished(board: &Board, token: &ConditionedToken) -> String {
    let squares = board.all_squares().zip(&token.from_square);
    let traps = squares.filter(|(_, ahead)| ahead.is_some_and(|p| p.turns_left.is_infinite()));
    let traps: Vec<u32> = traps.map(|(square, _)| square).collect();
    if traps.is_empty() {
        return String::new();
    }
    let mut text = format!(" A token alone can never finish from {}.", squares_listed(&traps));
    let own = token.from_square[board.slot(board.seats[0].square)];
    if let Some(own) = own.filter(|own| !own.surely_finishes && own.turns_left.is_finite()) {
        let share = percent(own.finish_probability, 1);
        text += &format!(" It finishes {share} of its games; the others have no length to count.");
    }
    if !board.hold.is_empty() && board.players() > 1 {
        text += " In the real game, a token that is held goes free when another joins it.";
    }
    text
}

fn shade(value: f64, scale: Scale) -> usize {
    (scale.share(value) * (SHADES - 1) as f64).round() as usize
}

fn ticks(scale: Scale) -> Vec<Value> {
    let ticks = scale.ticks_along(300.0).into_iter();
    ticks.map(|(value, label)| json!([scale.share(value), label])).collect()
}

/// One value for each square, coloured as in the heat map.
pub(super) fn one_frame(board: &Board, grid: &BoardGrid, values: &[f64], meaning: &str) -> Value {
    let shading = Shading::new(board, grid, values, Unit::Number);
    let cell = |square: u32| {
        let (value, colour) = (shading.value(square..=square), shading.colour(square..=square));
        let special = SPECIAL.iter().position(|special| special.0 == colour);
        let label = if value.is_nan() { String::new() } else { compact(value) };
        (special.map_or(shade(value, shading.scale), |index| SHADES + index), label)
    };
    let (shades, labels): (Vec<_>, Vec<_>) = board.all_squares().map(cell).unzip();
    // A scale on which no square lies would only mislead.
    let is_used = shades.iter().any(|&shade| shade < SHADES);
    json!({
        "meaning": shading.scale.named(meaning),
        "ticks": if is_used { ticks(shading.scale) } else { Vec::new() },
        "frames": [{"shades": shades, "labels": labels}],
    })
}

/// A frame for each round, all on one scale, so that the board fades as tokens finish.
fn by_round(rounds: &[Vec<f64>], meaning: &str) -> Value {
    let high = if rounds[0].len() < 50 { 1.0 } else { 0.2 };
    let scale = Scale::spanning([0.002, high], true, Unit::Percent);
    let cell = |&chance: &f64| match chance {
        0.0 => (SHADES, String::new()),
        ..0.0005 => (0, "<0.1%".into()),
        0.9995.. => (SHADES - 1, percent(chance.min(1.0), 0)),
        _ => (shade(chance, scale), format!("{:.1}%", 100.0 * chance)),
    };
    let frames = rounds.iter().map(|chances| {
        let (shades, labels): (Vec<_>, Vec<_>) = chances.iter().map(cell).unzip();
        json!({"shades": shades, "labels": labels})
    });
    json!({"meaning": meaning, "ticks": ticks(scale), "frames": frames.collect::<Vec<_>>()})
}
