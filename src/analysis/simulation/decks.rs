//! Real decks, from which a card that is drawn stays out until the deck has run out.

use crate::board::Board;

/// A board's decks as they lie on the table.
pub(super) struct RealDecks(Vec<Pile>);

struct Pile {
    /// The kind of each card. Those that are still to be drawn come first, in no special order.
    cards: Vec<u32>,
    left: usize,
}

impl RealDecks {
    pub fn new(board: &Board) -> Self {
        let piles = board.actions.decks.iter().map(|deck| {
            let kinds = (0..).zip(&deck.cards);
            let cards = kinds.flat_map(|(kind, card)| std::iter::repeat_n(kind, card.1 as usize));
            Pile { cards: cards.collect(), left: 0 }
        });
        Self(piles.collect())
    }

    /// Puts every card back.
    pub fn shuffle(&mut self) {
        self.0.iter_mut().for_each(|pile| pile.left = 0);
    }

    /// The kind of the next card, chosen by a uniform `word`. This is one step of the
    /// Fisher-Yates shuffle, so a game pays only for the cards that it draws.
    #[inline]
    pub fn draw(&mut self, deck: usize, word: u64) -> usize {
        let Pile { cards, left } = &mut self.0[deck];
        let among = if *left == 0 { cards.len() } else { *left };
        *left = among - 1;
        cards.swap(((u128::from(word) * among as u128) >> 64) as usize, *left);
        cards[*left] as usize
    }
}
