//! The board to play with: its markup, and the curves and colours that its scripts combine.

mod maps;
mod squares;

use askama::Template;
use serde_json::{Value, json};

use super::drawing::JumpOverlay;
use super::heat_map::board_subtitle;
use super::layout::BoardGrid;
use super::marks::SquareMark;
use crate::analysis::conditioned::ConditionedToken;
use crate::analysis::hazard::{HazardCurve, hazard_curves};
use crate::board::Board;
use crate::design::overview::Overview;
use crate::error::{Error, Result};
use crate::report::chart::palette::{self, css};
use crate::report::page::html::filled;
use crate::text::printable;
use squares::SquareView;

/// Along each side. Smaller squares cannot be pointed at.
const MAX_CELLS: usize = 20;
const MAX_PLAYERS: usize = 12;
/// About 2 MB of the page.
const MAX_HAZARDS: usize = 160_000;
const MAX_ROUNDS: usize = 150;

/// The scripts share one scope, with that of the page.
const SCRIPT: &str = concat!(
    include_str!("elements.js"),
    include_str!("odds.js"),
    include_str!("position.js"),
    include_str!("pointing.js"),
    include_str!("picture.js"),
    include_str!("maps.js"),
    include_str!("address.js"),
    include_str!("start.js"),
);

pub(super) struct LiveBoard {
    pub html: String,
    /// Why no tokens can be placed, in a game of several players.
    pub no_odds: Option<Error>,
}

#[derive(Template)]
#[template(path = "live.html")]
struct LiveView {
    start: u32,
    goal: u32,
    columns: usize,
    rows: usize,
    /// Whether the tokens on the start need a strip below the board to wait in.
    has_strip: bool,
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

pub(super) fn live_board(overview: &Overview) -> Result<LiveBoard> {
    let (board, squares) =
        (overview.board, &overview.squares.as_ref().map_err(Error::clone)?.squares);
    let grid = BoardGrid::new(board, MAX_CELLS, MAX_CELLS);
    if grid.squares_per_cell > 1 {
        return Err(Error::limit(format!(
            "it is made for up to {} squares",
            MAX_CELLS * MAX_CELLS
        )));
    }
    let start_is_beside = grid.first > board.start;
    let rows = grid.rows_with_start();
    let overlay = JumpOverlay::new(board, &grid)?;
    let (curves, no_odds) = match (board.players() > 1).then(|| curves_by_dice(board)).transpose() {
        Ok(curves) => (curves, None),
        Err(why) => (None, Some(why)),
    };
    let seats = if curves.is_some() { 0..board.players() } else { 0..0 };
    let token = ConditionedToken::new(board, MAX_ROUNDS)?;
    let data = json!({
        "subject": printable(&board_subtitle(board)),
        "start": board.start,
        "columns": grid.columns,
        "rows": rows,
        "startIsBeside": start_is_beside,
        "palette": maps::shades(),
        "maps": maps::all(board, &grid, &overview.visits(), &token),
        "dice": board.seats.iter().map(|seat| seat.dice).collect::<Vec<_>>(),
        "curves": curves,
    });
    let squares = squares.iter().zip(&token.from_square);
    let view = LiveView {
        start: board.start,
        goal: board.goal,
        columns: grid.columns,
        rows,
        has_strip: !start_is_beside && !seats.is_empty(),
        last_round: token.by_round.len() - 1,
        players: seats.map(|seat| player_view(board, seat)).collect(),
        squares: squares
            .map(|(square, ahead)| SquareView::new(board, &grid, &overlay, square, *ahead))
            .collect(),
        jumps: overlay.svg,
        key: key(board),
        // Nothing in a script element may look like its end.
        data: data.to_string().replace('<', "\\u003c"),
    };
    Ok(LiveBoard { html: filled(&view)?, no_odds })
}

/// For each of the board's dice, a curve for each square.
fn curves_by_dice(board: &Board) -> Result<Vec<Value>> {
    if board.tokens_interact() {
        return Err(Error::limit(
            "under these rules the tokens affect each other, so every position is a problem of its own",
        ));
    } else if board.players() > MAX_PLAYERS {
        return Err(Error::limit(format!("the page has room for {MAX_PLAYERS} tokens")));
    }
    let mut hazards = 0;
    let for_dice = |dice: usize| {
        let Some(seat) = board.seats.iter().position(|seat| seat.dice == dice) else {
            return Ok(Value::Null);
        };
        let curves = hazard_curves(board, seat)?;
        hazards += curves.iter().map(|curve| curve.hazards.len()).sum::<usize>();
        if hazards > MAX_HAZARDS {
            return Err(Error::limit("this board's curves are too long for a page to hold"));
        }
        Ok(curves.iter().map(curve_json).collect())
    };
    (0..board.dice.len()).map(for_dice).collect()
}

fn curve_json(curve: &HazardCurve) -> Value {
    // Eight digits keep the odds right to seven places, in half the room.
    let short = |hazard: &f64| match format!("{hazard:.7e}").parse::<f64>() {
        Ok(0.0) | Err(_) => json!(0),
        Ok(rounded) => json!(rounded),
    };
    let hazards: Vec<Value> = curve.hazards.iter().map(short).collect();
    json!({ "finishes": curve.finishes, "stuck": curve.stuck, "hazards": hazards })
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

fn key(board: &Board) -> String {
    let marks = SquareMark::all_on(board).into_iter();
    let marks = marks.map(|mark| format!("{}\u{a0}{}", mark.symbol(), mark.meaning()));
    let jumps = (!board.jumps.is_empty()).then(|| "↑\u{a0}ladder · ↓\u{a0}chute".to_owned());
    jumps.into_iter().chain(marks).collect::<Vec<_>>().join(" · ")
}
