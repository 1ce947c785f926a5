//! Several games side by side.

use super::work::solve_each;
use crate::analysis;
use crate::analysis::{Length, Request};
use crate::board::{Board, BoardBuilder};
use crate::error::{Error, Result};
use crate::origin::Origin;
use crate::text::quoted;

/// One of the games that are compared.
#[derive(Clone, Debug)]
pub(crate) struct Compared {
    /// Its name tells it from the others.
    pub board: Board,
    pub length: Length,
    pub first_player_wins: f64,
}

/// Settings to lay over a board.
#[derive(Clone, Debug)]
pub(crate) struct RuleSet {
    label: String,
    settings: BoardBuilder,
}

impl RuleSet {
    /// Reads `finish=pass roll-again=6`, or the same as options: `--finish pass --roll-again 6`.
    pub fn parse(text: &str) -> Result<Self> {
        let origin = Origin::setting("rules");
        let refuse = |why: String| {
            Error::input(why).at(&origin).fix("write it as in --rules 'finish=pass roll-again=6'")
        };
        let mut words = text.split([' ', ';']).filter(|word| !word.is_empty());
        let (mut settings, mut labels) = (Board::builder(), Vec::new());
        while let Some(word) = words.next() {
            let (key, value) = (word.split_once('=').or_else(|| Some((word, words.next()?))))
                .ok_or_else(|| refuse(format!("{} has no value", quoted(word))))?;
            let key = key.trim_start_matches('-');
            settings.0.set(key, value, &origin)?;
            labels.push(format!("{key}={value}"));
        }
        if labels.is_empty() {
            return Err(refuse("this names no rule".into()));
        }
        Ok(Self { label: labels.join(" "), settings })
    }

    fn on(&self, board: &Board) -> Result<Board> {
        let named = board.edit().name(&format!("{}, {}", board.name, self.label));
        named.overridden_by(self.settings.clone()).build()
    }
}

/// Solves each board as it is, and then under each set of rules.
pub(crate) fn compare(boards: &[Board], rule_sets: &[RuleSet]) -> Result<Vec<Compared>> {
    let mut games = Vec::new();
    for board in boards {
        games.push(board.clone());
        games.extend(rule_sets.iter().map(|rules| rules.on(board)).collect::<Result<Vec<_>>>()?);
    }
    if games.len() < 2 {
        return Err(Error::input("there is only one game to compare")
            .fix("name two boards, or add a set of rules, as in --rules finish=pass"));
    }
    number_namesakes(&mut games);
    let work = games.iter().map(Board::solve_work).fold(0.0, f64::max);
    solve_each("comparing", &games, work, |board| {
        solved(board).map_err(|error| error.at(&Origin::file(&board.name)))
    })
}

fn solved(board: &Board) -> Result<Compared> {
    let played =
        analysis::solve(board, Request { landmarks: Some(&Length::SHARES), ..Request::default() })?;
    let length = analysis::length_of(board, &played)?;
    Ok(Compared { board: board.clone(), length, first_player_wins: played.outcome.wins[0] })
}

/// Adds its row's number to each name that several games share.
fn number_namesakes(games: &mut [Board]) {
    let names: Vec<String> = games.iter().map(|game| game.name.clone()).collect();
    for (row, game) in (1..).zip(games) {
        if names.iter().filter(|name| **name == game.name).count() > 1 {
            game.name += &format!(" ({row})");
        }
    }
}
