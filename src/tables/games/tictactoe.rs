//! Tic-tac-toe as tables.

use serde_json::json;

use crate::error::Result;
use crate::formats::number::percent;
use crate::formats::table::{Cell, Subject, Table};
use crate::fraction::{Fraction, to_float};
use crate::games::tictactoe::{Ending, TicTacToe};
use crate::prose::{Prose, strong};
use crate::text::counted;

/// Each table writes exact fractions if `fractions` is true, and decimals otherwise.
impl TicTacToe {
    fn headed<const N: usize>(&self, columns: [&str; N], rows: Vec<Vec<Cell>>) -> Table<'static> {
        let mut table = Table::new(columns, rows);
        table.subject = rules(self);
        table
    }

    /// `outcome,probability`.
    pub fn table(&self, fractions: bool) -> Table<'static> {
        let rows = (["x", "o", "draw"].into_iter().zip(Ending::ALL)).map(|(name, outcome)| {
            vec![name.into(), chance_cell(fractions, &self.chance(self.start, outcome))]
        });
        let mut table = self.headed(["outcome", "probability"], rows.collect());
        table.remarks.push(length_finding(self).to_string());
        table.remarks.extend(next_moves_text(self));
        table.details.insert("mean_moves".into(), json!(self.mean_moves()));
        table
    }

    /// `statistic,value`: the number of moves still to come.
    ///
    /// # Errors
    /// The standard deviation is beyond the range of `f64`.
    pub fn length_table(&self, fractions: bool) -> Result<Table<'static>> {
        let mut table = Table::statistics([
            ("mean_moves", cell(fractions, &self.exact_mean_moves(), Cell::Number)),
            ("sd_moves", self.sd_moves()?.into()),
            ("positions", Cell::Count(self.positions() as f64)),
        ]);
        table.subject = rules(self);
        Ok(table)
    }

    /// `move,probability,cumulative`: the move that ends the game.
    pub fn by_move_table(&self, fractions: bool) -> Table<'static> {
        let mut cumulative = Fraction::ZERO;
        let rows = lengths(self).map(|moves| {
            let chance = self.chance_of_length(moves);
            cumulative += &chance;
            vec![moves.into(), chance_cell(fractions, &chance), chance_cell(fractions, &cumulative)]
        });
        self.headed(["move", "probability", "cumulative"], rows.collect())
    }

    /// `row,column,chosen,x,o,draw`: each empty cell's chance of being played, and the odds then.
    pub fn next_moves_table(&self, fractions: bool) -> Table<'static> {
        let rows = self.start.moves().into_iter().map(|cell| {
            let chosen = chance_cell(fractions, &self.chance_of_move(cell));
            let odds = Ending::ALL.map(|outcome| self.chance(self.start.after(cell), outcome));
            let mut row = vec![(cell / 3 + 1).into(), (cell % 3 + 1).into(), chosen];
            row.extend(odds.iter().map(|chance| chance_cell(fractions, chance)));
            row
        });
        let mut table = self.headed(["row", "column", "chosen", "x", "o", "draw"], rows.collect());
        table.remarks.extend(next_moves_text(self));
        if self.start.outcome().is_some() {
            table.notes.push("the game is over, so there is no next move".into());
        }
        table
    }
}

fn cell(fractions: bool, value: &Fraction, decimal: fn(f64) -> Cell) -> Cell {
    if fractions { Cell::fraction(value) } else { decimal(to_float(value)) }
}

fn chance_cell(fractions: bool, value: &Fraction) -> Cell {
    cell(fractions, value, Cell::Probability)
}

pub(crate) fn rules(game: &TicTacToe) -> Subject {
    let [x, o] = game.policies.each_ref().map(ToString::to_string);
    let state = match game.start.outcome() {
        None => format!("{} to move", game.start.mover()),
        Some(Ending::Win(mark)) => format!("{mark} has won"),
        Some(Ending::Draw) => "drawn".into(),
    };
    Subject::new(
        "Tic-tac-toe",
        [format!("from {}", game.start), state, format!("X plays {x}"), format!("O plays {o}")],
        [("position", json!(game.start.to_string())), ("x", json!(x)), ("o", json!(o))],
    )
}

/// The numbers of moves that the board has room for, or 0 if the game is over.
pub(crate) fn lengths(game: &TicTacToe) -> std::ops::RangeInclusive<usize> {
    match game.start.moves().len() {
        0 => 0..=0,
        empty => 1..=empty,
    }
}

pub(crate) fn length_finding(game: &TicTacToe) -> Prose {
    if game.start.outcome().is_some() {
        return "The game is already over.".into();
    }
    Prose::from("The game lasts ")
        + strong(format!("{:.2} more moves", game.mean_moves()))
        + format!(" on average. Its chain has {}.", counted(game.positions(), "position"))
}

/// The chances of a win, a draw and a loss for the player who moves to this empty cell.
pub(crate) fn prospects(game: &TicTacToe, cell: usize) -> [f64; 3] {
    let mover = game.start.mover();
    [Ending::Win(mover), Ending::Draw, Ending::Win(mover.other())]
        .map(|outcome| to_float(&game.chance(game.start.after(cell), outcome)))
}

/// What a cell of the board says, line by line: its mark, or the mover's odds.
pub(crate) fn cell_lines(game: &TicTacToe, cell: usize) -> [String; 3] {
    if let Some(mark) = game.start.at(cell) {
        return [String::new(), mark.to_string(), String::new()];
    }
    let [win, draw, loss] = prospects(game, cell).map(|chance| percent(chance, 1));
    [format!("win {win}"), format!("draw {draw}"), format!("lose {loss}")]
}

/// The board for a terminal, unless the game is over.
fn next_moves_text(game: &TicTacToe) -> Option<String> {
    let row = |left: usize| {
        let cells = [left, left + 1, left + 2].map(|cell| cell_lines(game, cell));
        let line =
            |line: usize| cells.each_ref().map(|cell| format!("{:^14}", cell[line])).join("|");
        [0, 1, 2].map(|index| line(index).trim_end().to_owned()).join("\n")
    };
    game.start.outcome().is_none().then(|| {
        let board = [0, 3, 6].map(row).join(&format!("\n{0}+{0}+{0}\n", "-".repeat(14)));
        format!("{}'s odds after each move:\n\n{board}", game.start.mover())
    })
}
