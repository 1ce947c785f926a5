//! The board to play with: its markup, and the curves and colours that its script combines.

use askama::Template;
use serde_json::{Value, json};

use super::hazards::{HazardCurve, TOO_LONG, hazard_curves};
use super::jump_art::draw_jumps;
use super::layout::{Layout, Mark, Shading, compact, jump_sign};
use super::study::{Part, Study, reason};
use super::words::{amount, lone_token, mean, sentence};
use crate::analysis;
use crate::analysis::Square;
use crate::board::Board;
use crate::formats::number::percent;
use crate::report::chart::Unit;
use crate::report::chart::canvas::Canvas;
use crate::report::chart::legend::Scale;
use crate::report::chart::palette::{self, BLANK, Colour, ENDLESS, PAPER};
use crate::report::page::filled;
use crate::text::printable;

/// Along each side. Smaller squares cannot be pointed at.
const MAX_CELLS: usize = 20;
const MAX_PLAYERS: usize = 12;
/// About 2 MB of the page.
const MAX_HAZARDS: usize = 160_000;
const MAX_ROUNDS: usize = 150;
/// The steps of the colour scale. Blank, endless and beyond the scale follow them.
const SHADES: usize = 64;

pub(super) struct Live {
    pub html: String,
    /// Why no tokens can be placed, in a game of several players.
    pub no_odds: Option<String>,
}

#[derive(Template)]
#[template(path = "live.html")]
struct LiveView {
    start: u32,
    goal: u32,
    columns: usize,
    rows: usize,
    last_round: usize,
    players: Vec<PlayerView>,
    squares: Vec<SquareView>,
    jumps: String,
    key: String,
    data: String,
}

struct PlayerView {
    name: String,
    square: u32,
    colour: String,
    ink: String,
}

struct SquareView {
    number: u32,
    column: usize,
    row: usize,
    mark: &'static str,
    jump: String,
    figures: String,
}

pub(super) fn live(study: &Study) -> Part<Live> {
    let (board, squares) = (study.board, &study.squares.as_ref()?.squares);
    let layout = Layout::new(board, MAX_CELLS, MAX_CELLS);
    if layout.squares_per_cell > 1 {
        return Err(format!("it is made for up to {} squares", MAX_CELLS * MAX_CELLS));
    }
    let rows = layout.rows + usize::from(layout.first > board.start);
    let curves = (board.players() > 1).then(|| curves_by_dice(board));
    let no_odds = curves.as_ref().and_then(|curves| curves.as_ref().err().cloned());
    let curves = curves.and_then(Result::ok);
    let seats = if curves.is_some() { 0..board.players() } else { 0..0 };

    let whereabouts = whereabouts(board)?;
    let turns_left: Vec<f64> = squares.iter().map(|s| s.solo_turns_left.unwrap_or(0.0)).collect();
    let (token, from) = (lone_token(board), board.seats[0].square);
    let data = json!({
        "start": board.start,
        "columns": layout.columns,
        "rows": rows,
        "palette": shades(),
        "layers": {
            "visits": layer(board, &layout, &study.visits(), "Turns begun on the square in one game"),
            "turnsLeft": layer(board, &layout, &turns_left, &format!("Turns still to go for {token}")),
            "rounds": rounds_layer(&whereabouts, &format!("Where {token} is likely to be, having begun on {from}")),
        },
        "dice": board.seats.iter().map(|seat| seat.dice).collect::<Vec<_>>(),
        "curves": curves,
    });
    let view = LiveView {
        start: board.start,
        goal: board.goal,
        columns: layout.columns,
        rows,
        last_round: whereabouts.len() - 1,
        players: seats.map(|seat| player_view(board, seat)).collect(),
        squares: squares.iter().map(|square| square_view(board, &layout, square)).collect(),
        jumps: jump_overlay(board, &layout, rows)?,
        key: key(board),
        // Nothing in a script element may look like its end.
        data: data.to_string().replace('<', "\\u003c"),
    };
    Ok(Live { html: filled(&view).map_err(reason)?, no_odds })
}

/// For each of the board's dice, a curve for each square.
fn curves_by_dice(board: &Board) -> Part<Vec<Value>> {
    if board.tokens_interact() {
        return Err("under these rules the tokens affect each other, so every position is a \
                    problem of its own"
            .into());
    } else if board.players() > MAX_PLAYERS {
        return Err(format!("the page has room for {MAX_PLAYERS} tokens"));
    }
    let mut hazards = 0;
    let for_dice = |dice: usize| {
        let Some(seat) = board.seats.iter().position(|seat| seat.dice == dice) else {
            return Ok(Value::Null);
        };
        let curves = hazard_curves(board, seat)?;
        hazards += curves.iter().map(|curve| curve.hazards.len()).sum::<usize>();
        if hazards > MAX_HAZARDS {
            return Err(TOO_LONG.into());
        }
        Ok(curves.iter().map(HazardCurve::to_json).collect())
    };
    (0..board.dice.len()).map(for_dice).collect()
}

/// The first player's chance of being on each square, from round 0 until nine in ten have finished.
fn whereabouts(board: &Board) -> Part<Vec<Vec<f64>>> {
    let mut rounds: Vec<Vec<f64>> = Vec::new();
    let finished = |rounds: &[Vec<f64>]| rounds.last().map_or(0.0, |at| at[board.slot(board.goal)]);
    while rounds.len() <= MAX_ROUNDS && finished(&rounds) < 0.9 {
        rounds.push(analysis::squares_after(board, 0, rounds.len() as u64).map_err(reason)?);
    }
    Ok(rounds)
}

fn shades() -> Vec<Value> {
    let scale = (0..SHADES).map(|shade| (palette::heat(shade as f64 / (SHADES - 1) as f64), ""));
    let all = scale.chain([(BLANK, "blank"), (ENDLESS, "endless"), (PAPER, "beyond")]);
    all.map(
        |(fill, kind)| json!({"fill": css(fill), "text": css(palette::ink_on(fill)), "kind": kind}),
    )
    .collect()
}

fn shade(value: f64, scale: Scale) -> usize {
    (scale.share(value) * (SHADES - 1) as f64).round() as usize
}

fn ticks(scale: Scale) -> Vec<Value> {
    let ticks = scale.ticks_along(300.0).into_iter();
    ticks.map(|(value, label)| json!([scale.share(value), label])).collect()
}

/// One value for each square, coloured as in the heat map.
fn layer(board: &Board, layout: &Layout, values: &[f64], meaning: &str) -> Value {
    let shading = Shading::new(board, layout, values, Unit::Number);
    let cell = |square: u32| {
        let value = shading.value(square..=square);
        let special =
            [BLANK, ENDLESS, PAPER].iter().position(|&c| c == shading.colour(square..=square));
        let label = if value.is_nan() { String::new() } else { compact(value) };
        (special.map_or(shade(value, shading.scale), |index| SHADES + index), label)
    };
    let (shades, labels): (Vec<_>, Vec<_>) = (board.start..=board.goal).map(cell).unzip();
    let frames = [json!({"shades": shades, "labels": labels})];
    json!({"meaning": shading.scale.named(meaning), "ticks": ticks(shading.scale), "frames": frames})
}

/// A frame for each round, all on one scale, so that the board fades as tokens finish.
fn rounds_layer(whereabouts: &[Vec<f64>], meaning: &str) -> Value {
    let high = if whereabouts[0].len() < 50 { 1.0 } else { 0.2 };
    let scale = Scale::spanning([0.002, high], true, Unit::Percent);
    let cell = |&chance: &f64| match chance {
        0.0 => (SHADES, String::new()),
        ..0.0005 => (0, "<0.1%".into()),
        0.9995.. => (SHADES - 1, percent(chance.min(1.0), 0)),
        _ => (shade(chance, scale), format!("{:.1}%", 100.0 * chance)),
    };
    let frames = whereabouts.iter().map(|chances| {
        let (shades, labels): (Vec<_>, Vec<_>) = chances.iter().map(cell).unzip();
        json!({"shades": shades, "labels": labels})
    });
    json!({"meaning": meaning, "ticks": ticks(scale), "frames": frames.collect::<Vec<_>>()})
}

fn player_view(board: &Board, seat: usize) -> PlayerView {
    let colour = palette::series(seat);
    PlayerView {
        name: printable(&board.player_name(seat)),
        square: board.seats[seat].square,
        colour: css(colour),
        ink: css(palette::ink_on(colour)),
    }
}

fn square_view(board: &Board, layout: &Layout, square: &Square) -> SquareView {
    let number = square.square;
    let (column, row) = layout.place(number);
    SquareView {
        number,
        column,
        row,
        mark: Mark::of(board, number).map_or("", Mark::symbol),
        jump: jump_sign(board, number).unwrap_or_default(),
        figures: figures(board, square),
    }
}

/// What pointing at a square says.
fn figures(board: &Board, square: &Square) -> String {
    let number = square.square;
    let nature = match (board.jump_from(number), board.skip.get(&number)) {
        (Some(to), _) if to > number => format!(": a ladder to {to}"),
        (Some(to), _) => format!(": a chute to {to}"),
        (_, Some(&turns)) => format!(": miss {}", amount(turns.into(), "turn")),
        _ => Mark::of(board, number).map_or(String::new(), |mark| format!(": {}", mark.meaning())),
    };
    if number == board.goal {
        return format!("Square {number}{nature}.");
    }
    let visits = match square.expected_visits {
        0.0 => "No token rests here.".into(),
        f64::INFINITY => "Tokens can stay here for ever.".into(),
        turns => format!("Turns begun here in one game: {}.", mean(turns)),
    };
    let reached = square.solo_visit_probability.filter(|chance| *chance > 0.0);
    let reached =
        reached.map_or(String::new(), |c| format!(" stops here in {} of games and", percent(c, 1)));
    let left = match square.solo_turns_left {
        Some(f64::INFINITY) => "may never finish from here".into(),
        Some(turns) => format!("needs {} from here on average", amount(turns, "turn")),
        None => return format!("Square {number}{nature}. {visits}"),
    };
    let solo = sentence(&format!("{}{reached} {left}", lone_token(board)));
    format!("Square {number}{nature}. {visits} {solo}")
}

fn jump_overlay(board: &Board, layout: &Layout, rows: usize) -> Part<String> {
    let side = (730.0 / layout.columns as f64).min(110.0);
    let mut canvas = Canvas::new(side * layout.columns as f64);
    canvas.advance(side * rows as f64);
    draw_jumps(&mut canvas, board, side, |square| {
        let (column, row) = layout.place(square);
        ((column as f64 + 0.5) * side, (row as f64 + 0.5) * side)
    });
    canvas.overlay().map_err(reason)
}

fn key(board: &Board) -> String {
    let marks = Mark::all_on(board).into_iter();
    let marks = marks.map(|mark| format!("{}\u{a0}{}", mark.symbol(), mark.meaning()));
    let jumps = (!board.jumps.is_empty()).then(|| "↑\u{a0}ladder · ↓\u{a0}chute".to_owned());
    jumps.into_iter().chain(marks).collect::<Vec<_>>().join(" · ")
}

fn css(Colour(r, g, b): Colour) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}
