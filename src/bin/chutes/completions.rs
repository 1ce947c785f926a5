//! `chutes completions`.

use clap::CommandFactory;

use super::failure::Result;
use super::terminal::to_stdout;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  chutes completions bash > chutes.bash")]
pub(crate) struct Args {
    /// The shell that will run the script
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "chutes", &mut script);
    to_stdout(|out| out.write_all(&script))
}
