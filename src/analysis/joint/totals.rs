//! A game's totals, from the mean number of steps taken from each position.

use super::game::JointGame;
use super::sums::{sum, sum_of};
use crate::board::roll::Event;

/// Turns begun on each square.
pub(super) fn visits(game: &JointGame, counts: &[f64]) -> Vec<f64> {
    let mut visits = vec![0.0; game.board.square_count()];
    for phase in counts.chunks(game.span()) {
        for (place, counts) in phase[..game.resting_span()].chunks(game.contexts).enumerate() {
            visits[game.board.slot(game.places.square(place))] += sum_of(counts);
        }
    }
    visits
}

pub(super) fn rolls(game: &JointGame, counts: &[f64]) -> f64 {
    let mut cursor = game.cursor();
    sum(0..counts.len(), &mut |position| {
        if counts[position] > 0.0 && cursor.at(position).rolls() { counts[position] } else { 0.0 }
    })
}

/// Jumps taken from each square. A roll that is blocked takes none.
pub(super) fn jump_landings(game: &JointGame, counts: &[f64]) -> Vec<f64> {
    let mut landings = vec![0.0; game.board.square_count()];
    let (mut cursor, mut jumped) = (game.cursor(), Vec::new());
    for (position, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0.0) {
        for throw in cursor.at(position).throws() {
            cursor.play(throw, |event| match event {
                Event::Jumped { from, .. } => jumped.push(from),
                Event::Blocked => jumped.clear(),
                _ => {}
            });
            for from in jumped.drain(..) {
                landings[game.board.slot(from)] += count * throw.probability;
            }
        }
    }
    landings
}
