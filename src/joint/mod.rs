//! Games in which tokens affect each other.

use crate::analysis::{Played, Wanted};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::race::Rounds;

pub(crate) fn play(_: &Board, _: Wanted) -> Result<Played> {
    Err(unsupported())
}

pub(crate) fn rounds(_: &Board, _: usize, _: bool) -> Result<Rounds> {
    Err(unsupported())
}

fn unsupported() -> Error {
    Error::limit("tokens that affect each other cannot be solved exactly yet")
        .fix("use `chutes simulate`")
}
