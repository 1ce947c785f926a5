//! Words and numbers in LaTeX's notation.

use unicode_normalization::UnicodeNormalization;

use crate::formats::table::{Cell, people};
use crate::text::printable;

/// Defines the command for a letter that a font may lack. It prints the code point in its place.
pub(super) const LETTER: &str = r##"\providecommand\chutesletter[2]{\ifdefined\Umathcode\iffontchar\font"#1 #2\else[U+#1]\fi\else[U+#1]\fi}"##;

/// The digits on one line of a numerator or denominator.
const LINE_DIGITS: usize = 36;
/// A word may break after this many letters.
const LONGEST_WORD: usize = 12;

/// The Greek letters from α to ω.
const GREEK: &str = r"\alpha \beta \gamma \delta \epsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \phi \chi \psi \omega";

/// A cell, for use outside mathematics.
pub(super) fn cell(cell: &Cell) -> String {
    match (cell, cell.number()) {
        (_, Some(f64::INFINITY)) => r"$\infty$".into(),
        (_, Some(f64::NEG_INFINITY)) => r"$-\infty$".into(),
        (_, Some(_)) => number(&people::shown(cell)),
        (Cell::Missing, _) => "--".into(),
        _ => match stacked(cell) {
            Some((sign, top, bottom)) => {
                format!(r"${sign}\frac{{{}}}{{{}}}$", digits(top), digits(bottom))
            }
            None => text(&people::shown(cell)),
        },
    }
}

/// The width of a cell, in digits.
pub(super) fn width(cell: &Cell) -> usize {
    match stacked(cell) {
        Some((sign, top, bottom)) => sign.len() + top.len().max(bottom.len()).min(LINE_DIGITS),
        None => text_width(&people::shown(cell)),
    }
}

/// The lines that a cell takes in a column of this width.
pub(super) fn height(cell: &Cell, room: usize) -> usize {
    match stacked(cell) {
        Some((_, top, bottom)) => top.len().div_ceil(LINE_DIGITS) + bottom.len() / LINE_DIGITS,
        None => width(cell).div_ceil(room),
    }
    .max(1)
}

/// A numerator or denominator, on several lines if it is long.
fn digits(digits: &str) -> String {
    let lines: Vec<_> =
        digits.as_bytes().chunks(LINE_DIGITS).map(String::from_utf8_lossy).collect();
    match &lines[..] {
        [only] => only.to_string(),
        _ => {
            format!(r"\vbox{{\kern2pt\hbox{{\shortstack[l]{{{}}}}}\kern2pt}}", lines.join("\\\\\n"))
        }
    }
}

/// The width of text in digits, on the generous side.
pub(super) fn text_width(text: &str) -> usize {
    let halves = |c: char| match c {
        'A'..='Z' | 'm' | 'w' | '%' => 3,
        c if c.is_ascii() || is_in_every_font(c) => 2,
        _ => 20,
    };
    text.chars().map(halves).sum::<usize>().div_ceil(2)
}

/// The sign, numerator and denominator of a fraction.
fn stacked(cell: &Cell) -> Option<(&str, &str, &str)> {
    let Cell::Fraction(fraction) = cell else { return None };
    let (sign, size) = fraction.split_at(usize::from(fraction.starts_with('-')));
    let (top, bottom) = size.split_once('/')?;
    let is_whole = |part: &str| part.bytes().all(|b| b.is_ascii_digit());
    (is_whole(top) && is_whole(bottom)).then_some((sign, top, bottom))
}

/// A rounded number such as `-1.5e-7%`, with a true minus sign and power of ten.
fn number(shown: &str) -> String {
    let (digits, unit) = shown.strip_suffix('%').map_or((shown, ""), |digits| (digits, r"\%"));
    match digits.split_once('e') {
        Some((mantissa, power)) => format!(r"${mantissa}\times10^{{{power}}}${unit}"),
        None if digits.starts_with(['-', '>']) => format!("${digits}${unit}"),
        None => format!("{digits}{unit}"),
    }
}

/// Any text, so that it prints as it is and never stops the compiler.
pub(super) fn text(text: &str) -> String {
    let (mut safe, mut unbroken, mut previous) = (String::new(), 0, ' ');
    for c in printable(text).nfc() {
        unbroken = if c == ' ' { 0 } else { unbroken + 1 };
        if unbroken > LONGEST_WORD || !(c.is_ascii() || is_in_every_font(c)) {
            safe += "\\allowbreak\n{}";
            unbroken = 0;
        } else if c == previous && "-',".contains(c) {
            // Two of these would join as a dash or a quotation mark.
            safe += "{}";
        }
        push_letter(c, &mut safe);
        previous = c;
    }
    safe
}

fn push_letter(c: char, safe: &mut String) {
    match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', c]),
        // After the `\\` that ends a row, these would be taken as its options.
        '[' | '*' => safe.extend(['{', c, '}']),
        '\\' => *safe += r"\textbackslash{}",
        '~' => *safe += r"\textasciitilde{}",
        '^' => *safe += r"\textasciicircum{}",
        '<' => *safe += r"\textless{}",
        '>' => *safe += r"\textgreater{}",
        '|' => *safe += r"\textbar{}",
        '"' => *safe += r"\texttt{\char34}",
        '`' => *safe += r"\`{}",
        '≤' => *safe += r"$\le$",
        '≥' => *safe += r"$\ge$",
        'α'..='ω' => {
            let name = GREEK.split(' ').nth(c as usize - 'α' as usize);
            safe.extend(["$", name.unwrap_or_default(), "$"]);
        }
        c if c.is_ascii() || is_in_every_font(c) => safe.push(c),
        c => *safe += &format!(r"\chutesletter{{{:04X}}}{{{c}}}", u32::from(c)),
    }
}

/// Whether pdfLaTeX can set this character beyond ASCII without a package.
fn is_in_every_font(c: char) -> bool {
    const ACCENTS: &str =
        "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}";
    let is_accented = || c.nfd().nth(1).is_some_and(|accent| ACCENTS.contains(accent));
    "ßæÆøØœŒłŁı¡¿–—‘’“”…£€°±×§→≤≥".contains(c)
        || ('α'..='ω').contains(&c)
        || ('À'..='ž').contains(&c) && is_accented()
}
