//! The report on a loop, which has no winner: where a token is in the long run.

use super::event_sections::{FULL_DECK, rule_tables};
use super::heat_map::shares_chart;
use super::live::live_loop;
use super::terms::terms;
use super::words::{left_out, lone_token};
use crate::analysis::{SquareShares, shares};
use crate::board::Board;
use crate::design::overview::{LoneMatrices, ShareRanking};
use crate::error::Result;
use crate::formats::number::{bound, percent};
use crate::prose::{Prose, sentence, strong};
use crate::report::page::contents::{Report, Section};
use crate::text::{listed, squares_listed};

/// Adds the findings and sections to a report that has its title.
pub(super) fn complete(mut report: Report, board: &Board) -> Result<Report> {
    let shares = shares::<f64>(board, 0)?;
    let ranking = ShareRanking::new(board, &shares.of_rolls);
    let ending = strong("Nobody wins: the board is a loop.")
        + format!(
            " The figures are where the {}s of {} end in the long run.",
            step(board),
            lone_token(board)
        );
    report.add_finding("ending", ending);
    report.add_finding("squares", busiest(board, &ranking));
    if !ranking.unused.is_empty() {
        let point = format!(
            "In the long run no {} ends on {}.",
            step(board),
            squares_listed(&ranking.unused)
        );
        report.add_finding("extremes", strong(point));
    }
    if board.draws_cards() {
        report.add_finding("cards", strong("Cards are not used up.") + " " + FULL_DECK);
    }
    for &(square, share) in ranking.busiest_first.iter().take(if ranking.is_even { 0 } else { 3 }) {
        report = report.headline(percent(share, 2), format!("of {}s end on {square}", step(board)));
    }
    report = report.headline(percent(ranking.even_share, 2), "would be an even share");
    report.add_section(the_board(board, &shares));
    if let Some(section) = rule_tables(board) {
        report.add_section(section);
    }
    report.add_section(method(board, &shares)?);
    report.add_section(Section::new("Terms").terms(terms(board)));
    Ok(report)
}

fn step(board: &Board) -> &'static str {
    if board.actions.draw.is_some() { "move" } else { "roll" }
}

fn busiest(board: &Board, ranking: &ShareRanking) -> Prose {
    let named = |square: u32| match board.text.get(&square) {
        Some(text) => format!("{square} ({text})"),
        None => square.to_string(),
    };
    let with_share =
        |&(square, share): &(u32, f64)| format!("{} with {}", named(square), percent(share, 2));
    let (false, [first, next @ .., last]) = (ranking.is_even, &ranking.busiest_first[..]) else {
        let share = percent(ranking.busiest_first.first().map_or(0.0, |only| only.1), 2);
        return strong("No square in use is busier than another.") + format!(" Each has {share}.");
    };
    let article =
        if ranking.has_one_leader { "The busiest square" } else { "One of the busiest squares" };
    let mut text = strong(format!("{article} is {}", named(first.0)))
        + format!(
            ", with {} against an even share of {}.",
            percent(first.1, 2),
            percent(ranking.even_share, 2)
        );
    if !next.is_empty() {
        text += format!(" Next: {}.", listed(next.iter().take(3).map(with_share)));
    }
    text + format!(" No square in use is quieter than {}.", with_share(last))
}

fn the_board(board: &Board, shares: &SquareShares) -> Section {
    let section = Section::new("The board");
    let section = match live_loop(board, shares) {
        Ok(html) => section.markup(html),
        Err(why) => section.text(left_out("The live board is", why.message())),
    };
    let how_to_read = format!(
        "The heat map shows the percentage of all {}s that end on each square, for {}. Darker is \
         more, and none ends on a grey square.",
        step(board),
        lone_token(board)
    );
    let section = section.chart("heatmap", shares_chart(board, &shares.of_rolls), how_to_read);
    let section = section.table("squares", "Square by square", shares.table(board));
    let unsaid = shares.notes.iter().filter(|note| !board.notes.contains(note));
    unsaid.fold(section, |section, note| section.text(sentence(note.text())))
}

fn method(board: &Board, shares: &SquareShares) -> Result<Section> {
    let section = Section::new("How this was worked out").text(format!(
        "Nothing here is simulated: the shares are the stationary distribution of a Markov chain. \
         Each has a relative error of at most {}.",
        bound(shares.error_bound)
    ));
    Ok(match LoneMatrices::chain(board) {
        Ok(chain) => section.table("transition", "The transition matrix", chain.table()?),
        Err(why) => section.text(left_out("The matrices are", why.message())),
    })
}
