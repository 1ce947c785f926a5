//! Recognisers for names in a list: those of players, and those of jumps.

use super::line::Line;
use super::outline::{MarkedLine, Outline};
use crate::error::Result;
use crate::formats::board::draft::{BoardDraft, text_node};
use crate::formats::board::players;
use crate::formats::board::settings::Setting;
use crate::formats::words::{any_among, has_digit, is_among, words};
use crate::text::quoted;

/// Lines such as `Ada 21` below a heading such as `Players:` or `player,square`.
pub(super) fn squares_by_name(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    let is_heading = |mark: &MarkedLine| {
        let words = words(&mark.text);
        let known =
            "player players name names position positions square squares at start starting current";
        let is_bare = words.iter().all(|word| is_among(word, known));
        let lists_names = words.first().is_some_and(|first| first == "players")
            && matches!(mark.line, Line::Setting(..));
        (lists_names || is_bare && any_among(&words, "player players position positions"))
            && !has_digit(&mark.text)
    };
    let Some(index) = outline.marks.iter().position(is_heading) else { return Ok(()) };
    // After `Players: Ada, Ben`, only those names can follow.
    let names = match &outline.marks[index].line {
        Line::Setting(_, value) if !is_among(&value.to_lowercase(), "square position at start") => {
            value.as_str()
        }
        _ => "",
    };
    let at = outline.marks[index].at;
    let below = outline.marks[index + 1..]
        .iter()
        .take_while(|mark| mark.at == at && matches!(mark.line, Line::Words { .. }));
    let squares = below.map_while(|mark| players::name_and_square(&mark.text, mark.number));
    let squares: Vec<_> =
        squares.take_while(|(name, _)| names.is_empty() || names.contains(name)).collect();
    if !squares.is_empty() {
        let keeps_heading = !names.is_empty();
        outline.marks.drain(index + usize::from(keeps_heading)..=index + squares.len());
        draft.squares_by_name.extend(squares);
    }
    Ok(())
}

/// The names that follow their count, or a line `Players:`.
pub(super) fn players(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    let names_after = |(index, mark): (usize, &MarkedLine)| {
        let stated = match &mark.line {
            Line::Setting(key, value)
                if matches!(
                    Setting::named(key),
                    Some(Setting::Own("players") | Setting::Alias("players"))
                ) =>
            {
                if value.is_empty() {
                    None
                } else {
                    Some(value.parse().ok()?)
                }
            }
            Line::Words { .. } if mark.text.eq_ignore_ascii_case("players") => None,
            _ => Some(mark.lone_number()?),
        };
        let is_name =
            |next: &&MarkedLine| next.at == mark.at && matches!(next.line, Line::Words { .. });
        let count = outline.marks[index + 1..].iter().take_while(is_name).count();
        (count > 0 && stated.is_none_or(|stated| stated == count)).then_some((index, count))
    };
    let Some((index, count)) = outline.marks.iter().enumerate().rev().find_map(names_after) else {
        return Ok(());
    };
    let lines: Vec<MarkedLine> = outline.marks.drain(index..=index + count).collect();
    let name = |mark: &MarkedLine| mark.text.trim_matches([',', ';', '-', ' ', '"']).to_owned();
    let seats = lines[1..].iter().map(|mark| text_node(&name(mark), mark.number));
    players::set_seats(seats.collect(), lines[0].number, draft)
}

/// An unknown word before two numbers is a name, unless it stands where others have a kind.
pub(super) fn named_jumps(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    let is_named = |mark: &MarkedLine| matches!(mark.line, Line::Named(_));
    let named: Vec<&MarkedLine> = outline.marks.iter().filter(|mark| is_named(mark)).collect();
    let Some(first) = named.first() else { return Ok(()) };
    let is_mixed = named.len() < outline.links.len();
    for mark in named.iter().filter(|mark| is_mixed && outline.links[mark.at].kind.is_none()) {
        let fix = "begin it with ladder or chute if it is a jump, or with # if it is not";
        mark.not_understood("has two numbers after a word that is not known", fix, draft)?;
        outline.dropped.push(mark.at..mark.at + 1);
    }
    draft.pass_over(format!("the names before the jumps, as in {}", quoted(&first.text)))?;
    outline.marks.retain(|mark| !is_named(mark));
    Ok(())
}
