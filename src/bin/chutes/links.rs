//! `chutes links`.

use std::path::PathBuf;

use chutes::Table;
use chutes::games::links::{Paths, Wiki};

use super::failure::Result;
use super::output::OutputArgs;
use super::terminal::print_notes;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  chutes links data/links/small-wiki.xml --from Dice
The path from Dice reaches Philosophy in 6 links.")]
pub(crate) struct Args {
    /// MediaWiki XML dumps or tables of article,first_link, plain or bzip2; - is standard input
    #[arg(required = true, value_name = "FILE")]
    parts: Vec<PathBuf>,
    /// The article at which paths stop [default: Philosophy]
    #[arg(long, value_name = "TITLE", allow_hyphen_values = true)]
    target: Option<String>,
    /// Give the path from this article
    #[arg(long, value_name = "TITLE", group = "view", allow_hyphen_values = true)]
    from: Option<String>,
    /// Give each article's first link, as a table that this command reads back
    #[arg(long, group = "view")]
    first_links: bool,
    /// Give each article's first link, outcome, distance and the paths through it
    #[arg(long, group = "view")]
    by_article: bool,
    /// Give the number of articles at each distance from the target
    #[arg(long, group = "view")]
    by_distance: bool,
    /// Give the loops in which most paths end
    #[arg(long, group = "view")]
    loops: bool,
    /// Give the articles that most paths pass through
    #[arg(long, group = "view")]
    busiest: bool,
    /// How many loops and busiest articles to list
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    /// Also write a page, charts and tables into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let output = args.output.open(&args.parts, &[&args.report])?;
    let wiki = Wiki::read(&args.parts)?;
    // What the input lacks may be the very reason why a title is not found.
    let explain = |_: &chutes::Error| print_notes(wiki.notes());
    let paths = wiki.paths(args.target.as_deref()).inspect_err(explain)?;
    let path = args.from.as_ref().map(|title| paths.path_from(title));
    let path = path.transpose().inspect_err(explain)?;
    let table = match &path {
        Some(path) => path.table(),
        None => args.table(&paths).inspect_err(explain)?,
    };
    if let Some(folder) = &args.report {
        output.save_report(&paths.report(args.top).inspect_err(explain)?, folder)?;
    }
    output.print(&table)
}

impl Args {
    fn table<'a>(&self, paths: &'a Paths) -> chutes::Result<Table<'a>> {
        if self.first_links {
            Ok(paths.first_links_table())
        } else if self.by_article {
            paths.by_article_table()
        } else if self.by_distance {
            paths.by_distance_table()
        } else if self.loops {
            Ok(paths.loops_table(self.top))
        } else if self.busiest {
            Ok(paths.busiest_table(self.top))
        } else {
            paths.table(self.top)
        }
    }
}
