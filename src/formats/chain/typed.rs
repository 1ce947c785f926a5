//! Chains as they are typed in a program or in notes, turned into tables.

use crate::formats::words::is_number;

/// The rows of NumPy's `array([[0.5, 0.5], [0, 1]])` or MATLAB's `P = [0.5 0.5; 0 1];` as lines of
/// words. JSON is left to its own reader.
pub(super) fn without_brackets(text: &str) -> Option<String> {
    let (before, rest) = text.trim().split_once('[')?;
    let (body, after) = rest.rsplit_once(']')?;
    let begins_well = match before.trim_end() {
        "" => !body.contains(',') || body.contains(';'),
        code => code.ends_with(['=', '(']) && !code.contains('\n'),
    };
    // Anything else, such as `'` or `.T`, would change the matrix.
    let rest = after.trim_matches([')', ';', ',', ' ', '\n']);
    let ends_well = rest.strip_prefix("dtype=").unwrap_or(rest).chars().all(char::is_alphanumeric);
    if !begins_well || !ends_well || body.contains(['"', '\'', '=', '{', '#']) {
        return None;
    }
    // NumPy breaks a long row over several lines.
    Some(match body.contains('[') {
        true => body.replace(['\n', '[', ',', ';'], " ").replace(']', "\n"),
        false => body.replace(";\n", "\n").replace(';', "\n").replace(',', " "),
    })
}

/// An edge list under a header, if every line is like `a -> b 0.5` or `a -> b`.
pub(super) fn arrows(text: &str) -> Option<Vec<(usize, Vec<String>)>> {
    const GAPS: [char; 4] = [' ', '\t', ':', ','];
    let mut rows = vec![(0, vec!["from".to_owned(), "to".to_owned()])];
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || line.starts_with("# ") {
            continue;
        }
        let (from, rest) = line.split_once("->").or_else(|| line.split_once('→'))?;
        let (to, weight) = rest.trim().split_once(GAPS).unwrap_or((rest, ""));
        let weight = weight.trim_start_matches(GAPS);
        if is_number(weight) {
            rows[0].1.resize(3, "probability".into());
        } else if !weight.is_empty() {
            return None;
        }
        rows.push((number, [from, to, weight].map(|cell| cell.trim().into()).into()));
    }
    Some(rows)
}
