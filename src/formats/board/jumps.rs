//! From the links of one list to jumps: plain squares are dropped, distances become squares, and
//! each jump is turned the way that its kind says.

use super::draft::BoardDraft;
use super::link::{Measure, NumberPair, Sense, half_a_jump};
use super::vocabulary::Kind;
use crate::board::Given;
use crate::board::settings::square;
use crate::error::{Cause, Error, Result};
use crate::text::listed;

/// A shorter list is more likely a few jumps that happen to begin on neighbouring squares.
pub(super) const FEWEST_SQUARES: usize = 6;

/// Adds the links of one list to the board.
pub(super) fn add(mut links: Vec<NumberPair>, draft: &mut BoardDraft) -> Result<()> {
    draft.understood |= !links.is_empty();
    let bound = draft.named_kind.filter(|_| draft.name_binds);
    links.iter_mut().for_each(|link| link.kind = link.kind.or(bound));
    let stated = settle_stated_distances(&mut links, draft)?;
    if lists_every_square(&links) {
        drop_plain_squares(&mut links, draft);
    }
    if let Some(NumberPair { first, second: Some(to), line, .. }) =
        stated.or(settle_signed_numbers(&mut links, draft)?)
    {
        draft.assume(&format!(
            "numbers were taken as distances, so that line {line} goes from {first} to {to}"
        ));
    }
    doubt_the_name(&links, draft);
    draft.board.jumps.reserve(links.len());
    let (mut turned, mut kept) = (Vec::new(), Vec::new());
    for link in &links {
        let origin = draft.at(link.line as usize);
        let ends = ends(link, draft.named_kind).map_err(|error| error.at(&origin))?;
        let Some((mut from, mut to)) = ends else { continue };
        if from != to && link.kind.is_some_and(|kind| kind != Kind::of_jump(from as i32, to as i32))
        {
            if !link.is_squares_own {
                (from, to) = (to, from);
            }
            if link.sense != Sense::HeadTail {
                if link.is_squares_own { &mut kept } else { &mut turned }
                    .push(format!("{from} to {to} (line {})", link.line));
            }
        }
        draft.board.jumps.push(Given { value: (from, to), origin });
    }
    for (jumps, what) in [
        (turned, "turned round, since a ladder goes up and a chute goes down"),
        (
            kept,
            "taken as written against their kind, since a square's own entry says where it leads",
        ),
    ] {
        if !jumps.is_empty() {
            draft.assume(&format!("{what}: {}", listed(jumps)));
        }
    }
    Ok(())
}

/// `(from, to)` as written. A plain square has none.
fn ends(link: &NumberPair, named_kind: Option<Kind>) -> Result<Option<(u32, u32)>> {
    let on_board = |number: i32| u32::try_from(number).or_else(|_| square(&number.to_string()));
    let second = match (link.second, link.sense) {
        (None, Sense::SquareEnd) => return Ok(None),
        (Some(to), Sense::SquareEnd) if to == link.first => return Ok(None),
        (None, _) => return Err(half_a_jump(link.first)),
        (Some(second), _) => on_board(second)?,
    };
    let first = on_board(link.first)?;
    match (link.sense, link.kind.or(named_kind)) {
        (Sense::TopBottom, Some(Kind::Ladder)) => Ok(Some((second, first))),
        (Sense::TopBottom, None) => {
            let message =
                format!("the top {first} and the bottom {second} may be a ladder or a chute");
            Err(Error::new(Cause::Ambiguous, message)
                .fix("say which in a `kind` column, or say in which column jumps begin")
                .suggest("jump-columns", "FROM,TO"))
        }
        _ => Ok(Some((first, second))),
    }
}

/// A lone `chutes.csv` may well hold ladders, so its name turns nothing round.
fn doubt_the_name(links: &[NumberPair], draft: &mut BoardDraft) {
    let Some(named) = draft.named_kind else { return };
    let contrary = |link: &NumberPair| {
        link.kind.is_none() && link.direction().is_some_and(|kind| kind != named)
    };
    if !links.is_empty() && links.iter().all(contrary) {
        draft.assume("every jump goes the other way than this name suggests, and was taken as written; a first line `Ladders:` or `Chutes:` would turn them round");
    }
}

/// Whether the links name every square in turn, and a third of them or more are plain.
fn lists_every_square(links: &[NumberPair]) -> bool {
    let [first, .., last] = links else { return false };
    matches!(first.first, 0 | 1)
        && last.first >= FEWEST_SQUARES as i32
        && links.windows(2).all(|pair| matches!(pair[1].first - pair[0].first, 0 | 1))
        && {
            let zero = Zero::among(links);
            links.iter().filter(|link| zero.is_plain(link)).count() * 3 >= links.len()
        }
}

/// What 0 means in a list with an entry for each square.
#[derive(Clone, Copy, PartialEq)]
enum Zero {
    Square,
    NoJump,
    NoDistance,
}

impl Zero {
    fn among(links: &[NumberPair]) -> Self {
        let zeros = links.iter().filter(|link| link.second == Some(0)).count();
        match links.iter().any(|link| link.second.is_some_and(|n| n < 0)) {
            _ if zeros * 2 <= links.len() || zeros == links.len() => Self::Square,
            true => Self::NoDistance,
            false => Self::NoJump,
        }
    }

    fn is_plain(self, link: &NumberPair) -> bool {
        match link.second {
            None => link.kind.is_none() || link.sense == Sense::SquareEnd,
            Some(number) if self == Self::NoDistance => number == 0,
            Some(to) => to == link.first || to == -1 || (to == 0 && self == Self::NoJump),
        }
    }
}

/// Keeps the jumps of a list with a link for each square, and remembers its last square.
pub(super) fn drop_plain_squares(links: &mut Vec<NumberPair>, draft: &mut BoardDraft) {
    draft.understood = true;
    draft.size.last_listed = links.last().map(|last| Given::new(last.first as u32, &draft.origin));
    let zero = Zero::among(links);
    links.retain(|link| !zero.is_plain(link));
    if zero == Zero::NoDistance {
        for link in links {
            (link.second, link.measure) = (link.second.map(|by| link.first + by), Measure::Settled);
        }
        draft
            .assume("each square's number was taken as the distance of its jump, and 0 as no jump");
    } else if zero == Zero::NoJump {
        draft.assume("each square's number was taken as the end of its jump, and 0 as no jump");
    }
}

/// Gives their ends to the links that a header or a word calls distances, and returns an example.
fn settle_stated_distances(
    links: &mut [NumberPair],
    draft: &BoardDraft,
) -> Result<Option<NumberPair>> {
    let is_stated = |link: &NumberPair| matches!(link.measure, Measure::Offset | Measure::Length);
    let shows_signs =
        links.iter().any(|link| is_stated(link) && link.second.is_some_and(|by| by < 0));
    let mut example = None;
    for link in links.iter_mut().filter(|link| is_stated(link)) {
        let Some(by) = link.second else { continue };
        let needs_a_way = link.measure == Measure::Length && by != 0;
        if needs_a_way && link.kind.is_none() && !shows_signs {
            let message = format!("the distance {by} from square {} may be up or down", link.first);
            return Err(Error::new(Cause::Ambiguous, message)
                .at(&draft.at(link.line as usize))
                .fix("say ladder or chute in a `kind` column or a heading, or give it a sign, + or -"));
        }
        travel(link, if link.kind == Some(Kind::Chute) { -by.abs() } else { by }, draft)?;
        example = example.or(needs_a_way.then_some(*link));
    }
    Ok(example)
}

/// Numbers with signs are distances, unless the file also has some without, which may be either.
fn settle_signed_numbers(
    links: &mut [NumberPair],
    draft: &mut BoardDraft,
) -> Result<Option<NumberPair>> {
    let mut example = None;
    for link in links {
        let (Some(by), Measure::Square | Measure::Signed) = (link.second, link.measure) else {
            continue;
        };
        let has_start = matches!(link.sense, Sense::FromTo | Sense::SquareEnd);
        let is_signed = has_start && (link.measure == Measure::Signed || by < 0);
        draft.first_by_sign[usize::from(is_signed)].get_or_insert((by, link.line));
        if let [Some((bare, bare_line)), Some((signed, line))] = draft.first_by_sign {
            let message = format!(
                "`{signed:+}` is a distance, but `{bare}` (line {bare_line}) has no sign and may be a square"
            );
            return Err(Error::new(Cause::Ambiguous, message)
                .at(&draft.at(line as usize))
                .fix("give the square on which each jump ends, or list distances under a header square,offset"));
        }
        if is_signed {
            travel(link, by, draft)?;
            example = example.or(Some(*link));
        }
    }
    Ok(example)
}

fn travel(link: &mut NumberPair, by: i32, draft: &BoardDraft) -> Result<()> {
    let (from, to) = (link.first, link.first + by);
    let (cause, why) = if to < 0 {
        (Cause::OffBoard, "leaves the board")
    } else if by != 0 && link.kind.is_some_and(|kind| kind != Kind::of_jump(from, to)) {
        (Cause::Conflict, "goes the other way than its kind")
    } else {
        (link.second, link.measure) = (Some(to), Measure::Settled);
        return Ok(());
    };
    Err(Error::new(cause, format!("the distance `{by:+}` from square {from} {why}"))
        .at(&draft.at(link.line as usize))
        .fix("correct it, or give the square on which the jump ends, as in 17 to 7"))
}

/// A flat list of one kind of jump. That they all go one way shows that they are pairs.
pub(super) fn in_pairs(
    numbers: &[i32],
    kind: Option<Kind>,
    line: usize,
    draft: &mut BoardDraft,
) -> Option<Vec<NumberPair>> {
    let links: Vec<NumberPair> =
        numbers.chunks_exact(2).map(|pair| NumberPair::new(pair[0], pair[1], kind, line)).collect();
    let go_one_way = !Kind::both_in(links.iter().filter_map(NumberPair::direction));
    // Squares in order, whose ends are elsewhere, would go one way too.
    let is_sorted = numbers.len() > 4 && (numbers.is_sorted() || numbers.iter().rev().is_sorted());
    let are_pairs = kind.is_some() && numbers.len().is_multiple_of(2) && go_one_way && !is_sorted;
    let [a, b, ..] = numbers else { return None };
    are_pairs.then(|| {
        draft.assume(&format!("the numbers on line {line} were taken two at a time, so that {a} and {b} are the ends of one jump"));
        links
    })
}
