//! The options for reading a chain file.

use std::path::Path;

use chutes::{ChainLayout, ChainReadOptions, MarkovChain};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading the file")]
pub(crate) struct ChainFileArgs {
    /// Divide each state's entries by their sum, as for counts
    #[arg(long)]
    normalize: bool,
    /// Where a state's moves are: rows, columns or edges [default: as the file shows]
    #[arg(long, value_name = "LAYOUT")]
    layout: Option<String>,
    /// Whether the first row holds names [default: as the file shows]
    #[arg(long, value_name = "yes|no", hide_possible_values = true)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    header: Option<bool>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Leave out the parts of the file that are not understood, with a note
    #[arg(long)]
    ignore: bool,
}

impl ChainFileArgs {
    /// Reads the file, also in fractions if `exact`, and past its rewards if it `has_rewards`.
    pub fn read(&self, path: &Path, exact: bool, has_rewards: bool) -> chutes::Result<MarkovChain> {
        let mut options = ChainReadOptions::new()
            .normalize(self.normalize)
            .exact(exact)
            .rewards(has_rewards)
            .layout(self.layout.as_deref().map(str::parse::<ChainLayout>).transpose()?)
            .header(self.header)
            .ignore(self.ignore);
        if let Some(sheet) = &self.sheet {
            options = options.sheet(sheet);
        }
        MarkovChain::read_with(path, &options)
    }
}
