//! The links of an article's own text that are neither in italics nor in parentheses.

use std::str::Lines;

use super::prose::{GAP, ITALICS_OFF, ITALICS_ON, TABLE_END};

/// The targets of those links, as written. `prose` is read a paragraph at a time, as far as needed.
pub(super) fn link_targets(prose: &str) -> impl Iterator<Item = &str> {
    let mut lines = TextLines { lines: prose.lines(), open_tables: 0 };
    std::iter::from_fn(move || {
        let mut paragraph = Paragraph::default();
        paragraph.read(lines.next()?);
        for line in lines.by_ref().take_while(|line| !line.trim().is_empty()) {
            paragraph.read(line);
        }
        Some(paragraph.targets)
    })
    .flatten()
}

/// The target of `#REDIRECT [[target]]`. Where the dump `says_redirect`, any language's word will do.
pub(super) fn redirect_target(wikitext: &str, says_redirect: bool) -> Option<&str> {
    let (word, link) = wikitext.trim_start().strip_prefix('#')?.split_once("[[")?;
    let is_redirect = word.trim_end().trim_end_matches(':').eq_ignore_ascii_case("redirect");
    link.split(['|', ']']).next().filter(|_| is_redirect || says_redirect)
}

/// The lines of a text, with those of tables made blank.
struct TextLines<'a> {
    lines: Lines<'a>,
    open_tables: usize,
}

impl<'a> TextLines<'a> {
    /// What follows a template that closes a table. A cell may hold `{{Col-end}}` or the like, so
    /// that counts only if no row follows.
    fn after_template(&self, line: &'a str) -> Option<&'a str> {
        let after = line.strip_prefix(TABLE_END)?;
        let next = self.lines.clone().find(|line| !line.trim().is_empty()).unwrap_or_default();
        (!next.starts_with(['|', '!'])).then_some(after)
    }
}

impl<'a> Iterator for TextLines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut line = self.lines.next()?;
        let start = line.trim_start_matches([' ', '\t', ':', GAP]);
        if start.starts_with("{|") {
            self.open_tables += 1;
        } else if let Some(after) = start.strip_prefix("|}").or_else(|| self.after_template(start))
        {
            self.open_tables = self.open_tables.saturating_sub(1);
            line = after;
        } else if line.starts_with(['|', '!']) {
            // A row of a table that a template opened.
            line = "";
        }
        Some(if self.open_tables == 0 { line } else { "" })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lexeme<'a> {
    Link(&'a str),
    OpenParenthesis,
    CloseParenthesis,
    /// `''`
    Italic,
    /// `'''`
    Bold(After),
    /// `<i>` or `</i>`
    ItalicTag(bool),
}

impl Lexeme<'_> {
    fn is_style(&self) -> bool {
        matches!(self, Self::Italic | Self::Bold(_) | Self::ItalicTag(_))
    }
}

/// What stands before `'''`, in the order in which MediaWiki suspects it of being `'` and `''`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum After {
    OneLetter,
    Word,
    Space,
    Italic,
}

/// A parenthesis counts only once it is closed, so a stray one cannot hide a paragraph.
#[derive(Default)]
struct Paragraph<'a> {
    targets: Vec<&'a str>,
    /// For each open parenthesis, the number of `targets` before it.
    parentheses: Vec<usize>,
    in_italic_tag: bool,
}

impl<'a> Paragraph<'a> {
    fn read(&mut self, line: &'a str) {
        // Apostrophes set italics no further than the end of their line.
        let mut italic = false;
        for token in balanced(tokens(line)) {
            match token {
                Lexeme::Link(target) if !italic && !self.in_italic_tag => self.targets.push(target),
                Lexeme::Link(_) | Lexeme::Bold(_) => {}
                Lexeme::OpenParenthesis => self.parentheses.push(self.targets.len()),
                Lexeme::CloseParenthesis => {
                    self.targets.truncate(self.parentheses.pop().unwrap_or(usize::MAX));
                }
                Lexeme::Italic => italic = !italic,
                Lexeme::ItalicTag(on) => self.in_italic_tag = on,
            }
        }
    }
}

fn tokens(line: &str) -> Vec<Lexeme<'_>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        let mut length = c.len_utf8();
        match c {
            '(' | '（' => tokens.push(Lexeme::OpenParenthesis),
            ')' | '）' => tokens.push(Lexeme::CloseParenthesis),
            ITALICS_ON | ITALICS_OFF => tokens.push(Lexeme::ItalicTag(c == ITALICS_ON)),
            '\'' => {
                length = line[at..].bytes().take_while(|&byte| byte == b'\'').count();
                match length {
                    1 => {}
                    2 => tokens.push(Lexeme::Italic),
                    3 | 4 => tokens.push(Lexeme::Bold(after(&line[..at + length - 3]))),
                    _ => tokens.extend([Lexeme::Italic, Lexeme::Bold(After::Italic)]),
                }
            }
            '[' => {
                if let Some(inner) = link_at_start_of(&line[at..]) {
                    let (target, label) = inner.split_once('|').unwrap_or((inner, ""));
                    tokens.extend((!is_all_italic(label)).then_some(Lexeme::Link(target)));
                    // Italics may begin or end inside a label.
                    tokens.extend(self::tokens(label).into_iter().filter(Lexeme::is_style));
                    length = inner.len() + "[[]]".len();
                }
            }
            _ => {}
        }
        at += length;
    }
    tokens
}

/// What is between the brackets, if `text` begins with a link.
fn link_at_start_of(text: &str) -> Option<&str> {
    let inner = text.strip_prefix("[[").filter(|inner| !inner.starts_with('['))?;
    let end = inner.as_bytes().windows(2).position(|pair| pair == b"]]" || pair == b"[[")?;
    inner[end..].starts_with("]]").then(|| &inner[..end])
}

/// Whether a link's label is one stretch of italics, as in `[[Emma (novel)|''Emma'']]`.
fn is_all_italic(label: &str) -> bool {
    let label = label.trim();
    let words = label.trim_matches('\'');
    let opening = label.len() - label.trim_start_matches('\'').len();
    let is_quoted = matches!(opening, 2 | 5) && label.ends_with("''") && !words.contains("''");
    is_quoted || (label.starts_with(ITALICS_ON) && label.ends_with(ITALICS_OFF))
}

fn after(before: &str) -> After {
    match before.as_bytes() {
        [.., b' '] => After::Space,
        [.., b' ', _] => After::OneLetter,
        _ => After::Word,
    }
}

/// With both italics and bold left open, one `'''` is an apostrophe and italics: `''Emma'''s`.
fn balanced(mut tokens: Vec<Lexeme>) -> Vec<Lexeme> {
    let italics = tokens.iter().filter(|token| **token == Lexeme::Italic).count();
    let bolds = tokens.iter().enumerate().filter_map(|(place, token)| match token {
        Lexeme::Bold(after) => Some((*after, place)),
        _ => None,
    });
    if italics % 2 == 1
        && bolds.clone().count() % 2 == 1
        && let Some((_, place)) = bolds.min().filter(|(after, _)| *after != After::Italic)
    {
        tokens[place] = Lexeme::Italic;
    }
    tokens
}
