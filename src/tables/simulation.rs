//! Simulated games as tables: their statistics, their squares, or one game's moves.

use serde_json::json;

use super::rules::penalty;
use crate::analysis::simulation::{Estimate, Move, Replay, Simulation};
use crate::board::roll::{Event, Next};
use crate::board::track::Direction;
use crate::board::{Board, Finish};
use crate::formats::number;
use crate::formats::table::{Cell, Table};
use crate::note::{Note, NoteKind};
use crate::text::{counted, grouped};

const BY_SQUARE: [&str; 4] = ["square", "simulated", "std_error", "exact"];

impl Simulation {
    /// `statistic,simulated,std_error,exact`. On a loop, `square,simulated,std_error,exact`: the
    /// share of turns that end on each square.
    pub fn table(&self) -> Table<'static> {
        if self.board.is_loop() {
            return self.shares_table();
        }
        let exact = self.exact.as_ref();
        let moments = exact.map(|exact| &exact.moments);
        let of_all_games = |estimate| match self.endless_games {
            0 => estimate,
            _ => Some(Estimate { mean: f64::INFINITY, std_error: None }),
        };
        let named = |name: &str| Cell::Statistic(name.into());
        let mean = |name, estimate, exact| row(named(name), estimate, exact, Cell::Number);
        let share =
            |name: &str, share, exact| row(named(name), Some(share), exact, Cell::Probability);
        let count = |name, count: Option<u64>, exact: Option<u32>| {
            let estimate = count.map(|count| Estimate { mean: count as f64, std_error: None });
            row(named(name), estimate, exact.map(f64::from), Cell::Count)
        };
        let (rounds, turns) = (self.mean_rounds_if_finished, self.mean_turns_if_finished);
        let mut rows = vec![
            count("games", Some(self.games), None),
            mean("mean_rounds", of_all_games(rounds), moments.map(|m| m.mean_rounds)),
            mean("mean_turns", of_all_games(turns), moments.map(|m| m.mean_turns)),
            count("shortest_rounds", self.shortest_rounds, exact.and_then(|exact| exact.shortest)),
            count("longest_rounds", self.longest_rounds, None),
        ];
        rows.extend(self.win.iter().enumerate().map(|(seat, &win)| {
            share(&format!("win_{}", seat + 1), win, exact.map(|exact| exact.wins[seat]))
        }));
        if self.endless_games > 0 || exact.is_some_and(|exact| exact.may_never_end()) {
            let if_finished = moments.and_then(|moments| moments.mean_rounds_if_finished);
            rows.push(share("never_ends", self.nobody, exact.map(|exact| exact.nobody)));
            rows.push(mean("mean_rounds_if_finished", rounds, if_finished));
        }
        let table = Table::new(["statistic", "simulated", "std_error", "exact"], rows);
        let is_lone_winner = self.win.len() == 1 && self.endless_games == 0;
        let idle: &[&str] = if is_lone_winner { &["mean_turns", "win_1"] } else { &[] };
        self.headed(table.with_idle(idle), "the shortest and longest game are among the others")
    }

    /// `square,simulated,std_error,exact`: the turns begun on each square in one game. A column
    /// that the options did not ask for is empty.
    pub fn visits_table(&self) -> Table<'_> {
        if self.board.is_loop() {
            return self.shares_table();
        }
        // The exact visits take in the endless games too, so they would not be comparable.
        let exact = self.exact.as_ref().filter(|exact| !exact.may_never_end());
        let table = Table::on_demand(BY_SQUARE, self.board.square_count() - 1, move |index| {
            let index = index + usize::from(index >= self.board.slot(self.board.goal));
            let square = self.board.start + index as u32;
            let exact = exact.and_then(|exact| exact.visits.get(index).copied());
            row(square.into(), self.visits.get(index).copied(), exact, Cell::Number)
        });
        self.headed(table, "the visits are those of the others, and have no exact column")
    }

    fn shares_table(&self) -> Table<'static> {
        let rows = self.board.all_squares().zip(&self.visits).map(|(square, &share)| {
            let exact = self.exact_shares.get(self.board.slot(square)).copied();
            row(square.into(), Some(share), exact, Cell::Probability)
        });
        let table = Table::new(BY_SQUARE, rows.collect());
        let mut table = seeded(table, &self.board, self.seed).noting(&self.notes);
        table.details.insert("turns".into(), json!(self.games));
        let turns = counted(self.games as usize, "turn");
        table.remarks.push(format!(
            "Each row is the share of a lone token's {turns} that end on the square."
        ));
        table
    }

    /// What [`games`](Self::games) counts.
    pub(crate) fn unit(&self) -> &'static str {
        if self.board.is_loop() { "turn" } else { "game" }
    }

    /// How fast the games were played, and by which method, as a line for people.
    pub fn speed(&self) -> String {
        let seconds = self.speed.elapsed.as_secs_f64().max(1e-9);
        let unit = self.unit();
        let rate = self.games as f64 / seconds;
        format!(
            "{} in {seconds:.3} s: {} {unit}s per second ({}, {})",
            counted(self.games as usize, unit),
            if rate < 10.0 { number::rounded(rate, 3) } else { grouped(rate as u64) },
            counted(self.speed.threads, "thread"),
            self.speed.method
        )
    }

    fn headed<'a>(&self, table: Table<'a>, without_endless: &str) -> Table<'a> {
        let mut table = seeded(table, &self.board, self.seed).noting(&self.notes);
        let (games, endless) = (self.games, self.endless_games);
        table.details.insert("games".into(), json!(games));
        table.details.insert("endless_games".into(), json!(endless));
        match endless {
            0 => table,
            _ if endless == games => table.with_note("no game ended: each was proved unable to"),
            _ => table.with_note(format!(
                "{} of {} games were proved unable to end; {without_endless}",
                grouped(endless),
                grouped(games)
            )),
        }
    }
}

fn row(
    name: Cell,
    simulated: Option<Estimate>,
    exact: Option<f64>,
    kind: fn(f64) -> Cell,
) -> Vec<Cell> {
    let values = [simulated.map(|s| s.mean), simulated.and_then(|s| s.std_error), exact];
    [name].into_iter().chain(values.map(|value| value.map(kind).into())).collect()
}

fn seeded<'a>(table: Table<'a>, board: &Board, seed: u64) -> Table<'a> {
    let mut table = table.about(board);
    table.subject.phrases.push(format!("seed {seed}"));
    table.details.insert("seed".into(), json!(seed));
    table
}

impl Replay {
    /// `round,player,roll,from,to,events`: a row for each roll, card and turn without either.
    pub fn table(&self) -> Table<'_> {
        let columns = ["round", "player", "roll", "from", "to", "events"];
        let table = Table::on_demand(columns, self.moves.len(), |index| {
            let step = &self.moves[index];
            vec![
                Cell::Integer(step.round as i64),
                (step.seat + 1).into(),
                step.roll.map(|total| Cell::Integer(total.into())).into(),
                step.from.into(),
                step.to.into(),
                narrated(&self.board, step).join("; ").into(),
            ]
        });
        let mut table = seeded(table, &self.board, self.seed);
        if self.left_out > 0 {
            let text =
                format!("the last {} are not shown", counted(self.left_out as usize, "move"));
            table.notes.push(Note::new(NoteKind::Incomplete, text));
        }
        table.details.insert("winner".into(), json!(self.winner.map(|(seat, _)| seat + 1)));
        let Some((seat, round)) = self.winner else {
            return table.with_note("the game stops here: no rolls can ever end it");
        };
        table.remarks.push(format!(
            "{} wins in round {}.",
            self.board.player_name(seat),
            grouped(round)
        ));
        table
    }
}

fn narrated(board: &Board, step: &Move) -> Vec<String> {
    let Some(next) = step.next else {
        return vec![if step.misses > 0 { "misses a turn" } else { "is held" }.into()];
    };
    let card = step.card.map(|(deck, kind)| {
        let deck = &board.actions.decks[deck];
        format!("{} card: {}", deck.name, deck.cards[kind].0.words)
    });
    let events = step.events.iter().enumerate().filter_map(|(index, event)| {
        Some(match *event {
            Event::EntryRefused => "cannot enter".into(),
            Event::Overshot if index > 0 || step.card.is_some() => "cannot move".into(),
            Event::Overshot => "overshoots".into(),
            Event::Reached(square) if index > 0 => match step.events[index - 1] {
                Event::Reached(from) => format!("moves on from {from} to {square}"),
                Event::SetOff(_) => format!("moves to {square}"),
                _ => format!("moves on to {square}"),
            },
            Event::Reached(square) => unusual_arrival(board, step.from, step.roll?, square)?,
            Event::Jumped { from, to } if to > from => format!("ladder from {from} to {to}"),
            Event::Jumped { from, to } => format!("chute from {from} to {to}"),
            Event::Waited => "waits".into(),
            Event::SetOff(square) => {
                format!("event on {square}: {}", board.actions.events[&square].words)
            }
            Event::NoMove => "has no move".into(),
            Event::Skipped(_) | Event::Left(_) => return None,
            Event::Blocked => "is blocked".into(),
            Event::Displaced { seat, to } => format!("sends player {} to {to}", seat + 1),
            Event::Penalised => format!("one roll too many ({})", penalty(board)),
        })
    });
    let ending = match (next, step.misses) {
        (Next::Won, _) => Some("wins".into()),
        (Next::GoesOn, _) => (!step.must_draw).then(|| "rolls again".into()),
        (Next::TurnOver, 0) => None,
        (Next::TurnOver, turns) => Some(format!("must miss {}", counted(turns as usize, "turn"))),
    };
    card.into_iter().chain(events).chain(ending).collect()
}

/// Why a `total` took a token to `square`, unless it simply counted its way there.
fn unusual_arrival(board: &Board, from: u32, total: i32, square: u32) -> Option<String> {
    let direction = if total < 0 { Direction::Back } else { Direction::Forward };
    let (counted_to, excess) = board.track.walk(from, direction, total.unsigned_abs());
    let passes_end = total > 0 && excess > 0;
    if from == board.start && board.enter_on == Some(square) {
        return Some(format!("enters on {square}"));
    }
    // Through forks a total can lead to several squares.
    if !board.track.forks.is_empty() {
        return None;
    }
    if passes_end && board.finish == Finish::Bounce {
        return Some(format!("bounces back to {square}"));
    }
    let usual = if passes_end { board.goal } else { counted_to };
    (usual != square).then(|| format!("opens to {square}"))
}
