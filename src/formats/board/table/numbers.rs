//! Recognisers for the lines of numbers that are no plain jump: sizes, counts, indices and grids.

use super::line::Line;
use super::outline::{MarkedLine, Outline};
use crate::board::Given;
use crate::error::Result;
use crate::formats::board::draft::BoardDraft;
use crate::formats::board::link::{Measure, NumberPair, half_a_jump};
use crate::formats::board::vocabulary::Kind;
use crate::formats::board::{squares, wrong_kind};
use crate::formats::words::{is_among, is_number, words};
use crate::text::counted;

/// Rows with an entry for each square, and no jumps beside them.
pub(super) fn entry_for_each_square(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    let row = |mark: &MarkedLine| match &mark.line {
        Line::Numbers(numbers, None) => {
            Some(numbers.iter().map(|&n| (Some(n), mark.number)).collect())
        }
        _ => None,
    };
    let rows: Vec<Vec<squares::ListedNumber>> = outline.marks.iter().filter_map(row).collect();
    let triples = rows.iter().filter(|row| row.len() == 3).count();
    let is_indexed = triples > 0
        && rows.iter().any(|row| row[0].0 > Some(0))
        && !rows.iter().flatten().any(|entry| entry.0 == Some(-1));
    if triples == outline.links.len() && !is_indexed && squares::read(&rows, outline.kind, draft)? {
        outline.marks.retain(|mark| !matches!(mark.line, Line::Numbers(..)));
        outline.marks.iter_mut().for_each(|mark| mark.at = 0);
        outline.links.clear();
        outline.unknown_header = None;
    }
    Ok(())
}

/// Four numbers under a header that speaks of rows and columns.
pub(super) fn coordinates(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    let names_axes = |mark: &MarkedLine| {
        let words = words(&mark.text);
        words.iter().filter(|word| is_among(word, "row col column x y")).count() >= 4
    };
    let is_wide =
        |mark: &MarkedLine| matches!(&mark.line, Line::Numbers(numbers, _) if numbers.len() >= 4);
    match outline.marks.windows(2).find(|pair| is_wide(&pair[1]) && names_axes(&pair[0])) {
        Some([header, _]) => {
            Err(wrong_kind::coordinates(&header.text).at(&draft.at(header.number)))
        }
        _ => Ok(()),
    }
}

/// A first line with the board's sides or size, and then the counts of its jumps: `10 10 4`.
pub(super) fn line_of_sizes(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    let mut rows =
        outline.marks.iter().enumerate().filter(|(_, mark)| matches!(mark.line, Line::Numbers(..)));
    let (
        Some((index, MarkedLine { line: Line::Numbers(numbers, None), at: 0, number: line, .. })),
        None,
    ) = (rows.next(), rows.next())
    else {
        return Ok(());
    };
    let own = usize::from(numbers.len() == 3);
    let (jumps, line) = (&outline.links[own..], *line);
    let numbers: Vec<usize> = numbers.iter().map(|&number| number.max(0) as usize).collect();
    let top = highest(jumps);
    let holds = |squares: usize| (squares / 2..=squares).contains(&top);
    let is_count = |counts: &[usize]| counts.iter().sum::<usize>() == jumps.len();
    let given = |number: usize| Some(Given::new(number as u32, &draft.at(line)));
    match numbers[..] {
        [rows, width, ref rest @ ..]
            if !rest.is_empty()
                && holds(rows * width)
                && (is_count(rest) || rest == [rows * width]) =>
        {
            (draft.size.rows, draft.size.width) = (given(rows), given(width));
        }
        [size, a, b] if is_count(&[a, b]) && (holds(size) || holds(size * size)) => {
            draft.size.size = given(size)
        }
        _ => return Ok(()),
    }
    draft.assume(&format!("line {line} was taken as the board's size and the count of its jumps"));
    outline.dropped.push(0..own);
    outline.marks.remove(index);
    Ok(())
}

/// Three numbers are a jump if the first counts the rows, or the last is the jump's length.
pub(super) fn triples(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    let triple = |mark: &MarkedLine| match &mark.line {
        Line::Numbers(numbers, _) => <[i32; 3]>::try_from(&numbers[..]).ok(),
        _ => None,
    };
    let rows: Vec<(&MarkedLine, [i32; 3])> =
        outline.marks.iter().filter_map(|mark| Some((mark, triple(mark)?))).collect();
    let Some(&(first, [first_index, ..])) = rows.first() else { return Ok(()) };
    let counts_on = |pair: &[(&MarkedLine, [i32; 3])]| {
        let (last, next) = (pair[0].1[0], pair[1].1[0]);
        next == last + 1
            || matches!(next, 0 | 1)
            || (next == last && outline.links[pair[1].0.at].kind.is_some())
    };
    let rises = outline.links[first.at].kind.is_some()
        || rows.len() == 1
        || rows.iter().any(|(_, [index, ..])| *index > 1)
        || first_index == 0 && rows.len() == 2;
    if rows.iter().all(|(_, [from, to, length])| (to - from).abs() == length.abs()) {
        for (mark, [from, to, _]) in &rows {
            (outline.links[mark.at].first, outline.links[mark.at].second) = (*from, Some(*to));
        }
        draft.pass_over("the third number of each jump, which is its length".into())?;
    } else if rows.len() == outline.links.len()
        && matches!(first_index, 0 | 1)
        && rises
        && rows.windows(2).all(counts_on)
    {
        draft.pass_over("the first number of each jump, which counts them".into())?;
        if let Some((_, columns)) = outline.unknown_header.as_mut().filter(|(_, at)| at.len() > 2) {
            columns.remove(0);
        }
    } else {
        return Err(outline.too_many_numbers(first, draft));
    }
    outline.marks.retain(|mark| triple(mark).is_none());
    Ok(())
}

/// Two first numbers that are the board's sides, or the counts of its ladders and chutes.
pub(super) fn first_pair(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    if outline.dropped.is_empty() && !first_is_a_jump(outline, draft) {
        outline.dropped.push(0..1);
    }
    Ok(())
}

fn first_is_a_jump(outline: &Outline, draft: &mut BoardDraft) -> bool {
    let [first, rest @ ..] = &outline.links[..] else { return true };
    let (Ok(a), Some(Ok(b)), None) =
        (usize::try_from(first.first), first.second.map(usize::try_from), first.kind)
    else {
        return true;
    };
    if draft.has_header || rest.is_empty() || first.measure != Measure::Square {
        return true;
    }
    let goes = |links: &[NumberPair], kind| links.iter().all(|link| link.direction() == Some(kind));
    let orders = [(Kind::Ladder, Kind::Chute), (Kind::Chute, Kind::Ladder)];
    let is_alone = rest[0].line != first.line;
    let line = first.line as usize;
    if is_alone
        && a + b == rest.len()
        && orders.iter().any(|&(x, y)| goes(&rest[..a], x) && goes(&rest[a..], y))
    {
        draft.assume(&format!("line {line} was taken as the numbers of jumps, {a} of one kind and {b} of the other; a header `from,to` would make it a jump"));
        return false;
    }
    // No jump begins on the usual goal.
    if is_alone && a == 100 && b == rest.len() && (81..a).contains(&highest(rest)) {
        draft.assume(&format!("line {line} was taken as the board's size and the count of its jumps; a header `from,to` would make it a jump"));
        draft.size.size = Some(Given::new(100, &draft.at(line)));
        return false;
    }
    let is_odd_one_out = a.max(b) <= 20 && rest.iter().all(|link| link.kind.is_some());
    if is_alone
        && (a == b || is_odd_one_out)
        && a > 2
        && (a * b / 2..=a * b).contains(&highest(rest))
    {
        let side = |side: usize| Some(Given::new(side as u32, &draft.at(line)));
        (draft.size.rows, draft.size.width) = (side(a), side(b));
        return false;
    }
    true
}

/// A lone number counts the jumps below it, or at the very top is the size of the board.
pub(super) fn counts(outline: &mut Outline, draft: &mut BoardDraft) -> Result<()> {
    let lone: Vec<(&MarkedLine, usize)> =
        outline.marks.iter().filter_map(|mark| Some((mark, mark.lone_number()?))).collect();
    let top = outline.dropped.first().filter(|first| first.start == 0).map_or(0, |first| first.end);
    let (mut counted_to, mut blocks, mut previous) = (top, 0, 0);
    for (index, &(mark, number)) in lone.iter().enumerate() {
        let next = lone.get(index + 1).map_or(outline.links.len(), |(next, _)| next.at);
        let below = next.saturating_sub(mark.at.max(top));
        let is_in_step = mark.at <= counted_to;
        if is_in_step
            && (number == below || (mark.at <= top && below > 0 && previous + number == below))
        {
            counted_to = next;
            blocks += usize::from(below > 0);
        } else if mark.at <= top
            && (!outline.links.is_empty() || outline.marks.len() == 1 && draft.named_kind.is_none())
            && number >= highest(&outline.links)
            && is_number(&mark.text)
        {
            let origin = draft.at(mark.number);
            draft.assume_unless(
                &format!("the {number} on line {} was taken as the goal", mark.number),
                "goal",
                "SQUARE",
            );
            draft.understood = true;
            draft.size.size = Some(Given { value: number as u32, origin });
        } else if is_in_step && below == 0 && !outline.links.is_empty() {
            draft.pass_over(format!("line {} (`{number}`)", mark.number))?;
        } else if is_in_step {
            let why =
                format!("is not a jump, nor the count of the {} below it", counted(below, "jump"));
            return Err(mark.ambiguous(
                &why,
                "add the jump's other square, or correct the count",
                draft,
            ));
        } else {
            return Err(half_a_jump(number as i32).at(&draft.at(mark.number)));
        }
        if blocks > 2 {
            return Err(mark.ambiguous(
                "begins a third list of jumps, so the file seems to hold several boards",
                "keep one board in a file",
                draft,
            ));
        }
        previous = number;
    }
    outline.marks.retain(|mark| mark.lone_number().is_none());
    Ok(())
}

fn highest(links: &[NumberPair]) -> usize {
    let highest = links.iter().map(|link| link.first.max(link.second.unwrap_or(0))).max();
    highest.unwrap_or(0).max(0) as usize
}
