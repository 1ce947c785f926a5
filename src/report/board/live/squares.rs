//! A square of the live board, and what reading it says.

use crate::analysis::Square;
use crate::analysis::conditioned::Prospect;
use crate::board::Board;
use crate::formats::number::percent;
use crate::prose::sentence;
use crate::report::board::drawing::JumpOverlay;
use crate::report::board::layout::BoardGrid;
use crate::report::board::marks::{SquareMark, jump_sign};
use crate::report::board::words::{amount, lone_token, mean};
use crate::text::{listed, printable};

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
    pub fn new(
        board: &Board,
        grid: &BoardGrid,
        overlay: &JumpOverlay,
        square: &Square,
        ahead: Option<Prospect>,
    ) -> Self {
        let number = square.square;
        let (column, row) = grid.place(number);
        let mut figures = vec![heading(board, number)];
        if number != board.goal {
            figures.push(visits(board, square));
            figures.extend(ahead.map(|ahead| alone(board, square, ahead)));
        }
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

fn heading(board: &Board, number: u32) -> String {
    let nature = match (board.jump_from(number), board.skip.get(&number)) {
        (Some(to), _) if to > number => format!(": a ladder to {to}"),
        (Some(to), _) => format!(": a chute to {to}"),
        (_, Some(&turns)) => format!(": miss {}", amount(turns.into(), "turn")),
        _ => SquareMark::of(board, number)
            .map_or(String::new(), |mark| format!(": {}", mark.meaning())),
    };
    format!("Square {number}{nature}.")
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
