//! Telling program source from data, so that it gets a refusal that says so.

use crate::error::{Cause, Error, Result};
use crate::origin::Origin;
use crate::text::quoted;

/// How lines of code begin. Prose begins so too, but lacks the punctuation.
const KEYWORDS: &str = "def class for while if elif else function fn func void public private \
                        print printf println library package using return";
/// Signs of a program even where it only declares values.
const SIGNS: [&str; 8] =
    ["<- c(", "= c(", "<- matrix(", "np.array(", "numpy.array(", "=> {", ".put(", "DataFrame("];

/// Refuses text with two or more statements, whose rules no reader could follow.
pub(in crate::formats) fn refuse_statements(text: &str, origin: &Origin) -> Result<()> {
    let mut statements = first_lines(text).filter(|(_, line)| is_statement(line));
    refuse(statements.next().filter(|_| statements.next().is_some()), origin)
}

/// Refuses text with any sign of a program. It is for text that no reader could use.
pub(in crate::formats) fn refuse_any(text: &str, origin: &Origin) -> Result<()> {
    let is_code = |line: &str| is_statement(line) || SIGNS.iter().any(|sign| line.contains(sign));
    refuse(first_lines(text).find(|(_, line)| is_code(line)), origin)
}

fn first_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).take(2_000)
}

fn is_statement(line: &str) -> bool {
    let word = line.split([' ', '(', ':']).next().unwrap_or_default();
    let is_import = line.starts_with("import ")
        || line.starts_with("#include")
        || word == "from" && line.contains(" import ");
    let is_punctuated =
        line.ends_with([':', '{', ';', ')']) && line.contains(['(', '{', '=', '<', '>']);
    is_import || is_punctuated && KEYWORDS.split(' ').any(|keyword| keyword == word)
}

fn refuse(code: Option<(usize, &str)>, origin: &Origin) -> Result<()> {
    let Some((number, line)) = code else { return Ok(()) };
    let message = format!("this is the source code of a program, and not data: {}", quoted(line));
    let error = Error::new(Cause::WrongKindOfFile, message).at(&origin.at_line(number));
    Err(error.fix("let the program write its numbers as CSV or JSON, or copy them into a table"))
}
