//! A chain in the formats of other tools: Matrix Market, and PRISM's `.tra` with its `.lab`.

use std::io::{self, Write};

use crate::formats::number::exact;
use crate::markov::Chain;
use crate::text::printable;

/// Matrix Market counts states from 1 and has no names, so those go into comments.
pub(crate) fn write_matrix_market(
    chain: &Chain,
    names: &[String],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "%%MatrixMarket matrix coordinate real general")?;
    writeln!(out, "% Each entry is a move from the state of its row to that of its column.")?;
    for (state, name) in names.iter().enumerate() {
        writeln!(out, "% state {}: {}", state + 1, printable(name))?;
    }
    writeln!(out, "{0} {0} {1}", chain.states(), chain.entries())?;
    write_entries(chain, 1, out)
}

/// PRISM's transitions, whose states count from 0.
pub(crate) fn write_tra(chain: &Chain, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{} {}", chain.states(), chain.entries())?;
    write_entries(chain, 0, out)
}

/// PRISM's labels: `init` for one state and `goal` for others.
pub(crate) fn write_lab(
    chain: &Chain,
    init: usize,
    goal: &[usize],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "0=\"init\" 1=\"deadlock\" 2=\"goal\"")?;
    for (state, is_goal) in chain.mask(goal.iter().copied()).into_iter().enumerate() {
        match (state == init, is_goal) {
            (true, true) => writeln!(out, "{state}: 0 2")?,
            (true, false) => writeln!(out, "{state}: 0")?,
            (false, true) => writeln!(out, "{state}: 2")?,
            (false, false) => {}
        }
    }
    Ok(())
}

fn write_entries(chain: &Chain, first: usize, out: &mut dyn Write) -> io::Result<()> {
    for from in 0..chain.states() {
        for (to, &probability) in chain.row(from) {
            writeln!(out, "{} {} {}", from + first, to + first, exact(probability))?;
        }
    }
    Ok(())
}
