//! Small pieces of wording that messages share.

use std::fmt::Display;

/// A user's value in backticks, cut short so that a binary file cannot flood a message.
pub(crate) fn quoted(value: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = value.chars().take(LONGEST).collect();
    let cut = if shown.len() < value.len() { "…" } else { "" };
    format!("`{}{cut}`", printable(&shown))
}

/// The text with control characters spelled out, so that it cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// As [`printable`], but keeping the line breaks.
pub(crate) fn lines_printable(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// `a, b and c`, ending in `and 5 more` after a dozen items.
pub(crate) fn listed<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined_by("and", items)
}

/// `a, b or c`, cut short as in [`listed`].
pub(crate) fn alternatives<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined_by("or", items)
}

fn joined_by<T: Display>(word: &str, items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(12).map(|i| i.to_string()).collect();
    match (items.next(), items.count()) {
        (None, _) => {}
        (Some(last), 0) => shown.push(last.to_string()),
        (_, others) => shown.push(format!("{} more", others + 1)),
    }
    match shown.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {word} {last}", rest.join(", ")),
    }
}

/// `square 7` or `squares 3, 4 and 50 to 55`, from ascending squares.
pub(crate) fn squares_listed(squares: &[u32]) -> String {
    let runs = squares.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        few => few.iter().map(u32::to_string).collect(),
    });
    let plural = if squares.len() == 1 { "" } else { "s" };
    format!("square{plural} {}", listed(runs))
}

/// `1 round` or `1,200 rounds`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count as u64))
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(200).collect();
    known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Whether CSV output puts an apostrophe before this text, lest a spreadsheet run it as a formula.
/// Apostrophes already there are looked past, so that [`unguarded`] undoes the guard exactly.
pub(crate) fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let is_number = bare.parse::<f64>().is_ok_and(f64::is_finite);
    (bare.starts_with(['\t', '\r']) || bare.trim_start().starts_with(['=', '+', '-', '@']))
        && !is_number
}

/// A CSV cell without the apostrophe that guarded it.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_squares_are_joined() {
        assert_eq!(squares_listed(&[99]), "square 99");
        assert_eq!(squares_listed(&[3, 4, 50, 51, 52]), "squares 3, 4 and 50 to 52");
    }

    #[test]
    fn quoted_values_cannot_steer_a_terminal() {
        assert_eq!(quoted("a\u{1b}[2J"), "`a\\u{1b}[2J`");
    }

    #[test]
    fn long_lists_are_cut_unless_that_saves_nothing() {
        assert!(listed(1..=13).ends_with("12 and 13"));
        assert!(listed(1..=14).ends_with("12 and 2 more"));
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(counted(1_002_030, "game"), "1,002,030 games");
    }
}
