//! What each jump does.

use crate::board::Board;
use crate::design::effects::{JumpEffect, JumpEffects};
use crate::formats::number::rounded;
use crate::formats::table::Table;
use crate::report::chart::{Bar, Bars, Chart};
use crate::text::{counted, listed};

/// The chart keeps the strongest jumps of a board that has more.
const MAX_BARS: usize = 40;

/// `from,to,kind,expected_uses,effect_rounds`.
pub(crate) fn table<'a>(board: &Board, effects: &'a JumpEffects) -> Table<'a> {
    let row = |index: usize| {
        let jump = &effects.jumps[index];
        vec![
            jump.from.into(),
            jump.to.into(),
            kind(jump).into(),
            jump.uses.into(),
            jump.rounds.into(),
        ]
    };
    let columns = ["from", "to", "kind", "expected_uses", "effect_rounds"];
    let mut table = Table::on_demand(columns, effects.jumps.len(), row)
        .qualified(effects.error_bound, &effects.notes)
        .about(board);
    table.notes.extend(effects.jumps.is_empty().then(|| "this board has no jumps".into()));
    table.remarks.extend(Some(findings(effects).join("\n")).filter(|text| !text.is_empty()));
    table.detail("mean_rounds", effects.mean_rounds);
    table
}

/// Sentences on the strongest jumps, and on ladders that hurt and chutes that help.
pub(crate) fn findings(effects: &JumpEffects) -> Vec<String> {
    let mut sentences = Vec::new();
    for (sign, verb) in [(-1.0, "shortens"), (1.0, "lengthens")] {
        let sizes = measured(effects).map(|(jump, rounds)| (jump, sign * rounds));
        let strongest = sizes.filter(|(jump, size)| *size > jump.doubt);
        sentences.extend(strongest.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(jump, size)| {
            let (kind, from) = (kind(jump), jump.from);
            match (size.is_finite(), sign < 0.0) {
                (true, _) => format!(
                    "The {kind} from {from} {verb} the game most, by {} rounds.",
                    rounded(size, 2)
                ),
                (false, true) => {
                    format!("Without the {kind} from {from} the game might never end.")
                }
                (false, false) => {
                    format!("Without the {kind} from {from} the game would always end.")
                }
            }
        }));
    }
    for (ladders, what) in [(true, "Ladders that lengthen"), (false, "Chutes that shorten")] {
        let contrary =
            measured(effects).filter(|(jump, _)| jump.is_ladder() == ladders && jump.is_contrary());
        let list = listed(contrary.map(|(jump, rounds)| {
            format!("{} to {} (by {} rounds)", jump.from, jump.to, rounded(rounds.abs(), 4))
        }));
        sentences.extend((!list.is_empty()).then(|| format!("{what} the game: {list}.")));
    }
    sentences
}

/// A bar for each jump, from the one that shortens the game most. `None` if no effect is known.
pub(crate) fn chart(effects: &JumpEffects) -> Option<Chart> {
    let mut shown: Vec<_> = measured(effects).collect();
    let all = shown.len();
    shown.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    shown.truncate(MAX_BARS);
    shown.sort_by(|a, b| a.1.total_cmp(&b.1));
    let bar = |&(jump, rounds): &(&JumpEffect, f64)| {
        Bar::new(format!("{} → {}", jump.from, jump.to), rounds)
            .in_group(usize::from(!jump.is_ladder()))
    };
    let bars = Bars {
        title: match all {
            ..=MAX_BARS => "What each jump does to the game's length".into(),
            _ => format!("The {MAX_BARS} strongest of {}", counted(all, "jump")),
        },
        value_label: "Mean rounds with the jump, less those without it".into(),
        bars: shown.iter().map(bar).collect(),
        groups: vec!["Ladder".into(), "Chute".into()],
        horizontal: true,
        ..Bars::default()
    };
    (all > 0).then(|| Chart::new(&bars))
}

fn measured(effects: &JumpEffects) -> impl Iterator<Item = (&JumpEffect, f64)> {
    effects.jumps.iter().filter_map(|jump| Some((jump, jump.rounds?)))
}

fn kind(jump: &JumpEffect) -> &'static str {
    if jump.is_ladder() { "ladder" } else { "chute" }
}
