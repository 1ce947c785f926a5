//! What the tables of odds and lengths need to know about their game.

use crate::formats::table::{Cell, Table};

/// Players who race: a [`Board`](crate::Board), or [`Tokens`](crate::Tokens) on a chain. A result's
/// `table` method takes the one that it came from, for its names and rules.
///
/// Other crates cannot implement it.
pub trait Contest: Describe {}

/// Not exported, which seals [`Contest`].
pub trait Describe {
    /// Heads the table with the rules, and puts the contest's notes before its own.
    fn head<'t>(&self, table: Table<'t>) -> Table<'t>;

    /// The name and position of each player.
    fn seats(&self) -> Vec<[Cell; 2]>;

    fn clock(&self) -> Clock;
}

/// How a contest counts time.
#[derive(Clone, Copy)]
pub enum Clock {
    /// A board's rounds, with the minutes of a turn and of a round where it has a pace.
    Rounds(Option<[f64; 2]>),
    /// A chain's steps.
    Steps,
}

impl Clock {
    pub(super) fn unit(self) -> &'static str {
        match self {
            Self::Rounds(_) => "round",
            Self::Steps => "step",
        }
    }
}

impl Table<'_> {
    /// The same table under the rules of a board, as for a table of that board's chain.
    #[must_use]
    pub fn about(self, contest: &impl Contest) -> Self {
        contest.head(self)
    }
}
