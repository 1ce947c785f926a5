//! Titles in the one spelling that MediaWiki gives them.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

/// MediaWiki's limit on a title, in bytes.
const LONGEST_TITLE: usize = 255;

/// The page that a link's target names: escapes decoded, the section dropped, spaces tidied.
/// It is empty for a link within the page, and `None` where the text can be no title.
pub(super) fn linked_title(target: &str) -> Option<String> {
    let unescaped = percent_decode_str(target).decode_utf8().unwrap_or(target.into());
    let decoded = html_escape::decode_html_entities(&unescaped);
    let page = decoded.split('#').next().unwrap_or_default();
    let is_forbidden = |c: char| c.is_ascii_control() || "<>[]{}|".contains(c);
    let title = tidied(page);
    let title = title.strip_prefix(':').unwrap_or(&title).trim_start();
    (title.len() <= LONGEST_TITLE && !page.contains(is_forbidden)).then(|| title.to_owned())
}

/// The title with one space for each run of spaces and underscores, and no direction marks.
pub(super) fn tidied(title: &str) -> Cow<'_, str> {
    let is_space = |c: char| c == '_' || c.is_whitespace();
    let is_mark = |c: char| matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}');
    let mut after_space = true;
    let is_tidy = title.chars().all(|c| {
        let is_fine = if c == ' ' { !after_space } else { !is_space(c) && !is_mark(c) };
        after_space = c == ' ';
        is_fine
    });
    if is_tidy && !after_space {
        return title.into();
    }
    let unmarked = title.replace(is_mark, "");
    unmarked.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into()
}

/// The title with a capital first letter. As in MediaWiki, `ß` and Georgian stay as they are.
pub(super) fn capitalised(title: &str) -> String {
    let is_georgian = |c: char| ('\u{10d0}'..='\u{10ff}').contains(&c);
    with_first_letter(title, |c| only(c.to_uppercase()).filter(|_| !is_georgian(c)).unwrap_or(c))
}

/// The title with a small first letter.
pub(super) fn uncapitalised(title: &str) -> String {
    with_first_letter(title, |c| only(c.to_lowercase()).unwrap_or(c))
}

fn with_first_letter(title: &str, change: impl Fn(char) -> char) -> String {
    let mut letters = title.chars();
    let mut changed = String::with_capacity(title.len());
    changed.extend(letters.next().map(change));
    changed + letters.as_str()
}

fn only(mut letters: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if letters.len() == 1 { letters.next() } else { None }
}
