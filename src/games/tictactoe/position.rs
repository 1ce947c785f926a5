//! The rules of tic-tac-toe.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text::{counted, quoted};

pub(crate) const CELLS: usize = 9;

/// The rows, columns and diagonals, with one octal digit for each row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    X,
    O,
}

impl Mark {
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Win(Mark),
    Draw,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Win(Mark::X), Self::Win(Mark::O), Self::Draw];
}

/// A position of a game in which X began. The default is the empty grid; parse any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(
    /// The cells of X and of O, as bits from 0 at the top left, row by row.
    [u16; 2],
);

impl Position {
    pub(crate) fn at(self, cell: usize) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.0[mark as usize] >> cell & 1 == 1)
    }

    fn count(self, mark: Mark) -> usize {
        self.0[mark as usize].count_ones() as usize
    }

    pub(crate) fn marks(self) -> usize {
        self.count(Mark::X) + self.count(Mark::O)
    }

    pub(crate) fn mover(self) -> Mark {
        if self.count(Mark::X) == self.count(Mark::O) { Mark::X } else { Mark::O }
    }

    pub(crate) fn has_line(self, mark: Mark) -> bool {
        LINES.iter().any(|line| line & !self.0[mark as usize] == 0)
    }

    /// `None` while the game goes on.
    pub(crate) fn outcome(self) -> Option<Ending> {
        let winner = [Mark::X, Mark::O].into_iter().find(|&mark| self.has_line(mark));
        winner.map(Ending::Win).or((self.marks() == CELLS).then_some(Ending::Draw))
    }

    /// The cells that can be played: none once the game is over.
    pub(crate) fn moves(self) -> Vec<usize> {
        let is_over = self.outcome().is_some();
        (0..CELLS).filter(|&cell| !is_over && self.at(cell).is_none()).collect()
    }

    pub(crate) fn with(mut self, mark: Mark, cell: usize) -> Self {
        self.0[mark as usize] |= 1 << cell;
        self
    }

    pub(crate) fn after(self, cell: usize) -> Self {
        self.with(self.mover(), cell)
    }

    /// Why no game can come to this position, if none can.
    fn impossibility(self) -> Option<String> {
        let (x, o) = (self.count(Mark::X), self.count(Mark::O));
        let tally = format!("X has {} and O has {o}", counted(x, "mark"));
        let mover = self.mover();
        if x < o {
            Some(format!("{tally}, but X moves first"))
        } else if x > o + 1 {
            Some(format!("{tally}, but they take turns"))
        } else if self.has_line(Mark::X) && self.has_line(Mark::O) {
            Some("both X and O have three in a row, but the game ends with the first".into())
        } else if self.has_line(mover) {
            Some(format!("{} has moved after {mover} won with three in a row", mover.other()))
        } else {
            None
        }
    }
}

/// Reads nine cells such as `X.O/.X./...`. Spaces are empty cells only if nothing else is.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const EMPTY: [char; 3] = ['.', '-', '_'];
        let refuse = |reason: String| {
            Error::input(reason).fix(
                "write the nine cells row by row, with X, O and . for an empty one, as in X.O/.X./...",
            )
        };
        let mut cells: Vec<char> = text.chars().filter(|c| !"/|,;\r\n\t".contains(*c)).collect();
        if cells.len() != CELLS || text.contains(EMPTY) {
            cells.retain(|&c| c != ' ');
        }
        let mut position = Self::default();
        for (cell, &symbol) in cells.iter().enumerate().take(CELLS) {
            position = match symbol {
                'X' | 'x' => position.with(Mark::X, cell),
                'O' | 'o' => position.with(Mark::O, cell),
                _ if symbol == ' ' || EMPTY.contains(&symbol) => position,
                _ => return Err(refuse(format!("{} is no mark", quoted(&symbol.to_string())))),
            };
        }
        if cells.len() != CELLS {
            return Err(refuse(format!(
                "{} has {}, not 9",
                quoted(text),
                counted(cells.len(), "cell")
            )));
        }
        match position.impossibility() {
            None => Ok(position),
            Some(reason) => Err(Error::input(format!("{position} is impossible: {reason}"))
                .fix("give a position from a game in which X began")),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in 0..CELLS {
            if cell > 0 && cell % 3 == 0 {
                f.write_str("/")?;
            }
            match self.at(cell) {
                Some(mark) => write!(f, "{mark}")?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}
