//! Wikitext without what is not the article's own text.
//!
//! Comments, templates, references, images and the like are cut out in one pass. As in MediaWiki,
//! a template, link or tag that is never closed is ordinary text, and a comment runs to the end.

use memchr::{memchr_iter, memchr2, memmem};

use super::site::Site;
use crate::games::links::Link;

/// Stands for what was cut, so that `''{{x}}''` does not become four apostrophes.
/// No title may hold it, so a link made by a template is no link.
pub(super) const GAP: char = '\u{7f}';
/// Stand for `<i>` and `</i>`.
pub(super) const ITALICS_ON: char = '\u{e}';
pub(super) const ITALICS_OFF: char = '\u{f}';

/// Follows the gap of a template that may close a table.
pub(super) const TABLE_END: &str = "\u{10}";

/// Tags whose content is no wikitext, or is shown apart from the text.
const HIDING_TAGS: [&str; 24] = [
    "ref",
    "references",
    "nowiki",
    "math",
    "gallery",
    "imagemap",
    "pre",
    "source",
    "syntaxhighlight",
    "chem",
    "ce",
    "score",
    "timeline",
    "hiero",
    "graph",
    "mapframe",
    "maplink",
    "includeonly",
    "indicator",
    "inputbox",
    "categorytree",
    "templatedata",
    "figure",
    "figcaption",
];

/// Something that is open, with the place in the output where it began.
#[derive(Clone, Copy)]
enum OpenMarkup {
    Braces { at: usize, count: usize },
    Link { at: usize },
    HtmlTable { at: usize },
}

struct Cutter<'a> {
    site: &'a Site,
    rest: &'a str,
    kept: String,
    open: Vec<OpenMarkup>,
    open_braces: usize,
    open_tables: usize,
    /// The hiding tags that are not closed again. Searching for each only once keeps time linear.
    never_closed: [bool; HIDING_TAGS.len()],
}

/// The article's own text. Wiki tables, which go by lines, are still in it.
pub(super) fn prose(wikitext: &str, site: &Site) -> String {
    let mut cutter = Cutter {
        site,
        rest: wikitext,
        kept: String::with_capacity(wikitext.len()),
        open: Vec::new(),
        open_braces: 0,
        open_tables: 0,
        never_closed: [false; HIDING_TAGS.len()],
    };
    let is_markup = |byte| matches!(byte, b'<' | b'{' | b'}' | b'[' | b']');
    while let Some(plain) = cutter.rest.bytes().position(is_markup) {
        cutter.keep(plain);
        match cutter.rest.as_bytes() {
            [b'<', b'!', b'-', b'-', ..] => cutter.comment(),
            [b'<', ..] => cutter.tag(),
            [b'{', b'{', ..] => cutter.open_braces(),
            [b'}', b'}', ..] if cutter.open_braces > 0 => cutter.close_braces(),
            [b'[', b'[', next, ..] if *next != b'[' => cutter.open_link(),
            [b']', b']', ..] => cutter.close_link(),
            _ => cutter.keep(1),
        }
    }
    cutter.kept + cutter.rest
}

impl Cutter<'_> {
    fn keep(&mut self, bytes: usize) {
        self.kept.push_str(&self.rest[..bytes]);
        self.skip(bytes);
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    fn cut_from(&mut self, at: usize) {
        self.kept.truncate(at);
        self.kept.push(GAP);
    }

    fn push(&mut self, open: OpenMarkup) {
        self.open_braces += usize::from(matches!(open, OpenMarkup::Braces { .. }));
        self.open_tables += usize::from(matches!(open, OpenMarkup::HtmlTable { .. }));
        self.open.push(open);
    }

    fn pop(&mut self) -> Option<OpenMarkup> {
        let open = self.open.pop()?;
        self.open_braces -= usize::from(matches!(open, OpenMarkup::Braces { .. }));
        self.open_tables -= usize::from(matches!(open, OpenMarkup::HtmlTable { .. }));
        Some(open)
    }

    fn comment(&mut self) {
        self.skip("<!--".len());
        let end = memmem::find(self.rest.as_bytes(), b"-->");
        self.skip(end.map_or(self.rest.len(), |end| end + "-->".len()));
    }

    fn open_braces(&mut self) {
        let count = self.rest.bytes().take_while(|&byte| byte == b'{').count();
        self.push(OpenMarkup::Braces { at: self.kept.len(), count });
        self.keep(count);
    }

    /// Closes the innermost `{{template}}` or `{{{parameter}}}`, and whatever is open inside it.
    fn close_braces(&mut self) {
        while let Some(open) = self.pop() {
            let OpenMarkup::Braces { at, count } = open else { continue };
            let matched = if count >= 3 && self.rest.starts_with("}}}") { 3 } else { 2 };
            let left = count - matched;
            self.skip(matched);
            let ends_table = ends_table(&self.kept[at + count..]);
            self.cut_from(at + left);
            self.kept.push_str(if ends_table { TABLE_END } else { "" });
            if left >= 2 {
                self.push(OpenMarkup::Braces { at, count: left });
            }
            return;
        }
    }

    fn open_link(&mut self) {
        self.push(OpenMarkup::Link { at: self.kept.len() });
        self.keep(2);
    }

    /// Cuts out a link to another namespace or wiki, and so an image with its caption.
    fn close_link(&mut self) {
        self.keep(2);
        let Some(&OpenMarkup::Link { at }) = self.open.last() else { return };
        self.pop();
        let inner = &self.kept[at + 2..];
        let target = &inner[..inner.find(['|', '[', ']']).unwrap_or(inner.len())];
        if target.contains(':') && self.site.link(target.trim()) == Some(Link::Away) {
            self.cut_from(at);
        }
    }

    fn tag(&mut self) {
        let Some(tag) = MarkupTag::at_start_of(self.rest) else { return self.keep(1) };
        self.skip(tag.length);
        let is = |name: &str| tag.name.eq_ignore_ascii_case(name);
        match tag.kind {
            TagKind::Opening if is("table") => {
                self.push(OpenMarkup::HtmlTable { at: self.kept.len() })
            }
            TagKind::Closing if is("table") && self.open_tables > 0 => self.close_table(),
            TagKind::Opening if is("i") || is("em") => self.kept.push(ITALICS_ON),
            TagKind::Closing if is("i") || is("em") => self.kept.push(ITALICS_OFF),
            TagKind::Opening => {
                if let Some(hiding) = HIDING_TAGS.into_iter().position(is) {
                    self.skip_content(hiding);
                }
                self.kept.push(GAP);
            }
            TagKind::Closing | TagKind::Empty => self.kept.push(GAP),
        }
    }

    fn close_table(&mut self) {
        while let Some(open) = self.pop() {
            if let OpenMarkup::HtmlTable { at } = open {
                return self.cut_from(at);
            }
        }
    }

    fn skip_content(&mut self, hiding: usize) {
        if self.never_closed[hiding] {
            return;
        }
        let end = memchr_iter(b'<', self.rest.as_bytes()).find_map(|at| {
            let tag = MarkupTag::at_start_of(&self.rest[at..])?;
            let is_named = tag.name.eq_ignore_ascii_case(HIDING_TAGS[hiding]);
            (tag.kind == TagKind::Closing && is_named).then_some(at + tag.length)
        });
        self.never_closed[hiding] = end.is_none();
        self.skip(end.unwrap_or(0));
    }
}

/// Whether a template's name says that it closes a table, as in `end`, `S-end`, `Fs end` or `!)`.
fn ends_table(template: &str) -> bool {
    const LONGEST_NAME: usize = 60;
    let name: String = template.chars().take(LONGEST_NAME).take_while(|&c| c != '|').collect();
    let name = name.trim().to_lowercase();
    let is_last_word = |word| name.rsplit([' ', '-', '_', '/']).next() == Some(word);
    ["end", "bottom", "footer", "!)"].into_iter().any(is_last_word) || name.starts_with("end ")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TagKind {
    Opening,
    Closing,
    Empty,
}

struct MarkupTag<'a> {
    name: &'a str,
    kind: TagKind,
    length: usize,
}

impl<'a> MarkupTag<'a> {
    /// The tag that `text` begins with, if its `<` is more than a sign for "less than".
    fn at_start_of(text: &'a str) -> Option<Self> {
        let end = 1 + memchr2(b'<', b'>', &text.as_bytes()[1..])?;
        let (kind, inside) = match &text[1..end] {
            inside if inside.starts_with('/') => (TagKind::Closing, &inside[1..]),
            inside if inside.trim_end().ends_with('/') => (TagKind::Empty, inside),
            inside => (TagKind::Opening, inside),
        };
        let (name, attributes) =
            inside.split_at(inside.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let is_tag = text[end..].starts_with('>')
            && name.starts_with(|c: char| c.is_ascii_alphabetic())
            && attributes.chars().next().is_none_or(|c| c.is_whitespace() || c == '/')
            && !attributes.contains("[[");
        is_tag.then_some(Self { name, kind, length: end + 1 })
    }
}
