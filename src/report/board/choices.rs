//! The report on a game with choices: what they are worth, and which a lone player should make.

use std::collections::BTreeMap;

use super::heat_map::HeatMap;
use super::words::left_out;
use crate::analysis::choice::lone::{LoneChoices, Occasion};
use crate::board::Board;
use crate::board::position::Choice;
use crate::design::overview::Overview;
use crate::formats::number::percent;
use crate::formats::table::{Cell, Table};
use crate::prose::{Prose, strong};
use crate::report::chart::Chart;
use crate::report::page::contents::Section;

/// The letters that fit under a square's number.
const MAX_LABEL: usize = 8;

/// The game's share of skill.
pub(super) fn skill(overview: &Overview) -> Option<Prose> {
    let share = percent(*overview.choices.as_ref()?.skill.as_ref().ok()?, 1);
    let rest = " against one who chooses at random, in a game of two with the seats averaged.";
    Some(strong(format!("A player who chooses best wins {share} of games")) + rest)
}

pub(super) fn section(overview: &Overview) -> Option<Section> {
    let (board, choices) = (overview.board, overview.choices.as_ref()?);
    let mut section = Section::new("Choices");
    if let Err(why) = &choices.skill {
        section = section.text(left_out("The share of skill is", why.message()));
    }
    let lone = match &choices.lone {
        Ok(lone) => lone,
        Err(why) => return Some(section.text(left_out("The best choices are", why.message()))),
    };
    if board.tokens > 1 {
        let map = HeatMap::new(
            board,
            &lone.values,
            "Which token to move",
            "Percentage of choices in which it moves",
        );
        let how_to_read = "For a player alone. Of the positions and rolls that offer both the token on a square and \
            another, the percentage in which moving this one is fastest.";
        return Some(section.chart(
            "choices",
            Chart::new(&map.with_blank("never the one to move")),
            how_to_read,
        ));
    }
    let map =
        HeatMap::new(board, &lone.values, "The fastest choices", "Mean turns left, playing alone");
    let chart = Chart::new(&map.with_labels(labels(board, lone)).with_blank("no token rests here"));
    let how_to_read = "For a player alone. Each square has the dice to throw there, or else the squares to go to \
        where a fork gives a choice. The table has every choice.";
    Some(section.chart("choices", chart, how_to_read).table(
        "choices",
        "The fastest choices",
        table(board, lone),
    ))
}

fn in_words(board: &Board, choice: Choice) -> String {
    match choice {
        Choice::Dice(dice) => board.dice[dice].to_string(),
        Choice::Move { to, .. } => to.to_string(),
    }
}

fn labels(board: &Board, lone: &LoneChoices) -> BTreeMap<u32, String> {
    let mut labels: BTreeMap<u32, String> = BTreeMap::new();
    for (&(square, occasion), &choice) in &lone.choices {
        let words = in_words(board, choice);
        if occasion == Occasion::BeforeRoll {
            labels.insert(square, words);
        } else if !board.chooses_dice {
            let label = labels.entry(square).or_default();
            label.extend([if label.is_empty() { "→" } else { "," }, &words]);
        }
    }
    for label in labels.values_mut().filter(|label| label.chars().count() > MAX_LABEL) {
        let kept: String = label.chars().take(MAX_LABEL).collect();
        *label = format!("{}…", kept.rsplit_once(',').map_or(&kept[..], |(whole, _)| whole));
    }
    labels
}

fn table<'a>(board: &'a Board, lone: &LoneChoices) -> Table<'a> {
    let rows: Vec<_> = lone.choices.iter().map(|(&key, &choice)| (key, choice)).collect();
    Table::on_demand(["square", "when", "choice"], rows.len(), move |index| -> Vec<Cell> {
        let ((square, occasion), choice) = rows[index];
        let (when, verb) = match occasion {
            Occasion::BeforeRoll => ("before the roll".into(), "throw"),
            Occasion::Total(total) => (format!("on a total of {total}"), "go to"),
            Occasion::Action => ("on a card or an event".into(), "go to"),
        };
        vec![
            square.into(),
            Cell::from(when as String),
            format!("{verb} {}", in_words(board, choice)).into(),
        ]
    })
}
