//! A [`Fit`] from a file.

use std::path::Path;

use crate::analysis::Fit;
use crate::error::Result;
use crate::formats::chain::{FitOptions, observed};

impl Fit {
    /// Counts the moves in a file of sequences or in a log, as text or as a workbook. The path `-`
    /// is standard input. A log's states are sorted by name.
    ///
    /// ```
    /// use chutes::{Fit, FitOptions};
    ///
    /// let options = FitOptions::new().id("visitor").state("channel").time("time");
    /// let journeys = Fit::read("data/chains/journeys.csv", &options)?.chain();
    /// assert_eq!(journeys.states(), 7);
    /// # Ok::<(), chutes::Error>(())
    /// ```
    ///
    /// # Errors
    /// The file cannot be read, lacks a named column or holds no move; a state is missing; or the
    /// times cannot be ordered.
    pub fn read(path: impl AsRef<Path>, options: &FitOptions) -> Result<Self> {
        observed::read(path.as_ref(), options)
    }
}
