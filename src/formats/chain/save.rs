//! A chain in the formats of other tools: Matrix Market, and `.tra` with its `.lab`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::options::ChainReadOptions;
use super::read::read;
use crate::error::{Cause, Error, Result};
use crate::formats::files::{SaveOptions, extension, origin};
use crate::formats::number::exact;
use crate::markov::named::MarkovChain;
use crate::text::printable;

/// A sparse format in which other tools read a [`MarkovChain`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChainFormat {
    /// For SciPy, MATLAB and R. States count from 1, and their names are in comments.
    MatrixMarket,
    /// PRISM's explicit transitions, which begin with their counts. States count from 0.
    Prism,
    /// Storm's explicit transitions, which begin with `dtmc`. States count from 0.
    Storm,
}

impl ChainFormat {
    /// The format that the extension of `path` names: `.mtx`, or `.tra` for PRISM.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match extension(path.as_ref()).as_str() {
            "mtx" => Some(Self::MatrixMarket),
            "tra" => Some(Self::Prism),
            _ => None,
        }
    }
}

pub(crate) fn save(
    chain: &MarkovChain,
    path: &Path,
    format: ChainFormat,
    options: &SaveOptions,
) -> Result<()> {
    let transitions = |out: &mut dyn Write| write_transitions(chain, format, out);
    if format == ChainFormat::MatrixMarket || extension(path) != "tra" {
        return options.write_file(path, transitions);
    }
    let beside = path.with_extension("lab");
    if beside.exists() && !may_replace_labels(chain, path, &beside) {
        let why = "the chain's labels belong here, and this file is not from an earlier save";
        return Err(Error::new(Cause::WouldOverwrite, why)
            .at(&origin(&beside))
            .fix("write to another name, or move this file away"));
    }
    let labels = |out: &mut dyn Write| out.write_all(label_file(chain, format).as_bytes());
    options.write_files(&[(path.into(), &transitions), (beside, &labels)], &[])
}

pub(crate) fn write_transitions(
    named: &MarkovChain,
    format: ChainFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let chain = &named.chain;
    match format {
        ChainFormat::MatrixMarket => {
            writeln!(out, "%%MatrixMarket matrix coordinate real general")?;
            writeln!(
                out,
                "% Each entry is a move from the state of its row to that of its column."
            )?;
            for (state, name) in named.state_names().enumerate() {
                writeln!(out, "% state {}: {}", state + 1, printable(&name))?;
            }
            writeln!(out, "{0} {0} {1}", chain.states(), chain.entries())?;
        }
        ChainFormat::Prism => writeln!(out, "{} {}", chain.states(), chain.entries())?,
        ChainFormat::Storm => writeln!(out, "dtmc")?,
    }
    let first = usize::from(format == ChainFormat::MatrixMarket);
    for from in 0..chain.states() {
        for (to, &probability) in chain.row(from) {
            writeln!(out, "{} {} {}", from + first, to + first, exact(probability))?;
        }
    }
    Ok(())
}

/// `init` and `deadlock`, which both tools expect, and then the chain's other labels.
fn labels(chain: &MarkovChain) -> Vec<(&str, &[usize])> {
    let expected = [("init", &[0][..]), ("deadlock", &[])];
    let others = chain.labels.iter().map(|(name, states)| (name.as_str(), states.as_slice()));
    let others = others.filter(|(name, _)| expected.iter().all(|(known, _)| known != name));
    let given = expected.map(|(name, default)| (name, chain.labelled(name).unwrap_or(default)));
    given.into_iter().chain(others).collect()
}

/// PRISM refers to a label by its number, and Storm by its name.
fn label_file(chain: &MarkovChain, format: ChainFormat) -> String {
    let labels = labels(chain);
    let names = labels.iter().map(|(name, _)| name.replace([' ', '\t', '"'], "_"));
    let (mut text, keys, colon): (String, Vec<String>, _) = if format == ChainFormat::Storm {
        let names: Vec<String> = names.collect();
        (format!("#DECLARATION\n{}\n#END\n", names.join(" ")), names, "")
    } else {
        let declared: Vec<String> =
            names.enumerate().map(|(key, name)| format!("{key}=\"{name}\"")).collect();
        (declared.join(" ") + "\n", (0..labels.len()).map(|key| key.to_string()).collect(), ":")
    };
    let mut members: Vec<(usize, usize)> = (labels.iter().enumerate())
        .flat_map(|(label, (_, states))| states.iter().map(move |&state| (state, label)))
        .collect();
    members.sort_unstable();
    for of_state in members.chunk_by(|a, b| a.0 == b.0) {
        let keys: Vec<&str> = of_state.iter().map(|&(_, label)| keys[label].as_str()).collect();
        text += &format!("{}{colon} {}\n", of_state[0].0, keys.join(" "));
    }
    text
}

/// Whether nothing of anyone else's is lost with the `.lab` file. Storm allows no comment in it that
/// could mark it as ours, so it must be just what we write: for this chain, or for the old `.tra`
/// with labels of the same names and sizes.
fn may_replace_labels(chain: &MarkovChain, tra: &Path, lab: &Path) -> bool {
    let Some(text) = lab.is_file().then(|| fs::read_to_string(lab).ok()).flatten() else {
        return false;
    };
    let is_written_for = |chain: &MarkovChain| {
        [ChainFormat::Prism, ChainFormat::Storm].iter().any(|&form| label_file(chain, form) == text)
    };
    let sizes = |chain: &MarkovChain| -> Vec<(String, usize)> {
        labels(chain).into_iter().map(|(name, states)| (name.into(), states.len())).collect()
    };
    is_written_for(chain)
        || tra.is_file()
            && read(tra, &ChainReadOptions::new())
                .is_ok_and(|old| is_written_for(&old) && sizes(&old) == sizes(chain))
}
