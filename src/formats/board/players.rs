//! The players, as files list them.

use super::draft::Draft;
use crate::board::Given;
use crate::error::Result;
use crate::formats::tree::{Node, Value};
use crate::formats::words::{is_number, words};
use crate::text::quoted;

#[derive(Default)]
struct Seat {
    name: String,
    square: Option<String>,
    dice: Option<String>,
}

impl Seat {
    fn named(name: &str) -> Self {
        Self { name: name.trim().into(), ..Self::default() }
    }
}

impl Draft<'_> {
    /// Reads a number, names, squares, or a record for each player, and says whether it was one.
    pub fn set_players(&mut self, node: &Node) -> Result<bool> {
        let seats: Vec<Seat> = match &node.value {
            // `players = {1: 0, 2: 0}` in a program holds its state.
            Value::Text(text) if text.contains(':') => return Ok(false),
            Value::Text(text) if is_number(text) || !text.contains(',') => {
                return self.set("players", text, node.line).map(|()| true);
            }
            Value::Text(text) => text.split(',').map(Seat::named).collect(),
            Value::List(items) => {
                items.iter().map(|item| self.seat(item)).collect::<Result<_>>()?
            }
            Value::Map(_) => {
                let parts = ["count", "number", "names"].map(|key| node.get(key));
                let applied = parts.into_iter().flatten().map(|part| self.set_players(part));
                return Ok(applied.collect::<Result<Vec<_>>>()?.contains(&true));
            }
        };
        if seats.is_empty() {
            return Ok(false);
        }
        if node.children().iter().any(|item| item.text().is_some_and(is_number)) {
            self.note("the numbers under `players` were taken as the players' squares");
        }
        self.set_seats(seats, node.line).map(|()| true)
    }

    fn seat(&mut self, item: &Node) -> Result<Seat> {
        let mut seat = Seat::default();
        match item.text() {
            Some(text) if is_number(text) => seat.square = Some(text.into()),
            Some(name) => seat.name = name.into(),
            None => {}
        }
        for (key, part) in item.entries() {
            match words(key).concat().as_str() {
                "name" | "playername" => seat.name = part.flat(),
                "at" | "square" | "position" | "pos" | "start" | "currentposition" => {
                    seat.square = Some(part.flat());
                }
                "dice" => seat.dice = Some(part.flat()),
                _ => self.pass_over(format!("the players' {}", quoted(key)))?,
            }
        }
        Ok(seat)
    }

    /// A seat without a square or dice of its own has the board's.
    fn set_seats(&mut self, seats: Vec<Seat>, line: usize) -> Result<()> {
        self.set("players", &seats.len().to_string(), line)?;
        if seats.iter().any(|seat| seat.square.is_some()) {
            let start = self.board.start.as_ref().map_or(0, |start| start.value).to_string();
            let squares: Vec<&str> =
                seats.iter().map(|seat| seat.square.as_deref().unwrap_or(&start)).collect();
            self.set("at", &squares.join(","), line)?;
        }
        if seats.iter().any(|seat| seat.dice.is_some()) {
            let common = self.board.dice.pop().map_or("d6".into(), |dice| dice.value);
            for seat in &seats {
                self.board.set(
                    "dice",
                    seat.dice.as_ref().unwrap_or(&common),
                    &self.origin.at_line(line),
                )?;
            }
        }
        self.set_names(seats.into_iter().map(|seat| seat.name).collect(), line);
        Ok(())
    }

    pub fn set_names(&mut self, names: Vec<String>, line: usize) {
        if names.iter().any(|name| !name.is_empty()) {
            self.board.names = Some(Given { value: names, origin: self.at(line) });
        }
    }
}
