//! The lines around the jumps of a list: headings, counts, names and settings.

use super::aliases::Setting;
use super::document;
use super::draft::Draft;
use super::line::Line;
use super::link::{Link, Measure, half_a_jump};
use super::squares;
use super::vocabulary::{Kind, words_of};
use crate::board::Given;
use crate::error::{Error, Result};
use crate::formats::tree::{Node, Value};
use crate::formats::words::is_number;
use crate::text::{counted, quoted};

/// A list's jumps, and its other lines.
#[derive(Default)]
pub(super) struct Outline {
    pub links: Vec<Link>,
    pub marks: Vec<Mark>,
    /// How many links come before the first header that is known.
    pub first_header: Option<usize>,
    /// The line of a header that is not known, and the columns of numbers below it.
    pub unknown_header: Option<(usize, Vec<usize>)>,
}

/// A line that is not plainly a jump.
pub(super) struct Mark {
    pub line: Line,
    pub text: String,
    /// The line's number.
    pub number: usize,
    /// How many links come before it.
    pub at: usize,
    pub is_comment: bool,
}

impl Mark {
    fn lone_number(&self) -> Option<usize> {
        match &self.line {
            Line::Numbers(numbers, None) if numbers.len() == 1 => numbers[0].try_into().ok(),
            _ => None,
        }
    }

    pub fn refuse(&self, why: &str, fix: &str, draft: &Draft) -> Error {
        Error::input(format!("{} {why}", quoted(&self.text))).at(&draft.at(self.number)).fix(fix)
    }
}

impl Outline {
    /// Adds a mark, and a place among the links for those that may turn out to be jumps.
    pub fn add(&mut self, mark: Mark) {
        let at = self.links.len();
        match mark.line {
            Line::Named(link) => self.links.push(link),
            Line::Numbers(ref numbers, kind) if numbers.len() == 3 => {
                self.links.push(Link::new(numbers[1], numbers[2], kind, mark.number));
            }
            _ => {}
        }
        self.marks.push(Mark { at, ..mark });
    }

    pub fn pass_over_words(&self, draft: &mut Draft) -> Result<()> {
        let mut words = self.marks.iter().filter(|mark| matches!(mark.line, Line::Words { .. }));
        words.try_for_each(|mark| draft.pass_over_line(mark.number, &mark.text))
    }

    /// Gives every line its meaning, and the draft its jumps and settings.
    pub fn resolve(mut self, kind: Option<Kind>, draft: &mut Draft) -> Result<()> {
        if self.read_squares(kind, draft)? {
            self.marks.retain(|mark| !matches!(mark.line, Line::Numbers(..)));
            self.unknown_header = None;
        }
        self.take_names(draft)?;
        self.resolve_triples(draft)?;
        self.resolve_named(draft)?;
        let first_is_a_jump = self.resolve_first_pair(draft);
        self.resolve_counts(first_is_a_jump, draft)?;
        self.refuse_other_sections(draft)?;
        self.report_unknown_header(draft)?;
        self.apply_headings(draft);
        let mut links = self.resolve_the_rest(kind, draft)?;
        self.links.drain(..usize::from(!first_is_a_jump));
        self.links.append(&mut links);
        if kind.is_some() {
            self.links.iter_mut().for_each(|link| link.kind = link.kind.or(kind));
        }
        draft.add_links(self.links)
    }

    fn read_squares(&self, kind: Option<Kind>, draft: &mut Draft) -> Result<bool> {
        let row = |mark: &Mark| match &mark.line {
            Line::Numbers(numbers, None) => {
                Some(numbers.iter().map(|&n| (Some(n), mark.number)).collect())
            }
            _ => None,
        };
        let rows: Vec<Vec<squares::Entry>> = self.marks.iter().filter_map(row).collect();
        Ok(self.links.is_empty() && squares::read(&rows, kind, draft)?)
    }

    /// The names that follow their count, or a line `Players:`.
    fn take_names(&mut self, draft: &mut Draft) -> Result<()> {
        let names_after = |(index, mark): (usize, &Mark)| {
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
                |next: &&Mark| next.at == mark.at && matches!(next.line, Line::Words { .. });
            let count = self.marks[index + 1..].iter().take_while(is_name).count();
            (count > 0 && stated.is_none_or(|stated| stated == count)).then_some((index, count))
        };
        let Some((index, count)) = self.marks.iter().enumerate().rev().find_map(names_after) else {
            return Ok(());
        };
        let lines: Vec<Mark> = self.marks.drain(index..=index + count).collect();
        let name = |mark: &Mark| mark.text.trim_matches([',', ';', '-', ' ', '"']).to_owned();
        draft.set("players", &count.to_string(), lines[0].number)?;
        draft.set_names(lines[1..].iter().map(name).collect(), lines[0].number);
        Ok(())
    }

    /// Three numbers are a jump if the first counts the rows, or the last is the jump's length.
    fn resolve_triples(&mut self, draft: &mut Draft) -> Result<()> {
        let triple = |mark: &Mark| match &mark.line {
            Line::Numbers(numbers, _) => <[i32; 3]>::try_from(&numbers[..]).ok(),
            _ => None,
        };
        let rows: Vec<(&Mark, [i32; 3])> =
            self.marks.iter().filter_map(|mark| Some((mark, triple(mark)?))).collect();
        let Some(&(first, [first_index, ..])) = rows.first() else { return Ok(()) };
        let counts_on = |pair: &[(&Mark, [i32; 3])]| {
            let (last, next) = (pair[0].1[0], pair[1].1[0]);
            next == last + 1
                || matches!(next, 0 | 1)
                || (next == last && self.links[pair[1].0.at].kind.is_some())
        };
        let rises = self.links[first.at].kind.is_some()
            || rows.len() == 1
            || rows.iter().any(|(_, [index, ..])| *index > 1)
            || first_index == 0 && rows.len() == 2;
        if rows.iter().all(|(_, [from, to, length])| (to - from).abs() == length.abs()) {
            for (mark, [from, to, _]) in &rows {
                (self.links[mark.at].first, self.links[mark.at].second) = (*from, Some(*to));
            }
            draft.pass_over("the third number of each jump, which is its length".into())?;
        } else if rows.len() == self.links.len()
            && matches!(first_index, 0 | 1)
            && rises
            && rows.windows(2).all(counts_on)
        {
            draft.pass_over("the first number of each jump, which counts them".into())?;
            if let Some((_, columns)) = self.unknown_header.as_mut().filter(|(_, at)| at.len() > 2)
            {
                columns.remove(0);
            }
        } else {
            return Err(too_many_numbers(first, draft));
        }
        self.marks.retain(|mark| triple(mark).is_none());
        Ok(())
    }

    /// An unknown word before two numbers is a name, unless it stands where others have a kind.
    fn resolve_named(&mut self, draft: &mut Draft) -> Result<()> {
        let is_named = |mark: &Mark| matches!(mark.line, Line::Named(_));
        let named: Vec<&Mark> = self.marks.iter().filter(|mark| is_named(mark)).collect();
        let Some(first) = named.first() else { return Ok(()) };
        let doubtful = named.iter().find(|mark| self.links[mark.at].kind.is_none());
        if let Some(mark) = doubtful.filter(|_| named.len() < self.links.len()) {
            let fix = "begin it with ladder or chute if it is a jump, or with # if it is not";
            return Err(mark.refuse("has two numbers after a word that is not known", fix, draft));
        }
        draft.pass_over(format!("the names before the jumps, as in {}", quoted(&first.text)))?;
        self.marks.retain(|mark| !is_named(mark));
        Ok(())
    }

    /// Whether the first two numbers are a jump, and not the board's sides or two counts.
    fn resolve_first_pair(&mut self, draft: &mut Draft) -> bool {
        let [first, rest @ ..] = &self.links[..] else { return true };
        let (Ok(a), Some(Ok(b)), None) =
            (usize::try_from(first.first), first.second.map(usize::try_from), first.kind)
        else {
            return true;
        };
        if draft.has_header || rest.is_empty() || first.measure != Measure::Square {
            return true;
        }
        let goes = |links: &[Link], kind| links.iter().all(|link| link.direction() == Some(kind));
        let orders = [(Kind::Ladder, Kind::Chute), (Kind::Chute, Kind::Ladder)];
        let is_alone = rest[0].line != first.line;
        let line = first.line as usize;
        if is_alone
            && a + b == rest.len()
            && orders.iter().any(|&(x, y)| goes(&rest[..a], x) && goes(&rest[a..], y))
        {
            draft.note(&format!("line {line} was taken as the numbers of jumps, {a} of one kind and {b} of the other; a header `from,to` would make it a jump"));
            return false;
        }
        if is_alone && a == b && a > 2 && (a * a / 2..=a * a).contains(&highest(rest)) {
            let side = Some(Given { value: a as u32, origin: draft.at(line) });
            (draft.size.rows, draft.size.width) = (side.clone(), side);
            return false;
        }
        true
    }

    /// A lone number counts the jumps below it, or at the very top is the size of the board.
    fn resolve_counts(&mut self, first_is_a_jump: bool, draft: &mut Draft) -> Result<()> {
        let lone: Vec<(&Mark, usize)> =
            self.marks.iter().filter_map(|mark| Some((mark, mark.lone_number()?))).collect();
        let top = usize::from(!first_is_a_jump);
        let (mut counted_to, mut blocks, mut previous) = (top, 0, 0);
        for (index, &(mark, number)) in lone.iter().enumerate() {
            let next = lone.get(index + 1).map_or(self.links.len(), |(next, _)| next.at);
            let below = next.saturating_sub(mark.at.max(top));
            let is_in_step = mark.at <= counted_to;
            if is_in_step
                && (number == below || (mark.at <= top && below > 0 && previous + number == below))
            {
                counted_to = next;
                blocks += usize::from(below > 0);
            } else if mark.at <= top
                && !self.links.is_empty()
                && number >= highest(&self.links)
                && is_number(&mark.text)
            {
                let origin = draft.at(mark.number);
                draft.note(&format!(
                    "the {number} on line {} was taken as the goal; --goal changes that",
                    mark.number
                ));
                draft.size.size = Some(Given { value: number as u32, origin });
            } else if is_in_step && below == 0 && !self.links.is_empty() {
                draft.pass_over_line(mark.number, &mark.text)?;
            } else if is_in_step {
                let why = format!(
                    "is not a jump, nor the count of the {} below it",
                    counted(below, "jump")
                );
                return Err(mark.refuse(
                    &why,
                    "add the jump's other square, or correct the count",
                    draft,
                ));
            } else {
                return Err(half_a_jump(number as i32).at(&draft.at(mark.number)));
            }
            if blocks > 2 {
                return Err(mark.refuse(
                    "begins a third list of jumps, so the file seems to hold several boards",
                    "keep one board in a file",
                    draft,
                ));
            }
            previous = number;
        }
        self.marks.retain(|mark| mark.lone_number().is_none());
        Ok(())
    }

    /// Settings, rows of several jumps, and lines that mean nothing.
    fn resolve_the_rest(&self, mut kind: Option<Kind>, draft: &mut Draft) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        let mut settings = Vec::new();
        for mark in &self.marks {
            match &mark.line {
                Line::Heading(next, _) => {
                    document::read_settings(std::mem::take(&mut settings), kind, draft)?;
                    kind = *next;
                }
                Line::Setting(key, value) => {
                    settings.push((key.clone(), node_of(value, mark.number)))
                }
                Line::Numbers(numbers, _) if numbers.len() == 1 => {
                    return Err(half_a_jump(numbers[0]).at(&draft.at(mark.number)));
                }
                Line::Numbers(numbers, own) => {
                    let pairs = in_pairs(numbers, own.or(kind), mark.number, draft);
                    links.extend(pairs.ok_or_else(|| too_many_numbers(mark, draft))?);
                }
                Line::Words { suspect: true } if self.is_among_jumps(mark) => {
                    let fix = "write a jump as two squares, as in 3,22, or put # before a remark";
                    return Err(mark.refuse("stands among the jumps and is not one", fix, draft));
                }
                _ => draft.pass_over_line(mark.number, &mark.text)?,
            }
        }
        document::read_settings(settings, kind, draft)?;
        Ok(links)
    }

    /// Whether a line with numbers stands where a jump would. One that begins with a number or
    /// names a kind may also be the first or the last.
    fn is_among_jumps(&self, mark: &Mark) -> bool {
        let is_next_to = |at: Option<usize>| {
            let link = at.and_then(|at| self.links.get(at));
            link.is_some_and(|link| (link.line as usize).abs_diff(mark.number) <= 1)
        };
        let (follows, precedes) = (is_next_to(mark.at.checked_sub(1)), is_next_to(Some(mark.at)));
        let has_kind = Kind::among(&words_of(&mark.text)).is_some();
        match mark.text.starts_with(|c: char| c.is_ascii_digit()) {
            true => follows || precedes,
            false => follows && (precedes || has_kind),
        }
    }
}

/// A flat list of one kind of jump. That they all go one way shows that they are pairs.
pub(super) fn in_pairs(
    numbers: &[i32],
    kind: Option<Kind>,
    line: usize,
    draft: &mut Draft,
) -> Option<Vec<Link>> {
    let links: Vec<Link> =
        numbers.chunks_exact(2).map(|pair| Link::new(pair[0], pair[1], kind, line)).collect();
    let go_one_way = !Kind::both_in(links.iter().filter_map(Link::direction));
    // Squares in order, whose ends are elsewhere, would go one way too.
    let is_sorted = numbers.len() > 4 && (numbers.is_sorted() || numbers.iter().rev().is_sorted());
    let are_pairs = kind.is_some() && numbers.len().is_multiple_of(2) && go_one_way && !is_sorted;
    let [a, b, ..] = numbers else { return None };
    are_pairs.then(|| {
        draft.note(&format!("the numbers on line {line} were taken two at a time, so that {a} and {b} are the ends of one jump"));
        links
    })
}

fn highest(links: &[Link]) -> usize {
    let highest = links.iter().map(|link| link.first.max(link.second.unwrap_or(0))).max();
    highest.unwrap_or(0).max(0) as usize
}

fn too_many_numbers(mark: &Mark, draft: &Draft) -> Error {
    let fix = "add a header such as from,to, or say which columns hold the jumps, as in --jump-columns 2,3";
    mark.refuse("has more numbers than the two of a jump", fix, draft)
}

/// A typed value as a tree would have it.
fn node_of(text: &str, line: usize) -> Node {
    let leaf = |text: &str| Node { line, value: Value::Text(text.into()) };
    let parts: Vec<&str> =
        text.split([',', ';', '|', ' ', '\t', '"']).filter(|part| !part.is_empty()).collect();
    if parts.len() > 1 && parts.iter().all(|part| is_number(part)) {
        Node { line, value: Value::List(parts.into_iter().map(leaf).collect()) }
    } else {
        leaf(&text.replace('"', ""))
    }
}
