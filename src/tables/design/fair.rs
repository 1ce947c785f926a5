//! Fair starting squares.

use crate::analysis::Solution;
use crate::design::fair::{Fair, gap};
use crate::formats::number::{percent, rounded};
use crate::formats::table::Table;
use crate::tables::board as board_tables;
use crate::text::squares_listed;

/// The table of `odds` from the chosen squares, with the gap before and after.
pub(crate) fn table(fair: &Fair) -> Table<'static> {
    let mut table = board_tables::odds(&fair.board, &fair.odds);
    let [before, after] = [&fair.before, &fair.after].map(|played| gap(&played.outcome.wins));
    let points = |gap: f64| percent(gap, 4).replace('%', "");
    let mut lines = vec![format!(
        "The gap between the best and the worst odds goes from {} to {} percentage points.",
        points(before),
        points(after)
    )];
    let offered = squares_listed(&fair.squares);
    if fair.exhaustive {
        lines.push(format!("No other choice among {offered} has a smaller gap."));
    } else {
        table.notes.push(format!(
            "there are too many ways to seat the players on {offered} to try them all, so a smaller gap may exist; these odds are exact all the same"
        ).into());
    }
    lines.extend(lengths(fair));
    let squares: Vec<String> =
        fair.board.seats.iter().map(|seat| seat.square.to_string()).collect();
    lines.push(format!("Play it with --at {}", squares.join(",")));
    table.remarks.push(lines.join("\n"));
    table.detail("gap_before", before);
    table.detail("gap_after", after);
    table.details.insert("exhaustive".into(), fair.exhaustive.into());
    table
}

/// Head starts shorten the game too.
fn lengths(fair: &Fair) -> Option<String> {
    let length = |played: &Solution| {
        let moments = Some(played.moments()).filter(|moments| moments.mean_rounds.is_finite())?;
        Some(match fair.board.seconds_per_turn {
            Some(seconds) => format!("{} minutes", rounded(moments.mean_turns * seconds / 60.0, 2)),
            None => format!("{} rounds", rounded(moments.mean_rounds, 2)),
        })
    };
    let (before, after) = (length(&fair.before)?, length(&fair.after)?);
    (before != after).then(|| format!("The mean length goes from {before} to {after}."))
}
