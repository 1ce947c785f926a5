//! Tic-tac-toe as tables, a heat map and a report.

use serde_json::json;

use crate::error::Result;
use crate::fraction::{Fraction, to_float};
use crate::games::tictactoe::{CELLS, Game, Mark, Outcome};
use crate::output::chart::{Bar, Bars, Chart, Grid, Unit};
use crate::output::number::percent;
use crate::output::page::{Page, Section, plain};
use crate::output::table::{Cell, Rules, Table};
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
        table.rules = rules(self.game);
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
        table.rules = rules(self.game);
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
        let mut page = Page::new("Tic-tac-toe", rules(game).heading);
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

fn rules(game: &Game) -> Rules {
    let [x, o] = game.policies.each_ref().map(ToString::to_string);
    let state = match game.start.outcome() {
        None => format!("{} to move", game.start.mover()),
        Some(Outcome::Win(mark)) => format!("{mark} has won"),
        Some(Outcome::Draw) => "drawn".into(),
    };
    super::rules(
        format!("Tic-tac-toe from {}; {state}; X plays {x}; O plays {o}", game.start),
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

/// The board for a terminal, with the mover's chance of winning in each empty cell.
fn next_moves_text(game: &Game) -> Option<String> {
    let cell = |cell: usize| {
        let chance = || percent(prospects(game, cell)[0], 1);
        format!("{:^9}", game.start.at(cell).as_ref().map_or_else(chance, Mark::to_string))
    };
    game.start.outcome().is_none().then(|| {
        let rows = [0, 3, 6].map(|left| [left, left + 1, left + 2].map(cell).join("|"));
        let rows = rows.each_ref().map(|row| row.trim_end());
        let board = rows.join("\n---------+---------+---------\n");
        format!("{}'s chance of winning after each move:\n\n{board}", game.start.mover())
    })
}

fn heat_map(game: &Game) -> Chart {
    let mover = game.start.mover();
    let cells = (0..CELLS).map(|cell| match game.start.at(cell) {
        Some(mark) => (f64::NAN, mark.to_string()),
        None => {
            let chances = prospects(game, cell);
            let [win, draw, loss] = chances.map(|chance| percent(chance, 1));
            (chances[0], format!("win {win}\ndraw {draw}\nlose {loss}"))
        }
    });
    let (values, texts) = cells.unzip();
    let numbers = ["1", "2", "3"].map(String::from).to_vec();
    Chart::new(&Grid {
        title: format!("{mover}'s odds after each move"),
        subtitle: format!("X plays {}; O plays {}", game.policies[0], game.policies[1]),
        value_label: format!("{mover}'s chance of winning"),
        unit: Unit::Percent,
        rows: numbers.clone(),
        columns: numbers,
        values,
        texts,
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
