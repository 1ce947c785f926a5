//! The odds and the length of a race, on a board or on a chain.

use super::contest::{Clock, Contest};
use crate::analysis::{
    Distribution, ExactDistribution, ExactMoments, Length, Moments, Odds, PlayerDistributions,
};
use crate::formats::number;
use crate::formats::table::{Cell, Table};
use crate::fraction::Fraction;
use crate::note::{Note, NoteKind};
use crate::race::{LEFT_AFTER_ROUNDS, Rounds};
use crate::text::counted;

const MEANS: [&str; 6] = [
    "finish_probability",
    "mean_rounds",
    "sd_rounds",
    "mean_rounds_if_finished",
    "mean_turns",
    "mean_rolls",
];

impl Odds {
    /// The columns `player,name,position,win_probability`.
    pub fn table(&self, contest: &impl Contest) -> Table<'static> {
        let row = |(seat, (&win, [name, position])): (usize, (&f64, [Cell; 2]))| {
            vec![(seat + 1).into(), name, position, Cell::Probability(win)]
        };
        let nobody =
            vec!["none".into(), Cell::Missing, Cell::Missing, Cell::Probability(self.nobody)];
        let players = self.win.iter().zip(contest.seats()).enumerate().map(row);
        let rows = players.chain(self.may_never_end.then_some(nobody)).collect();
        Table::new(["player", "name", "position", "win_probability"], rows)
            .qualified(self.error_bound, &self.notes)
            .about(contest)
    }
}

impl Moments {
    /// The columns `statistic,value`.
    pub fn table(&self, contest: &impl Contest) -> Table<'static> {
        self.table_with(contest, Vec::new())
    }

    fn table_with(&self, contest: &impl Contest, more: Vec<(String, Cell)>) -> Table<'static> {
        let means = [
            Cell::Probability(self.finish_probability),
            self.mean_rounds.into(),
            self.sd_rounds.into(),
            self.mean_rounds_if_finished.into(),
            self.mean_turns.into(),
            self.mean_rolls.into(),
        ];
        let names: &[&str] = match contest.clock() {
            Clock::Rounds(_) => &MEANS,
            Clock::Steps => &["probability", "mean_steps", "sd_steps", "mean_steps_if_reached"],
        };
        let mut rows: Vec<(&str, Cell)> = names.iter().copied().zip(means).collect();
        if let Clock::Rounds(Some([per_turn, _])) = contest.clock() {
            rows.push(("mean_minutes", Cell::Minutes(self.mean_turns * per_turn)));
        }
        rows.extend(more.iter().map(|(name, value)| (name.as_str(), value.clone())));
        rows.push(("error_bound", Cell::Bound(self.error_bound)));
        let surely_ends = self.mean_rounds.is_finite();
        let idle = idle_rows(
            surely_ends,
            self.mean_turns == self.mean_rounds,
            self.mean_rolls == self.mean_turns,
        );
        Table::statistics(rows)
            .with_idle(&idle)
            .qualified(self.error_bound, &self.notes)
            .about(contest)
    }
}

/// The statistics that only repeat another, or say that a game which always ends does so.
fn idle_rows(
    surely_ends: bool,
    turns_are_rounds: bool,
    rolls_are_turns: bool,
) -> Vec<&'static str> {
    let certain =
        ["finish_probability", "probability", "mean_rounds_if_finished", "mean_steps_if_reached"];
    let certain = certain.into_iter().filter(|_| surely_ends);
    let repeats =
        [turns_are_rounds.then_some("mean_turns"), rolls_are_turns.then_some("mean_rolls")];
    certain.chain(repeats.into_iter().flatten()).collect()
}

impl Length {
    /// The columns `statistic,value`.
    pub fn table(&self, contest: &impl Contest) -> Table<'static> {
        let unit = contest.clock().unit();
        let quantiles =
            [("median", self.median_rounds), ("p90", self.p90_rounds), ("p99", self.p99_rounds)];
        let rounds = [("shortest", self.shortest_rounds), ("mode", self.mode_rounds)];
        let rounds = rounds.into_iter().chain(quantiles.map(|(name, round)| (name, Some(round))));
        let mut rows: Vec<(String, Cell)> = rounds
            .map(|(name, round)| (format!("{name}_{unit}s"), round.map(Cell::Count).into()))
            .collect();
        if let Clock::Rounds(Some([_, per_round])) = contest.clock() {
            let minutes = |(name, round): (&str, f64)| {
                (format!("{name}_minutes"), Cell::Minutes(round * per_round))
            };
            rows.extend(quantiles.map(minutes));
        }
        let table = self.moments.table_with(contest, rows);
        match self.mode_is_tied {
            true => {
                table.with_note("the mode is one of several that are equally likely to 13 digits")
            }
            false => table,
        }
    }
}

impl ExactMoments {
    /// As [`Moments::table`], in fractions. The standard deviation is seldom one, so the variance
    /// is added.
    pub fn table(&self, contest: &impl Contest) -> Table<'static> {
        let or_infinity =
            |value: &Option<Fraction>| value.as_ref().map_or(f64::INFINITY.into(), Cell::of);
        let means = [
            Cell::of(&self.finish_probability),
            or_infinity(&self.mean_rounds),
            self.sd_rounds.into(),
            self.mean_rounds_if_finished.as_ref().map(Cell::of).into(),
            or_infinity(&self.mean_rounds),
            or_infinity(&self.mean_rolls),
        ];
        let more =
            [("variance_rounds", or_infinity(&self.variance)), ("error_bound", Cell::Bound(0.0))];
        let idle = idle_rows(self.mean_rounds.is_some(), true, self.mean_rolls == self.mean_rounds);
        Table::statistics(MEANS.into_iter().zip(means).chain(more))
            .with_idle(&idle)
            .qualified(0.0, &self.notes)
            .about(contest)
    }
}

impl Distribution {
    /// The columns `round,probability,cumulative`. On a chain the first is `step`.
    pub fn table(&self, contest: &impl Contest) -> Table<'_> {
        let row = |index: usize| {
            let sample = self.0.game[index];
            vec![
                (index + 1).into(),
                Cell::Probability(sample.probability),
                Cell::Probability(sample.cumulative),
            ]
        };
        let columns = [contest.clock().unit(), "probability", "cumulative"];
        noting_the_rest(Table::on_demand(columns, self.0.game.len(), row), &self.0, contest)
    }
}

impl ExactDistribution {
    /// As [`Distribution::table`], in fractions.
    pub fn table(&self, contest: &impl Contest) -> Table<'_> {
        let row = |index: usize| {
            let [now, by_now] = self.rounds[index].each_ref().map(Cell::of);
            vec![(index + 1).into(), now, by_now]
        };
        let columns = [contest.clock().unit(), "probability", "cumulative"];
        let table = Table::on_demand(columns, self.rounds.len(), row).bounded(0.0).about(contest);
        table.noting(the_rest(self.rounds.len(), self.left, contest).as_slice())
    }
}

impl PlayerDistributions {
    /// The columns `player,round,finish_probability,cumulative,win_probability`.
    pub fn table(&self, contest: &impl Contest) -> Table<'_> {
        let rounds = &self.0.players;
        let (count, players) = (rounds.len(), rounds.first().map_or(0, Vec::len));
        let row = move |index: usize| {
            let (seat, round) = (index / count, index % count);
            let figures = rounds[round][seat];
            let (now, by_now) = figures.alone.unzip();
            let [now, by_now] = [now, by_now].map(|value| value.map(Cell::Probability).into());
            vec![(seat + 1).into(), (round + 1).into(), now, by_now, Cell::Probability(figures.win)]
        };
        let unit = contest.clock().unit();
        let columns = ["player", unit, "finish_probability", "cumulative", "win_probability"];
        noting_the_rest(Table::on_demand(columns, count * players, row), &self.0, contest)
    }
}

fn noting_the_rest<'a>(table: Table<'a>, rounds: &Rounds, contest: &impl Contest) -> Table<'a> {
    let table = table.qualified(rounds.error_bound, &rounds.notes).about(contest);
    table.noting(the_rest(rounds.game.len(), rounds.left, contest).as_slice())
}

/// For a table that stops after `rows`, with a probability of up to `left` still to come.
fn the_rest(rows: usize, left: f64, contest: &impl Contest) -> Option<Note> {
    if left < LEFT_AFTER_ROUNDS {
        return None;
    }
    let text = format!(
        "the table stops after {}, with up to {} still to come",
        counted(rows, contest.clock().unit()),
        number::percent(left.min(1.0), 2),
    );
    let setting = match contest.clock() {
        Clock::Rounds(_) => "max-rounds",
        Clock::Steps => "max-steps",
    };
    Some(Note::new(NoteKind::Incomplete, text).suggest(setting, "N"))
}
