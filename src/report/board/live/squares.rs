//! A square of the live board, and what reading it says.

use std::iter::once;

use crate::analysis::Square;
use crate::analysis::conditioned::Prospect;
use crate::board::Board;
use crate::formats::number::percent;
use crate::prose::sentence;
use crate::report::board::drawing::JumpOverlay;
use crate::report::board::layout::BoardGrid;
use crate::report::board::marks::{SquareMark, event_and_text, jump_sign};
use crate::report::board::routes::RouteKind;
use crate::report::board::tags::TagColours;
use crate::report::board::words::{amount, lone_token, mean};
use crate::text::{alternatives, listed, printable};

pub(super) struct SquareView {
    pub number: u32,
    pub column: usize,
    pub row: usize,
    pub mark: &'static str,
    pub jump_sign: String,
    pub jump_end: Option<u32>,
    pub figures: String,
    /// Whether the number and the value stand on their other sides, out of the way of a jump.
    pub number_on_right: bool,
    pub value_on_left: bool,
}

impl SquareView {
    /// `figures` are sentences to follow those on what the square is.
    pub fn new(
        board: &Board,
        grid: &BoardGrid,
        overlay: &JumpOverlay,
        number: u32,
        figures: Vec<String>,
    ) -> Self {
        let (column, row) = grid.place(number);
        let figures = [nature(board, number), figures].concat();
        Self {
            number,
            column,
            row,
            mark: SquareMark::of(board, number).map_or("", SquareMark::symbol),
            jump_sign: jump_sign(board, number).unwrap_or_default(),
            number_on_right: overlay.number_on_right[board.slot(number)],
            value_on_left: overlay.note_on_left[board.slot(number)],
            jump_end: board.jump_from(number),
            figures: printable(&figures.join(" ")),
        }
    }
}

/// All that the rules say of a square.
fn nature(board: &Board, number: u32) -> Vec<String> {
    use SquareMark::{Goal, Hold, MoveAgain, Safe, Start};
    let jump = board.jump_from(number);
    let jump = jump.map(|to| format!("a {} to {to}", if to > number { "ladder" } else { "chute" }));
    let marks = SquareMark::all_of(board, number);
    let marks = marks.filter(|mark| matches!(mark, Start | Goal | Hold | MoveAgain | Safe));
    let skip =
        board.skip.get(&number).map(|&turns| format!("miss {}", amount(turns.into(), "turn")));
    let rules = jump.into_iter().chain(marks.map(|mark| mark.meaning().into())).chain(skip);
    let rules: Vec<String> = rules.chain(event_and_text(board, number)).collect();
    let colon = if rules.is_empty() { "" } else { ": " };
    let paths = RouteKind::Path.edges(board).into_iter().filter(|(from, _)| *from == number);
    let lists = [
        ("It leads to", alternatives(paths.map(|(_, to)| to))),
        ("It is tagged", listed(TagColours::new(board).on(number).map(|(name, _)| name))),
    ];
    let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
    let heading = format!("Square {number}{colon}{}.", rules.join("; "));
    once(heading).chain(lists.map(|(opening, list)| format!("{opening} {list}."))).collect()
}

/// How a square figures in a game that has a goal.
pub(super) fn in_a_game(board: &Board, square: &Square, ahead: Option<Prospect>) -> Vec<String> {
    if board.is_goal(square.square) {
        return Vec::new();
    }
    once(visits(board, square)).chain(ahead.map(|ahead| alone(board, square, ahead))).collect()
}

fn visits(board: &Board, square: &Square) -> String {
    match square.expected_visits {
        0.0 if board.jump_from(square.square).is_some() => {
            "A token that lands here takes it, but one that is placed here does not.".into()
        }
        0.0 => "No turn begins here unless a token is placed here.".into(),
        f64::INFINITY => "Tokens can stay here for ever.".into(),
        turns => format!("Turns begun here in one game: {}.", mean(turns)),
    }
}

fn alone(board: &Board, square: &Square, ahead: Prospect) -> String {
    let stops = square.solo_visit_probability.filter(|chance| *chance > 0.0);
    let stops = stops.map(|chance| format!("stops here in {} of games", percent(chance, 1)));
    let turns = amount(ahead.turns_left, "turn");
    let left = if ahead.surely_finishes {
        format!("needs {turns} from here on average")
    } else if ahead.turns_left.is_finite() {
        let chance = percent(ahead.finish_probability, 1);
        format!("finishes from here with a chance of {chance}, then in {turns} on average")
    } else {
        "cannot finish from here".into()
    };
    sentence(&format!("{} {}", lone_token(board), listed(stops.into_iter().chain([left]))))
}
