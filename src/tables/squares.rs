//! The figures of each square.

use crate::analysis::{self, ExactSquareDistribution, SquareDistribution, SquareShares, Squares};
use crate::board::Board;
use crate::formats::table::{Cell, Table};
use crate::markov::Scalar;

impl Squares {
    /// The columns `square,expected_visits,solo_visit_probability,solo_turns_left`.
    pub fn table(&self, board: &Board) -> Table<'_> {
        let row = |index: usize| {
            let square = self.squares[index];
            let visited = square.solo_visit_probability.map(Cell::Probability).into();
            vec![
                square.square.into(),
                square.expected_visits.into(),
                visited,
                square.solo_turns_left.into(),
            ]
        };
        let columns = ["square", "expected_visits", "solo_visit_probability", "solo_turns_left"];
        Table::on_demand(columns, self.squares.len(), row)
            .qualified(self.error_bound, &self.notes)
            .about(board)
    }
}

impl SquareShares {
    /// The columns `square,share_of_rolls,share_of_turns`.
    pub fn table(&self, board: &Board) -> Table<'_> {
        let start = board.start as usize;
        let row = move |slot: usize| {
            let [rolls, turns] = match &self.exact {
                Some(exact) => exact.each_ref().map(|shares| Cell::chance(&shares[slot])),
                None => [self.of_rolls[slot], self.of_turns[slot]].map(Cell::Probability),
            };
            vec![(start + slot).into(), rolls, turns]
        };
        let columns = ["square", "share_of_rolls", "share_of_turns"];
        let table = Table::on_demand(columns, self.of_rolls.len(), row).noting(&self.notes);
        if self.exact.is_some() { table } else { table.bounded(self.error_bound) }.about(board)
    }
}

impl ExactSquareDistribution {
    /// As [`SquareDistribution::table`], in fractions.
    pub fn table(&self, board: &Board) -> Table<'_> {
        by_square(board, &self.probabilities)
    }
}

impl SquareDistribution {
    /// The columns `square,probability`.
    pub fn table(&self, board: &Board) -> Table<'_> {
        by_square(board, &self.probabilities)
    }
}

fn by_square<'a>(board: &Board, probabilities: &'a [impl Scalar]) -> Table<'a> {
    let start = board.start as usize;
    let row = move |slot: usize| vec![(start + slot).into(), Cell::chance(&probabilities[slot])];
    Table::on_demand(["square", "probability"], probabilities.len(), row)
        .about(board)
        .noting(analysis::lone_token_note(board).as_slice())
}
