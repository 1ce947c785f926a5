//! A [`MarkovChain`] from a file, and to the files of other tools.

use std::io::{self, Write};
use std::path::Path;

use crate::error::Result;
use crate::formats::chain::{self, ChainFormat, ChainReadOptions};
use crate::formats::files::SaveOptions;
use crate::markov::named::MarkovChain;

impl MarkovChain {
    /// Reads a matrix or an edge list in text, a workbook, JSON, YAML or TOML; Matrix Market; or
    /// an explicit model of PRISM or Storm. The path `-` is standard input.
    ///
    /// ```
    /// let tennis = chutes::MarkovChain::read("data/chains/tennis.csv")?;
    /// assert_eq!(tennis.states_named("deuce")?, [0]);
    /// # Ok::<(), chutes::Error>(())
    /// ```
    ///
    /// # Errors
    /// The file cannot be read, holds no chain, or has a part that could change the answer and is
    /// not understood. What was only assumed is in [`notes`](Self::notes).
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_with(path, &ChainReadOptions::new())
    }

    /// As [`read`](Self::read), with what the file leaves open.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_with(path: impl AsRef<Path>, options: &ChainReadOptions) -> Result<Self> {
        chain::read(path.as_ref(), options)
    }

    /// Writes the transitions to `out`, with every digit.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, format: ChainFormat, mut out: impl Write) -> io::Result<()> {
        chain::write_transitions(self, format, &mut out)
    }

    /// Saves the transitions. A file named `.tra` gets the labels in a `.lab` file beside it.
    ///
    /// # Errors
    /// A file cannot be written, `options` protect it, or a `.lab` file is there that does not
    /// come from an earlier save.
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        format: ChainFormat,
        options: &SaveOptions,
    ) -> Result<()> {
        chain::save(self, path.as_ref(), format, options)
    }
}
