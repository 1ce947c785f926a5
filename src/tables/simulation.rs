//! Simulated games as tables: their statistics, their squares, or one game's moves.

use std::time::Duration;

use serde_json::json;

use crate::analysis::simulation::exact::Exact;
use crate::analysis::simulation::replay::{Move, Outcome, Replay};
use crate::analysis::simulation::tally::{Estimate, Tally};
use crate::analysis::simulation::{Simulator, duration};
use crate::board::roll::{Event, Next};
use crate::board::{Board, Finish};
use crate::error::Error;
use crate::formats::number;
use crate::formats::table::{Cell, Table};
use crate::report::board::heat_map::HeatMap;
use crate::report::chart::Chart;
use crate::text::{counted, grouped, listed};

pub(crate) const VISITS_CAPTION: &str = "Turns begun on the square in one simulated game";

/// A finished run.
pub(crate) struct Simulation<'a> {
    pub board: &'a Board,
    pub seed: u64,
    pub tally: &'a Tally,
    pub exact: Option<&'a Exact>,
}

impl<'a> Simulation<'a> {
    /// Each statistic with its standard error, beside the exact value.
    pub fn statistics(&self) -> Table<'a> {
        let Self { board, tally, exact, .. } = *self;
        let moments = exact.map(|exact| &exact.moments);
        let of_all_games = |estimate| match tally.endless {
            0 => estimate,
            _ => Some(Estimate { mean: f64::INFINITY, std_error: None }),
        };
        let mean = |name: &str, estimate, exact| row(name.into(), estimate, exact, Cell::Number);
        let share = |name: String, seat, exact| {
            row(name.into(), tally.share_won_by(seat), exact, Cell::Probability)
        };
        let count = |name: &str, count: Option<u64>, exact: Option<u32>| {
            let estimate = count.map(|count| Estimate { mean: count as f64, std_error: None });
            row(name.into(), estimate, exact.map(f64::from), Cell::Count)
        };
        let (shortest, longest) = tally.extremes.unzip();
        let mut rows = vec![
            count("games", Some(tally.games()), None),
            mean("mean_rounds", of_all_games(tally.rounds()), moments.map(|m| m.mean_rounds)),
            mean("mean_turns", of_all_games(tally.turns()), moments.map(|m| m.mean_turns)),
            count("shortest_rounds", shortest, exact.and_then(|exact| exact.shortest)),
            count("longest_rounds", longest, None),
        ];
        rows.extend((0..board.players()).map(|seat| {
            share(format!("win_{}", seat + 1), Some(seat), exact.map(|exact| exact.wins[seat]))
        }));
        if tally.endless > 0 || exact.is_some_and(Exact::may_never_end) {
            let if_finished = moments.and_then(|moments| moments.mean_rounds_if_finished);
            rows.push(share("never_ends".into(), None, exact.map(|exact| exact.nobody)));
            rows.push(mean("mean_rounds_if_finished", tally.rounds(), if_finished));
        }
        let table = Table::new(["statistic", "simulated", "std_error", "exact"], rows);
        self.headed(table, "the shortest and longest game are among the others")
    }

    /// The turns begun on each square in one game.
    pub fn squares(&self) -> Table<'a> {
        let Self { board, tally, exact, .. } = *self;
        // The exact visits take in the endless games too, so they would not be comparable.
        let exact = exact.filter(|exact| !exact.may_never_end());
        let columns = ["square", "simulated", "std_error", "exact"];
        let table = Table::on_demand(columns, (board.goal - board.start) as usize, move |index| {
            let square = board.start + index as u32;
            let exact = exact.map(|exact| exact.visits[index]);
            row(square.into(), tally.visits(index), exact, Cell::Number)
        });
        self.headed(table, "the visits are those of the others, and have no exact column")
    }

    /// The mean visits of each square from the start to the goal.
    pub fn visits(&self) -> Vec<f64> {
        let mean = |index| self.tally.visits(index).map_or(0.0, |visits| visits.mean);
        (0..=(self.board.goal - self.board.start) as usize).map(mean).collect()
    }

    pub fn heat_map(&self) -> Chart {
        let games = counted(self.tally.games() as usize, "simulated game");
        let title = format!("{}: where {games} were spent", self.board.name);
        Chart::new(&HeatMap::new(self.board, &self.visits(), &title, VISITS_CAPTION))
    }

    fn headed(&self, table: Table<'a>, without_endless: &str) -> Table<'a> {
        let mut table = seeded(table, self.board, self.seed);
        let (games, endless) = (self.tally.games(), self.tally.endless);
        table.details.insert("games".into(), json!(games));
        table.details.insert("endless_games".into(), json!(endless));
        if let Some(exact) = self.exact {
            table.notes.extend(exact.moments.notes.iter().cloned().map(Into::into));
        }
        if endless == games {
            table.notes.push("no game ended: each was proved unable to".into());
        } else if endless > 0 {
            table.notes.push(
                format!(
                    "{} of {} games were proved unable to end; {without_endless}",
                    grouped(endless),
                    grouped(games)
                )
                .into(),
            );
        }
        table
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

/// The note on an empty `exact` column.
pub(crate) fn why_no_exact(refusal: &Error, tried_hard: bool) -> String {
    // Its fix would be to simulate.
    let cause = refusal.message();
    let hint = if tried_hard { "" } else { "; --exact always tries harder" };
    format!("the exact column is empty: {cause}{hint}")
}

/// The refusal of a run, with the answer that it was after.
pub(crate) fn with_exact_answer(refusal: Error, exact: Option<&Exact>) -> Error {
    let Some(exact) = exact else { return refusal };
    let length = match exact.moments.mean_rounds_if_finished.map(|mean| number::rounded(mean, 6)) {
        None => "no game ends".into(),
        Some(mean) if exact.may_never_end() => format!("the games that end average {mean} rounds"),
        Some(mean) => format!("a game averages {mean} rounds"),
    };
    let wins = listed(exact.wins.iter().map(|&win| number::percent(win, 4)));
    Error::limit(format!("{refusal}\n  the exact answer: {length}; chances of winning: {wins}"))
}

/// A warning before a run that a person would not wait for.
pub(crate) fn forecast(simulator: &Simulator) -> Option<String> {
    let long = simulator.seconds >= 120.0;
    long.then(|| format!("this run may take about {}", duration(simulator.seconds)))
}

/// How fast the games were played.
pub(crate) fn speed(simulator: &Simulator, games: u64, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64().max(1e-9);
    let rate = games as f64 / seconds;
    format!(
        "{} in {seconds:.3} s: {} games per second ({}, {})",
        counted(games as usize, "game"),
        if rate < 10.0 { number::rounded(rate, 3) } else { grouped(rate as u64) },
        counted(simulator.threads(), "thread"),
        simulator.method()
    )
}

/// One game, a row for each roll and each turn without one.
pub(crate) fn moves<'a>(board: &'a Board, replay: &'a Replay, seed: u64) -> Table<'a> {
    let columns = ["round", "player", "roll", "from", "to", "events"];
    let table = Table::on_demand(columns, replay.moves.len(), |index| {
        let step = &replay.moves[index];
        vec![
            Cell::Integer(step.round as i64),
            (step.seat + 1).into(),
            step.roll.map(|(total, _)| Cell::Integer(total.into())).into(),
            step.before.square.into(),
            step.after.square.into(),
            narrated(board, step).join("; ").into(),
        ]
    });
    let mut table = seeded(table, board, seed);
    if replay.left_out > 0 {
        table.notes.push(
            format!("the last {} are not shown", counted(replay.left_out as usize, "move")).into(),
        );
    }
    match replay.outcome {
        Outcome::Won { seat, round } => {
            table.remarks.push(format!(
                "{} wins in round {}.",
                board.player_name(seat),
                grouped(round)
            ));
            table.details.insert("winner".into(), json!(seat + 1));
        }
        Outcome::Endless => {
            table.notes.push("the game stops here: no rolls can ever end it".into());
            table.details.insert("winner".into(), json!(null));
        }
    }
    table
}

fn narrated(board: &Board, step: &Move) -> Vec<String> {
    let Some((total, next)) = step.roll else {
        return vec![if step.before.misses > 0 { "misses a turn" } else { "is held" }.into()];
    };
    let aimed = i64::from(step.before.square) + i64::from(total);
    let bounced = aimed > board.goal.into() && board.finish == Finish::Bounce;
    let events = step.events.iter().enumerate().filter_map(|(index, event)| {
        Some(match *event {
            Event::EntryRefused => "cannot enter".into(),
            Event::Overshot => "overshoots".into(),
            Event::Reached(square) if index > 0 => match step.events[index - 1] {
                Event::Reached(from) => format!("moves on from {from} to {square}"),
                _ => format!("moves on to {square}"),
            },
            Event::Reached(square) if bounced => format!("bounces back to {square}"),
            Event::Reached(square) => {
                let usual = aimed.clamp(board.start.into(), board.goal.into());
                (usual != i64::from(square)).then(|| format!("opens to {square}"))?
            }
            Event::Jumped { from, to } if to > from => format!("ladder from {from} to {to}"),
            Event::Jumped { from, to } => format!("chute from {from} to {to}"),
            Event::Blocked => "is blocked".into(),
            Event::Displaced { seat, to } => format!("sends player {} to {to}", seat + 1),
            Event::Penalised => format!("one roll too many ({})", board.penalty),
        })
    });
    let ending = match (next, step.after.misses) {
        (Next::Won, _) => Some("wins".into()),
        (Next::RollAgain, _) => Some("rolls again".into()),
        (Next::TurnOver, 0) => None,
        (Next::TurnOver, turns) => Some(format!("must miss {}", counted(turns as usize, "turn"))),
    };
    events.chain(ending).collect()
}
