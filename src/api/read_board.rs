//! Getting a [`Board`] from a built-in name or from files.

use std::path::Path;

use crate::board::{Board, BoardBuilder};
use crate::error::Result;
use crate::formats::board::{self, BoardReadOptions, builtin};

impl Board {
    /// A built-in board, such as `classic`.
    ///
    /// # Errors
    /// There is none of that name.
    pub fn builtin(name: &str) -> Result<Board> {
        builtin::board(name)
    }

    /// The names that [`builtin`](Self::builtin) takes.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        builtin::names()
    }

    /// A row for each built-in board, with its size, dice and description.
    ///
    /// # Errors
    /// Those of [`builtin`](Self::builtin).
    pub fn builtin_table() -> Result<crate::Table<'static>> {
        let boards: Vec<Board> = builtin::names().map(builtin::board).collect::<Result<_>>()?;
        Ok(crate::tables::builtin::table(&boards))
    }

    /// The board in a file: a table, a typed list, JSON, YAML, TOML or a workbook. What was assumed
    /// or left unused is in its [`notes`](Self::notes).
    ///
    /// # Errors
    /// Names the line and the value that are wrong, ambiguous or not understood.
    pub fn read(path: impl AsRef<Path>) -> Result<Board> {
        board::read(path.as_ref())
    }

    /// The board that several sources make together, with `overrides` on top.
    ///
    /// A source is a built-in name, a file, or `-` for standard input. Jumps add up, and a later
    /// source's settings win. With no source the board is `classic`, or a bare track if
    /// `overrides` has a goal or jumps.
    ///
    /// ```
    /// use chutes::{Board, BoardReadOptions};
    ///
    /// let options = BoardReadOptions::default();
    /// let board = Board::read_with(&["classic"], &options, Board::builder().players(4))?;
    /// assert_eq!((board.goal(), board.players()), (100, 4));
    /// # Ok::<(), chutes::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`read`](Self::read) and of [`BoardBuilder::build`].
    pub fn read_with(
        sources: &[impl AsRef<Path>],
        options: &BoardReadOptions,
        overrides: BoardBuilder,
    ) -> Result<Board> {
        let sources: Vec<&Path> = sources.iter().map(AsRef::as_ref).collect();
        board::read_with(&sources, options, overrides.0)
    }
}
