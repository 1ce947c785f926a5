//! How often the squares that do something are landed on.

use crate::board::Board;
use crate::board::roll::Event;

/// Mean counts in one game, by all players together, for each square from the start.
pub(crate) struct Landings {
    start: u32,
    /// On a jump, of which a chain counts only its first.
    pub jumps: Vec<f64>,
    /// That set off an event.
    pub events: Vec<f64>,
    /// That cost turns under `skip`.
    pub skips: Vec<f64>,
}

impl Landings {
    pub fn new(board: &Board) -> Self {
        let zeros = || vec![0.0; board.square_count()];
        Self { start: board.start, jumps: zeros(), events: zeros(), skips: zeros() }
    }

    /// Counts `event` so many `times`, if it is such a landing.
    pub fn add(&mut self, event: Event, times: f64) {
        let (counts, square) = match event {
            Event::Jumped { from, .. } => (&mut self.jumps, from),
            Event::SetOff(square) => (&mut self.events, square),
            Event::Skipped(square) => (&mut self.skips, square),
            _ => return,
        };
        counts[(square - self.start) as usize] += times;
    }
}
