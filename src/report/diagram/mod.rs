//! A chain's state diagram.
//!
//! `graph` chooses the nodes and arrows, `placement` puts the nodes on a grid, `routes` bends the
//! arrows and places their labels, and `figure` draws it all. `dot` leaves the layout to Graphviz.

mod dot;
mod figure;
mod graph;
mod placement;
mod routes;

use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::formats::files::{SaveOptions, extension, origin};
use crate::markov::named::MarkovChain;
use crate::report::chart::Chart;

impl Chart {
    /// The states and moves of a chain, or its communicating classes if it has over 32 states.
    ///
    /// ```
    /// use chutes::{Chart, MarkovChain};
    ///
    /// let matrix = ndarray::array![[0.9, 0.1], [0.0, 1.0]];
    /// let chain = MarkovChain::from_dense(matrix.view())?.with_names(["working", "broken"])?;
    /// assert!(Chart::state_diagram(&chain).svg()?.contains(">0.1<"));
    /// # Ok::<(), chutes::Error>(())
    /// ```
    pub fn state_diagram(chain: &MarkovChain) -> Self {
        Self::new(&figure::StateDiagram::new(graph::Diagram::of(chain)))
    }
}

impl MarkovChain {
    /// Writes every state and move in the DOT language of Graphviz.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_dot(&self, mut out: impl Write) -> io::Result<()> {
        dot::write(self, &mut out)
    }

    /// Saves the [state diagram](Chart::state_diagram) as `.svg` or `.png`, or the chain as
    /// [`.dot`](Self::write_dot), by the extension of `path`.
    ///
    /// # Errors
    /// The extension is none of these, the file cannot be written, or `options` protect it.
    pub fn save_diagram(&self, path: impl AsRef<Path>, options: &SaveOptions) -> Result<()> {
        let path = path.as_ref();
        match extension(path).as_str() {
            "dot" => options.write_file(path, |out| self.write_dot(out)),
            "svg" | "png" => Chart::state_diagram(self).save_with(path, options),
            _ => Err(Error::input("a diagram is saved as SVG, PNG or DOT")
                .at(&origin(path))
                .fix("end the name in .svg, .png or .dot")),
        }
    }
}
