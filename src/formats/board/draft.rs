//! What the files have said so far. Every reader fills one of these.

use super::ReadOptions;
use super::distance;
use super::link::{Link, Sense, half_a_jump};
use super::size::Size;
use super::squares;
use super::vocabulary::{Kind, mentions_jumps, words_of};
use crate::board::settings::square;
use crate::board::{BoardSpec, Given};
use crate::error::{Error, Result};
use crate::formats::limits::MAX_UNUSED;
use crate::formats::words::{any_among, is_blank};
use crate::origin::Origin;
use crate::text::{grouped, listed, quoted};

pub(super) struct Draft<'a> {
    pub origin: Origin,
    pub options: &'a ReadOptions,
    pub board: BoardSpec,
    pub size: Size,
    /// The number of dice and their sides, where a file gives them apart.
    pub dice: [Option<Given<u32>>; 2],
    /// The kind of jump that the name of the file or sheet speaks of.
    pub named_kind: Option<Kind>,
    /// Whether another file or sheet is named after the other kind, which makes the name binding.
    pub name_binds: bool,
    /// Whether anything in it was understood.
    pub understood: bool,
    /// Whether a header, or the shape of a tree, says that every pair of numbers is a jump.
    pub has_header: bool,
    /// The first end of a jump without a sign and the first with one, each with its line.
    pub first_by_sign: [Option<(i32, u32)>; 2],
    /// The board that the jumps so far say they are on.
    board_of_jumps: Option<String>,
    /// Lines and keys that were passed over, as they are to be listed.
    unused: Vec<String>,
    /// Each setting with its text.
    stated: Vec<(&'static str, Given<String>)>,
}

impl<'a> Draft<'a> {
    pub fn new(origin: &Origin, options: &'a ReadOptions) -> Self {
        Self {
            origin: origin.clone(),
            options,
            board: BoardSpec::default(),
            size: Size::default(),
            dice: [None, None],
            named_kind: None,
            name_binds: false,
            understood: false,
            has_header: false,
            first_by_sign: [None, None],
            board_of_jumps: None,
            unused: Vec::new(),
            stated: Vec::new(),
        }
    }

    pub fn at(&self, line: usize) -> Origin {
        self.origin.at_line(line)
    }

    pub fn note(&mut self, note: &str) {
        self.board.notes.push(format!("{}: {note}", self.origin).into());
    }

    /// Records something that means nothing here, such as "line 1" or "the column".
    pub fn pass_over(&mut self, what: String) -> Result<()> {
        if self.unused.len() == MAX_UNUSED {
            let limit = grouped(MAX_UNUSED as u64);
            let message = format!("more than the limit of {limit} lines or keys mean nothing here");
            let fix = format!("check that this is a board file; the first is {}", self.unused[0]);
            return Err(Error::limit(message).at(&self.origin).fix(fix));
        }
        if !self.unused.contains(&what) {
            self.unused.push(what);
        }
        Ok(())
    }

    pub fn pass_over_line(&mut self, line: usize, text: &str) -> Result<()> {
        self.pass_over(format!("line {line} ({})", quoted(text)))
    }

    /// Says which columns, from 0, were read under a header that did not tell.
    pub fn note_columns(&mut self, line: usize, from: usize, to: usize) {
        let (from, to) = (from + 1, to + 1);
        self.note(&format!("the header on line {line} is not known, so columns {from} and {to} were taken as from and to; --jump-columns changes that"));
    }

    /// Deals with a stated kind that is neither ladder nor chute. Beside a jump it may mean that
    /// the numbers are something else.
    pub fn doubt_kind(&mut self, kind: &str, link: Option<&Link>) -> Result<()> {
        let plain = "normal plain empty regular blank default basic start finish end goal";
        let is_jump = || mentions_jumps(kind) || kind.eq_ignore_ascii_case("move");
        if is_blank(kind) || any_among(&words_of(kind), plain) || is_jump() {
            return Ok(());
        }
        let kind = format!("the kind {}", quoted(kind));
        match link.filter(|link| link.moves()) {
            Some(link) => Err(Error::input(format!("{kind} is neither a ladder nor a chute"))
                .at(&self.at(link.line as usize))
                .fix(
                    "call it ladder or chute, or remove it; missed turns are --skip SQUARE:TURNS",
                )),
            None => self.pass_over(kind),
        }
    }

    /// Refuses a jump that says it is on another board than those before it.
    pub fn keep_to_board(&mut self, name: &str, line: usize) -> Result<()> {
        if is_blank(name) {
            return Ok(());
        }
        let first = self.board_of_jumps.get_or_insert_with(|| name.into());
        if first == name {
            return Ok(());
        }
        let names = format!("{} and {}", quoted(first), quoted(name));
        Err(Error::input(format!("the file seems to hold several boards, {names}"))
            .at(&self.at(line))
            .fix("keep one board in a file"))
    }

    /// The kind that a link is said to have, by itself or by the name of its file.
    pub fn kind_of(&self, link: &Link) -> Option<Kind> {
        link.kind.or(self.named_kind.filter(|_| self.name_binds))
    }

    /// Sets a key of the board, unless the file has already said the same.
    pub fn set(&mut self, key: &'static str, text: &str, line: usize) -> Result<()> {
        let origin = self.at(line);
        self.understood = true;
        let adds_up = matches!(key, "without" | "skip" | "openings");
        match self.stated.iter().find(|(stated, _)| *stated == key && !adds_up) {
            Some((_, earlier)) if earlier.value == text => Ok(()),
            Some((_, earlier)) => Err(Error::input(format!(
                "{key} is given twice: as {}, and as {} ({})",
                quoted(text),
                quoted(&earlier.value),
                earlier.origin
            ))
            .at(&origin)
            .fix("keep one of them")),
            None => {
                if !adds_up {
                    self.stated.push((key, Given { value: text.into(), origin: origin.clone() }));
                }
                self.board.set(key, text, &origin)
            }
        }
    }

    /// Adds the links of one list, each turned the way that its kind says.
    pub fn add_links(&mut self, mut links: Vec<Link>) -> Result<()> {
        self.understood |= !links.is_empty();
        distance::settle_stated(&mut links, self)?;
        squares::keep_jumps(&mut links, self);
        distance::settle_signed(&mut links, self)?;
        self.doubt_the_name(&links);
        self.board.jumps.reserve(links.len());
        let mut turned = Vec::new();
        for link in &links {
            let origin = self.at(link.line as usize);
            let ends = self.ends(link).map_err(|error| error.at(&origin))?;
            let Some((mut from, mut to)) = ends else { continue };
            let kind = self.kind_of(link);
            if from != to && kind.is_some_and(|kind| kind != Kind::of_jump(from as i32, to as i32))
            {
                (from, to) = (to, from);
                if link.sense != Sense::HeadTail {
                    turned.push((from, to, link.line));
                }
            }
            self.board.jumps.push(Given { value: (from, to), origin });
        }
        if !turned.is_empty() {
            let each =
                turned.iter().map(|(from, to, line)| format!("{from} to {to} (line {line})"));
            let why = "turned round, since a ladder goes up and a chute goes down";
            self.note(&format!("{why}: {}", listed(each)));
        }
        Ok(())
    }

    /// `(from, to)` as written. A plain square has none.
    fn ends(&self, link: &Link) -> Result<Option<(u32, u32)>> {
        let on_board = |number: i32| u32::try_from(number).or_else(|_| square(&number.to_string()));
        let second = match (link.second, link.sense) {
            (None, Sense::SquareEnd) => return Ok(None),
            (Some(to), Sense::SquareEnd) if to == link.first => return Ok(None),
            (None, _) => return Err(half_a_jump(link.first)),
            (Some(second), _) => on_board(second)?,
        };
        let first = on_board(link.first)?;
        match (link.sense, link.kind.or(self.named_kind)) {
            (Sense::TopBottom, Some(Kind::Ladder)) => Ok(Some((second, first))),
            (Sense::TopBottom, None) => Err(Error::input(format!(
                "the top {first} and the bottom {second} may be a ladder or a chute"
            ))
            .fix("say which in a `kind` column, or say where jumps begin with --jump-columns FROM,TO")),
            _ => Ok(Some((first, second))),
        }
    }

    /// A lone `chutes.csv` may well hold ladders, so its name turns nothing round.
    fn doubt_the_name(&mut self, links: &[Link]) {
        let Some(named) = self.named_kind.filter(|_| !self.name_binds) else { return };
        let contrary =
            |link: &Link| link.kind.is_none() && link.direction().is_some_and(|kind| kind != named);
        if !links.is_empty() && links.iter().all(contrary) {
            self.note("every jump goes the other way than this name suggests, and was taken as written; a first line `Ladders:` or `Chutes:` would turn them round");
        }
    }

    /// Ends the reading of one file or sheet.
    pub fn close(&mut self) -> Result<()> {
        if let Some(given) = self.dice.iter().flatten().next() {
            let line = given.origin.line.unwrap_or(1) as usize;
            let [count, sides] = self.dice.each_ref().map(|part| part.as_ref().map(|n| n.value));
            let count = count.filter(|&count| count != 1).map(|count| count.to_string());
            let dice = format!("{}d{}", count.unwrap_or_default(), sides.unwrap_or(6));
            if sides.is_none() {
                self.note(&format!("the dice were taken to be {dice}; --dice changes that"));
            }
            self.set("dice", &dice, line)?;
        }
        if !self.unused.is_empty() {
            self.note(&format!("not used: {}", listed(&self.unused)));
        }
        Ok(())
    }

    /// The error for a file in which nothing was understood.
    pub fn no_board(&self) -> Error {
        let first = self.unused.first().map(|first| format!(", beginning with {first}"));
        Error::input(format!("no jump and no setting was found{}", first.unwrap_or_default()))
            .at(&self.origin)
            .fix("write one jump on each line, as in 3,22, or begin with `chutes init board.toml`")
    }

    /// Adds a later file. Jumps add up, and its settings win.
    pub fn merge(&mut self, mut later: Draft) {
        for (key, new) in later.stated {
            let old = self.stated.iter().position(|(stated, _)| *stated == key);
            let old = old.map(|at| self.stated.swap_remove(at).1);
            if let Some(old) = old.filter(|old| old.value != new.value) {
                let (new_text, old_text) = (quoted(&new.value), quoted(&old.value));
                let note = format!("{key} {new_text} replaces {old_text} ({})", old.origin);
                later.board.notes.push(format!("{}: {note}", new.origin).into());
            }
            self.stated.push((key, new));
        }
        if self.understood {
            let jumps = std::mem::take(&mut later.board.jumps);
            self.board = std::mem::take(&mut self.board).overridden_by(later.board);
            self.board.jumps.extend(jumps);
        } else {
            later.board.notes.splice(0..0, self.board.notes.drain(..));
            self.board = later.board;
        }
        self.size.merge(later.size);
        self.understood |= later.understood;
    }
}
