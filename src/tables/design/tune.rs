//! A tuned board.

use crate::design::tune::{Effort, Jump, Mean, Target, Tuned};
use crate::formats::number::{count, rounded};
use crate::formats::table::{Cell, Table};
use crate::text::{counted, grouped};

/// `from,to`, with what the solver says of that board. `from_scratch` leaves out the changes.
pub(crate) fn table(
    tuned: &Tuned,
    target: Target,
    effort: Effort,
    from_scratch: bool,
) -> Table<'static> {
    let Tuned { board, length, .. } = tuned;
    let rows = board.jumps.iter().map(|&(from, to)| vec![from.into(), to.into()]).collect();
    let mut table =
        Table::new(["from", "to"], rows).bounded(length.moments.error_bound).about(board);
    let mut lines = vec![achieved(tuned, target)];
    lines.extend((!from_scratch).then(|| changes(tuned)));
    lines.push(format!(
        "Seed {}: {} boards screened, with {:.0}% of --budget {}.",
        effort.seed,
        grouped(tuned.boards_screened),
        (100.0 * tuned.spent / effort.budget).ceil().min(100.0),
        effort.budget
    ));
    table.remarks.push(lines.join("\n"));
    table.notes.extend((!tuned.hit).then(|| missed(tuned, target, effort).into()));
    table.details.insert("target_met".into(), tuned.hit.into());
    table.detail("mean_rounds", length.moments.mean_rounds);
    table.detail("mean_minutes", minutes(tuned, length.moments.mean_turns));
    table.detail("p90_rounds", Cell::Count(length.p90_rounds));
    table.detail("jumps_changed", tuned.changes.len());
    table
}

fn achieved(tuned: &Tuned, target: Target) -> String {
    let (moments, p90) = (&tuned.length.moments, tuned.length.p90_rounds);
    let in_minutes = |turns: f64| {
        minutes(tuned, turns)
            .map_or(String::new(), |time| format!(" ({} minutes)", rounded(time, 2)))
    };
    format!(
        "{} Solved afresh, the game lasts {} rounds on average{}, and 90% of games end by round {}{}.",
        if tuned.hit { "On target." } else { "Target missed." },
        rounded(moments.mean_rounds, places(target.tolerance)),
        in_minutes(moments.mean_turns),
        count(p90),
        in_minutes(p90 * tuned.board.players() as f64)
    )
}

fn changes(tuned: &Tuned) -> String {
    let shown = |(from, to): Jump| format!("{from}:{to}");
    let change = |change: &(Option<Jump>, Option<Jump>)| match *change {
        (Some(old), Some(new)) => format!("{} became {}", shown(old), shown(new)),
        (old, new) => {
            let verb = if old.is_some() { "removed" } else { "added" };
            format!("{} was {verb}", old.or(new).map(shown).unwrap_or_default())
        }
    };
    let list: Vec<String> = tuned.changes.iter().map(change).collect();
    match list.len() {
        0 => "No jump changed.".into(),
        count => format!("{} changed: {}.", counted(count, "jump"), list.join(", ")),
    }
}

fn missed(tuned: &Tuned, target: Target, effort: Effort) -> String {
    let (unit, size) = match (target.mean, minutes(tuned, 1.0)) {
        (Mean::Turns(_), Some(minutes)) => ("minutes", minutes),
        _ => ("rounds", 1.0),
    };
    let (wanted, mean) = (target.mean.value(), target.mean.of(&tuned.length.moments));
    let shown = |value: f64| rounded(value * size, places(target.tolerance));
    let (least, most) = tuned.seen;
    let advice = if wanted < least || wanted > most {
        format!(
            "it may be unreachable: the boards that were solved within these limits take from {} to {} {unit}; allow more or longer jumps",
            rounded(least * size, 2),
            rounded(most * size, 2)
        )
    } else if target.p90_rounds.is_some() {
        "raise the cap on the 90th percentile, --count or --budget".into()
    } else {
        "raise --count, --budget or --tolerance, or try another --seed".into()
    };
    format!(
        "the target was missed by {} {unit} when --budget {} ran out, and this is the nearest board found; {advice}",
        shown((mean - wanted).abs()),
        effort.budget
    )
}

/// Enough decimals to show a difference of `tolerance`.
fn places(tolerance: f64) -> usize {
    (1.0 - tolerance.log10()).ceil().clamp(4.0, 10.0) as usize
}

fn minutes(tuned: &Tuned, turns: f64) -> Option<f64> {
    tuned.board.seconds_per_turn.map(|seconds| turns * seconds / 60.0)
}
