//! What each jump does.

use crate::design::{JumpEffect, JumpEffects};
use crate::formats::number::rounded;
use crate::formats::table::Table;
use crate::text::listed;

impl JumpEffects {
    /// `from,to,kind,expected_uses,effect_rounds`.
    pub fn table(&self) -> Table<'_> {
        let row = |index: usize| {
            let jump = &self.jumps[index];
            vec![
                jump.from.into(),
                jump.to.into(),
                kind(jump).into(),
                jump.uses.into(),
                jump.rounds.into(),
            ]
        };
        let columns = ["from", "to", "kind", "expected_uses", "effect_rounds"];
        let mut table = Table::on_demand(columns, self.jumps.len(), row)
            .qualified(self.error_bound, &self.notes)
            .about(&self.board);
        table.notes.extend(self.jumps.is_empty().then(|| "this board has no jumps".into()));
        table.remarks.extend(Some(self.findings().join("\n")).filter(|text| !text.is_empty()));
        table.detail("mean_rounds", self.mean_rounds);
        table
    }

    /// Sentences on the strongest jumps, and on ladders that hurt and chutes that help.
    pub(crate) fn findings(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for (sign, verb) in [(-1.0, "shortens"), (1.0, "lengthens")] {
            let sizes = self.measured().map(|(jump, rounds)| (jump, sign * rounds));
            let strongest = sizes.filter(|(jump, size)| *size > jump.error_bound);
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
            let contrary = self
                .measured()
                .filter(|(jump, _)| jump.is_ladder() == ladders && jump.is_contrary());
            let list = listed(contrary.map(|(jump, rounds)| {
                format!("{} to {} (by {} rounds)", jump.from, jump.to, rounded(rounds.abs(), 4))
            }));
            sentences.extend((!list.is_empty()).then(|| format!("{what} the game: {list}.")));
        }
        sentences
    }

    /// The jumps whose effect is known, each with that effect.
    pub(crate) fn measured(&self) -> impl Iterator<Item = (&JumpEffect, f64)> {
        self.jumps.iter().filter_map(|jump| Some((jump, jump.rounds?)))
    }
}

fn kind(jump: &JumpEffect) -> &'static str {
    if jump.is_ladder() { "ladder" } else { "chute" }
}
