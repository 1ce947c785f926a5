//! Jumps given by how far they go: `17 back 10`, `4 +10`, or a column of lengths.

use super::draft::Draft;
use super::link::{Link, Measure, Sense};
use super::vocabulary::Kind;
use crate::error::{Error, Result};

/// Gives their ends to the links that a header or a word calls distances.
pub(super) fn settle_stated(links: &mut [Link], draft: &mut Draft) -> Result<()> {
    let is_stated = |link: &Link| matches!(link.measure, Measure::Offset | Measure::Length);
    let shows_signs = links.iter().any(|link| is_stated(link) && is_negative(link));
    let mut example = None;
    for link in links.iter_mut().filter(|link| is_stated(link)) {
        let (Some(by), is_length) = (link.second, link.measure == Measure::Length) else {
            continue;
        };
        let kind = draft.kind_of(link);
        if is_length && by != 0 && kind.is_none() && !shows_signs {
            let message = format!("the distance {by} from square {} may be up or down", link.first);
            return Err(Error::input(message).at(&draft.at(link.line as usize)).fix(
                "say ladder or chute in a `kind` column or a heading, or give it a sign, + or -",
            ));
        }
        travel(link, if kind == Some(Kind::Chute) { -by.abs() } else { by }, draft)?;
        example = example.or(Some(*link).filter(|_| is_length && by != 0));
    }
    note(example, draft);
    Ok(())
}

/// Numbers with signs are distances, unless the file also has some without, which may be either.
pub(super) fn settle_signed(links: &mut [Link], draft: &mut Draft) -> Result<()> {
    let mut example = None;
    for link in links {
        let (Some(by), Measure::Square | Measure::Signed) = (link.second, link.measure) else {
            continue;
        };
        let has_start = matches!(link.sense, Sense::FromTo | Sense::SquareEnd);
        let is_signed = has_start && (link.measure == Measure::Signed || by < 0);
        draft.first_by_sign[usize::from(is_signed)].get_or_insert((by, link.line));
        if let [Some((bare, bare_line)), Some((signed, line))] = draft.first_by_sign {
            return Err(Error::input(format!(
                "`{signed:+}` is a distance, but `{bare}` (line {bare_line}) has no sign and may be a square"
            ))
            .at(&draft.at(line as usize))
            .fix("give the square on which each jump ends, or list distances under a header square,offset"));
        }
        if is_signed {
            travel(link, by, draft)?;
            example = example.or(Some(*link));
        }
    }
    note(example, draft);
    Ok(())
}

fn is_negative(link: &Link) -> bool {
    link.second.is_some_and(|by| by < 0)
}

fn travel(link: &mut Link, by: i32, draft: &Draft) -> Result<()> {
    let (from, to) = (link.first, link.first + by);
    let is_contrary =
        by != 0 && draft.kind_of(link).is_some_and(|kind| kind != Kind::of_jump(from, to));
    if to < 0 || is_contrary {
        let why = if to < 0 { "leaves the board" } else { "goes the other way than its kind" };
        return Err(Error::input(format!("the distance `{by:+}` from square {from} {why}"))
            .at(&draft.at(link.line as usize))
            .fix("correct it, or give the square on which the jump ends, as in 17 to 7"));
    }
    (link.second, link.measure) = (Some(to), Measure::Settled);
    Ok(())
}

fn note(example: Option<Link>, draft: &mut Draft) {
    if let Some(Link { first, second: Some(to), line, .. }) = example {
        draft.note(&format!(
            "numbers were taken as distances, so that line {line} goes from {first} to {to}"
        ));
    }
}
