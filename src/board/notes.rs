//! What a valid board assumes, and which of its rules can have no effect.

use super::{Board, BoardSpec};
use crate::note::{Note, NoteKind};
use crate::text::listed;

pub(super) fn chained_jumps(board: &mut Board) {
    let goes_on = |to: u32| board.landing[board.slot(to)] != to;
    let mut chained = board.jumps.iter().filter(|jump| goes_on(jump.1)).peekable();
    if chained.peek().is_some() {
        let jumps = listed(chained.map(|(from, to)| format!("{from} to {to}")));
        let note = format!("a jump that ends where another begins ({jumps}) takes that one too");
        board.notes.push(Note::new(NoteKind::Assumed, note).suggest("chained", "no"));
    }
}

pub(super) fn full_decks(board: &mut Board) {
    if board.draws_cards() {
        let note = "exact answers take every card from the full deck, as if it were put back and the deck shuffled";
        board.notes.push(Note::new(NoteKind::Assumed, note));
    }
}

pub(super) fn idle_choices(board: &mut Board, spec: &BoardSpec) {
    let idle = [
        (
            !spec.dice.is_empty() && !spec.dice_to_choose().is_empty(),
            "`dice-choice` replaces `dice`",
        ),
        (
            !spec.choose.is_empty() && spec.tokens.is_none() && !board.has_choices(),
            "`choose` has no effect: these rules offer no choice",
        ),
        (
            !board.meeting.is_plain() && !board.has_meeting_rules(),
            "`shared`, `seat-offset` and `safe` have no effect while tokens share their squares",
        ),
    ];
    let notes = idle.into_iter().filter(|(applies, _)| *applies);
    board.notes.extend(notes.map(|(_, text)| Note::new(NoteKind::Unused, text)));
}

/// Notes rules that were asked for but can have no effect.
pub(super) fn idle_rules(board: &mut Board) {
    let never_thrown =
        |total: &&i32| !board.throws.iter().flatten().any(|throw| throw.total == **total);
    for (rule, totals) in [("enter", &board.enter), ("roll-again", &board.roll_again.totals)] {
        let idle = listed(totals.iter().filter(never_thrown));
        if !idle.is_empty() {
            let note = format!("{rule} lists {idle}, which the dice never total");
            board.notes.push(Note::new(NoteKind::Unused, note));
        }
    }
    let special = board
        .skip
        .keys()
        .chain(board.actions.events.keys())
        .chain(&board.hold)
        .chain(&board.move_again);
    let under_jumps =
        listed(special.filter(|&&square| board.chained && board.jump_from(square).is_some()));
    if !under_jumps.is_empty() {
        let note = format!(
            "a jump begins on {under_jumps}, so a token that lands there leaves before that square's other rule applies"
        );
        board.notes.push(Note::new(NoteKind::Unused, note));
    }
}
