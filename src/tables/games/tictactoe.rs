//! Tic-tac-toe as tables, a heat map and a report.

use serde_json::json;

use crate::error::Result;
use crate::formats::number::percent;
use crate::formats::table::{Cell, Subject, Table};
use crate::fraction::{Fraction, to_float};
use crate::games::tictactoe::{CELLS, Game, Outcome};
use crate::report::chart::{Bar, Bars, Chart, Grid, Unit};
use crate::report::page::{Page, Section, plain};
use crate::text::counted;

/// A solved game, and whether its values are written as fractions.
pub(crate) struct View<'a> {
    pub game: &'a Game,
    pub fractions: bool,
}

impl View<'_> {
    fn cell(&self, value: &Fraction, decimal: fn(f64) -> Cell) -> Cell {
        if self.fractions { Cell::Fraction(value.to_string()) } else { decimal(to_float(value)) }
    }

    fn chance(&self, value: &Fraction) -> Cell {
        self.cell(value, Cell::Probability)
    }

    fn table<const N: usize>(&self, columns: [&str; N], rows: Vec<Vec<Cell>>) -> Table<'static> {
        let mut table = Table::new(columns, rows);
        table.subject = rules(self.game);
        table
    }

    pub fn outcomes(&self) -> Table<'static> {
        let game = self.game;
        let rows = (["x", "o", "draw"].into_iter().zip(Outcome::ALL)).map(|(name, outcome)| {
            vec![name.into(), self.chance(&game.chance(game.start, outcome))]
        });
        let mut table = self.table(["outcome", "probability"], rows.collect());
        table.remarks.push(plain(&length_finding(game)));
        table.remarks.extend(next_moves_text(game));
        table.details.insert("mean_moves".into(), json!(to_float(&game.mean_moves())));
        table
    }

    pub fn length(&self) -> Result<Table<'static>> {
        let mut table = Table::statistics([
            ("mean_moves", self.cell(&self.game.mean_moves(), Cell::Number)),
            ("sd_moves", self.game.sd_moves()?.into()),
            ("positions", Cell::Count(self.game.positions() as f64)),
        ]);
        table.subject = rules(self.game);
        Ok(table)
    }

    pub fn by_move(&self) -> Table<'static> {
        let mut cumulative = Fraction::ZERO;
        let rows = lengths(self.game).map(|moves| {
            let chance = self.game.chance_of_length(moves);
            cumulative += &chance;
            vec![moves.into(), self.chance(&chance), self.chance(&cumulative)]
        });
        self.table(["move", "probability", "cumulative"], rows.collect())
    }

    pub fn next_moves(&self) -> Table<'static> {
        let game = self.game;
        let rows = game.start.moves().into_iter().map(|cell| {
            let chosen = self.chance(&game.chance_of_move(cell));
            let odds = Outcome::ALL.map(|outcome| game.chance(game.start.after(cell), outcome));
            let mut row = vec![(cell / 3 + 1).into(), (cell % 3 + 1).into(), chosen];
            row.extend(odds.iter().map(|chance| self.chance(chance)));
            row
        });
        let mut table = self.table(["row", "column", "chosen", "x", "o", "draw"], rows.collect());
        table.remarks.extend(next_moves_text(game));
        if game.start.outcome().is_some() {
            table.notes.push("the game is over, so there is no next move".into());
        }
        table
    }

    pub fn page(&self) -> Result<Page<'static>> {
        let game = self.game;
        let mut page = Page::new("Tic-tac-toe", rules(game).phrases.join("; "));
        let odds =
            Outcome::ALL.map(|outcome| percent(to_float(&game.chance(game.start, outcome)), 1));
        let [x, o, draw] = &odds;
        page.findings = vec![
            format!("**X wins {x}** of games from here and **O wins {o}**; {draw} are drawn."),
            length_finding(game),
        ];
        page.headlines =
            odds.into_iter().zip(["X wins", "O wins", "a draw"].map(String::from)).collect();
        page.sections.push(Section::new("Who wins").table("odds", "The odds", self.outcomes()));
        if game.start.outcome().is_none() {
            let how_to_read = "Each empty cell gives the odds if the next mark goes there and both \
                then follow their policies.";
            page.sections.push(
                Section::new("The next move")
                    .chart("next-moves", heat_map(game), how_to_read)
                    .table("next-moves", "The odds after each move", self.next_moves()),
            );
        }
        page.sections.push(
            Section::new("How long it takes")
                .chart("length", length_chart(game), "Moves are counted from this position.")
                .table("length", "The length of the game", self.length()?)
                .table("moves", "Move by move", self.by_move()),
        );
        Ok(page)
    }
}

fn rules(game: &Game) -> Subject {
    let [x, o] = game.policies.each_ref().map(ToString::to_string);
    let state = match game.start.outcome() {
        None => format!("{} to move", game.start.mover()),
        Some(Outcome::Win(mark)) => format!("{mark} has won"),
        Some(Outcome::Draw) => "drawn".into(),
    };
    Subject::new(
        "Tic-tac-toe",
        [format!("from {}", game.start), state, format!("X plays {x}"), format!("O plays {o}")],
        [("position", json!(game.start.to_string())), ("x", json!(x)), ("o", json!(o))],
    )
}

/// The numbers of moves that the board has room for, or 0 if the game is over.
fn lengths(game: &Game) -> std::ops::RangeInclusive<usize> {
    match game.start.moves().len() {
        0 => 0..=0,
        empty => 1..=empty,
    }
}

fn length_finding(game: &Game) -> String {
    if game.start.outcome().is_some() {
        return "The game is already over.".into();
    }
    format!(
        "The game lasts **{:.2} more moves** on average. Its chain has {}.",
        to_float(&game.mean_moves()),
        counted(game.positions(), "position")
    )
}

/// The chances of a win, a draw and a loss for the player who moves to this empty cell.
fn prospects(game: &Game, cell: usize) -> [f64; 3] {
    let mover = game.start.mover();
    [Outcome::Win(mover), Outcome::Draw, Outcome::Win(mover.other())]
        .map(|outcome| to_float(&game.chance(game.start.after(cell), outcome)))
}

/// What a cell of the board says, line by line: its mark, or the mover's odds.
fn cell_lines(game: &Game, cell: usize) -> [String; 3] {
    if let Some(mark) = game.start.at(cell) {
        return [String::new(), mark.to_string(), String::new()];
    }
    let [win, draw, loss] = prospects(game, cell).map(|chance| percent(chance, 1));
    [format!("win {win}"), format!("draw {draw}"), format!("lose {loss}")]
}

/// The board for a terminal, unless the game is over.
fn next_moves_text(game: &Game) -> Option<String> {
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

/// Coloured by the score, since against a perfect player every chance of winning is 0.
fn heat_map(game: &Game) -> Chart {
    let mover = game.start.mover();
    let score = |cell| {
        let [win, draw, _] = prospects(game, cell);
        win + draw / 2.0
    };
    let values =
        (0..CELLS).map(|cell| game.start.at(cell).map_or_else(|| score(cell), |_| f64::NAN));
    let texts = (0..CELLS).map(|cell| cell_lines(game, cell).join("\n").trim().to_owned());
    let numbers = ["1", "2", "3"].map(String::from).to_vec();
    Chart::new(&Grid {
        title: format!("{mover}'s odds after each move"),
        subtitle: format!("X plays {}; O plays {}", game.policies[0], game.policies[1]),
        value_label: format!("{mover}'s score: wins and half of the draws"),
        unit: Unit::Percent,
        rows: numbers.clone(),
        columns: numbers,
        values: values.collect(),
        texts: texts.collect(),
    })
}

fn length_chart(game: &Game) -> Chart {
    let bar = |moves: usize| Bar::new(moves.to_string(), to_float(&game.chance_of_length(moves)));
    Chart::new(&Bars {
        title: "The move that ends the game".into(),
        category_label: "Move".into(),
        value_label: "Chance".into(),
        unit: Unit::Percent,
        bars: lengths(game).map(bar).collect(),
        ..Bars::default()
    })
}
