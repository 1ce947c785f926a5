//! The terms that a board's report uses, explained.

use crate::board::Board;

pub(super) fn terms(board: &Board) -> Vec<(&'static str, &'static str)> {
    let (ends, has_jumps) = (!board.is_loop(), !board.jumps.is_empty());
    let (is_race, actions) = (ends && board.players() > 1, &board.actions);
    let terms = [
        (true, "Turn", "One player's go, with any extra rolls. A missed turn counts as one."),
        (ends, "Round", "One turn for each player. The last round stops at the winner."),
        (is_race, "Seat", "A place in the order of play."),
        (is_race, "Fair share", "The chance that each player would have if the seats were even."),
        (is_race, "Alone", "One token with no rivals, which plays on until it reaches the goal."),
        (has_jumps, "Jump", "A ladder or a chute. A token takes it when a move ends on its start."),
        (!actions.events.is_empty(), "Event", "What a square does to a token that lands on it."),
        (!actions.tags.is_empty(), "Tag", "A name for a set of squares, such as their colour."),
        (actions.draw.is_some(), "Roll", "One card from the deck that replaces the dice."),
        (!ends, "Long run", "The average over a game that goes on for ever."),
        (ends, "Visits", "The mean number of turns that begin on a square in one game."),
        (ends, "Median", "The round by which half of all games are over."),
        (ends, "Standard deviation", "How far a game's length typically is from the mean."),
        (true, "Error bound", "The most by which the computer's rounding has changed a figure."),
    ];
    terms.into_iter().filter(|term| term.0).map(|(_, term, meaning)| (term, meaning)).collect()
}
