//! One token on a user's chain, or several that race: the time step by step, and who is first.

use serde_json::json;

use super::ChainQuestion;
use crate::analysis::study::ChainRace;
use crate::analysis::{Length, Odds};
use crate::error::{Error, Result};
use crate::formats::table::{Cell, Table};
use crate::race::{Outcome, Rounds};
use crate::tables::board::{self as board_tables, TIED_MODE};
use crate::text::{counted, listed};

pub(crate) struct Tokens<'a> {
    pub subject: &'a ChainQuestion<'a>,
    pub starts: Vec<usize>,
    pub race: ChainRace,
    notes: Vec<String>,
}

/// [`Tokens`] with their race run.
pub(crate) struct Timed<'a> {
    pub tokens: Tokens<'a>,
    pub outcome: Outcome,
}

impl ChainQuestion<'_> {
    /// The tokens that the user placed. With none placed, they begin on the first state that can.
    pub fn tokens(&self) -> Result<Tokens<'_>> {
        let mut notes = Vec::new();
        let mut starts = self.from.clone();
        if starts.is_empty() {
            let initial = self
                .file
                .labels
                .iter()
                .find(|(label, _)| label == "init")
                .map(|(_, states)| states.as_slice());
            let start = match initial {
                Some(&[only]) => only,
                _ => self
                    .study
                    .running()
                    .next()
                    .or(self.study.target.iter().position(|there| !there))
                    .unwrap_or(0),
            };
            notes.push(format!("starting from {}; --from chooses another state", self.name(start)));
            starts.push(start);
        }
        let players = self.players.unwrap_or(1);
        if starts.len() == 1 {
            starts.resize(players, starts[0]);
        }
        if starts.len() != players {
            return Err(Error::input(format!(
                "--from names {} for {}",
                counted(starts.len(), "state"),
                counted(players, "token")
            ))
            .fix(format!("name one state, or race them with --players {}", starts.len())));
        }
        self.tokens_on(starts, notes)
    }

    pub fn tokens_on(&self, starts: Vec<usize>, notes: Vec<String>) -> Result<Tokens<'_>> {
        Ok(Tokens {
            subject: self,
            race: self.study.race(&starts, |state| self.name(state))?,
            starts,
            notes,
        })
    }
}

impl<'a> Tokens<'a> {
    pub fn timed(self) -> Result<Timed<'a>> {
        Ok(Timed { outcome: self.race.outcome(&Length::SHARES)?, tokens: self })
    }

    /// `step,probability,cumulative`. In a race a step is one for each token.
    pub fn by_step<'t>(&self, rounds: &'t Rounds) -> Table<'t> {
        self.about(board_tables::curve(rounds, "step"))
    }

    fn about<'t>(&self, table: Table<'t>) -> Table<'t> {
        let mut table = self.subject.about(table);
        let names = self.subject.names(self.starts.iter().copied());
        let alike = names.iter().all(|name| *name == names[0]);
        let tokens = if names.len() > 1 {
            format!("{} ", counted(names.len(), "player"))
        } else {
            String::new()
        };
        table.subject.phrases.push(format!(
            "{tokens}from {}",
            listed(&names[..if alike { 1 } else { names.len() }])
        ));
        table.subject.settings.insert("from".into(), json!(names));
        table.noting(&self.notes)
    }
}

impl Timed<'_> {
    /// `player,name,position,win_probability`.
    pub fn odds(&self) -> Table<'static> {
        let Tokens { subject, starts, .. } = &self.tokens;
        let seat = |seat: usize| {
            [format!("Player {}", seat + 1).into(), subject.name(starts[seat]).into()]
        };
        self.tokens.about(board_tables::seats(&Odds::of(&self.outcome, Vec::new()), seat))
    }

    /// `statistic,value`.
    pub fn statistics(&self) -> Table<'static> {
        let outcome = &self.outcome;
        let sure = outcome.rounds.filter(|_| outcome.surely_ends);
        let count = |steps: Option<f64>| steps.map_or(Cell::Missing, Cell::Count);
        let mut table = Table::statistics([
            ("probability", Cell::Probability(outcome.finish_probability())),
            ("mean_steps", sure.map_or(f64::INFINITY, |steps| steps.mean).into()),
            ("sd_steps", sure.map_or(f64::INFINITY, |steps| steps.sd).into()),
            ("mean_steps_if_reached", outcome.rounds.map(|steps| steps.mean).into()),
            ("shortest_steps", count(self.tokens.race.shortest().map(f64::from))),
            ("mode_steps", count(outcome.mode)),
            ("median_steps", Cell::Count(outcome.quantiles[0])),
            ("p90_steps", Cell::Count(outcome.quantiles[1])),
            ("p99_steps", Cell::Count(outcome.quantiles[2])),
            ("error_bound", Cell::Bound(outcome.error_bound)),
        ]);
        table.notes.extend(outcome.quantile_warning().map(Into::into));
        table.notes.extend(outcome.mode_is_tied.then(|| TIED_MODE.into()));
        self.tokens.about(table.bounded(outcome.error_bound))
    }
}
