//! A chain in the DOT language.

use std::io::{self, Write};

use super::graph::{is_absorbing, move_label};
use crate::markov::named::MarkovChain;
use crate::text::printable;

/// Nodes are known by number, so that a name is only ever a label.
pub(super) fn write(chain: &MarkovChain, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph {} {{\n  rankdir=LR;", quoted(chain.name()))?;
    for (state, name) in chain.state_names().enumerate() {
        let outline = if is_absorbing(chain, state) { ", peripheries=2" } else { "" };
        writeln!(out, "  {state} [label={}{outline}];", quoted(&name))?;
    }
    for from in 0..chain.states() {
        for (to, &probability) in chain.chain.row(from) {
            let label = move_label(chain, from, to, probability);
            writeln!(out, "  {from} -> {to} [label={}];", quoted(&label))?;
        }
    }
    writeln!(out, "}}")
}

/// A string in which Graphviz finds no escape such as `\N` and no entity such as `&lt;`.
fn quoted(text: &str) -> String {
    let safe = printable(text).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{safe}\"")
}
