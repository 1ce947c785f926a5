//! The signs on special squares, for pictures, pages and terminals alike.

use crate::board::Board;

/// What sets a square apart, other than a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SquareMark {
    Start,
    Goal,
    Skip,
    Hold,
    MoveAgain,
}

impl SquareMark {
    pub fn of(board: &Board, square: u32) -> Option<Self> {
        let marks = [
            (square == board.start, Self::Start),
            (square == board.goal, Self::Goal),
            (board.move_again.binary_search(&square).is_ok(), Self::MoveAgain),
            (board.hold.binary_search(&square).is_ok(), Self::Hold),
            (board.skip.contains_key(&square), Self::Skip),
        ];
        marks.into_iter().find_map(|(applies, mark)| applies.then_some(mark))
    }

    /// Those that the board has.
    pub fn all_on(board: &Board) -> Vec<Self> {
        let marks = [
            (true, Self::Start),
            (true, Self::Goal),
            (!board.skip.is_empty(), Self::Skip),
            (!board.hold.is_empty(), Self::Hold),
            (!board.move_again.is_empty(), Self::MoveAgain),
        ];
        marks.into_iter().filter_map(|(present, mark)| present.then_some(mark)).collect()
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Start => "►",
            Self::Goal => "★",
            Self::Skip => "◷",
            Self::Hold => "⊘",
            Self::MoveAgain => "»",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Skip => "miss a turn",
            Self::Hold => "held until joined",
            Self::MoveAgain => "move again",
        }
    }
}

/// `↑38` or `↓6`, on a square where a jump begins.
pub(crate) fn jump_sign(board: &Board, square: u32) -> Option<String> {
    let to = board.jump_from(square)?;
    Some(format!("{}{to}", if to > square { '↑' } else { '↓' }))
}
