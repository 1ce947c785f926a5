//! The game as one setting varies.

use crate::design::{Sweep, Swept};
use crate::formats::number::{percent, rounded};
use crate::formats::table::{Cell, Table};
use crate::tables::rules;
use crate::text::{counted, listed};

impl Sweep {
    /// `value,mean_rounds,sd_rounds,first_player_wins`, and `mean_minutes` if the board has a pace.
    pub fn table(&self) -> Table<'_> {
        let row = |index: usize| {
            let (value, point) = &self.points[index];
            let figures = point.iter().flat_map(|point| {
                [
                    point.mean_rounds.into(),
                    point.sd_rounds.into(),
                    Cell::Probability(point.first_player_wins),
                    point.mean_minutes.map(Cell::Minutes).into(),
                ]
            });
            [Cell::from(*value)].into_iter().chain(figures).collect()
        };
        let error_bound = self.solved().map(|(_, point)| point.error_bound).fold(0.0, f64::max);
        let columns = ["value", "mean_rounds", "sd_rounds", "first_player_wins"].into_iter();
        let columns = columns.chain(self.board.seconds_per_turn.map(|_| "mean_minutes"));
        let mut table = Table::on_demand(columns, self.points.len(), row)
            .qualified(error_bound, &self.notes)
            .about(&self.board);
        if self.swept == Swept::Spinner {
            table.subject.settings.insert("dice".into(), serde_json::Value::Null);
        }
        table.subject.phrases = self.phrases();
        table.remarks.push(self.findings().join("\n"));
        table.detail("best", self.fewest_rounds.first().copied());
        table
    }

    /// The rules that hold for every value, and what varies.
    fn phrases(&self) -> Vec<String> {
        let varied = match self.swept {
            Swept::Spinner => Some("dice"),
            Swept::Players => Some("players"),
            Swept::JumpEnd(_) => None,
        };
        let fixed = rules::phrases(&self.board).into_iter().filter(|rule| Some(rule.0) != varied);
        fixed.map(|rule| rule.1).chain([format!("varying the {}", self.swept.noun())]).collect()
    }

    fn findings(&self) -> Vec<String> {
        let first = |values: &[u32]| self.at(*values.first()?);
        let (Some(fewest), Some(quickest)) =
            (first(&self.fewest_rounds), first(&self.fewest_turns))
        else {
            return vec!["No value is best: with each, the game may never end.".into()];
        };
        let (at, rounds) = (self.setting(&self.fewest_rounds), rounded(fewest.mean_rounds, 2));
        if self.swept != Swept::Players {
            let fairest = first(&self.fairest).map(|point| {
                let (at, wins) = (self.setting(&self.fairest), percent(point.first_player_wins, 2));
                format!("Player 1 is nearest to an equal share with {at}, and wins {wins}.")
            });
            let shortest = format!("The game is shortest with {at}: {rounds} rounds on average.");
            return [shortest].into_iter().chain(fairest).collect();
        }
        // A round grows with the players, so only turns measure time. Every share shrinks too, so
        // no number of players is called the fairest.
        let time = match quickest.mean_minutes {
            Some(minutes) => format!("{} minutes", rounded(minutes, 1)),
            None => format!("{} turns", rounded(quickest.mean_turns, 2)),
        };
        vec![
            format!(
                "The game is shortest with {}: {time} on average.",
                self.setting(&self.fewest_turns)
            ),
            format!("It has the fewest rounds with {at}: {rounds} on average."),
        ]
    }

    /// `a spinner of 15`, `2 players` and the like.
    fn setting(&self, values: &[u32]) -> String {
        match (self.swept, values) {
            (Swept::Spinner, _) => format!("a spinner of {}", listed(values)),
            (Swept::Players, &[count]) => counted(count as usize, "player"),
            (Swept::Players, _) => format!("{} players", listed(values)),
            (Swept::JumpEnd(from), &[to]) if to == from => format!("no jump from {from}"),
            (Swept::JumpEnd(from), _) => format!("the jump from {from} to {}", listed(values)),
        }
    }
}

impl Swept {
    /// What varies, without an article.
    pub(crate) fn noun(self) -> String {
        match self {
            Self::Spinner => "size of the spinner".into(),
            Self::Players => "number of players".into(),
            Self::JumpEnd(from) => format!("end of the jump from {from}"),
        }
    }
}
