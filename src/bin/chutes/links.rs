//! `chutes links`.

use std::path::PathBuf;

use super::failure::Result;
use super::output::OutputArgs;
use super::terminal::print_notes;
use crate::formats::links::{find_article, read_wiki};
use crate::formats::table::Table;
use crate::games::links::{Id, Paths, Wiki};
use crate::origin::Origin;
use crate::tables::games::links;

const USUAL_TARGET: &str = "Philosophy";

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
    let mut notes = Vec::new();
    let wiki = read_wiki(&args.parts, &mut notes)?;
    // What the input lacks may be the very reason why a title is not found.
    let explain = |_: &_| print_notes(&notes.iter().cloned().map(Into::into).collect::<Vec<_>>());
    let paths = Paths::new(&wiki, args.target(&wiki).inspect_err(explain)?);
    let mut table = args.table(&paths).inspect_err(explain)?;
    if let Some(folder) = &args.report {
        let mut page = links::page(&paths, args.top);
        page.notes.clone_from(&notes);
        output.save_report(&page.to_report(), folder)?;
    }
    table.notes.splice(0..0, notes.into_iter().map(Into::into));
    table.subject = links::rules(&paths);
    output.print(&table)
}

impl Args {
    /// Views that mean something without a target do without the usual one where it is absent.
    fn target(&self, wiki: &Wiki) -> Result<Option<Id>> {
        let found = find_article(wiki, self.target.as_deref().unwrap_or(USUAL_TARGET));
        let needs_none = self.first_links || self.loops || self.busiest || self.from.is_some();
        if needs_none && self.target.is_none() && self.report.is_none() {
            return Ok(found.ok());
        }
        found.map(Some).map_err(|error| error.at(&Origin::setting("target")).into())
    }

    fn table<'a>(&self, paths: &'a Paths) -> Result<Table<'a>> {
        Ok(if let Some(title) = &self.from {
            let start = find_article(paths.wiki, title);
            links::path(paths, start.map_err(|error| error.at(&Origin::setting("from")))?)
        } else if self.first_links {
            links::first_links(paths.wiki)
        } else if self.by_article {
            links::by_article(paths)
        } else if self.by_distance {
            links::by_distance(paths)
        } else if self.loops {
            links::loops(paths, self.top)
        } else if self.busiest {
            links::busiest(paths, self.top)
        } else {
            links::summary(paths, self.top)
        })
    }
}
