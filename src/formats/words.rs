//! Names of columns and keys, whatever their spelling.

/// The lower-case words of `boardSize`, `BOARD_SIZE` or `Board size (1)`, without digits.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    // No name is this long, and a whole file on one line should not cost a string for each word.
    for c in name.chars().take(200) {
        if c.is_alphabetic() {
            if !previous.is_alphabetic() || (previous.is_lowercase() && c.is_uppercase()) {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut() {
                word.extend(c.to_lowercase());
            }
        }
        previous = c;
    }
    words
}

/// Whether `word` is in a list of words with spaces between them.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

/// Whether any of `words` is in the list.
pub(super) fn any_among(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

/// Whether the text is written like a number: `3`, `-0,5`, `1e-3`, `1/3` or `50%`.
pub(super) fn is_number(text: &str) -> bool {
    let text = text.strip_suffix('%').map_or(text, str::trim_end);
    let is_decimal = |part: &str| {
        let part = part.trim();
        part.bytes().all(|byte| byte.is_ascii_digit()) && !part.is_empty()
            || has_digit(part) && with_plain_signs(part).parse::<f64>().is_ok()
    };
    text.splitn(2, '/').all(is_decimal)
}

/// A number with the decimal point and the minus sign that programs expect.
pub(super) fn with_plain_signs(number: &str) -> String {
    number.replace(',', ".").replace('−', "-")
}

pub(super) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether a cell is one of the usual ways to write that there is no value.
pub(super) fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", ".", "NA", "N/A", "NaN", "null", "none"]
        .iter()
        .any(|blank| cell.eq_ignore_ascii_case(blank))
}

/// A number of at most seven digits and nothing else: the common case, which must be fast.
#[inline]
pub(super) fn plain_number(text: &str) -> Option<i32> {
    let digit = |sum, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + i32::from(byte - b'0'));
    (1..=7).contains(&text.len()).then(|| text.bytes().try_fold(0, digit))?
}
