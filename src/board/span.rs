//! Whether a square is on the board.

use crate::error::{Cause, Error, Result};
use crate::origin::Origin;

/// The first and last squares.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u32,
    pub goal: u32,
}

impl Span {
    pub fn on_board(self, square: u32, subject: &str, origin: &Origin) -> Result<()> {
        let Self { start, goal } = self;
        if (start..=goal).contains(&square) {
            return Ok(());
        }
        let (change, setting) =
            if square > goal { ("raise the goal", "goal") } else { ("lower the start", "start") };
        Err(Error::new(
            Cause::OffBoard,
            format!("{subject} is off the board: {square} is not from {start} to {goal}"),
        )
        .at(origin)
        .fix(format!("use a square on the board, or {change}"))
        .suggest(setting, "SQUARE"))
    }

    pub fn before_goal(self, square: u32, subject: &str, origin: &Origin) -> Result<()> {
        if square == self.goal {
            return Err(Error::input(format!(
                "{subject} is the goal, {square}, where the game is over"
            ))
            .at(origin)
            .fix(format!("use a square from {} to {}", self.start, self.goal - 1)));
        }
        self.on_board(square, subject, origin)
    }
}
