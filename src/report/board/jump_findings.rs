//! What the ladders and chutes do to the game, in sentences.

use std::cmp::Ordering;

use super::words::{amount, lone_token, mean};
use crate::analysis::Moments;
use crate::board::Board;
use crate::design::overview::{GameOverview, JumpVariants, Overview};
use crate::error::Result;
use crate::prose::{Prose, sentence, strong};
use crate::text::listed;

/// `ladders`, `chute` and so on: what the board has.
fn kinds(board: &Board) -> (&'static str, bool) {
    let ladders = board.jumps.iter().filter(|(from, to)| to > from).count();
    match (ladders, board.jumps.len() - ladders) {
        (1, 0) => ("ladder", false),
        (_, 0) => ("ladders", true),
        (0, 1) => ("chute", false),
        (0, _) => ("chutes", true),
        _ => ("jumps", true),
    }
}

/// The game with each set of jumps, named so as to follow `with`. The last is the board itself.
pub(super) fn versions(
    board: &Board,
    game: &GameOverview,
    variants: &JumpVariants,
) -> Vec<(String, Result<Moments>)> {
    let mut versions = vec![("no jumps".to_owned(), variants.bare.clone())];
    let own = match variants.halves.clone() {
        Some([ladders, chutes]) => {
            versions.extend([("ladders alone".into(), ladders), ("chutes alone".into(), chutes)]);
            "both".into()
        }
        None => format!("the {}", kinds(board).0),
    };
    versions.push((own, Ok(game.length.moments.clone())));
    versions
}

/// Whether the ladders help more than the chutes hurt.
pub(super) fn balance(overview: &Overview) -> Option<Prose> {
    let (board, game) = (overview.board, overview.game.as_ref().ok()?);
    let variants = game.variants.as_ref().ok()?;
    let verdict = verdict(board, &game.length.moments, variants);
    let mut text = strong(sentence(&verdict)) + " " + lengths(&versions(board, game, variants));
    if let (Ok(bare), Ok(lone), Ok(bare_lone)) =
        (&variants.bare, &overview.lone, &variants.bare_lone)
    {
        let together = compare(&game.length.moments, bare).filter(|order| order.is_ne());
        if together.is_some() && compare(lone, bare_lone) == together.map(Ordering::reverse) {
            text += format!(
                " For {} it is the other way round: {} with no jumps and {} with them.",
                lone_token(board),
                amount(bare_lone.mean_rounds, "turn"),
                mean(lone.mean_rounds)
            );
        }
    }
    Some(text)
}

/// The order of two finite means, as far as their error bounds can tell.
fn compare(one: &Moments, other: &Moments) -> Option<Ordering> {
    let (a, b) = (one.mean_rounds, other.mean_rounds);
    let error_bound = a.max(b) * (one.error_bound + other.error_bound + 1e-12);
    let order = if (a - b).abs() <= error_bound { Ordering::Equal } else { a.total_cmp(&b) };
    (a.is_finite() && b.is_finite()).then_some(order)
}

fn verdict(board: &Board, own: &Moments, variants: &JumpVariants) -> String {
    let (jumps, plural) = kinds(board);
    let s = if plural { "" } else { "s" };
    let Ok(bare) = &variants.bare else {
        return format!("the game cannot be compared with one that lacks the {jumps}");
    };
    // Odd boards have ladders that hurt or chutes that help, and then the usual words mislead.
    let as_usual = matches!(&variants.halves, Some([Ok(ladders), Ok(chutes)])
        if ladders.mean_rounds < bare.mean_rounds && chutes.mean_rounds > bare.mean_rounds);
    match compare(own, bare) {
        Some(Ordering::Less) if as_usual => "the ladders help more than the chutes hurt".into(),
        Some(Ordering::Greater) if as_usual => "the chutes hurt more than the ladders help".into(),
        Some(Ordering::Less) => format!("the {jumps} shorten{s} the game"),
        Some(Ordering::Greater) => format!("the {jumps} lengthen{s} the game"),
        Some(Ordering::Equal) => format!("the {jumps} leave{s} the mean length as it is"),
        None if own.mean_rounds.is_finite() => {
            format!("the {jumps} make{s} sure that the game ends")
        }
        None if bare.mean_rounds.is_finite() => format!("without the {jumps} every game would end"),
        None => format!("the game can go on for ever with or without the {jumps}"),
    }
}

/// One sentence for the versions that always end, and one for each other fate.
fn lengths(versions: &[(String, Result<Moments>)]) -> String {
    let (mut sure, mut unsure, mut never, mut sentences) = (vec![], vec![], vec![], vec![]);
    let mean_with = |so_far: &Vec<String>, rounds: f64, name: &str| match so_far.is_empty() {
        true => format!("{} with {name}", amount(rounds, "round")),
        false => format!("{} with {name}", mean(rounds)),
    };
    let mut refusals = Vec::new();
    for (name, moments) in versions {
        match moments.as_ref().map(|moments| (moments.mean_rounds, moments.mean_rounds_if_finished))
        {
            Ok((rounds, _)) if rounds.is_finite() => sure.push(mean_with(&sure, rounds, name)),
            Ok((_, Some(rounds))) => unsure.push(mean_with(&unsure, rounds, name)),
            Ok((_, None)) => never.push(format!("with {name}")),
            Err(why) => {
                refusals.push(format!("With {name} there is no answer: {}.", why.message()))
            }
        }
    }
    let openings = [
        ("On average a game takes", sure),
        ("Counting only the games that end, the mean is", unsure),
        ("The game cannot end", never),
    ];
    for (opening, items) in openings.into_iter().filter(|(_, items)| !items.is_empty()) {
        sentences.push(format!("{opening} {}.", listed(items)));
    }
    [sentences, refusals].concat().join(" ")
}
