//! What to change on a board: the effect of each jump, sweeps, fair starts and tuning.

pub(crate) mod effects;
mod uses;
mod work;

use crate::board::Board;
use crate::error::Result;

impl Board {
    /// The same rules and players with these jumps in place of the board's own.
    pub(crate) fn with_jumps(&self, jumps: impl IntoIterator<Item = (u32, u32)>) -> Result<Board> {
        let mut settings = self.edit();
        settings.jumps.clear();
        settings.jumps(jumps).build()
    }
}
