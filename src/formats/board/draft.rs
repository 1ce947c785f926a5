//! What the files have said so far, and the account of the parts that were not used.

use super::options::BoardReadOptions;
use super::size::Extent;
use super::vocabulary::Kind;
use crate::board::{BoardSpec, Given};
use crate::error::{Cause, Error, Result};
use crate::formats::limits::MAX_UNUSED;
use crate::note::{Note, NoteKind};
use crate::origin::Origin;
use crate::text::{grouped, listed, quoted};
use crate::tree::{TreeNode, Value};

/// Every recogniser writes to a draft. There is one for each file or sheet.
pub(super) struct BoardDraft<'a> {
    pub origin: Origin,
    pub options: &'a BoardReadOptions,
    pub board: BoardSpec,
    pub size: Extent,
    /// The events and text of single squares, which add up from file to file.
    pub events: Vec<Given<(u32, String)>>,
    pub text: Vec<Given<(u32, String)>>,
    /// Whether it belongs to a table of events. That is a form of ours, so all our keys count.
    pub has_events: bool,
    /// The number of dice and their sides, where a file gives them apart.
    pub dice: [Option<Given<u32>>; 2],
    /// Each player's name and square, which wait for the order of the players.
    pub squares_by_name: Vec<(String, TreeNode)>,
    /// The kind of jump that the name of the file or sheet speaks of.
    pub named_kind: Option<Kind>,
    /// Whether another file or sheet is named after the other kind. The name then decides the kind.
    pub name_binds: bool,
    /// Whether anything in it was understood.
    pub understood: bool,
    /// Whether a header, or the shape of a tree, says that every pair of numbers is a jump.
    pub has_header: bool,
    /// The first end of a jump without a sign and the first with one, each with its line.
    pub first_by_sign: [Option<(i32, u32)>; 2],
    /// The board that the jumps so far say they are on.
    pub board_of_jumps: Option<String>,
    /// The first unused key with a number. If no jump is found, it may be how the file gives them.
    pub unused_number: Option<Given<String>>,
    /// The harmless parts, as the note lists them.
    unused: Vec<String>,
    ignored: usize,
    /// Each setting with its text.
    stated: Vec<(String, Given<String>)>,
}

impl<'a> BoardDraft<'a> {
    pub fn new(origin: &Origin, options: &'a BoardReadOptions) -> Self {
        Self {
            origin: origin.clone(),
            options,
            board: BoardSpec::default(),
            size: Extent::default(),
            events: Vec::new(),
            text: Vec::new(),
            has_events: false,
            dice: [None, None],
            squares_by_name: Vec::new(),
            named_kind: None,
            name_binds: false,
            understood: false,
            has_header: false,
            first_by_sign: [None, None],
            board_of_jumps: None,
            unused_number: None,
            unused: Vec::new(),
            ignored: 0,
            stated: Vec::new(),
        }
    }

    /// Whether a header of jumps was read, and all that followed was left out.
    pub fn has_only_a_header(&self) -> bool {
        let is_empty =
            self.board.jumps.is_empty() && self.events.is_empty() && self.stated.is_empty();
        self.has_header && is_empty && self.board.goal.is_none() && !self.unused.is_empty()
    }

    pub fn at(&self, line: usize) -> Origin {
        self.origin.at_line(line)
    }

    /// Notes what was assumed.
    pub fn assume(&mut self, text: &str) {
        self.board.notes.push(Note::new(NoteKind::Assumed, format!("{}: {text}", self.origin)));
    }

    /// Notes what was assumed, and the setting that would change it.
    pub fn assume_unless(&mut self, text: &str, setting: &'static str, value: &str) {
        let note = Note::new(NoteKind::Assumed, format!("{}: {text}", self.origin));
        self.board.notes.push(note.suggest(setting, value));
    }

    /// Accounts for a part that cannot change the game, such as a title or a colour.
    pub fn pass_over(&mut self, part: String) -> Result<()> {
        if !self.unused.contains(&part) {
            self.unused.push(part);
        }
        self.check_limit()
    }

    /// Accounts for a part that could change the game: an error, or a note if the user has chosen
    /// to ignore such parts. After `Ok`, the caller leaves the part out.
    pub fn not_understood(&mut self, origin: &Origin, message: String, fix: &str) -> Result<()> {
        if !self.options.ignore {
            let error = Error::new(Cause::NotUnderstood, message);
            return Err(error.at(origin).fix(fix).suggest("ignore", ""));
        }
        self.ignored += 1;
        self.board.notes.push(Note::new(NoteKind::Unused, format!("{origin}: ignored: {message}")));
        self.check_limit()
    }

    fn check_limit(&self) -> Result<()> {
        if self.unused.len() + self.ignored > MAX_UNUSED {
            Err(self.too_much_unused())
        } else {
            Ok(())
        }
    }

    pub fn too_much_unused(&self) -> Error {
        let limit = grouped(MAX_UNUSED as u64);
        let message = format!("more than the limit of {limit} lines or keys mean nothing here");
        Error::limit(message + &self.first_unused())
            .at(&self.origin)
            .fix("check that this is a board file")
    }

    fn first_unused(&self) -> String {
        self.unused.first().map(|first| format!(", beginning with {first}")).unwrap_or_default()
    }

    /// Sets a key of our own format from a value in our own shape.
    pub fn set(&mut self, key: &str, node: &TreeNode) -> Result<()> {
        if self.state(key, node)? {
            self.board.set_value(key, node, &self.origin)?;
        }
        Ok(())
    }

    pub fn set_text(&mut self, key: &str, text: &str, line: usize) -> Result<()> {
        self.set(key, &text_node(text, line))
    }

    /// Records that the file gives a setting, and says whether that is news.
    pub fn state(&mut self, key: &str, node: &TreeNode) -> Result<bool> {
        self.understood = true;
        if matches!(
            key,
            "name"
                | "description"
                | "without"
                | "skip"
                | "openings"
                | "decks"
                | "tags"
                | "paths"
                | "choose"
                | "dice-choice"
        ) {
            return Ok(true);
        }
        let given = Given::new(node.flat(), &self.at(node.line));
        let Some((_, earlier)) = self.stated.iter().find(|(stated, _)| stated == key) else {
            self.stated.push((key.into(), given));
            return Ok(true);
        };
        if earlier.value == given.value {
            return Ok(false);
        }
        let (new, old) = (quoted(&given.value), quoted(&earlier.value));
        let message = format!("{key} is given twice: as {new}, and as {old} ({})", earlier.origin);
        Err(Error::new(Cause::Conflict, message).at(&given.origin).fix("keep one of them"))
    }

    /// Lists the harmless parts in one note.
    pub fn note_unused(&mut self) {
        if !self.unused.is_empty() {
            let note = format!("{}: not used: {}", self.origin, listed(&self.unused));
            self.board.notes.push(Note::new(NoteKind::Unused, note));
        }
    }

    /// The error for a file in which nothing was understood.
    pub fn no_board(&self) -> Error {
        let message = format!("no jump and no setting was found{}", self.first_unused());
        let error = Error::new(Cause::WrongKindOfFile, message);
        error.at(&self.origin).fix("write one jump on each line, as in 3,22")
    }

    /// Adds a later file or sheet. Jumps add up, and its settings win.
    pub fn merge(&mut self, mut later: BoardDraft) {
        for (key, new) in later.stated {
            let old = self.stated.iter().position(|(stated, _)| *stated == key);
            let old = old.map(|at| self.stated.swap_remove(at).1);
            if let Some(old) = old.filter(|old| old.value != new.value) {
                let (new_text, old_text) = (quoted(&new.value), quoted(&old.value));
                let note = format!(
                    "{}: {key} {new_text} replaces {old_text} ({})",
                    new.origin, old.origin
                );
                later.board.notes.push(Note::new(NoteKind::Unused, note));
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
        self.events.extend(later.events);
        self.text.extend(later.text);
        self.size.merge(later.size);
        self.unused_number = self.unused_number.take().or(later.unused_number);
        self.understood |= later.understood;
    }
}

pub(super) fn text_node(text: &str, line: usize) -> TreeNode {
    TreeNode { line, value: Value::Text(text.into()) }
}
